//! Stage 9: the gap is found, and the cells become tiles.

use super::sheet::{Row, Sheet};
use super::tokens::{Kind, Separator, Token};
use crate::puzzle::{GAP, MAX_SIDE, Tile};

/// Where a cell stands, from its start and its end.
type Edge = fn(u32, u32) -> u32;

/// Columns are aligned by their right edges, their left edges or their middles.
const EDGES: [Edge; 4] =
    [|_, end| end, |start, _| start, |s, e| (s + e) / 2, |s, e| (s + e).div_ceil(2)];

/// Follows cells one by one, and knows when they are each tile of some board exactly once.
#[derive(Default)]
pub struct Tally {
    /// For each number, the last round that saw it.
    seen: Vec<u8>,
    round: u8,
    tiles: usize,
    largest: usize,
    has_gap: bool,
}

impl Tally {
    /// Starts on another board.
    pub fn restart(&mut self) {
        if self.round == u8::MAX {
            self.seen.fill(0);
            self.round = 0;
        }
        self.round += 1;
        (self.tiles, self.largest, self.has_gap) = (0, 0, false);
    }

    /// Counts a gap, and says whether it is the first.
    pub fn add_gap(&mut self) -> bool {
        !std::mem::replace(&mut self.has_gap, true)
    }

    /// Counts cells, and says whether a board could have them all.
    pub fn add(&mut self, cells: &[Token]) -> bool {
        cells.iter().all(|cell| {
            let number = cell.number as usize;
            if number == 0 {
                return cell.is_gap() && self.add_gap();
            } else if number > MAX_SIDE * MAX_SIDE {
                return false;
            } else if number >= self.seen.len() {
                self.seen.resize((number + 1).next_power_of_two(), 0);
            }
            self.tiles += 1;
            self.largest = self.largest.max(number);
            std::mem::replace(&mut self.seen[number], self.round) != self.round
        })
    }

    /// Whether no tile is missing. Without a gap, the largest number stands for it.
    pub fn is_complete(&self) -> bool {
        self.largest == self.tiles && self.tiles >= 3
    }

    /// Whether there was a 0, a mark or an empty cell.
    pub fn has_gap(&self) -> bool {
        self.has_gap
    }

    /// Whether `cells` alone are complete.
    pub fn is_whole(&mut self, cells: &[Token]) -> bool {
        self.restart();
        self.add(cells) && self.is_complete()
    }
}

/// Turns the count of cells into the gap, where there is no other.
pub fn settle(tiles: &mut [Tile]) {
    let count = tiles.len();
    if !tiles.contains(&GAP)
        && let Some(last) = tiles.iter_mut().find(|tile| **tile as usize == count)
    {
        *last = GAP;
    }
}

/// The column that `rows[short]` leaves empty, if the other rows show it beyond doubt.
pub fn in_grid(sheet: &Sheet, rows: &[Row], short: usize) -> Option<usize> {
    let full = || rows.iter().enumerate().filter(|&(index, _)| index != short).map(|(_, row)| row);
    let (model, row) = (full().next()?, &rows[short]);
    let missing = |place: &dyn Fn(&Row) -> Vec<u32>| {
        let columns = place(model);
        let is_regular = columns.is_sorted_by(|a, b| a < b) && full().all(|r| place(r) == columns);
        is_regular.then(|| left_out(&columns, &place(row))).flatten()
    };
    let cells = sheet.of(model);
    if cells.is_sorted_by(|a, b| a.field < b.field) {
        // An editor trims tabs from the end of a line, but a missing comma is a missing cell.
        let is_trimmed = model.separator == Some(Separator::Tab);
        let column = missing(&|row| fields(sheet, row))?;
        let is_closed = full().all(|full| full.separators <= row.separators);
        return (column + 1 < cells.len() || is_trimmed || is_closed).then_some(column);
    }
    let mut found = EDGES.iter().filter_map(|&edge| missing(&|row| edges(sheet, row, edge)));
    let column = found.next()?;
    found.all(|other| other == column).then_some(column)
}

/// Whether two rows of equal length stand in one more column than they fill, so that each has an
/// empty cell.
pub fn have_empty_cells(sheet: &Sheet, one: &Row, other: &Row) -> bool {
    let is_spread = |place: &dyn Fn(&Row) -> Vec<u32>| {
        let mut columns = [place(one), place(other)].concat();
        columns.sort_unstable();
        columns.dedup();
        let is_even = columns.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
        is_even && columns.len() == one.len() + 1
    };
    let skips_a_field = |row: &Row| {
        let cells = sheet.of(row);
        cells[cells.len() - 1].field - cells[0].field == row.len
    };
    one.separators != other.separators
        || skips_a_field(one) && skips_a_field(other) && one.len > 2
        || is_spread(&|row| fields(sheet, row))
        || EDGES.iter().any(|&edge| is_spread(&|row| edges(sheet, row, edge)))
}

/// Whether the first cell of `row` is in a later column than that of `other`.
pub fn starts_further_in(sheet: &Sheet, row: &Row, other: &Row) -> bool {
    let (first, others) = (sheet.of(row)[0], sheet.of(other));
    if others[0].field != others[others.len() - 1].field {
        return first.field > others[0].field;
    }
    let margins = line_start(sheet, row).zip(line_start(sheet, other));
    margins.is_some_and(|(margin, other)| first.at - margin > others[0].end() - other)
}

/// How many separators stand before each cell of a row.
fn fields(sheet: &Sheet, row: &Row) -> Vec<u32> {
    sheet.of(row).iter().map(|cell| cell.field).collect()
}

/// How far along its line each cell of a row stands, if that is known.
fn edges(sheet: &Sheet, row: &Row, edge: Edge) -> Vec<u32> {
    let Some(margin) = line_start(sheet, row) else { return Vec::new() };
    sheet.of(row).iter().map(|cell| edge(cell.at - margin, cell.end() - margin)).collect()
}

/// Where a row's line starts, unless that is so far back that the row shares it with others.
fn line_start(sheet: &Sheet, row: &Row) -> Option<u32> {
    const WIDEST_MARGIN: usize = 256;
    let before = &sheet.text.as_bytes()[..sheet.at(row) as usize];
    let margin = before.iter().rev().take(WIDEST_MARGIN).take_while(|&&b| b >= b' ' || b == b'\t');
    Some(margin.count()).filter(|&margin| margin < WIDEST_MARGIN).map(|m| (before.len() - m) as u32)
}

/// The index of the one item of `all` that `some` lacks.
fn left_out(all: &[u32], some: &[u32]) -> Option<usize> {
    let index = all.iter().zip(some).take_while(|(a, b)| a == b).count();
    (all.get(index + 1..)? == &some[index..]).then_some(index)
}

/// The place of the one empty cell in a flat list.
pub fn in_list(sheet: &Sheet, row: &Row) -> Option<usize> {
    let cells = sheet.of(row);
    let (first, last) = (cells[0].field, cells[cells.len() - 1].field);
    if row.separator.is_none() || cells.iter().any(|cell| cell.kind != Kind::Number) {
        return None;
    }
    let border = u32::from(row.separator == Some(Separator::Bar));
    let is_second = |pair: &[Token]| pair[1].field == pair[0].field + 2;
    match ((last - first) as usize + 1).checked_sub(cells.len())? {
        1 => cells.windows(2).position(is_second).map(|index| index + 1),
        0 => match (first > border, row.separators > last + border) {
            (true, false) => Some(0),
            (false, true) => Some(cells.len()),
            _ => None,
        },
        _ => None,
    }
}
