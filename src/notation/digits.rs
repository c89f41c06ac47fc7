//! Digit strings such as `413726058` or `123/456/780`, spelled out as cells.

use super::sheet::{EMPTY_LINE, Row, Sheet};
use super::tokens::{Kind, Token, is_digit_mark};

/// The most rows, and the most columns, of a board whose tiles have one digit.
const MAX_SIDE: usize = 5;

/// The most cells of such a board, and one to spare for a slip.
const MAX_CELLS: u16 = 11;

/// How the cells of a row are to be taken.
#[derive(PartialEq)]
enum Spelling {
    /// As they are: `3`, or the `4 5` that has a space for its gap.
    Plain,
    /// Each is a row: `123 456 780`.
    Rows,
    /// The longest is spelled out, and any others count something: `1 413726058`.
    Longest(u16),
}

fn spelling(sheet: &Sheet, row: &Row) -> Option<Spelling> {
    let cells = sheet.of(row);
    let is_string = |cell: &&Token| {
        cell.len > 1 && cell.text(sheet.text).contains(|c: char| c.is_ascii_digit())
    };
    let Some(longest) = cells.iter().filter(is_string).map(|cell| cell.len).max() else {
        return (cells.len() <= 2).then_some(Spelling::Plain);
    };
    match cells.len() {
        _ if longest > MAX_CELLS => None,
        1 => Some(Spelling::Longest(longest)),
        2..=MAX_SIDE if cells.iter().all(|cell| cell.len == longest) => Some(Spelling::Rows),
        2..=MAX_SIDE if longest >= 4 => Some(Spelling::Longest(longest)),
        2 if row.separator.is_none() => Some(Spelling::Longest(longest)),
        _ => None,
    }
}

/// The same rows with a cell for each digit, if they can be digit strings.
pub fn spell_out<'a>(sheet: &Sheet<'a>, rows: &[Row]) -> Option<(Sheet<'a>, Vec<Row>)> {
    let spellings: Vec<Spelling> =
        rows.iter().map(|row| spelling(sheet, row)).collect::<Option<_>>()?;
    // Some row must have no other reading: `-1 2` or `10 2` alone is more likely two cells.
    let is_clear = |(row, spelling): (&Row, &Spelling)| match spelling {
        Spelling::Plain => false,
        Spelling::Rows => true,
        Spelling::Longest(longest) => row.len == 1 || *longest >= 4,
    };
    rows.iter().zip(&spellings).any(is_clear).then_some(())?;
    let is_flat = spellings.iter().any(|spelling| matches!(spelling, Spelling::Longest(4..)));
    let strings = spellings.iter().filter(|&spelling| *spelling != Spelling::Plain).count();
    (is_flat || strings > 1 || rows.len() <= 3).then_some(())?;
    let mut out = Sheet { text: sheet.text, cells: Vec::new() };
    let mut spelled = Vec::new();
    let mut space = 0;
    for (row, spelling) in rows.iter().zip(spellings) {
        let cells = sheet.of(row);
        let (length, around) = match spelling {
            // Among whole boards, a short number counts them.
            Spelling::Longest(..3) if is_flat => (0, 0),
            Spelling::Plain => (0, 0),
            Spelling::Longest(length) => (length, 0),
            Spelling::Rows => (cells[0].len, EMPTY_LINE),
        };
        space = row.space.max(space).max(around);
        for part in cells.chunks(if spelling == Spelling::Rows { 1 } else { cells.len() }) {
            let start = out.cells.len() as u32;
            for cell in part {
                match cell.len == length {
                    true => spell(sheet.text, cell, &mut out.cells),
                    false => out.cells.push(Token { field: 0, ..*cell }),
                }
            }
            let len = out.cells.len() as u32 - start;
            let (space, is_digits) = (std::mem::take(&mut space), len as usize > part.len());
            spelled.push(Row { start, len, space, is_digits, ..Row::default() });
        }
        space = around;
    }
    Some((out, spelled))
}

fn spell(text: &str, cell: &Token, cells: &mut Vec<Token>) {
    let word = cell.text(text);
    if cell.kind == Kind::Word
        || !word.bytes().all(|b| b.is_ascii_digit() || is_digit_mark(b.into()))
    {
        return cells.push(Token { kind: Kind::Word, number: 0, ..*cell });
    }
    cells.extend((cell.at..).zip(word.chars()).map(|(at, c)| {
        let kind = if c.is_ascii_digit() { Kind::Number } else { Kind::Mark };
        Token { kind, number: c.to_digit(10).unwrap_or(0), at, len: 1, field: 0 }
    }));
}
