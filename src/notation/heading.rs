//! What stands around a board: size lines, which are checked, and headers, which may forbid it.

use std::ops::Range;

use super::error::{Cause, Result};
use super::layouts::Found;
use super::sheet::{Cell, Content, Divider, EDGE, Kind, Row, Sheet};
use super::sizes::{self, SizeClaim};
use super::words::header_fault;
use crate::puzzle::{MAX_SIDE, Shape};

/// Whether cells count up from 0 or 1, as the numbers of columns do.
pub fn count_up(cells: &[Cell]) -> bool {
    let counts = |first: u32| (first..).zip(cells).all(|(n, cell)| cell.number() == Some(n));
    cells.len() > 1 && (counts(0) || counts(1))
}

/// Whether row `at` numbers the columns of the grid below it. `1 2` is too much like a row.
pub fn numbers_columns(sheet: &Sheet, at: usize, found: &Found) -> bool {
    let (cells, cols) = (sheet.of(&sheet.rows[at]), found.board.shape().cols());
    let cells = &cells[usize::from(cells.len() == found.width && found.width == cols + 1)..];
    // Set in from a first column that starts with 0, it heads an index, and a tile is missing.
    let (corner, indent) =
        (&sheet.of(&sheet.rows[at + 1])[0], |cell| sheet.behind(cell).map(str::len));
    let has_index = || {
        corner.number() == Some(0)
            && indent(&cells[0]) > indent(corner).map(|indent| indent + corner.len as usize - 1)
    };
    let is_narrow = found.width == 2 && (cells[0].value > 0 || !found.has_gap && !found.has_empty);
    cells.len() == cols
        && count_up(cells)
        && found.height > 1
        && !is_narrow
        && (found.width > cols || !has_index())
}

/// Whether row `at` is numbers that head longer rows, as pandas writes them. Refuses it, or the
/// names above it, if they say that the cells are not in order.
pub fn is_header(sheet: &Sheet, at: usize) -> Result<bool> {
    let (row, cells) = (&sheet.rows[at], sheet.of(&sheet.rows[at]));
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
        sheet
            .rows
            .get(at + 1 + index)
            .is_some_and(|row| row.len == len && sheet.of(row)[0].number() == Some(index as u32))
    };
    let is_over_index =
        is_indexed(0, row.len + 1) || is_indexed(0, row.len) && is_indexed(1, row.len + 1);
    let has_corner = sheet.text[..cells[0].at as usize].ends_with([',', ';', '\t']);
    // A first line of `0,1,2,3` may also be the goal of most AI courses.
    let is_first = cells[0].at == 0
        && row.len > 3
        && next.len == row.len
        && cells[1].at == 2
        && cells[1].before > Divider::Space
        && count_up(cells);
    let cause = match cells.windows(2).find(|pair| pair[0].value >= pair[1].value) {
        None if is_first && row.is_bare() && are_below(sheet.of(next)) => Cause::HeaderOrBoard,
        Some([a, b]) if is_over_index && has_corner && are_below(cells) => {
            Cause::ColumnOrder(sheet.quote(&[*a]), sheet.quote(&[*b]))
        }
        _ => {
            return Ok(row.len > 3
                && count_up(cells)
                && (is_over_index || next.len > row.len && !row.is_bare()));
        }
    };
    Err(cause.at(cells[0].at))
}

/// The names that stand over row `at`.
pub fn names_over<'s>(sheet: &'s Sheet, at: usize) -> Option<&'s [Cell]> {
    let names = sheet.of(&sheet.rows[..at].last()?.widened());
    (names.len() > 1 && names.iter().all(|cell| cell.kind != Kind::Number)).then_some(names)
}

/// Marks the sides that the text ends with as those of the board above. If it is all there from row
/// `from` on, and opens with no size, all of its sizes stand below their boards.
pub fn find_remarks(sheet: &mut Sheet, from: usize, is_all: bool) {
    let sides = |sheet: &Sheet, at: usize| match (
        sheet.rows[at].content,
        sizes::in_row(sheet, &sheet.rows[at])?,
    ) {
        (
            Content::Size(_, true),
            claim @ (SizeClaim::Shape(..) | SizeClaim::Rows(_) | SizeClaim::Cols(_)),
        ) => Some(claim),
        // With no words it could be tiles around a gap, unless it is the size of the list above.
        (Content::Cells, claim @ SizeClaim::Shape(rows, cols))
            if at > from && sheet.rows[at].len == 1 =>
        {
            (rows.checked_mul(cols) == Some(sheet.rows[at - 1].len)).then_some(claim)
        }
        _ => None,
    };
    let is_board =
        |at: &usize| sheet.rows[*at].content == Content::Cells && sides(sheet, *at).is_none();
    let (all, has_sides) = (from..sheet.rows.len(), |mut rows: Range<usize>| {
        rows.any(|at| sides(sheet, at).is_some())
    });
    let Some((first, last)) = all.clone().find(is_board).zip(all.clone().rfind(is_board)) else {
        return;
    };
    let are_below =
        is_all && has_sides(last..all.end) && !has_sides(from..first) && sheet.rows[first].len > 3;
    for at in if are_below { first } else { last }..all.end {
        if let Some(claim) = sides(sheet, at) {
            sheet.rows[at].content = Content::Remark(claim);
        }
    }
}

/// Checks boards against their sizes.
#[derive(Default)]
pub struct Sizes {
    /// What can only be a count of boards: where it stands, and its first board's place and shape.
    counts: Vec<(SizeClaim, u32, usize, Shape)>,
    /// Whether the last board had a bare line for its size.
    pub had_size_line: bool,
}

impl Sizes {
    /// Takes the board at `place` below some rows, and makes titles of those that are its size.
    /// Bare numbers that are false are left over, unless a size is due.
    pub fn check(
        &mut self,
        sheet: &mut Sheet,
        rows: Range<usize>,
        found: &Found,
        place: usize,
    ) -> Result<()> {
        let (shape, says_at) =
            (found.board.shape(), |at: usize| sizes::in_row(sheet, &sheet.rows[at]));
        if let Some((claim, at)) =
            sheet.remarks(rows.end + found.height).find(|said| !said.0.fits(shape))
        {
            return Err(Cause::OtherSize(claim, shape).at(at));
        }
        // A number that stands nearer to the board above is about that one.
        let is_trailing = |at: usize| {
            let (row, next) = (&sheet.rows[at], &sheet.rows[at + 1]);
            place > 0
                && at == rows.start
                && row.is_bare()
                && row.len == 1
                && row.space == 0
                && (1..EDGE).contains(&next.space)
        };
        // In `(4, (2, 8, 3, ...))` the 4 has no line of its own, and may be a cost.
        let is_paired = |at: usize| {
            let next = &sheet.of(&sheet.rows[at + 1])[0];
            sheet.rows[at].is_bare()
                && !next.starts_line
                && sheet.rows[at + 1].len > 3
                && says_at(at).is_some_and(|claim| {
                    matches!(claim, SizeClaim::Number(_)) && !claim.fits(shape)
                })
        };
        let is_sure = |&at: &usize| {
            !matches!(sheet.rows[at].content, Content::Size(_, false))
                && !is_trailing(at)
                && !is_paired(at)
        };
        let mut lines: Vec<_> =
            rows.clone().filter(is_sure).filter_map(|at| Some((at, says_at(at)?))).collect();
        // Two small numbers that stand apart from a 2x2 board may be what is left of another.
        for pair in lines.windows(2).filter(|_| shape.cells() == 4) {
            if let [(a, SizeClaim::Number(1..=3)), (b, SizeClaim::Number(1..=3))] = *pair
                && b == a + 1
                && sheet.rows[a..=b].iter().all(Row::is_bare)
                && (sheet.rows[b + 1].space > 0
                    || b + 1 < rows.end && !sheet.rows[b + 1].follows_on())
                && sheet.rows[b].space <= found.space
            {
                sheet.rows[a..=b].iter_mut().for_each(|row| row.content = Content::Title);
                return Err(Cause::NeitherBoardNorSize.at(sheet.of(&sheet.rows[a])[0].at));
            }
        }
        if let [.., (_, a @ SizeClaim::Number(_)), (_, b @ SizeClaim::Number(_))] = &mut lines[..]
            && let Some(pair) = a.over(*b).filter(|pair| pair.fits(shape))
        {
            (*a, *b) = (SizeClaim::Rows(shape.rows() as u32), pair);
        }
        let is_size = |claim: SizeClaim| {
            claim.fits(shape) && !matches!(claim, SizeClaim::Rows(_) | SizeClaim::Cols(_))
        };
        let last_size =
            lines.iter().rposition(|&(at, claim)| sheet.rows[at].is_bare() && is_size(claim));
        let is_due = last_size.is_none() && (place == 0 || self.had_size_line);
        for (index, &(row, claim)) in lines.iter().enumerate() {
            let (is_bare, at) = (sheet.rows[row].is_bare(), sheet.of(&sheet.rows[row])[0].at);
            // Over two columns a size line looks like a damaged row, so a board has just one.
            let is_spare =
                is_bare && shape.cols() == 2 && is_size(claim) && last_size > Some(index);
            let is_boxed = sheet.text[at as usize..].starts_with(['[', '(']);
            let is_place =
                is_bare && (index == 0 || is_boxed) && claim == SizeClaim::Number(place as u32 + 1);
            let may_count = place == 0 && index == 0 && claim.counts(shape) != [None; 2];
            if claim.fits(shape) && !is_spare || is_place {
            } else if may_count && claim.is_likely(found) || matches!(claim, SizeClaim::Boards(_)) {
                self.counts.try_reserve(1)?;
                self.counts.push((claim, at, place, shape));
            } else if !is_bare || is_due && claim.is_likely(found) {
                // Sides in the wrong order are no damaged row.
                if claim == SizeClaim::Pair(shape.cols() as u32, shape.rows() as u32) {
                    sheet.rows[row].content = Content::Title;
                }
                return Err(Cause::OtherSize(claim, shape).at(at));
            } else {
                continue;
            }
            if is_bare {
                sheet.rows[row].content = Content::Heading;
            }
        }
        self.had_size_line = last_size.is_some();
        Ok(())
    }

    /// Refuses a count that is true neither of the boards up to the next count, nor of the rest.
    pub fn finish(&self, boards: usize) -> Result<()> {
        let ends = self.counts.iter().skip(1).map(|next| next.2).chain([boards]);
        for (&(claim, at, first, shape), end) in self.counts.iter().zip(ends) {
            let holds = |end: usize| claim.counts(shape).contains(&Some((end - first) as u32));
            let cause = match claim {
                _ if holds(end) || holds(boards) => continue,
                SizeClaim::Boards(_) => Cause::OtherCount(claim, boards - first),
                _ if claim.fits(shape) => Cause::NeitherBoardNorSize,
                _ if boards == 1 => Cause::OtherSize(claim, shape),
                _ => Cause::OtherSizeOrCount(claim, boards, shape),
            };
            return Err(cause.at(at));
        }
        Ok(())
    }
}
