//! Stage 8: the rows of a section are divided into size lines and boards.
//!
//! A walk takes one board after another. Every row has to end up in a board, or be a line that is
//! checked against one, so a damaged row leaves every walk stuck.

use super::gap::Tally;
use super::layouts::{Found, Layout, column_numbers};
use super::sheet::{RULE, Row, Sheet};
use super::sizes::{self, Claim, Says};
use crate::puzzle::{Puzzle, Shape};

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

/// How far a walk has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The next row.
    pub row: usize,
    /// The first row of the boards that it follows with nothing in between.
    pub stack: usize,
    /// The least space that ends a board.
    pub divide: u8,
    /// Whether the board before it was the second or a later one of its stack.
    pub is_repeating: bool,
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

/// One attempt to read a section, and what it has found so far.
#[derive(Default)]
struct Walk {
    size_lines: [usize; 4],
    labels_first: bool,
    at: Progress,
    reading: Reading,
    in_force: Vec<Claim>,
    /// The last board's shape and layout, and whether it had a size line.
    last: Option<(Shape, Layout, bool)>,
    /// Where the paragraph that was last measured starts and ends.
    paragraph: (usize, usize),
}

impl Finder<'_> {
    /// Reads every row, or says how far the best attempt came.
    pub fn read(&mut self, rows: &[Row]) -> Result<Reading, Progress> {
        let sheet = self.sheet;
        let has_size_lines = rows.iter().any(|row| sizes::in_row(sheet, row).is_some());

        let mut furthest: Option<Walk> = None;
        for divide in divides(rows) {
            for labels_first in [false, true] {
                for &size_lines in &SIZE_LINES[..if has_size_lines { SIZE_LINES.len() } else { 1 }]
                {
                    let at = Progress { divide, ..Progress::default() };
                    let in_force = self.claims.to_vec();
                    let mut walk =
                        Walk { size_lines, labels_first, at, in_force, ..Walk::default() };
                    while walk.at.row < rows.len() && self.step(&mut walk, rows) {}
                    if walk.at.row == rows.len() {
                        return Ok(walk.reading);
                    } else if furthest.as_ref().is_none_or(|best| walk.at.row > best.at.row) {
                        furthest = Some(walk);
                    }
                }
            }
        }
        // What is left may be the size line of a board that has a title.
        let Walk { at, mut reading, .. } = furthest.unwrap_or_default();
        let is_apart = at.row > 0 && rows[at.row].space > RULE && self.has_sequel;
        let claims = self.size_lines(&rows[at.row..]).filter(|_| is_apart).ok_or(at)?;
        reading.claims.extend(claims.into_iter().map(|claim| (reading.boards.len(), claim)));
        Ok(reading)
    }

    /// Takes the next board with its size lines, and says whether there was one.
    fn step(&mut self, walk: &mut Walk, rows: &[Row]) -> bool {
        let start = walk.at.row;
        if rows[start].space >= walk.at.divide {
            walk.at.stack = start;
        }
        let next = walk.size_lines.into_iter().find_map(|count| {
            let first = start + count;
            let claims = self.size_lines(rows.get(start..first).filter(|_| first < rows.len())?)?;
            if !(walk.paragraph.0..walk.paragraph.1).contains(&first) {
                walk.paragraph = (first, first + paragraph(&rows[first..], walk.at.divide));
            }
            let kept = if count == 0 || start == 0 { &walk.in_force[..] } else { &[] };
            let told = [kept, &claims].concat();
            // `0 1 2 3` above an empty line is a 2x2 board only if no table follows it.
            let is_alone = walk.paragraph.1 == first + 1 && first + 1 < rows.len();
            let table =
                (is_alone && column_numbers(self.sheet.of(&rows[first])).is_some()).then(|| {
                    self.table(&rows[first..=first + paragraph(&rows[first + 1..], walk.at.divide)])
                });
            let found = table
                .flatten()
                .or_else(|| self.board(&rows[first..walk.paragraph.1], &told, walk.labels_first))?;
            self.is_sound(walk, &rows[start..=first], &claims, &found)
                .then_some((claims, told, found))
        });
        let Some((claims, told, Found { board, layout })) = next else { return false };
        walk.at.is_repeating = walk.last.is_some() && claims.is_empty() && rows[start].space == 0;
        if !claims.is_empty() || rows[start].space > 0 {
            walk.at.stack = start;
        }
        walk.at.row += claims.len() + layout.rows;
        walk.last = Some((board.shape(), layout, !claims.is_empty()));
        walk.in_force = told;
        let reading = &mut walk.reading;
        reading.starts.push(self.sheet.at(&rows[start + claims.len()]));
        reading.claims.extend(claims.into_iter().map(|claim| (reading.boards.len(), claim)));
        reading.boards.push(board);
        true
    }

    /// Whether a board and its size lines can be trusted where they stand. `rows` are those lines
    /// and its first row.
    fn is_sound(&self, walk: &Walk, rows: &[Row], claims: &[Claim], found: &Found) -> bool {
        let shape = found.board.shape();
        let Some((last_shape, last_layout, had_size_line)) = walk.last else {
            // What stands at the top may count the boards, so it is checked when all are read.
            let could_be_a_board =
                shape.cells() == 4 && claims.len() > 1 && rows[claims.len()].space > 0;
            return !could_be_a_board
                && claims.iter().all(|claim| !sizes::is_more_like_a_row(claim.says, shape));
        };
        // Over two columns, a header or a size line looks like a row. So it is all boards or none.
        let is_narrow = shape.cols() == 2 && last_shape.cols() == 2 && found.layout.width < 4;
        if is_narrow && found.layout.has_header != last_layout.has_header {
            return false;
        } else if claims.is_empty() {
            // Grids that touch could be divided elsewhere, unless they are alike.
            let are_lists = found.layout.rows == 1 && last_layout.rows == 1;
            return rows[0].space > 0
                || are_lists
                || (shape, found.layout) == (last_shape, last_layout);
        }
        let place = (self.earlier + walk.reading.boards.len()) as u32;
        let is_place = |index: usize| {
            index == 0 && [place, place + 1].map(Says::Number).contains(&claims[0].says)
        };
        let belongs_above = rows[0].space == 0 && rows[1..].iter().any(|row| row.space > 0);
        let is_stray = belongs_above || is_narrow && shape == last_shape;
        (had_size_line || !is_stray)
            && (0..claims.len()).all(|index| sizes::fits(claims, index, shape) || is_place(index))
            && !sizes::is_said_twice(claims)
    }

    /// What some rows say, if they can all be size lines.
    pub fn size_lines(&self, rows: &[Row]) -> Option<Vec<Claim>> {
        (rows.len() <= 3)
            .then(|| rows.iter().map(|row| sizes::in_row(self.sheet, row)).collect())?
    }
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
