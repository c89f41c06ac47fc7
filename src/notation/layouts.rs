//! The ways that rows can be a board. A grid, a flat list and a column are all rows of one width,
//! so one walk finds how far a board could reach, and one check gives the board or its fault.

use std::borrow::Cow;
use std::ops::Range;

use super::error::{Cause, Result};
use super::headers::counts_up;
use super::limits::check_room;
use super::sheet::{Cell, Content, Divider, Kind, RULE, Row, Sheet, lines};
use super::sizes::{SizeClaim, flat_shape, in_row};
use super::tally::Tally;
use super::{MAX_CELLS, gap, margins};
use crate::puzzle::{GAP, MAX_SIDE, Puzzle, Shape, TilesError};

/// How the tiles stand in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// Whether nothing stands between them, and whether A to F are among them.
    pub is_digits: bool,
    pub is_hex: bool,
    pub margins: Margins,
}

/// What stands beside the tiles of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Margins {
    #[default]
    None,
    /// The row's number or name.
    Index,
    /// Other columns around a list: how many tiles it has, how many cells follow them, and how far
    /// from the end its width stands.
    Columns(usize, usize, Option<usize>),
}

impl Form {
    /// The forms that rows from `at` may have, but for other columns. The plainest come first.
    pub fn all(sheet: &Sheet, at: usize) -> impl Iterator<Item = Self> + use<> {
        let (first, plain) = (&sheet.rows[at], Self::default());
        let is_ten = |cell: &Cell| cell.kind == Kind::Odd && sheet.word(cell).contains(['a', 'A']);
        let is_hex = sheet.cells[first.start as usize..].iter().take(20).any(is_ten);
        let is_digits = first.len <= 2 || group_width(sheet.cells_of(first)).is_some();
        let forms = [
            (plain, true),
            (Self { margins: Margins::Index, ..plain }, first.len > 1),
            (Self { is_hex, ..plain }, is_hex),
            (Self { is_digits, ..plain }, is_digits),
            (Self { is_digits, is_hex, ..plain }, is_digits && is_hex),
        ];
        forms.into_iter().filter_map(|(form, is_likely)| is_likely.then_some(form))
    }

    /// The cells of a row with its margins, unless it cannot be written so.
    pub fn cells<'s>(self, sheet: &'s Sheet, row: &Row) -> Option<Cow<'s, [Cell]>> {
        let cells = sheet.cells_of(row);
        let tile = |cell: Cell, c: char| match c.to_digit(if self.is_hex { 16 } else { 10 }) {
            Some(value) => Cell { value, kind: Kind::Number, ..cell },
            None if c.is_alphanumeric() && !"xXbBeEG".contains(c) => {
                Cell { kind: Kind::Odd, ..cell }
            }
            None => Cell { value: 0, kind: Kind::Mark, ..cell },
        };
        if !self.is_digits {
            let letter = |cell: &Cell| sheet.word(cell).parse().map_or(*cell, |c| tile(*cell, c));
            return Some(if self.is_hex {
                cells.iter().map(letter).collect()
            } else {
                cells.into()
            });
        }
        // In `123 456 780` each string is a row; in `4 3` the space is the gap.
        let (text, is_grouped) = (sheet.span(cells), group_width(cells).is_some());
        let is_split = row.len == 2 && cells[0].end() + 1 == cells[1].at && text.contains(' ');
        let is_string = row.len == 1 || is_split;
        let chars = text.char_indices().filter(|&(_, c)| !is_grouped || !" ,;/|\t\"'".contains(c));
        let spell = |(at, c): (usize, char)| {
            let (at, len) = (cells[0].at + at as u32, c.len_utf8() as u8);
            let cell = tile(Cell { at, len, starts_line: false, ..cells[0] }, c);
            if cell.is_tile() { cell } else { Cell { value: 0, kind: Kind::Odd, ..cells[0] } }
        };
        (is_string && text.len() < 20 || is_grouped).then(|| {
            let mut spelled = Vec::with_capacity(text.len().min(64));
            chars.for_each(|c| spelled.push(spell(c)));
            spelled.into()
        })
    }

    /// The tiles among the cells of a row.
    pub fn tiles(self, cells: &[Cell]) -> Option<&[Cell]> {
        match self.margins {
            Margins::None => Some(cells),
            Margins::Index => cells.get(1..),
            Margins::Columns(count, after, _) => {
                cells[cells.len().checked_sub(count + after)?..].get(..count)
            }
        }
    }
}

/// The length of strings such as `123/456/780`. One of them may be damaged.
fn group_width(cells: &[Cell]) -> Option<usize> {
    let spare = usize::from(cells.len() > 2 || cells.last()?.before == Divider::Slash);
    let is_usual = |len: &u8| cells.iter().filter(|cell| cell.len != *len).count() <= spare;
    let mut lens = cells.iter().take(2).map(|cell| cell.len).filter(|len| (2..6).contains(len));
    (2..9).contains(&cells.len()).then(|| lens.find(is_usual))?.map(usize::from)
}

/// A board, and how it is written.
pub struct FoundBoard {
    pub board: Puzzle,
    pub form: Form,
    /// How many rows it takes up, and how many cells each has with its margins.
    pub height: usize,
    pub width: usize,
    /// Its first byte, or once it is taken, that of the first board as wide; and the widest space
    /// between its rows.
    pub at: u32,
    pub space: u8,
    /// Its bytes, from the first cell to the last.
    pub span: Range<usize>,
    /// Whether its gap is written as such, and not as the number of cells or as nothing.
    pub has_gap: bool,
    pub has_empty: bool,
}

impl FoundBoard {
    /// Whether both take up the same rows and columns, or a line each.
    pub fn is_like(&self, other: &Self) -> bool {
        self.height == other.height && (self.height == 1 || self.width == other.width)
    }
}

#[derive(Default)]
pub struct Layouts {
    pub cols: Option<usize>,
    /// The last sizes that were given, which shape flat lists, and the place of their first board.
    claims: Vec<SizeClaim>,
    claims_at: usize,
    /// Whether a header has put the width before the height.
    pub is_width_first: bool,
    pub tally: Tally,
    /// The furthest row that a walk has come to.
    pub reach: usize,
}

impl Layouts {
    pub fn new(cols: Option<usize>) -> Self {
        Self { cols, ..Self::default() }
    }

    /// Takes what a line says about the board at `place` and those after it.
    pub fn take_claim(&mut self, claim: Option<SizeClaim>, place: usize) {
        if let Some(claim) = claim {
            let is_new = std::mem::replace(&mut self.claims_at, place) != place;
            self.claims.truncate(if is_new { 0 } else { 8 });
            self.claims.insert(0, claim);
        }
    }

    /// Goes down the rows from `at` for as long as `visit` says. It gets the tally, the rows so far,
    /// and how many cells they lack of all being as wide as the widest.
    fn walk(
        &mut self,
        sheet: &Sheet,
        at: usize,
        form: Form,
        mut visit: impl FnMut(&Tally, &[Row], usize) -> bool,
    ) {
        let (rows, mut widest) = (&sheet.rows[at..], 0);
        self.tally.restart();
        for (index, row) in rows.iter().enumerate() {
            let is_next = match form.margins {
                Margins::Index => {
                    is_index(sheet, &sheet.cells_of(&rows[0])[0], &sheet.cells_of(row)[0], index)
                }
                margins => index == 0 || margins == Margins::None,
            };
            let is_row =
                is_next && row.content == Content::Cells && (index == 0 || row.follows_on());
            let Some(cells) = is_row.then(|| form.cells(sheet, row)).flatten() else { return };
            let Some(tiles) = form.tiles(&cells) else { return };
            (widest, self.reach) = (widest.max(tiles.len()), self.reach.max(at + index));
            self.tally.add(tiles);
            if !visit(&self.tally, &rows[..=index], (index + 1) * widest - self.tally.cells) {
                return;
            }
        }
    }

    /// The boards that row `at` can start. In each form, they are the longest, and the longest that
    /// stops before a wider space.
    pub fn boards(
        &mut self,
        sheet: &Sheet,
        at: usize,
        last: Option<&FoundBoard>,
    ) -> Result<Vec<FoundBoard>> {
        let mut all: Vec<FoundBoard> = Vec::new();
        for form in Form::all(sheet, at) {
            let (mut heights, mut is_spaced) = ([0, 0], false);
            self.walk(sheet, at, form, |tally, rows, lacking| {
                let (top, row) = (&rows[0], &rows[rows.len() - 1]);
                is_spaced |= heights[0] > 0 && row.space > rows[1].space.max(RULE);
                // `Week 4 5` is no row of bare numbers, though `Start 4 1 3` may be their first.
                let is_alike = row.has_word[0] == top.has_word[0] || top.has_word[0] && top.len > 2;
                // Nor is `3 2` a row of the table below it.
                let is_pair =
                    matches!(sheet.cells_of(top), [_, second] if second.before != Divider::Bar);
                let is_size = rows.len() == 2 && is_pair && sheet.is_framed(row);
                let is_alike = is_alike && (!is_size || sheet.is_framed(top));
                let is_even = is_alike && lacking + usize::from(tally.has(0)) < 2;
                // Alone, `1 23` is two numbers.
                let is_whole_row = form.margins == Margins::None
                    && (row.len != 2
                        || tally.cells > 5
                        || group_width(sheet.cells_of(row)).is_some());
                if is_even && tally.is_complete() && (rows.len() > 1 || is_whole_row) {
                    heights[usize::from(is_spaced)] = rows.len();
                }
                is_even && tally.wrong == 0
            });
            for height in heights.into_iter().filter(|&height| height > 0) {
                match self.check(sheet, at..at + height, form) {
                    Err(error) if error.is_fatal() => return Err(error),
                    checked => all.extend(
                        checked.ok().filter(|found| !form.is_hex || letters_are_tiles(found)),
                    ),
                }
            }
        }
        if all.is_empty() && sheet.rows[at].len > 4 && sheet.rows[at].content == Content::Cells {
            all.extend(margins::list(self, sheet, at, last)?);
        }
        Ok(all)
    }

    /// The boards that start below some rows, if those may be sizes or a header.
    pub fn boards_below(&mut self, sheet: &Sheet, rows: Range<usize>) -> Vec<FoundBoard> {
        let (above, count) = (&sheet.rows[rows.clone()], self.claims.len());
        let is_small =
            |row: &Row| sheet.cells_of(row).iter().all(|cell| cell.value as usize <= MAX_CELLS);
        let may_head = |row: &Row| {
            is_small(row)
                && (in_row(sheet, row).is_some()
                    || counts_up(sheet.cells_of(row))
                    || counts_up(&sheet.cells_of(row)[1..]))
        };
        if !above.iter().all(may_head) {
            return Vec::new();
        }
        self.claims.splice(..0, above.iter().rev().filter_map(|row| in_row(sheet, row)));
        let boards = self.boards(sheet, rows.end, None).unwrap_or_default();
        self.claims.drain(..self.claims.len() - count);
        boards
    }

    /// The score and the height of the rows from `at` that are most like a board, and reach row
    /// `least`. A wrong tile costs twice what a right one gains.
    pub fn furthest(
        &mut self,
        sheet: &Sheet,
        at: usize,
        form: Form,
        least: usize,
    ) -> (isize, usize) {
        let mut best = (isize::MIN, 0);
        self.walk(sheet, at, form, |tally, rows, lacking| {
            let size = tally.cells.max(4);
            let right = if size < 2000 { tally.right(size + 1) } else { size - tally.wrong };
            let score = 3 * right as isize - (2 * size + lacking) as isize;
            // A column goes on to its first wrong tile.
            let next =
                sheet.rows.get(at + rows.len()).filter(|next| next.follows_on() && next.space == 0);
            let goes_on = tally.cells == rows.len()
                && tally.wrong == 0
                && !(tally.has(0) && tally.is_complete())
                && next.is_some_and(|next| next.len == 1);
            if at + rows.len() > least && !goes_on {
                best = best.max((score, rows.len()));
            }
            tally.wrong < 16
        });
        best
    }

    /// The board that some rows are, or their first fault.
    pub fn check(&self, sheet: &Sheet, rows: Range<usize>, form: Form) -> Result<FoundBoard> {
        let below: Vec<SizeClaim> = sheet.remarks(rows.end).map(|said| said.0).collect();
        let (rows, claims) =
            (&sheet.rows[rows], if below.is_empty() { &self.claims } else { &below });
        let spelled: Vec<Cow<[Cell]>> =
            rows.iter().filter_map(|row| form.cells(sheet, row)).collect();
        let cells = || spelled.iter().filter_map(|cells| form.tiles(cells)).flatten();
        let (count, width, at) = (cells().count(), usual_width(&spelled), spelled[0][0].at);
        check_room(if count > MAX_SIDE { 16 * count } else { 0 })?;
        check_words(sheet, cells())?;
        // Junk of one digit a cell shows itself at once, and listing all its faults is costly.
        if count > MAX_SIDE {
            check_repeats(cells().take(16), count)?;
        }
        for strings in rows.iter().map(|row| sheet.cells_of(row)).filter(|_| form.is_digits) {
            let length = |cell: &Cell| sheet.word(cell).chars().count();
            if let Some(width) = group_width(strings)
                && let Some(odd) = strings.iter().find(|cell| usize::from(cell.len) != width)
            {
                return Err(
                    Cause::Ragged(sheet.quote(&[*odd]), length(odd), odd.at, width).at(odd.at)
                );
            }
        }
        let mut tiles = Vec::with_capacity(count + 1);
        cells().for_each(|cell| tiles.push(cell.value));
        let has_gap = tiles.contains(&GAP);
        let (shape, empty) = match &spelled[..] {
            [list] => self.list(sheet, &rows[0], list, form, claims)?,
            [first, ..] if width == 2 && count == rows.len() && first[0].number().is_some() => {
                return Err(Cause::NumberedColumn.at(at));
            }
            // One tile a line, perhaps behind a bullet.
            _ if count == rows.len() && (width == 1 || width == 2 && spelled[0][0].is_gap()) => {
                let shape = flat_shape(count, claims, self.cols, None);
                (shape.or_else(|cause| check_repeats(cells(), count).and(Err(cause.at(at))))?, None)
            }
            _ => grid(sheet, rows, &spelled, usize::from(form.margins == Margins::Index), has_gap)?,
        };
        match (empty, tiles.iter().position(|&tile| tile as usize == count && !has_gap)) {
            (Some(cell), _) => tiles.insert(cell, GAP),
            (_, Some(cell)) => tiles[cell] = GAP,
            _ => {}
        }
        let board = Puzzle::from_tiles(shape, &tiles).map_err(|error| {
            let TilesError::Faults(faults) = error else { return Cause::NoShape(count).at(at) };
            let cell = faults.cell - usize::from(empty.is_some_and(|empty| empty < faults.cell));
            Cause::Tiles(faults).at(cells().nth(cell).map_or(at, |cell| cell.at))
        })?;
        let space = rows[1..].iter().map(|row| row.space).max().unwrap_or(0);
        Ok(FoundBoard {
            board,
            form,
            height: rows.len(),
            width,
            at,
            space,
            span: at as usize
                ..sheet.cells_of(&rows[rows.len() - 1]).last().map_or(at, Cell::end) as usize,
            has_gap,
            has_empty: empty.is_some(),
        })
    }

    /// The shape of a flat list, and the place of its empty cell.
    fn list(
        &self,
        sheet: &Sheet,
        row: &Row,
        all: &[Cell],
        form: Form,
        claims: &[SizeClaim],
    ) -> Result<(Shape, Option<usize>)> {
        let (cells, written) = (form.tiles(all).unwrap_or_default(), sheet.cells_of(row));
        let (count, widest) = (cells.len(), lines(cells).map(<[Cell]>::len).max().unwrap_or(0));
        // With one cell missing, its lines may be the rows of a board that has lost a tile.
        let wrap = ((2..count).contains(&widest) && widest * lines(cells).count() <= count + 1)
            .then_some(widest);
        let cols = match form.margins {
            Margins::Columns(.., Some(back)) => {
                all.iter().nth_back(back).map(|cols| cols.value as usize)
            }
            _ if form.is_digits && group_width(written).is_some() => group_width(written),
            _ => Some(row.cols.into()).filter(|&cols| cols > 0).or(self.cols),
        };
        let plain = flat_shape(count, claims, cols, wrap);
        // A delimiter at either end may be padding, and then the largest number is the gap.
        let empty = (count > 2 && !cells.iter().any(Cell::is_gap))
            .then(|| gap::in_list(sheet, cells))
            .flatten();
        let empty = empty.filter(|&empty| plain.is_err() || empty > 0 && empty < count);
        match if empty.is_some() { flat_shape(count + 1, claims, cols, wrap) } else { plain } {
            Ok(shape) => Ok((shape, empty)),
            // A width would not help if a tile is repeated, or a word at an end stands for one.
            Err(cause) => {
                if check_repeats(cells.iter(), count)? {
                    check_words(sheet, sheet.cells_of(&row.widened()).iter().rev())?;
                }
                Err(cause.at(all[0].at))
            }
        }
    }
}

/// The shape of some rows beside `lead` columns, and the place of their empty cell.
fn grid(
    sheet: &Sheet,
    written: &[Row],
    rows: &[Cow<[Cell]>],
    lead: usize,
    has_gap: bool,
) -> Result<(Shape, Option<usize>)> {
    let (width, at, mut empty) = (usual_width(rows), rows[0][0].at, None);
    let (count, cols) = (rows.len(), width - lead);
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.len() != width) {
        // A word at the end of a short row is a damaged tile, and no label.
        let ends =
            sheet.cells_of(&written[index].widened()).iter().filter(|cell| cell.kind == Kind::Word);
        check_words(sheet, ends.filter(|_| row.len() < width))?;
        let (here, model) =
            (row[0].at, rows.iter().find(|row| row.len() == width).map_or(at, |row| row[0].at));
        let is_short =
            !has_gap && rows.iter().all(|other| other.len() == width || other[0].at == here);
        let column = match is_short && row.len() + 1 == width {
            true => gap::in_grid(sheet, rows, index)
                .filter(|&column| column >= lead)
                .ok_or(Cause::HiddenGap(cols - 1)),
            false => Err(Cause::Ragged(sheet.quote(row), row.len(), model, width)),
        };
        empty = Some(index * cols + column.map_err(|cause| cause.at(here))? - lead);
    }
    let shape = match rows {
        [a, b] if !has_gap && empty.is_none() && gap::are_both_short(sheet, [a, b]) => {
            Err(Cause::HiddenGap(cols))
        }
        _ if cols.max(count) > MAX_SIDE => Err(Cause::TooLarge),
        _ => Shape::new(count, cols).map_err(|_| Cause::NoShape(count * cols)),
    };
    Ok((shape.map_err(|cause| cause.at(at))?, empty))
}

/// Refuses a list of `count` cells that repeats a tile, and otherwise says whether it lacks one.
fn check_repeats<'c>(cells: impl Iterator<Item = &'c Cell>, count: usize) -> Result<bool> {
    let mut seen = vec![false; count + 1];
    let mut small = cells.filter(|cell| cell.value as usize <= count);
    match small.find(|cell| std::mem::replace(&mut seen[cell.value as usize], true)) {
        Some(cell) => Err(Cause::Repeated(cell.value, count).at(cell.at)),
        None => Ok(seen[..count].contains(&false)),
    }
}

fn check_words<'c>(sheet: &Sheet, mut cells: impl Iterator<Item = &'c Cell>) -> Result<()> {
    let is_cut = |cell: &Cell| cell.kind == Kind::Mark && sheet.word(cell) == "...";
    match cells.find(|cell| !cell.is_tile() || cell.value == u32::MAX || is_cut(cell)) {
        Some(cell) if is_cut(cell) => Err(Cause::Shortened.at(cell.at)),
        Some(cell) => Err(Cause::NotATile(sheet.quote(&[*cell])).at(cell.at)),
        None => Ok(()),
    }
}

/// The length that most rows have. On a tie it is the first, or the greater of just two.
fn usual_width(rows: &[Cow<[Cell]>]) -> usize {
    let sample = || rows.iter().take(8).map(|row| row.len());
    let votes = |&len: &usize| sample().filter(|&other| other == len).count();
    if rows.len() < 3 { sample().max() } else { sample().rev().max_by_key(votes) }.unwrap_or(0)
}

/// Whether letters are tiles. With `C` for its gap it is the top of a board, and `a,b,c` is a header.
fn letters_are_tiles(found: &FoundBoard) -> bool {
    let (tiles, shape) = (found.board.grid(), found.board.shape());
    let is_header =
        tiles.iter().enumerate().all(|(cell, tile)| (tile > 9) == (cell < shape.cols()));
    shape.cells() > 10 && (found.has_gap || shape.cells() == 16) && !is_header
}

/// Whether `cell` names the row that is `index` below the one that `first` names.
fn is_index(sheet: &Sheet, first: &Cell, cell: &Cell, index: usize) -> bool {
    match first.number() {
        Some(first) => first <= 1 && cell.number() == Some(first + index as u32),
        // Names are of one kind, or else letters in order. Rows that start with `#` are a comment.
        None => {
            let letter = |cell| usize::from(sheet.word(cell).as_bytes()[0]);
            (cell.kind == first.kind
                || cell.kind != Kind::Number && letter(cell) == letter(first) + index)
                && !sheet.word(cell).starts_with(['#', '%'])
        }
    }
}
