//! Rows are divided into boards, size lines and notes, from the top down.
//!
//! At each row, the best board is one that ends where a board should, and then the longest. Only a
//! stretch of rows is kept, so memory does not grow with the text.

use std::ops::Range;

use super::error::{Cause, ReadError, Result, quote};
use super::goals::Labels;
use super::headers::{self, counts_up};
use super::layouts::{FoundBoard, Layouts, Margins};
use super::leftovers::Leftovers;
use super::limits::{Watchdog, push};
use super::sheet::{Content, REACH, Row, Sheet};
use super::size_check::{self, SizeCheck};
use super::sizes::{self, SizeClaim};
use super::words::Role;
use super::{MAX_CELLS, MAX_NOTES, Reading, slips};

/// How many rows, or else cells, are collected at a time.
const BATCH_ROWS: usize = 4096;
const BATCH_CELLS: usize = 2 * MAX_CELLS + MAX_CELLS / 4;

/// What is part of a board only if the text reads worse without it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Doubt {
    /// A `#` or `%` among numbers: a comment, or else the gap.
    Hash,
    /// Numbers whose words make them unlikely tiles, as in `a: 1230`.
    Figure,
}

#[derive(Default)]
pub struct Chooser {
    /// What has been read, with bytes of the text in place of lines and records.
    pub reading: Reading,
    /// The greatest doubt that is taken for part of a board, and the least that the text has.
    allowed: Option<Doubt>,
    pub least_doubt: Option<Doubt>,
    /// Whether some board has no gap written, or may have lost it as a comment.
    pub lacks_gaps: bool,
    /// The next row, and the first that is not yet accounted for.
    at: usize,
    from: usize,
    /// The last board, and whether its rows end at `from`.
    last: Option<FoundBoard>,
    is_near: bool,
    pub labels: Labels,
    layouts: Layouts,
    sizes: SizeCheck,
    /// How many long walks in turn have found nothing, and the longest.
    misses: usize,
    longest: usize,
    /// What to say if no board is found.
    fault: Option<ReadError>,
    /// How many rows and cells were kept the last time.
    kept: (usize, usize),
}

impl Chooser {
    pub fn new(cols: Option<usize>, allowed: Option<Doubt>) -> Self {
        Self { layouts: Layouts::new(cols), allowed, ..Self::default() }
    }

    /// Whether something doubtful is taken for part of a board in this reading.
    pub fn allows(&mut self, doubt: Doubt) -> bool {
        self.least_doubt = self.least_doubt.filter(|&least| least < doubt).or(Some(doubt));
        Some(doubt) <= self.allowed
    }

    /// Reads on as far as later rows could make no difference, and forgets what is done.
    #[inline]
    pub fn advance(&mut self, sheet: &mut Sheet, watchdog: &mut Watchdog) -> Result<()> {
        if sheet.rows.len() < BATCH_ROWS + 2 * self.kept.0
            && sheet.cells.len() < BATCH_CELLS + self.kept.1
        {
            return Ok(());
        }
        while self.step(sheet, watchdog, false)? {}
        let done = self.from
            - self.last.iter().filter(|_| self.is_near).map(|last| last.height).sum::<usize>();
        sheet.forget(done);
        (self.at, self.from) = (self.at - done, self.from - done);
        self.kept = (sheet.rows.len(), sheet.cells.len());
        Ok(())
    }

    /// Reads the last rows. `comment` is what a comment below them says.
    pub fn finish(
        &mut self,
        sheet: &mut Sheet,
        watchdog: &mut Watchdog,
        comment: Option<Role>,
    ) -> Result<()> {
        size_check::find_remarks(sheet, self.at, self.last.is_none());
        while self.at < sheet.rows.len() {
            self.step(sheet, watchdog, true)?;
        }
        self.set_aside(sheet, sheet.rows.len(), None)?;
        if self.last.is_none() {
            return Err(self.fault.take().unwrap_or_else(|| Cause::NoBoard.into()));
        }
        self.reading.goals = self.labels.goals(sheet.text, comment);
        self.sizes.finish(self.reading.boards.len())
    }

    /// Takes a board or passes a row, unless that depends on rows that are still to come.
    fn step(&mut self, sheet: &mut Sheet, watchdog: &mut Watchdog, is_all: bool) -> Result<bool> {
        let (at, row) = (self.at, sheet.rows[self.at]);
        self.labels.meet(sheet, &row);
        self.layouts.reach = at;
        let is_cells = row.content == Content::Cells && !headers::is_header(sheet, at)?;
        let best = if is_cells { self.best(sheet)? } else { None };
        let (reach, walked) = (self.layouts.reach, self.layouts.reach - at);
        let is_far = sheet.rows[reach].start as usize + BATCH_CELLS < sheet.cells.len();
        watchdog.add(row.len() * (1 + walked))?;
        if !is_all && reach + 2 * REACH > sheet.rows.len() && !is_far {
            return Ok(false);
        } else if is_cells && self.is_other_list(sheet, best.as_ref()) {
            self.note(sheet, &row);
            sheet.rows[at].content = Content::OtherList;
        } else if let Some(best) = best {
            return self.accept(sheet, best).map(|()| true);
        } else if !is_cells && row.content == Content::Cells {
            sheet.rows[at].content = Content::OtherList;
        }
        self.labels.pass(&row);
        self.layouts.take_claim(sizes::in_row(sheet, &row), self.reading.boards.len());
        // No board starts in the middle of a long run of different numbers.
        self.misses = if walked > 2 * REACH { self.misses + 1 } else { 0 };
        self.longest = self.longest.max(walked);
        self.at += if self.misses > 3 { walked - REACH } else { 1 };
        if self.at - self.from > BATCH_ROWS.max(4 * self.longest) {
            self.set_aside(sheet, self.at - REACH, None)?;
        } else if (row.start - sheet.rows[self.from].start) as usize > BATCH_CELLS {
            self.set_aside(sheet, self.at, None)?;
        }
        Ok(true)
    }

    /// The board that starts at the next row, if one does.
    fn best(&mut self, sheet: &Sheet) -> Result<Option<FoundBoard>> {
        let (at, row) = (self.at, &sheet.rows[self.at]);
        let mut all = self.layouts.boards(sheet, at, self.last.as_ref())?;
        all.retain(|found| !found.form.is_digits || !self.is_figure(sheet, row, found));
        // A bare 0 over a 1 is too little to be an index, unless a header or a gap bears it out.
        let is_bare_index = |found: &FoundBoard| {
            found.form.margins == Margins::Index
                && found.height == 2
                && sheet.cells_of(row)[0].is_tile()
                && headers::names_over(sheet, at).is_none()
                && !(at > 0 && headers::numbers_columns(sheet, at - 1, found))
        };
        all.retain(|found| found.has_gap || !is_bare_index(found));
        all.reverse();
        all.sort_by_cached_key(|found| (self.ends_well(sheet, at, found), found.height));
        let Some(best) = all.pop() else { return Ok(None) };
        // `3 2` over `1 0` is a board, unless it is the size of a longer one.
        let may_head = row.len < 3 || self.last.is_none() || counts_up(sheet.cells_of(row));
        let is_heading = may_head
            && self.is_followed(sheet, at, 1..3, None)
            && (self.sizes.had_size_line && at == self.from || !self.ends_well(sheet, at, &best));
        Ok((!is_heading).then_some(best))
    }

    /// Whether digits are a figure: they count something, or are few and unlike the last board.
    fn is_figure(&mut self, sheet: &Sheet, row: &Row, found: &FoundBoard) -> bool {
        let is_short = found.board.shape().cells() < 8 && (found.height == 1 || !found.has_gap);
        let is_float = !row.role.may_be_board() && sheet.span(sheet.cells_of(row)).contains('.');
        let is_few = is_short && (row.len == 1 || row.is_labelled) || is_float;
        match (self.labels.role, &self.last) {
            (Role::Count, _) if is_few || row.is_labelled && !found.has_gap => true,
            (Role::Start | Role::Goal, _) => false,
            // Below a larger board, `12` over `30` is its depth and its nodes.
            (_, Some(last)) => {
                let is_lesser = found.board.shape().cells() < last.board.shape().cells().min(8);
                let are_rows = last.height > 1 && found.board.shape().cells() > 4;
                let is_alike =
                    last.form.is_digits && (is_few || are_rows || found.height == last.height);
                (is_few || is_lesser) && !is_alike
            }
            (_, None) => {
                is_few && (row.is_labelled || !found.has_gap) && !self.allows(Doubt::Figure)
            }
        }
    }

    /// Whether a board starts at row `at`, below some `lines` of size or header. It must
    /// be `like` another, or else end well.
    fn is_followed(
        &mut self,
        sheet: &Sheet,
        at: usize,
        lines: Range<usize>,
        like: Option<&FoundBoard>,
    ) -> bool {
        (at + lines.start..sheet.rows.len().min(at + lines.end)).any(|start| {
            let boards = self.layouts.boards_below(sheet, at..start);
            boards.iter().any(|next| {
                let shape = next.board.shape();
                let is_true = |claim: SizeClaim| {
                    claim.fits(shape) || claim.counts(shape) != [None; 2] && claim.is_likely(next)
                };
                let is_heading = |at: usize| {
                    sizes::in_row(sheet, &sheet.rows[at]).is_some_and(is_true)
                        || headers::numbers_columns(sheet, at, next)
                };
                let is_like =
                    |like: &FoundBoard| like.is_like(next) || sheet.rows[at].space > like.space;
                (at..start).all(is_heading)
                    && like.map_or_else(|| self.ends_well(sheet, start, next), is_like)
            })
        })
    }

    /// Whether a board at row `at` ends where another starts, or else above no row of its own.
    fn ends_well(&mut self, sheet: &Sheet, at: usize, found: &FoundBoard) -> bool {
        let end = at + found.height;
        let is_row = |next: &&Row| next.follows_on() && next.role != Role::Count;
        let Some(next) = sheet.rows.get(end).filter(is_row) else { return true };
        // Below two columns a size line looks like a row, so it must be the custom of the file.
        let has_size = || at > self.from && sizes::in_row(sheet, &sheet.rows[at - 1]).is_some();
        let is_apart = next.space > found.space;
        let lines = if is_apart || found.width > 2 || has_size() { 0..3 } else { 0..1 };
        is_apart && next.len() != found.width || self.is_followed(sheet, end, lines, Some(found))
    }

    /// Whether the next row lists something else: its label says so, or it moves the last board.
    fn is_other_list(&mut self, sheet: &Sheet, found: Option<&FoundBoard>) -> bool {
        let (row, next) = (&sheet.rows[self.at], sheet.rows.get(self.at + 1));
        let (cells, has_gap) =
            (sheet.cells_of(row), sheet.cells_of(row).iter().any(|cell| cell.value == 0));
        let size = found.map_or(row.len(), |found| found.board.shape().cells());
        let is_like = |last: &FoundBoard| {
            last.board.shape().cells() == size
                && (size > 4 || last.height == 1 || row.role != Role::List)
        };
        let is_alone = row.role == Role::List && next.is_some_and(|next| next.is_labelled);
        let is_grid = |found: &FoundBoard| found.height > 1 && found.width > 1 && !is_alone;
        if found.is_some_and(|found| is_grid(found) || self.last.iter().any(is_like)) {
            return false;
        }
        match (self.labels.role, &self.last) {
            (Role::Count, _) if row.len == 1 => row.is_labelled && found.is_none(),
            (Role::List, _) if counts_up(cells) && found.is_some_and(|found| found.height == 1) => {
                !self.allows(Doubt::Figure)
            }
            (Role::List, None) if found.is_some() => {
                size < 9 && !(has_gap && self.allows(Doubt::Figure))
            }
            (Role::List, _) => {
                let starts_grid = found.is_none()
                    && row.len > 1
                    && next.is_some_and(|next| next.is_bare() && next.len == row.len);
                !(starts_grid || size >= 9 && has_gap)
            }
            // `Ranks: 1 2 3 4`, below a larger board.
            (Role::Other, Some(last)) if row.is_labelled && found.is_some() && size < 8 => {
                !has_gap || last.height > 1 && row.space == 0
            }
            (_, Some(last)) if row.len > 1 => {
                let mut moves = cells.iter().map(|cell| cell.value);
                let end =
                    moves.try_fold(last.board.clone(), |board, tile| board.move_tile(tile).ok()?);
                end.is_some_and(|end| {
                    end.is_solved() && last.width > 2 || row.len() > last.width + 1
                })
            }
            _ => false,
        }
    }

    fn accept(&mut self, sheet: &mut Sheet, mut found: FoundBoard) -> Result<()> {
        let (at, first, shape) = (self.at, sheet.rows[self.at], found.board.shape());
        self.labels.name(sheet, &sheet.rows[at..at + found.height], &found)?;
        // Boards that touch could be divided elsewhere, unless they are alike or a line each.
        let touches = |last: &&FoundBoard| {
            self.is_near && at == self.from && first.space <= last.space.min(found.space)
        };
        let is_unlike = |last: &&FoundBoard| !last.is_like(&found) && last.board.shape() != shape;
        if let Some(last) = self.last.iter().filter(touches).find(is_unlike)
            && first.is_bare()
        {
            // It may be the top of a damaged board like the last.
            let rows = sheet.rows[at..].iter().take(last.height);
            let is_like = rows.filter(|row| row.follows_on() && row.len() == last.width).count();
            let fault = (is_like == last.height && last.form == found.form)
                .then(|| self.layouts.check(sheet, at..at + last.height, last.form).err());
            let stray = || Cause::Stray(sheet.quote(sheet.cells_of(&first))).at(found.at);
            return Err(fault.flatten().unwrap_or_else(stray));
        } else if at > self.from
            && first.follows_on()
            && headers::numbers_columns(sheet, at - 1, &found)
        {
            sheet.rows[at - 1].content = Content::Heading;
        }
        // A damaged row is the cause of a wrong size, and not the other way round.
        let above = self.from.max(at.saturating_sub(REACH))..at;
        let checked = self.sizes.check(sheet, above, &found, self.reading.boards.len());
        self.set_aside(sheet, at, Some(&found)).and(checked)?;
        self.last.iter().try_for_each(|last| slips::check_neighbours(sheet.text, last, &found))?;
        if let Some(cols) = self.layouts.cols.filter(|&cols| cols != shape.cols()) {
            return Err(Cause::OtherCols(shape, cols).at(found.at));
        }
        push(&mut self.reading.boards, found.board.clone())?;
        push(&mut self.reading.records, found.at)?;
        self.lacks_gaps |= !found.has_gap;
        found.at = self
            .last
            .iter()
            .find(|last| last.width == found.width)
            .map_or(found.at, |last| last.at);
        (self.at, self.from, self.misses) = (at + found.height, at + found.height, 0);
        (self.last, self.is_near) = (Some(found), true);
        Ok(())
    }

    /// Sets aside the rows up to `to`, unless one of them is a damaged board or part of one.
    fn set_aside(&mut self, sheet: &Sheet, to: usize, below: Option<&FoundBoard>) -> Result<()> {
        let rows = std::mem::replace(&mut self.from, to)..to;
        let (above, is_near) = (self.last.as_ref(), std::mem::take(&mut self.is_near));
        if rows.is_empty() {
            return Ok(());
        }
        let mut left = Leftovers { sheet, above, is_near, below, layouts: &mut self.layouts };
        left.check(rows.clone(), &mut self.fault)?;
        let figures = slips::check_leftovers(sheet, rows.clone(), above, below)?;
        // Beside labelled digits, any value may be what is left of a board.
        let has_labels = above.into_iter().chain(below).any(|board| {
            let is_first = board.span.start == 0 || sheet.text[..board.span.start].ends_with('\n');
            board.form.is_digits && board.height == 1 && !is_first
        });
        for at in rows {
            let row = &sheet.rows[at];
            if has_labels && sheet.has_value(row)
                || sheet.has_numbers(row)
                || sheet.has_long_number(row)
                || figures.binary_search(&at).is_ok()
            {
                self.note(sheet, row);
            }
        }
        Ok(())
    }

    /// Lists a row as set aside, from the start of its line.
    fn note(&mut self, sheet: &Sheet, row: &Row) {
        let (Reading { notes, note_count, .. }, first) =
            (&mut self.reading, &sheet.cells_of(row)[0]);
        if *note_count > MAX_NOTES {
            *note_count += 1;
            return;
        }
        let start = first.at - sheet.behind(first).map_or(0, str::len) as u32;
        if notes.last().is_none_or(|last| last.0 != start) {
            notes.extend(
                (*note_count < MAX_NOTES).then(|| (start, quote(sheet.line(first).trim()))),
            );
            *note_count += 1;
        }
    }
}
