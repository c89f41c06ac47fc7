//! Headers: the numbers or names of the columns below them, which may forbid reading a board.

use super::error::{Cause, Result};
use super::layouts::FoundBoard;
use super::sheet::{Cell, Divider, Kind, Sheet};
use super::words::header_fault;
use crate::puzzle::MAX_SIDE;

/// Whether cells count up from 0 or 1, as the numbers of columns do.
pub fn counts_up(cells: &[Cell]) -> bool {
    let counts = |first: u32| (first..).zip(cells).all(|(n, cell)| cell.number() == Some(n));
    cells.len() > 1 && (counts(0) || counts(1))
}

/// Whether row `at` numbers the columns of the grid below it. `1 2` is too much like a row.
pub fn numbers_columns(sheet: &Sheet, at: usize, found: &FoundBoard) -> bool {
    let (cells, cols) = (sheet.cells_of(&sheet.rows[at]), found.board.shape().cols());
    let cells = &cells[usize::from(cells.len() == found.width && found.width == cols + 1)..];
    // Set in from a first column that starts with 0, it heads an index, and a tile is missing.
    let (corner, indent) =
        (&sheet.cells_of(&sheet.rows[at + 1])[0], |cell| sheet.behind(cell).map(str::len));
    let has_index = || {
        corner.number() == Some(0)
            && indent(&cells[0]) > indent(corner).map(|indent| indent + corner.len as usize - 1)
    };
    let is_narrow = found.width == 2 && (cells[0].value > 0 || !found.has_gap && !found.has_empty);
    cells.len() == cols
        && counts_up(cells)
        && found.height > 1
        && !is_narrow
        && (found.width > cols || !has_index())
}

/// Whether row `at` is numbers that head longer rows, as pandas writes them. Refuses it, or the
/// names above it, if they say that the cells are not in order.
pub fn is_header(sheet: &Sheet, at: usize) -> Result<bool> {
    let (row, cells) = (&sheet.rows[at], sheet.cells_of(&sheet.rows[at]));
    if let Some(names) = names_over(sheet, at).filter(|_| row.len > 1) {
        let words: Vec<&str> = names.iter().take(MAX_SIDE).map(|cell| sheet.word(cell)).collect();
        header_fault(&words, row.len()).map_or(Ok(()), |cause| Err(cause.at(names[0].at)))?;
    }
    let Some(next) = sheet.rows.get(at + 1).filter(|next| next.follows_on()) else {
        return Ok(false);
    };
    let are_below =
        |cells: &[Cell]| cells.iter().all(|cell| cell.number().is_some_and(|n| n < row.len));
    // One of the first two rows may have an empty cell.
    let is_indexed = |index: usize, len: u32| {
        sheet.rows.get(at + 1 + index).is_some_and(|row| {
            row.len == len && sheet.cells_of(row)[0].number() == Some(index as u32)
        })
    };
    let is_over_index =
        is_indexed(0, row.len + 1) || is_indexed(0, row.len) && is_indexed(1, row.len + 1);
    let has_corner = sheet.text[..cells[0].at as usize].ends_with([',', ';', '\t']);
    // A first line of `0,1,2,3` is both pandas' header and the goal of most AI courses.
    let is_first = cells[0].at == 0
        && row.len > 3
        && next.len == row.len
        && cells[1].at == 2
        && cells[1].before > Divider::Space
        && counts_up(cells);
    let cause = match cells.windows(2).find(|pair| pair[0].value >= pair[1].value) {
        None if is_first && row.is_bare() && are_below(sheet.cells_of(next)) => {
            Cause::HeaderOrBoard
        }
        Some([a, b]) if is_over_index && has_corner && are_below(cells) => {
            Cause::ColumnOrder(sheet.quote(&[*a]), sheet.quote(&[*b]))
        }
        _ => {
            return Ok(row.len > 3
                && counts_up(cells)
                && (is_over_index || next.len > row.len && !row.is_bare()));
        }
    };
    Err(cause.at(cells[0].at))
}

/// The names that stand over row `at`.
pub fn names_over<'s>(sheet: &'s Sheet, at: usize) -> Option<&'s [Cell]> {
    let names = sheet.cells_of(&sheet.rows[..at].last()?.widened());
    (names.len() > 1 && names.iter().all(|cell| cell.kind != Kind::Number)).then_some(names)
}
