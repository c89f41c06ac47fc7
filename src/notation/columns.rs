//! Flat lists with columns beside the tiles: a number or a name in front, or a length behind.

use super::error::ReadError;
use super::layouts::column_numbers;
use super::shape::{Finder, Reading};
use super::sheet::{Row, Sheet};
use super::sizes;
use super::tokens::{Kind, Token};
use crate::puzzle::{Goal, Puzzle};

/// How many columns can stand before the tiles, and how many after.
pub const MARGINS: [(usize, usize); 8] =
    [(1, 0), (0, 1), (1, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 0)];

/// The cells of a row that are left between margins.
pub fn between(row: &Row, (lead, trail): (usize, usize)) -> Option<Row> {
    // Separators that belong to the margins must not pass for an empty cell.
    let row = Row { separators: 0, ..*row };
    (row.len() >= lead + trail + 4).then(|| row.part(lead..row.len() - trail))
}

/// Reads rows that all have the same columns beside their tiles.
pub fn read(finder: &mut Finder, rows: &[Row]) -> Result<Option<Reading>, ReadError> {
    let sheet = finder.sheet;
    let sizes = rows.iter().take_while(|row| sizes::in_row(sheet, row).is_some()).count();
    let (size_lines, mut lists) = rows.split_at(sizes);
    // The header that pandas writes over an index.
    if let [header, first, ..] = lists
        && column_numbers(sheet.of(header)) == Some((0, first.len() - 1))
        && sheet.of(first)[0].value() == Some(0)
    {
        lists = &lists[1..];
    }
    if lists.is_empty() || lists.iter().any(|row| row.len != lists[0].len) {
        return Ok(None);
    }
    // Then the columns are tiles, and what is missing is the width.
    if 2 * lists.iter().filter(|row| finder.tally.is_whole(sheet.of(row))).count() >= lists.len() {
        return Ok(None);
    }
    let mut found: Option<((usize, usize), Reading)> = None;
    for margins in MARGINS {
        let whole = |row: &Row| {
            let cells = sheet.of(row);
            let splits_digits =
                |at: usize| at > 0 && at < cells.len() && cells[at - 1].end() == cells[at].at;
            let inner = between(row, margins)?;
            let is_apart = !splits_digits(margins.0) && !splits_digits(cells.len() - margins.1);
            (is_apart && finder.tally.is_whole(sheet.of(&inner))).then_some(inner)
        };
        let inner = size_lines.iter().copied().map(Some).chain(lists.iter().map(whole));
        let Some(inner) = inner.collect::<Option<Vec<Row>>>() else { continue };
        let Ok(reading) = finder.read(&inner) else { continue };
        match &found {
            Some((_, other)) if other.boards != reading.boards => {
                let pairs = other.boards.iter().zip(&reading.boards).zip(lists);
                let Some(((one, two), row)) = pairs.into_iter().find(|((one, two), _)| one != two)
                else {
                    return Ok(None);
                };
                let cause = format!(
                    "this could be {} or {}; remove the numbers that are not tiles, or put a colon \
                     after a number in front and # before one behind",
                    one.one_line(),
                    two.one_line()
                );
                return Err(sheet.refuse(row, cause));
            }
            Some(_) => {}
            None => found = Some((margins, reading)),
        }
    }

    Ok(found
        .filter(|(margins, reading)| is_explained(sheet, lists, *margins, &reading.boards))
        .map(|(_, reading)| reading))
}

/// Whether the margins have a reason to be there, so that they are no stray or damaged tiles.
fn is_explained(sheet: &Sheet, lists: &[Row], margins: (usize, usize), boards: &[Puzzle]) -> bool {
    let text = sheet.text;
    let firsts = || lists.iter().map(|row| sheet.of(row)[0]);
    let counts_from = |first| (first..).zip(firsts()).all(|(n, cell)| cell.value() == Some(n));
    let sides = || boards.iter().map(|b| (b.shape().rows() as u32, b.shape().cols() as u32));
    let are_sides = firsts().zip(sides()).all(|(cell, sides)| (cell.number, cell.number) == sides);
    let is_many = lists.len() > 1;
    let is_lead_explained = match margins.0 {
        // A column that counts the lines is not their first tile.
        0 => !counts_from(1) && (is_many || !are_sides),
        1 if firsts().all(|cell| cell.kind != Kind::Number) => {
            let is_name = |cell: Token| is_many || cell.text(text).starts_with(char::is_uppercase);
            firsts().all(|cell| is_name(cell) && !cell.text(text).starts_with(['#', '%']))
                && (is_many || sheet.of(&lists[0])[0].kind == Kind::Word)
        }
        1 if is_many => are_sides || firsts().map(|cell| cell.value()).is_sorted_by(|a, b| a < b),
        1 => are_sides || counts_from(0) || counts_from(1),
        _ => lists
            .iter()
            .map(|row| sheet.of(row))
            .zip(sides())
            .all(|(cells, s)| (cells[0].number, cells[1].number) == s),
    };
    let last = sheet.of(&lists[0])[lists[0].len() - 1];
    is_lead_explained
        && (margins.1 == 0 || is_many || margins.1 == 1 && is_length(&boards[0], last))
}

/// Whether `cell` is too large for a tile, and could be the length of a solution.
fn is_length(board: &Puzzle, cell: Token) -> bool {
    let length = cell.number as usize;
    let could_reach = |goal: Goal| {
        goal.homes(board.shape()).is_ok_and(|homes| {
            let spare = length.checked_sub(homes.manhattan(board));
            homes.is_reachable_from(board) && spare.is_some_and(|spare| spare % 2 == 0)
        })
    };
    let cells = board.shape().cells();
    cells >= 9 && length > cells && [Goal::GapLast, Goal::GapFirst].into_iter().any(could_reach)
}
