//! Which size lines belong to a board, and whether they are true of it.

use std::ops::Range;

use super::error::{Cause, Result};
use super::layouts::FoundBoard;
use super::sheet::{Content, EDGE, Row, Sheet};
use super::sizes::{self, SizeClaim};
use crate::puzzle::Shape;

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
pub struct SizeCheck {
    /// What can only be a count of boards: where it stands, and its first board's place and shape.
    counts: Vec<(SizeClaim, u32, usize, Shape)>,
    /// Whether the last board had a bare line for its size.
    pub had_size_line: bool,
}

impl SizeCheck {
    /// Takes the board at `place` below some rows, and makes titles of those that are its size.
    /// Bare numbers that are false are left over, unless a size is due.
    pub fn check(
        &mut self,
        sheet: &mut Sheet,
        rows: Range<usize>,
        found: &FoundBoard,
        place: usize,
    ) -> Result<()> {
        let (shape, says_at) =
            (found.board.shape(), |at: usize| sizes::in_row(sheet, &sheet.rows[at]));
        if let Some((claim, at)) =
            sheet.remarks(rows.end + found.height).find(|said| !said.0.fits(shape))
        {
            return Err(Cause::OtherSize(claim, shape).at(at));
        }
        if rows.is_empty() {
            self.had_size_line = false;
            return Ok(());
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
            let next = &sheet.cells_of(&sheet.rows[at + 1])[0];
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
                return Err(Cause::NeitherBoardNorSize.at(sheet.cells_of(&sheet.rows[a])[0].at));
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
            let (is_bare, at) = (sheet.rows[row].is_bare(), sheet.cells_of(&sheet.rows[row])[0].at);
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
