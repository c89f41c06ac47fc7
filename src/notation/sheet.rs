//! What the stages hand on: cells, and the rows that they stand in.

use super::error::quote;
use super::lex::{is_date, is_digit};
use super::sizes::SizeClaim;
use super::words::Role;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number, however it is written.
    Number,
    /// Something that people write for the gap, other than 0.
    Mark,
    /// Neither a number nor a word: `4a`, `4.5`, `lO`, `1234_5678`.
    Odd,
    /// A word of some language, or a date.
    Word,
}

/// What stands between two cells, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Divider {
    #[default]
    Space,
    Tab,
    /// LaTeX's `&`, or a hyphen of `1-2-3`.
    Joint,
    Comma,
    Quote,
    Semicolon,
    Slash,
    Bar,
    /// What ends a label: a colon, `=`, an arrow or an opening bracket.
    Colon,
}

/// A number, a mark or a word, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// A number's value, at most `u32::MAX`; otherwise 0.
    pub value: u32,
    /// Its first byte in the text, and its length less the tail of an absurdly long one.
    pub at: u32,
    pub len: u8,
    pub kind: Kind,
    pub before: Divider,
    pub starts_line: bool,
}

impl Cell {
    pub fn number(&self) -> Option<u32> {
        (self.kind == Kind::Number).then_some(self.value)
    }

    /// Whether it is a number or a mark.
    pub fn is_tile(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Mark)
    }

    pub fn is_gap(&self) -> bool {
        self.is_tile() && self.value == 0
    }

    pub fn end(&self) -> u32 {
        self.at + u32::from(self.len)
    }
}

/// What a row is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Content {
    /// Cells that may be tiles, or a size line of bare numbers.
    #[default]
    Cells,
    /// Words. No board reaches across them.
    Title,
    /// Numbers that are known to list something else, such as moves or the columns of a table.
    OtherList,
    /// Bare numbers that are the size or the header of the board below.
    Heading,
    /// A size in words, and whether it must be true. `queue size: 9` need not.
    Size(SizeClaim, bool),
    /// A size that stands below its board.
    Remark(SizeClaim),
}

/// How many rows from a board its size may stand.
pub const REACH: usize = 24;

/// How many bytes of a line are looked at for one of its cells.
const LONGEST_LINE: usize = 8192;

/// The space that a ruled line makes. It is more often inside a board than between two.
pub const RULE: u8 = 1;
/// The space that an empty line or a comment makes.
pub const EMPTY_LINE: u8 = 4;
/// The space that no board reaches across, such as the end of a table.
pub const EDGE: u8 = u8::MAX;

/// A row or a flat list, without its label. It has a cell at least, and empty ones are left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// Its first cell in the sheet, and how many it has.
    pub start: u32,
    pub len: u32,
    pub content: Content,
    /// How far it stands from the row above.
    pub space: u8,
    /// What its label calls it.
    pub role: Role,
    /// Whether it shares its line with words.
    pub is_labelled: bool,
    /// Whether the cell before it, and the one after, is a word that may be a damaged tile.
    pub has_word: [bool; 2],
    /// The width that a remark gives it as a flat list, as in `.reshape(2, 3)`; or 0.
    pub cols: u16,
}

impl Row {
    pub fn over(cells: std::ops::Range<usize>) -> Self {
        Self { start: cells.start as u32, len: cells.len() as u32, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// The same row with the words at its ends for cells.
    pub fn widened(self) -> Self {
        let [before, after] = self.has_word.map(u32::from);
        let (start, len) = (self.start - before, self.len + before + after);
        Self { start, len, has_word: [false; 2], ..self }
    }

    /// Whether it is cells with no words beside them.
    pub fn is_bare(&self) -> bool {
        self.content == Content::Cells && !self.is_labelled
    }

    /// Whether it can be part of the same board as the row above.
    pub fn follows_on(&self) -> bool {
        self.content == Content::Cells && self.space < EDGE
    }
}

/// The text, and the stretch of its rows that is being read.
#[derive(Default)]
pub struct Sheet<'a> {
    pub text: &'a str,
    pub cells: Vec<Cell>,
    pub rows: Vec<Row>,
}

impl<'a> Sheet<'a> {
    #[inline]
    pub fn cells_of(&self, row: &Row) -> &[Cell] {
        &self.cells[row.start as usize..][..row.len()]
    }

    pub fn word(&self, cell: &Cell) -> &'a str {
        &self.text[cell.at as usize..cell.end() as usize]
    }

    /// The text from the first of `cells` to the last.
    pub fn span(&self, cells: &[Cell]) -> &'a str {
        &self.text[cells[0].at as usize..cells[cells.len() - 1].end() as usize]
    }

    /// What stands before a cell on its line, unless the line starts far back.
    pub fn behind(&self, cell: &Cell) -> Option<&'a str> {
        line_before(self.text, cell.at as usize)
    }

    /// The line of a cell, cut short if it reaches far to either side.
    pub fn line(&self, cell: &Cell) -> &'a str {
        let start = cell.at as usize - self.behind(cell).map_or(0, str::len);
        let ends = |&end: &usize| self.text.is_char_boundary(end);
        let end = (start + LONGEST_LINE..self.text.len()).find(ends).unwrap_or(self.text.len());
        self.text[start..end].lines().next().unwrap_or_default()
    }

    /// Whether a row stands between the bars of a table, or is one cell in a list of rows.
    pub fn is_framed(&self, row: &Row) -> bool {
        let first = &self.cells_of(row)[0];
        let (behind, ahead) = (&self.text[..first.at as usize], &self.text[first.end() as usize..]);
        behind.bytes().rev().take(256).find(|&byte| byte != b' ') == Some(b'|')
            || self.word(first).ends_with([']', '}', ')'])
                && ahead.starts_with([',', ']', '}', ')'])
    }

    /// Whether a row is cells with a number among them. `Q1` is a name.
    pub fn has_numbers(&self, row: &Row) -> bool {
        let is_name = |word: &str| word.len() < 4 && word.starts_with(char::is_alphabetic);
        let is_number = |cell| self.word(cell).contains(is_digit) && !is_name(self.word(cell));
        row.content == Content::Cells && self.cells_of(row).iter().any(is_number)
    }

    /// Whether a row is a title with a word that has over half the digits of a 3x3 board.
    pub fn has_long_number(&self, row: &Row) -> bool {
        let is_long = |word: &str| word.bytes().filter(u8::is_ascii_digit).count() > 4;
        let cells = self.cells_of(row).iter().filter(|cell| cell.len > 4);
        let mut words = cells.map(|cell| self.word(cell));
        row.content == Content::Title && words.any(|word| is_long(word) && !is_date(word))
    }

    /// Whether a row is a name with digits for its value, or with an empty field.
    pub fn has_value(&self, row: &Row) -> bool {
        let cells = self.cells_of(row);
        let is_value =
            |cell: &Cell| cell.before > Divider::Space && self.word(cell).contains(is_digit);
        let ahead = &self.text[cells[cells.len() - 1].end() as usize..];
        matches!(row.content, Content::Title | Content::Cells)
            && (cells.iter().any(is_value)
                || row.len == 1 && (ahead.starts_with(",\n") || ahead == ","))
    }

    /// The sizes that stand from row `at` on and are about the board above, and where each is.
    pub fn remarks(&self, at: usize) -> impl Iterator<Item = (SizeClaim, u32)> {
        let words =
            self.rows[at..].iter().take(REACH).take_while(|row| row.content != Content::Cells);
        words.filter_map(|row| match row.content {
            Content::Remark(claim) => Some((claim, self.cells_of(row)[0].at)),
            _ => None,
        })
    }

    /// Some cells, for a message.
    pub fn quote(&self, cells: &[Cell]) -> String {
        quote(self.span(cells))
    }

    /// Drops the first `count` rows, which are not all of them.
    pub fn forget(&mut self, count: usize) {
        let cells = self.rows[count].widened().start;
        self.cells.drain(..cells as usize);
        self.rows.drain(..count);
        self.rows.iter_mut().for_each(|row| row.start -= cells);
    }
}

/// What stands before the character at byte `at` on its line, unless the line starts far back.
pub fn line_before(text: &str, at: usize) -> Option<&str> {
    let text = text.get(..at)?;
    let near = &text.as_bytes()[at.saturating_sub(256)..];
    let count = near.len() - memchr::memrchr(b'\n', near).map_or(0, |end| end + 1);
    (count < 256).then(|| &text[at - count..])
}

/// Cells, line by line.
pub fn lines(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|_, next| !next.starts_line)
}
