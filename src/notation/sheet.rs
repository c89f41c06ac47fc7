//! What the stages hand on: cells, and the rows that they stand in.

use std::fmt;
use std::ops::Range;

use super::error::{ReadError, line_of, quote};
use super::tokens::{Kind, Separator, Token};

/// The text, and every cell in it.
pub struct Sheet<'a> {
    pub text: &'a str,
    pub cells: Vec<Token>,
}

/// Cells that were written as a row, or as a flat list. It has at least one; empty cells are
/// left out, and show only in the `field` of the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// Its first cell in the sheet.
    pub start: u32,
    /// How many cells it has.
    pub len: u32,
    /// How many separators it has.
    pub separators: u32,
    /// What stands between its cells, unless only spaces do.
    pub separator: Option<Separator>,
    /// How far it stands from the row above: see [`RULE`] and [`EMPTY_LINE`].
    pub space: u8,
    /// The length of its lines, if it is a list in brackets whose lines look like rows; or 0.
    pub wrap: u16,
    /// Whether its cells were written with nothing between them.
    pub is_digits: bool,
}

/// The space that a ruled line makes. It is more often inside a board than between two.
pub const RULE: u8 = 1;

/// The space that an empty line or a comment makes.
pub const EMPTY_LINE: u8 = 4;

impl Row {
    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// The same row with only some of its cells.
    pub fn part(self, cells: Range<usize>) -> Self {
        Self { start: self.start + cells.start as u32, len: cells.len() as u32, ..self }
    }
}

impl<'a> Sheet<'a> {
    /// The cells of a row.
    #[inline]
    pub fn of(&self, row: &Row) -> &[Token] {
        &self.cells[row.start as usize..][..row.len()]
    }

    /// Where a row starts in the text.
    pub fn at(&self, row: &Row) -> u32 {
        self.of(row)[0].at
    }

    /// The line that a row starts on.
    pub fn line(&self, row: &Row) -> usize {
        line_of(self.text, self.at(row))
    }

    /// A row's text, for a message.
    pub fn quote(&self, row: &Row) -> String {
        let end = self.of(row)[row.len() - 1].end();
        quote(&self.text[self.at(row) as usize..end as usize])
    }

    /// The error for something wrong with a row.
    pub fn refuse(&self, row: &Row, cause: impl fmt::Display) -> ReadError {
        ReadError::at(self.text, self.at(row), cause)
    }
}

/// The length of the longest run of cells that could be part of a board, with a number in it.
pub fn longest_run(tokens: &[Token]) -> usize {
    let runs = tokens.split(|token| matches!(token.kind, Kind::Word | Kind::Colon));
    let runs =
        runs.filter(|run| run.iter().any(|token| token.is_numeric() && token.kind != Kind::Mark));
    runs.map(|run| run.iter().filter(|token| token.is_numeric()).count()).max().unwrap_or(0)
}
