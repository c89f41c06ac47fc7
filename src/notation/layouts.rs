//! One board from the rows that it starts: as a grid, a table, a flat list or a column.
//!
//! It is the longest run of rows that has every tile exactly once.

use super::gap;
use super::shape::Finder;
use super::sheet::Row;
use super::sizes::{self, Claim};
use super::tokens::{Kind, Token};
use crate::puzzle::{GAP, Puzzle, Shape, Tile};

/// A board, and how it was laid out.
pub struct Found {
    pub board: Puzzle,
    pub layout: Layout,
}

/// The rows that a board takes up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Layout {
    /// How many there are, with any header.
    pub rows: usize,
    /// The number of cells in each, with any index.
    pub width: usize,
    pub has_header: bool,
}

impl Found {
    /// The board for tiles that a tally found complete.
    fn new(shape: Shape, mut tiles: Vec<Tile>, rows: usize, width: usize) -> Self {
        gap::settle(&mut tiles);
        let layout = Layout { rows, width, has_header: false };
        Self { board: Puzzle::from_permutation(shape, &tiles), layout }
    }
}

impl Finder<'_> {
    /// The board that `rows` start with. With `labels_first`, numbers that count up are a header
    /// or an index if they can be.
    pub fn board(&mut self, rows: &[Row], claims: &[Claim], labels_first: bool) -> Option<Found> {
        let labelled =
            |finder: &mut Self| finder.table(rows).or_else(|| finder.grid(rows, true, 0));
        (labels_first.then(|| labelled(self)).flatten())
            .or_else(|| self.grid(rows, false, 0))
            .or_else(|| labelled(self))
            .or_else(|| self.list(&rows[0], claims))
            .or_else(|| self.column(rows, claims))
    }

    /// A grid below the numbers of its columns, with or without an index.
    pub fn table(&mut self, rows: &[Row]) -> Option<Found> {
        let sheet = self.sheet;
        let (first, width) = column_numbers(sheet.of(&rows[0]))?;
        let body = &rows[1..];
        let indexed = self.grid(body, true, width).filter(|found| found.layout.width == width + 1);
        let mut found = indexed.or_else(|| {
            // `1 2` alone is too much like a row, and a header that starts further in has an
            // index below it.
            let full = body.iter().take(2).find(|row| row.len() == width)?;
            ((first == 0 || width > 2) && !gap::starts_further_in(sheet, &rows[0], full))
                .then_some(())?;
            self.grid(body, false, width).filter(|found| found.layout.width == width)
        })?;
        found.layout.rows += 1;
        found.layout.has_header = true;
        Some(found)
    }

    /// A board with a row of text for each of its rows. `header` counts the cells above it.
    fn grid(&mut self, rows: &[Row], has_index: bool, header: usize) -> Option<Found> {
        let lead = usize::from(has_index);
        let width = rows.first()?.len().max(rows.get(1)?.len());
        if width < 2 + lead {
            return None;
        }
        let (mut height, mut short) = (0, None);
        let mut is_digits = None;
        let first = &self.sheet.of(&rows[0])[0];
        self.tally.restart();
        for (index, row) in rows.iter().enumerate() {
            let cells = self.sheet.of(row);
            let fits = match width.checked_sub(row.len()) {
                Some(0) => *is_digits.get_or_insert(row.is_digits) == row.is_digits,
                Some(1) => self.tally.add_gap(),
                _ => false,
            };
            let is_indexed = !has_index || is_index(self.sheet.text, first, &cells[0], index);
            if !(fits && is_indexed && self.tally.add(&cells[lead..])) {
                break;
            }
            short = short.or((row.len() < width).then_some(index));
            let is_complete = index > 0 && self.tally.is_complete();
            let is_doubtful = is_complete
                && match (self.tally.has_gap(), index) {
                    // If one slip made `0 1` of a board's gap and its last tile, the rest would be a
                    // board too, with the count of its cells for a gap.
                    (false, _) if header + lead * (index + 1) == 2 => true,
                    (false, 1) => gap::have_empty_cells(self.sheet, &rows[0], row),
                    // In `0 2` over `1 1 3`, a tile that was typed twice looks like an index.
                    (true, 1) => {
                        has_index
                            && header == 0
                            && short.is_some()
                            && first.kind == Kind::Number
                            && rows[0].separators != row.separators.max(1)
                    }
                    _ => false,
                };
            if is_complete && !is_doubtful {
                height = index + 1;
            }
        }
        let rows = &rows[..height];
        let shape = Shape::new(height, width - lead).ok()?;
        let mut tiles = Vec::with_capacity(shape.cells());
        for row in rows {
            tiles.extend(self.sheet.of(row)[lead..].iter().map(|cell| cell.number));
        }
        if let Some(short) = short.filter(|&short| short < height) {
            let column = gap::in_grid(self.sheet, rows, short)?.checked_sub(lead)?;
            tiles.insert(short * shape.cols() + column, GAP);
        }
        Some(Found::new(shape, tiles, height, width))
    }

    /// A board that is all in one row.
    fn list(&mut self, row: &Row, claims: &[Claim]) -> Option<Found> {
        let cells = self.sheet.of(row);
        if !self.tally.is_whole(cells) {
            return None;
        }
        let mut tiles: Vec<Tile> = cells.iter().map(|cell| cell.number).collect();
        let shape = |count| sizes::flat_shape(count, claims, self.cols, row.wrap.into()).ok();
        let empty = (!self.tally.has_gap()).then(|| gap::in_list(self.sheet, row)).flatten();
        // A separator at either end may be padding, and then the largest number is the gap.
        let is_inside = empty.is_some_and(|cell| cell > 0 && cell < cells.len());
        let shape = match (empty, shape(cells.len()).filter(|_| !is_inside)) {
            (_, Some(shape)) => shape,
            (empty, None) => {
                tiles.insert(empty?, GAP);
                shape(tiles.len())?
            }
        };
        Some(Found::new(shape, tiles, 1, cells.len()))
    }

    /// A board with one cell in each row.
    fn column(&mut self, rows: &[Row], claims: &[Claim]) -> Option<Found> {
        let mut count = 0;
        self.tally.restart();
        for (index, row) in rows.iter().enumerate() {
            if row.len != 1 || !self.tally.add(self.sheet.of(row)) {
                break;
            } else if self.tally.is_complete() {
                count = index + 1;
            }
        }
        let shape = (count > 0).then(|| sizes::flat_shape(count, claims, self.cols, 0))?.ok()?;
        let tiles = rows[..count].iter().map(|row| self.sheet.of(row)[0].number).collect();
        Some(Found::new(shape, tiles, count, 1))
    }
}

/// The first number and the count of a header such as `0 1 2`, which may have a corner cell.
pub fn column_numbers(header: &[Token]) -> Option<(u32, usize)> {
    let counts_up = |cells: &[Token]| {
        let first = cells.first()?.value().filter(|&first| first <= 1)?;
        let is_run = (first..).zip(cells).all(|(number, cell)| cell.value() == Some(number));
        (is_run && cells.len() > 1).then_some((first, cells.len()))
    };
    counts_up(header)
        .or_else(|| header[0].value().is_none_or(|n| n == 0).then(|| counts_up(&header[1..]))?)
}

/// Whether `cell` names the row that is `index` below the one that `first` names.
pub fn is_index(text: &str, first: &Token, cell: &Token, index: usize) -> bool {
    match first.value() {
        Some(first) => first <= 1 && cell.value() == Some(first + index as u32),
        // Rows that all start with `#` are a comment.
        None => cell.kind != Kind::Number && !cell.text(text).starts_with(['#', '%']),
    }
}
