//! The last stage: the sections are read in turn, and the boards are checked against all claims.

use std::collections::HashSet;

use super::error::{COLS_FLAG, ReadError};
use super::gap::Tally;
use super::notes::Section;
use super::shape::{Finder, Reading};
use super::sheet::{Row, Sheet};
use super::sizes::{self, Claim, Heading};
use super::tokens::{Kind, Token};
use super::{columns, digits, faults};
use crate::puzzle::Puzzle;

/// The most claims that are kept for one board. Each is checked against every board below it.
const MAX_CLAIMS: usize = 16;

/// Every board in the sections.
pub fn read(
    sheet: &Sheet,
    sections: Vec<Section>,
    cols: Option<usize>,
) -> Result<Vec<Puzzle>, ReadError> {
    let mut boards: Vec<Puzzle> = Vec::new();
    let mut headings: Vec<Heading> = Vec::new();
    // Claims that wait for a board.
    let mut waiting: Vec<Claim> = Vec::new();
    let mut tally = Tally::default();
    let count = sections.len();
    for (index, mut section) in sections.into_iter().enumerate() {
        waiting.append(&mut section.claims);
        if section.may_be_moves && are_moves(sheet, &section.rows, boards.last()) {
            continue;
        }
        if let Some(claim) = waiting.get(MAX_CLAIMS) {
            return Err(ReadError::at(sheet.text, claim.at, "there are too many size lines here"));
        }
        let earlier = boards.len();
        let last = headings.last().map_or(&[][..], |heading| &heading.claims);
        let claims = if waiting.is_empty() { last } else { &waiting };
        let has_sequel = index + 1 < count;
        let mut finder = Finder { sheet, tally: &mut tally, cols, claims, earlier, has_sequel };
        let reading = read_section(&mut finder, &mut section)
            .map_err(|error| faults::missing_row(sheet, &section).unwrap_or(error))?;

        // Two rows of a 2x2 board that has lost a tile can pass for a count and a size.
        let carried = waiting.iter().filter(|claim| claim.is_bare);
        let is_2x2 = reading.boards.first().is_some_and(|board| board.shape().cells() == 4);
        if let Some(claim) = carried.clone().next().filter(|_| is_2x2 && carried.count() > 1) {
            return Err(ReadError::at(sheet.text, claim.at, sizes::NEITHER));
        }

        let mut claims = reading.claims.into_iter().peekable();
        for (index, (board, at)) in reading.boards.iter().zip(reading.starts).enumerate() {
            let (shape, place) = (board.shape(), earlier + index);
            if let Some(cols) = cols.filter(|&cols| cols != shape.cols()) {
                let cause = format!("the board is {shape}, but cols={cols} was given {COLS_FLAG}");
                return Err(ReadError::at(sheet.text, at, cause));
            }
            while let Some((_, claim)) = claims.next_if(|&(before, _)| before == index) {
                waiting.push(claim);
            }
            if !waiting.is_empty() {
                let claims = std::mem::take(&mut waiting);
                headings.push(Heading { claims, boards: place..place });
            }

            if let Some(heading) = headings.last_mut().filter(|h| h.boards.start >= earlier) {
                heading.boards.end = place + 1;
            }
        }
        if boards.is_empty() {
            boards = reading.boards;
        } else {
            boards.extend(reading.boards);
        }
        waiting.extend(claims.map(|(_, claim)| claim));
    }
    if boards.is_empty() {
        return Err(ReadError("there is no board in it".into()));
    } else if let Some(claim) = waiting.first() {
        return Err(ReadError::at(sheet.text, claim.at, "no board follows this size line"));
    }
    sizes::check(sheet.text, &headings, &boards)?;
    Ok(boards)
}

/// Tries each way of reading a section, starting with those that set aside the least.
fn read_section(finder: &mut Finder, section: &mut Section) -> Result<Reading, ReadError> {
    let sheet = finder.sheet;
    close_up(&mut section.rows);
    let rows = &section.rows[..];
    let stuck = match finder.read(rows) {
        Ok(reading) => return Ok(reading),
        Err(stuck) => stuck,
    };
    if let Some(reading) = columns::read(finder, rows)? {
        return Ok(reading);
    }
    let claims = finder.size_lines(rows).filter(|_| finder.has_sequel);
    let has_tiles = has_low_tiles(sheet, rows);
    if let Some((sheet, spelled)) = digits::spell_out(sheet, rows) {
        let mut finder = Finder { sheet: &sheet, tally: finder.tally, ..*finder };
        let stuck = match finder.read(&spelled) {
            Ok(reading) => return Ok(reading),
            Err(stuck) => stuck,
        };
        if let Some(reading) = columns::read(&mut finder, &spelled)? {
            return Ok(reading);
        }
        let is_mostly_digits = 2 * spelled.iter().filter(|r| r.is_digits).count() > spelled.len();
        let is_short = sheet.cells.len() < 4 || claims.is_some() && sheet.cells.len() < 7;
        if is_mostly_digits && !is_short && !has_tiles {
            return Err(faults::explain(&mut finder, &spelled, stuck));
        }
    }
    match claims {
        Some(claims) => Ok(Reading {
            claims: claims.into_iter().map(|c| (0, c)).collect(),
            ..Reading::default()
        }),
        None => Err(faults::explain(finder, rows, stuck)),
    }
}

/// Takes away the space that all rows have: in double-spaced text, one empty line divides nothing.
fn close_up(rows: &mut [Row]) {
    let least = rows[1..].iter().map(|row| row.space).min().unwrap_or(0);
    for row in rows {
        row.space = row.space.saturating_sub(least).min(u8::MAX - 1);
    }
}

/// Whether the rows are one list of tiles to move, and not a board like `last` with the count of
/// its cells for a gap, whole or damaged.
fn are_moves(sheet: &Sheet, rows: &[Row], last: Option<&Puzzle>) -> bool {
    let cells = || rows.iter().flat_map(|row| sheet.of(row));
    let count = cells().count();
    let is_list = rows.len() == 1 || rows.len() == count;
    let is_tile = |cell: &Token| cell.kind == Kind::Number && !cell.is_gap() && cell.len < 4;
    let tiles: HashSet<u32> =
        cells().map(|cell| cell.number).filter(|&n| n as usize <= count + 1).collect();
    let is_board = match last {
        Some(board) => board.shape().cells().abs_diff(count) <= 1 && tiles.len() + 1 >= count,
        None => count < 3 || tiles.len() + usize::from(count >= 8) >= count,
    };
    is_list && cells().all(is_tile) && !is_board
}

/// Whether tiles 1, 2 and 3 stand as cells of their own, as they never do in digit strings.
fn has_low_tiles(sheet: &Sheet, rows: &[Row]) -> bool {
    let cells = || rows.iter().flat_map(|row| sheet.of(row));
    (1..=3).all(|tile| cells().any(|cell| cell.number == tile)) && cells().all(|cell| cell.len < 8)
}
