//! Why rows are not boards. This runs only once they are refused, so it may go by what is likely.

use std::collections::HashSet;

use super::columns::{MARGINS, between};
use super::error::{ReadError, counted, quote};
use super::layouts::{column_numbers, is_index};
use super::notes::Section;
use super::shape::{Finder, Progress, paragraph};
use super::sheet::{EMPTY_LINE, Row, Sheet};
use super::sizes::{self, Claim, Says};
use super::tokens::{Kind, Token};
use super::{gap, notes};
use crate::puzzle::{GAP, MAX_SIDE, Puzzle, Shape, Tile, TilesError};

type Checked = Result<(), ReadError>;

/// The error for the rows where a walk got stuck.
pub fn explain(finder: &mut Finder, rows: &[Row], stuck: Progress) -> ReadError {
    // The board before may be the top of the damaged one, unless a pattern has set in.
    let sheet = finder.sheet;
    let is_new = stuck.is_repeating
        || stuck.row > stuck.stack
            && (0..3).any(|index| {
                let heading = rows[stuck.stack..stuck.row].get(index);
                heading.is_some_and(|heading| is_same_heading(sheet, heading, &rows[stuck.row]))
            });
    let start = if is_new && stuck.row + 1 < rows.len() { stuck.row } else { stuck.stack };
    check(finder, &rows[start..], stuck.divide).err().unwrap_or_else(|| {
        let row = &rows[stuck.row];
        let cause = format!(
            "{} is not part of a board; put an empty line between boards that differ in size, \
             and # before a note",
            sheet.quote(row)
        );
        sheet.refuse(row, cause)
    })
}

/// The error for a line of text beside a refused section, if it has tiles that the section lacks.
pub fn missing_row(sheet: &Sheet, section: &Section) -> Option<ReadError> {
    let cells = || section.rows.iter().flat_map(|row| sheet.of(row));
    let width = section.rows.iter().map(Row::len).max()?;
    let is_missing = |row: &&Row| {
        let tiles: HashSet<u32> = sheet.of(row).iter().filter_map(Token::value).collect();
        let numeric = sheet.of(row).iter().filter(|cell| cell.is_numeric()).count();
        (row.len(), numeric + 1) == (width, width)
            && numeric > 1
            && tiles.iter().all(|&tile| (tile as usize) < width * MAX_SIDE.min(width * 4))
            && !cells().any(|cell| cell.value().is_some_and(|tile| tiles.contains(&tile)))
    };
    section.beside.iter().flatten().find(is_missing).map(|row| notes::damaged(sheet, row))
}

fn check(finder: &mut Finder, mut rows: &[Row], divide: u8) -> Checked {
    let sheet = finder.sheet;
    let mut claims = finder.claims.to_vec();
    let comes_again =
        |rows: &[Row]| rows.iter().skip(2).position(|row| is_same_heading(sheet, &rows[0], row));
    for _ in 0..3 {
        let again = comes_again(rows).filter(|_| rows[0].len != rows[1].len || rows[0].len > 1);
        let is_size = is_size_line(sheet, rows)
            || again.is_some() && rows[0].len == 1 && sizes::in_row(sheet, &rows[0]).is_some();
        if is_size
            || again.is_some()
                && column_numbers(sheet.of(&rows[0])).is_some()
                && rows[1].len > rows[0].len
        {
            rows = &rows[..again.map_or(rows.len(), |index| index + 2)];
        }
        if is_size {
            claims.extend(sizes::in_row(sheet, &rows[0]));
            rows = &rows[1..];
        }
    }
    let is_list = |rows: &[Row]| {
        rows.len() == 1
            || rows[0].len > 5 && sizes::in_row(sheet, &rows[1]).is_some()
            || repeats(sheet, &rows[0], &rows[1])
    };
    let first = &rows[..paragraph(rows, divide)];
    if first.len() > 1 || is_list(rows) {
        rows = first;
    }
    let end = (1..rows.len()).find(|&index| {
        index > 1
            && rows.get(index + 1).is_some_and(|next| rows[index].len + 1 < next.len)
            && is_size_line(sheet, &rows[index..])
    });
    let rows = &rows[..end.unwrap_or(rows.len())];
    if let Some(row) = rows
        .iter()
        .find(|row| row.len > 1 && sheet.of(row).iter().any(|c| c.text(sheet.text) == "..."))
    {
        return Err(
            sheet.refuse(row, "\"...\" stands for tiles that were left out; print the whole board")
        );
    }
    if rows.len() > 3 && rows.iter().all(|row| row.len == 1) {
        return check_column(finder, rows, &claims);
    } else if is_list(rows)
        || rows.len() > 2 && is_list(&rows[1..]) && 3 * board_count(sheet, rows) >= 2 * rows.len()
    {
        return check_lists(finder, rows, &claims);
    }
    let rows = without_labels(sheet, rows);
    let height = rows.len().div_ceil(board_count(sheet, &rows));
    rows.chunks(height.max(2)).try_for_each(|rows| check_grid(sheet, rows))
}

/// Whether two rows are the same size line, or the same header.
fn is_same_heading(sheet: &Sheet, one: &Row, other: &Row) -> bool {
    let read =
        |row| (sizes::in_row(sheet, row).map(|claim| claim.says), column_numbers(sheet.of(row)));
    one.len == other.len && read(one) != (None, None) && read(one) == read(other)
}

/// Whether the first row is more likely a size line than part of the board below it.
fn is_size_line(sheet: &Sheet, rows: &[Row]) -> bool {
    let [first, _, ..] = rows else { return false };
    let width = usual_width(&rows[1..rows.len().min(4)]);
    match sizes::in_row(sheet, first).map(|claim| claim.says) {
        Some(Says::Number(number)) => width > 2 || width == 2 && number < 4,
        Some(Says::Pair(height, cols)) => {
            let below = paragraph(&rows[1..rows.len().min(2 * MAX_SIDE)], EMPTY_LINE);
            let again =
                rows.get(height as usize + 1).is_some_and(|row| is_same_heading(sheet, first, row));
            let is_height = height == cols || again || below.is_multiple_of(height as usize);
            width > 3 || height > 1 && cols as usize == width && is_height
        }
        Some(_) => first.len == 1,
        None => false,
    }
}

/// Whether two rows have so many numbers in common that each must be a board.
fn repeats(sheet: &Sheet, one: &Row, other: &Row) -> bool {
    let numbers: HashSet<u32> = sheet.of(one).iter().map(|cell| cell.number).collect();
    let common = sheet.of(other).iter().filter(|cell| numbers.contains(&cell.number)).count();
    let is_header = column_numbers(sheet.of(one)).is_some() && common < other.len() - 1;
    let is_low = |row: &Row| {
        let low = sheet.of(row).iter().filter(|cell| cell.number <= row.len + 1).count();
        row.len > 3 && low + 1 + row.len() / 5 >= row.len()
    };
    is_low(one)
        && is_low(other)
        && common > 2
        && 3 * common >= 2 * one.len().min(other.len())
        && !is_header
}

/// How many boards some rows hold, going by how often the lowest tiles appear.
fn board_count(sheet: &Sheet, rows: &[Row]) -> usize {
    let cells = || rows.iter().flat_map(|row| sheet.of(row));
    let mut counts = [1, 2, 3].map(|tile| cells().filter(|cell| cell.number == tile).count());
    counts.sort_unstable();
    counts[1].max(1)
}

/// A table without its header and its index.
fn without_labels(sheet: &Sheet, rows: &[Row]) -> Vec<Row> {
    let has_index = |rows: &[Row]| {
        let first = &sheet.of(&rows[0])[0];
        let is_named = |(index, row): (usize, &Row)| {
            row.len > 1 && is_index(sheet.text, first, &sheet.of(row)[0], index)
        };
        rows.len() > 1 && rows.iter().enumerate().all(is_named)
    };
    let header = column_numbers(sheet.of(&rows[0])).filter(|_| rows.len() > 2);
    let unindexed = |rows: &[Row]| rows.iter().map(|row| row.part(1..row.len())).collect();
    let zeros = || rows.iter().flat_map(|row| sheet.of(row)).filter(|cell| cell.is_gap()).count();
    match header {
        Some(_) if has_index(&rows[1..]) => unindexed(&rows[1..]),
        Some((0, _)) if zeros() > board_count(sheet, &rows[1..]) => rows[1..].to_vec(),
        _ if rows.len() > 2 && has_index(rows) => unindexed(rows),
        _ => rows.to_vec(),
    }
}

fn check_words(sheet: &Sheet, rows: &[Row]) -> Checked {
    let has_word =
        |row: &&Row| sheet.of(row).iter().any(|c| matches!(c.kind, Kind::Word | Kind::Digits));
    rows.iter().find(has_word).map_or(Ok(()), |row| Err(notes::damaged(sheet, row)))
}

/// The length that most rows have. On a tie it is the one that comes first.
fn usual_width(rows: &[Row]) -> usize {
    let sample = &rows[..rows.len().min(32)];
    let votes = |row: &&Row| sample.iter().filter(|other| other.len == row.len).count();
    sample.iter().rev().max_by_key(votes).map_or(0, Row::len)
}

fn ragged(sheet: &Sheet, row: &Row, rest: &str) -> ReadError {
    ReadError(format!("line {} has {}, {rest}", sheet.line(row), counted(row.len(), "cell")))
}

/// The error for a row whose length is not that of the first row with `width` cells.
fn unlike(sheet: &Sheet, rows: &[Row], row: &Row, width: usize) -> ReadError {
    let model = rows.iter().find(|row| row.len() == width).unwrap_or(row);
    match sheet.line(model) {
        line if line == sheet.line(row) => {
            let cells = counted(row.len(), "cell");
            sheet.refuse(
                row,
                format!("the row {} has {cells}, but another has {width}", sheet.quote(row)),
            )
        }
        line => ragged(sheet, row, &format!("but line {line} has {width}")),
    }
}

fn check_grid(sheet: &Sheet, rows: &[Row]) -> Checked {
    check_words(sheet, rows)?;
    let mut cells: Vec<Token> = rows.iter().flat_map(|row| sheet.of(row)).copied().collect();
    let has_gap = cells.iter().any(Token::is_gap);
    let width = match rows {
        [one, other] if !has_gap => one.len().max(other.len()),
        _ => usual_width(rows),
    };
    if width > MAX_SIDE || rows.len() > MAX_SIDE {
        let (count, noun) = if width > MAX_SIDE { (width, "column") } else { (rows.len(), "row") };
        return Err(sheet.refuse(&rows[0], sizes::too_large(count, noun)));
    }
    let odd: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].len() != width).collect();
    match odd[..] {
        [] => {}
        [short] if rows[short].len() + 1 == width && !has_gap => {
            let Some(column) = gap::in_grid(sheet, rows, short) else {
                let rest = "and nothing shows where the gap is; write 0 for it";
                return Err(ragged(sheet, &rows[short], rest));
            };
            let gap = Token { kind: Kind::Mark, number: GAP, ..sheet.of(&rows[short])[0] };
            cells.insert(short * width + column, gap);
        }
        [first, ..] => return Err(unlike(sheet, rows, &rows[first], width)),
    }
    Shape::new(rows.len(), width).map_or(Ok(()), |shape| check_tiles(sheet, &cells, shape))
}

fn check_tiles(sheet: &Sheet, cells: &[Token], shape: Shape) -> Checked {
    let mut tiles: Vec<Tile> = cells.iter().map(|cell| cell.number).collect();
    gap::settle(&mut tiles);
    let Err(TilesError::Faults(faults)) = Puzzle::from_tiles(shape, &tiles) else { return Ok(()) };
    let cell = cells[faults.cell];
    let cause = match cells.iter().find(|cell| cell.number == u32::MAX) {
        Some(huge) => {
            format!("{} is too large for a tile", quote(huge.text(sheet.text)))
        }
        None => faults.to_string(),
    };
    Err(ReadError::at(sheet.text, cell.at, cause))
}

fn check_flat(finder: &Finder, cells: &[Token], claims: &[Claim], wrap: usize) -> Checked {
    match sizes::flat_shape(cells.len(), claims, finder.cols, wrap) {
        Ok(shape) => check_tiles(finder.sheet, cells, shape),
        Err(cause) => {
            // Giving a width would not help if the tiles are wrong too.
            let present: HashSet<usize> = cells.iter().map(|cell| cell.number as usize).collect();
            let missing = (1..cells.len()).find(|tile| !present.contains(tile));
            let count = counted(cells.len(), "tile");
            let cause = match missing {
                _ if cells.len() < 4 || cells.len() > MAX_SIDE * MAX_SIDE => cause,
                None => cause,
                Some(_) if present.len() < cells.len() => {
                    let mut seen = HashSet::new();
                    let repeat = cells.iter().find(|cell| !seen.insert(cell.number));
                    let repeat = repeat.unwrap_or(&cells[0]);
                    let cause = format!("{} appears twice in this list of {count}", repeat.number);
                    return Err(ReadError::at(finder.sheet.text, repeat.at, cause));
                }
                Some(tile) => format!("{tile} is missing from this list of {count}"),
            };
            Err(ReadError::at(finder.sheet.text, cells[0].at, cause))
        }
    }
}

fn check_column(finder: &Finder, rows: &[Row], claims: &[Claim]) -> Checked {
    let sheet = finder.sheet;
    check_words(sheet, rows)?;
    let count = board_count(sheet, rows);
    let cells: Vec<Token> = rows.iter().map(|row| sheet.of(row)[0]).collect();
    let length = (cells.len() + count / 2) / count;
    // One number too many for a square is most likely a size line.
    let side = length.isqrt();
    let skip =
        usize::from(count == 1 && length == side * side + 1 && cells[0].number as usize == side);
    cells[skip..].chunks(length).try_for_each(|cells| check_flat(finder, cells, claims, 0))
}

fn check_lists(finder: &mut Finder, rows: &[Row], claims: &[Claim]) -> Checked {
    let sheet = finder.sheet;
    let end = rows[1..].iter().position(|row| sizes::in_row(sheet, row).is_some());
    let rows = &rows[..end.map_or(rows.len(), |index| index + 1)];
    let sample = &rows[..rows.len().min(32)];
    let mut votes = |margins| {
        let is_board = |row: Row| {
            finder.tally.is_whole(sheet.of(&row))
                && (margins == (0, 0)
                    || sizes::flat_shape(row.len(), claims, finder.cols, 0).is_ok())
        };
        sample.iter().filter_map(|row| between(row, margins)).map(is_board).filter(|&is| is).count()
    };
    let candidates = MARGINS.into_iter().rev().filter(|_| rows.len() > 1).chain([(0, 0)]);
    let margins = candidates.max_by_key(|&margins| votes(margins)).unwrap_or_default();
    let width = usual_width(rows);
    rows.iter().try_for_each(|row| {
        if margins != (0, 0) && row.len() != width {
            return Err(unlike(sheet, rows, row, width));
        }
        let inner = if margins == (0, 0) { *row } else { between(row, margins).unwrap_or(*row) };
        check_words(sheet, &[inner])?;
        let mut cells = sheet.of(&inner).to_vec();
        if let Some(empty) =
            gap::in_list(sheet, &inner).filter(|_| !cells.iter().any(Token::is_gap))
        {
            cells.insert(empty, Token { kind: Kind::Mark, number: GAP, ..cells[0] });
        }
        check_flat(finder, &cells, claims, row.wrap.into()).map_err(|error| {
            match row.len() == width {
                true => error,
                false => ReadError(format!("{error}; {}", unlike(sheet, rows, row, width))),
            }
        })
    })
}
