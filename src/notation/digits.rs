//! Digit strings such as `413726058` or `123/456/780`, spelled out as cells.

use super::sheet::{EMPTY_LINE, Row, Sheet};
use super::tokens::{Kind, Token};

/// The most rows, and the most columns, of a board whose tiles have one digit.
const MAX_SIDE: usize = 5;

/// The most cells of such a board, and one to spare for a slip.
const MAX_CELLS: u16 = 11;

/// The same rows with a cell for each digit, if they can be digit strings.
pub fn spell_out<'a>(sheet: &Sheet<'a>, rows: &[Row]) -> Option<(Sheet<'a>, Vec<Row>)> {
    let is_string = |cell: &Token| cell.len > 1 && cell.kind != Kind::Mark;
    let can_be = |row: &Row| {
        let cells = sheet.of(row);
        let most = if cells.iter().any(is_string) { MAX_SIDE } else { 2 };
        cells.len() <= most && cells.iter().all(|c| c.len <= MAX_CELLS || c.kind == Kind::Word)
    };
    if !rows.iter().all(can_be) || !rows.iter().any(|row| sheet.of(row).iter().any(is_string)) {
        return None;
    }
    let mut out = Sheet { text: sheet.text, cells: Vec::new() };
    let mut spelled = Vec::new();
    let longest = rows.iter().flat_map(|row| sheet.of(row)).map(|cell| cell.len).max()?;
    let is_flat = rows.len() > 1 && longest > MAX_SIDE as u16;
    let mut space = 0;
    for row in rows {
        let cells = sheet.of(row);
        let longest = cells.iter().map(|cell| cell.len).max()?;
        let is_grid =
            cells.len() > 1 && cells.iter().all(|cell| cell.len == longest && longest > 1);
        // Beside a whole board, shorter numbers count something.
        let spells = |cell: &Token| match longest {
            ..4 => !(is_flat && cells.len() <= 2),
            _ => cell.len == longest || longest <= MAX_SIDE as u16 && cell.len > 2,
        };
        space = row.space.max(space).max(if is_grid { EMPTY_LINE } else { 0 });
        for part in cells.chunks(if is_grid { 1 } else { cells.len() }) {
            let start = out.cells.len() as u32;
            for cell in part {
                match is_string(cell) && (is_grid || spells(cell)) {
                    true => spell(sheet.text, cell, &mut out.cells),
                    false => out.cells.push(Token { field: 0, ..*cell }),
                }
            }
            let len = out.cells.len() as u32 - start;
            let (space, is_digits) = (std::mem::take(&mut space), len as usize > part.len());
            spelled.push(Row { start, len, space, is_digits, ..Row::default() });
        }
        space = if is_grid { EMPTY_LINE } else { 0 };
    }
    Some((out, spelled))
}

fn spell(text: &str, cell: &Token, cells: &mut Vec<Token>) {
    let word = cell.text(text);
    if cell.kind == Kind::Word
        || !word.bytes().all(|b| b.is_ascii_digit() || b"._-*?#xXbB".contains(&b))
    {
        return cells.push(Token { kind: Kind::Word, number: 0, ..*cell });
    }
    cells.extend((cell.at..).zip(word.chars()).map(|(at, c)| {
        let kind = if c.is_ascii_digit() { Kind::Number } else { Kind::Mark };
        Token { kind, number: c.to_digit(10).unwrap_or(0), at, len: 1, field: 0 }
    }));
}
