//! Stage 8: the rows of a section are divided into size lines and boards.
//!
//! A board is the longest run of rows that has every tile exactly once. Every row has to end up in
//! a board, or be a line that is checked against one, so a damaged row leaves the walk stuck.

use super::gap::{self, Tally};
use super::sheet::{RULE, Row, Sheet};
use super::sizes::{self, Claim, Says};
use super::tokens::{Kind, Token};
use crate::puzzle::{GAP, Puzzle, Shape, Tile};

/// How many size lines to try before each board, in order. The first order sets aside the fewest;
/// the others are for a size line that makes a board with the rows below it, and leaves some over.
const SIZE_LINES: [[usize; 4]; 3] = [[0, 1, 2, 3], [1, 2, 3, 0], [2, 3, 1, 0]];

/// What a section holds.
#[derive(Default)]
pub struct Reading {
    pub boards: Vec<Puzzle>,
    /// Where each board starts in the text.
    pub starts: Vec<u32>,
    /// The size lines, each with the board that it stands before.
    pub claims: Vec<(usize, Claim)>,
}

/// Where a walk could not go on.
#[derive(Clone, Copy, Default)]
pub struct Stuck {
    /// The row that starts no board.
    pub row: usize,
    /// The first row of the boards that it follows with nothing in between.
    pub stack: usize,
    /// The least space that ended a board.
    pub divide: u8,
}

/// What a section is read with.
pub struct Finder<'a> {
    pub sheet: &'a Sheet<'a>,
    pub tally: &'a mut Tally,
    pub cols: Option<usize>,
    /// The claims in force where the section starts.
    pub claims: &'a [Claim],
    /// How many boards came before it.
    pub earlier: usize,
    /// Whether it may end with the size line of the next section.
    pub has_sequel: bool,
}

/// A board, and how it was laid out.
struct Found {
    board: Puzzle,
    rows: usize,
    /// The number of cells in a row.
    width: usize,
}

impl Finder<'_> {
    /// Reads every row, or says how far the best attempt came.
    pub fn read(&mut self, rows: &[Row]) -> Result<Reading, Stuck> {
        let has_size_lines = rows.iter().any(|row| sizes::in_row(self.sheet, row).is_some());
        let mut furthest: Option<Stuck> = None;
        for divide in divides(rows) {
            for order in &SIZE_LINES[..if has_size_lines { SIZE_LINES.len() } else { 1 }] {
                match self.walk(rows, divide, order) {
                    Ok(reading) => return Ok(reading),
                    Err(stuck) if furthest.is_none_or(|best| stuck.row > best.row) => {
                        furthest = Some(stuck);
                    }
                    Err(_) => {}
                }
            }
        }
        Err(furthest.unwrap_or_default())
    }

    fn walk(&mut self, rows: &[Row], divide: u8, order: &[usize]) -> Result<Reading, Stuck> {
        let mut reading = Reading::default();
        let mut in_force = self.claims.to_vec();
        let mut last = (0, 0);
        let mut stuck = Stuck { divide, ..Stuck::default() };
        let mut paragraph_end = 0;
        while stuck.row < rows.len() {
            let (rest, is_first) = (&rows[stuck.row..], stuck.row == 0);
            if rest[0].space >= divide {
                stuck.stack = stuck.row;
            }
            let next = order.iter().find_map(|&count| {
                let claims = self.size_lines(rest.get(..count)?)?;
                let first = stuck.row + count;
                // A line that touches the board above, and not the one below, belongs above.
                if rows.get(first)?.space > RULE && count > 0 && !is_first && rest[0].space == 0 {
                    return None;
                }
                let end = match rows[stuck.row + 1..=first].iter().all(|row| row.space < divide) {
                    true if paragraph_end > first => paragraph_end,
                    true => {
                        paragraph_end = first + paragraph(&rows[first..], divide);
                        paragraph_end
                    }
                    false => first + paragraph(&rows[first..], divide),
                };
                let told = if count == 0 || is_first { [&in_force[..], &claims].concat() } else { claims.clone() };
                let found = self.board(&rows[first..end], &told)?;
                let place = self.earlier + reading.boards.len();
                let is_size = |index| sizes::fits(&claims, index, found.board.shape());
                let is_place = |claim: &Claim| {
                    matches!(claim.says, Says::Number(n) if (place..=place + 1).contains(&(n as usize)))
                };
                // What stands at the top may count boards, so it is checked when all are read.
                let is_sound = is_first || (0..count).all(|i| is_size(i) || is_place(&claims[i]));
                is_sound.then_some((claims, told, found))
            });
            let Some((claims, told, found)) = next else {
                let is_apart = !is_first && rest[0].space > RULE && self.has_sequel;
                let claims = self.size_lines(rest).filter(|_| is_apart).ok_or(stuck)?;
                reading.claims.extend(claims.into_iter().map(|c| (reading.boards.len(), c)));
                break;
            };
            // Boards that touch could be divided elsewhere, unless they are alike.
            let touches = claims.is_empty() && rest[0].space == 0 && !is_first;
            if touches && found.width == last.0 && found.rows != last.1 {
                return Err(stuck);
            } else if !touches {
                stuck.stack = stuck.row;
            }
            last = (found.width, found.rows);
            reading.starts.push(self.sheet.at(&rest[claims.len()]));
            stuck.row += claims.len() + found.rows;
            if !claims.is_empty() {
                in_force = told;
            }
            reading.claims.extend(claims.into_iter().map(|claim| (reading.boards.len(), claim)));
            reading.boards.push(found.board);
        }
        Ok(reading)
    }

    /// What some rows say, if they can all be size lines.
    pub fn size_lines(&self, rows: &[Row]) -> Option<Vec<Claim>> {
        (rows.len() <= 3)
            .then(|| rows.iter().map(|row| sizes::in_row(self.sheet, row)).collect())?
    }

    /// The board that `rows` start with.
    fn board(&mut self, rows: &[Row], claims: &[Claim]) -> Option<Found> {
        self.grid(rows, false, 0)
            .or_else(|| self.table(rows))
            .or_else(|| self.list(&rows[0], claims))
            .or_else(|| self.column(rows, claims))
    }

    /// A grid with numbered columns, named or numbered rows, or both.
    fn table(&mut self, rows: &[Row]) -> Option<Found> {
        let (header, body) = (self.sheet.of(&rows[0]), &rows[1..]);
        let Some((first, width)) = column_numbers(header) else { return self.grid(rows, true, 0) };
        let has_header = |found: &Found, has_index| found.width == width + usize::from(has_index);
        let found = (self.grid(body, true, width).filter(|found| has_header(found, true)))
            .or_else(|| {
                // `1 2 3` alone is too much like a row that was typed twice.
                self.grid(body, false, width).filter(|found| first == 0 && has_header(found, false))
            })
            .map(|found| Found { rows: found.rows + 1, ..found });
        found.or_else(|| self.grid(rows, true, 0))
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
            // If one slip made `0 1` of a board's gap and its last tile, the rest would be a
            // board too, with the count of its cells for a gap.
            let is_doubtful = header + lead * (index + 1) == 2 && !self.tally.has_gap();
            if index > 0 && self.tally.is_complete() && !is_doubtful {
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
        Some(Found { board: finish(shape, tiles), rows: height, width })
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
        Some(Found { board: finish(shape, tiles), rows: 1, width: cells.len() })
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
        Some(Found { board: finish(shape, tiles), rows: count, width: 1 })
    }
}

/// The board for tiles that a tally found complete.
fn finish(shape: Shape, mut tiles: Vec<Tile>) -> Puzzle {
    gap::settle(&mut tiles);
    Puzzle::from_permutation(shape, &tiles)
}

/// How many rows there are before the next space of `divide`.
pub fn paragraph(rows: &[Row], divide: u8) -> usize {
    1 + rows[1..].iter().take_while(|row| row.space < divide).count()
}

/// The spaces at which to end boards, in the order to try them: empty lines, wider spaces, none
/// at all, and last ruled lines.
fn divides(rows: &[Row]) -> Vec<u8> {
    let mut is_used = [false; 256];
    rows[1..].iter().for_each(|row| is_used[usize::from(row.space)] = true);
    let mut divides: Vec<u8> =
        (RULE + 1..u8::MAX).filter(|&s| is_used[usize::from(s)]).take(3).collect();
    divides.push(u8::MAX);
    divides.extend(is_used[usize::from(RULE)].then_some(RULE));
    divides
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
        None => cell.kind != Kind::Number && !cell.text(text).starts_with('#'),
    }
}
