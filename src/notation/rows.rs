//! A piece becomes rows, which are its runs of numbers, and the labels, sizes and titles between.

use std::ops::Range;

use super::MAX_CELLS;
use super::choose::Chooser;
use super::error::{Cause, Result};
use super::lex::{has_each_tile, is_digit, is_digit_board};
use super::limits::{Stop, Watchdog, push};
use super::sheet::Divider::{self, Bar, Colon, Comma, Quote, Semicolon, Slash, Space, Tab};
use super::sheet::{Cell, Content, EDGE, EMPTY_LINE, Kind, RULE, Row, Sheet};
use super::sizes::{self, SizeClaim};
use super::words::{self, Role};

/// What can stand between rows on one line, in the order to try.
const BETWEEN_ROWS: [Divider; 7] = [Bar, Slash, Semicolon, Quote, Comma, Tab, Space];

/// Collects cells, makes rows of them, and has boards chosen from those.
#[derive(Default)]
pub struct RowBuilder<'a> {
    pub sheet: Sheet<'a>,
    pub watchdog: Watchdog<'a>,
    pub chooser: Chooser,
    /// How many rows of cells there have been, and whether the last is on this line.
    pub count: usize,
    follows_row: bool,
    /// The first cell since the last piece ended.
    first: usize,
    /// The space since the last row, and what a comment has called the next.
    space: u8,
    role: Option<Role>,
}

impl<'a> RowBuilder<'a> {
    pub fn new(text: &'a str, stop: Stop<'a>, chooser: Chooser) -> Self {
        let sheet = Sheet { text, ..Sheet::default() };
        Self { sheet, watchdog: Watchdog::new(stop), chooser, ..Self::default() }
    }

    pub fn finish(&mut self) -> Result<()> {
        self.chooser.finish(&mut self.sheet, &mut self.watchdog, self.role)
    }

    /// The cells since the last piece ended.
    pub fn piece(&self) -> &[Cell] {
        &self.sheet.cells[self.first..]
    }

    #[inline(always)]
    pub fn cell(&mut self, cell: Cell) -> Result<()> {
        let is_full = self.sheet.cells.len() - self.first > MAX_CELLS + MAX_CELLS / 8;
        if is_full { Err(Cause::TooLarge.at(cell.at)) } else { push(&mut self.sheet.cells, cell) }
    }

    /// Sets the next row further apart. Lesser spaces never add up to an edge.
    pub fn add_space(&mut self, space: u8) {
        self.space = self.space.saturating_add(space).min(EDGE - 1).max(self.space).max(space);
    }

    /// Takes a comment or a remark. It is a label of the row on its line, or else of the next.
    pub fn comment(&mut self, text: &str) {
        let role = words::role(text);
        // `goal 2` is a name, while `goal: 2` and `goal 1 2 3 0` have their value already.
        let label = text.split('(').next().unwrap_or_default().trim_end_matches([':', ' ']);
        let digits = label.matches(is_digit).count();
        if matches!(role, Role::Start | Role::Goal | Role::Positions | Role::ByColumns)
            && (digits == 0 || digits < 3 && !label.contains([':', '=']))
        {
            match self.sheet.rows.last_mut().filter(|_| self.follows_row) {
                Some(row) => row.role = role,
                None => self.role = Some(role),
            }
        }
    }

    /// Makes rows of the cells that have been collected. A colon may stand after them.
    pub fn end_piece(&mut self, has_colon: bool, ends_line: bool) -> Result<()> {
        let count = unpadded(self.sheet.text, &mut self.sheet.cells[self.first..]);
        self.watchdog.add(1 + count)?;
        if is_ruled_line(&self.sheet, &self.piece()[..count]) {
            self.add_space(RULE);
        } else if count > 0 {
            self.cut(self.first..self.first + count, has_colon)?;
        }
        let last = self.sheet.rows.last().map_or_else(Row::default, |row| row.widened());
        self.sheet.cells.truncate(last.start as usize + last.len());
        self.chooser.advance(&mut self.sheet, &mut self.watchdog)?;
        (self.first, self.follows_row) = (self.sheet.cells.len(), self.follows_row && !ends_line);
        Ok(())
    }

    /// Cuts a piece into runs of numbers, and the words between them.
    fn cut(&mut self, piece: Range<usize>, has_colon: bool) -> Result<()> {
        let (mut label, mut start) = (piece.start, piece.start);
        while start < piece.end {
            let end = start + self.run_length(&self.sheet.cells[start..piece.end]);
            if let Some(row) = self.as_row(label, start..end, piece.end, has_colon) {
                let is_apart = self.sizes(label..start, end)?;
                self.divide(row, &BETWEEN_ROWS)?;
                self.add_space(if is_apart { EDGE } else { 0 });
                label = end;
            }
            start = end.max(start + 1);
        }
        if label == piece.end || self.sizes(label..piece.end, piece.end)? {
            return Ok(());
        }
        let words = &self.sheet.cells[label..piece.end];
        if self.follows_row && !has_colon {
            self.comment(self.sheet.span(words));
            return Ok(());
        }
        // `Goal: 5`, `Move: up` and `31 moves` have their value already, and `id,goal` names columns.
        let role = self.role(words);
        let is_value = |cell: &Cell| match role {
            Role::List | Role::Count => cell.kind == Kind::Number || cell.before == Colon,
            _ => cell.kind == Kind::Number && cell.before == Colon,
        };
        let aside = self.sheet.span(words).find('(').map_or(u32::MAX, |at| words[0].at + at as u32);
        let words = &words[..words.partition_point(|word| word.at <= aside)];
        let is_header = words[1..].iter().any(|word| (Tab..Colon).contains(&word.before));
        let role =
            if !has_colon && role != Role::Unsaid && (is_header || words.iter().any(is_value)) {
                Role::Other
            } else {
                role
            };
        self.add(Row { content: Content::Title, role, ..Row::over(label..piece.end) })
    }

    /// What some words call the numbers after them. A remark in brackets has no say.
    fn role(&self, words: &[Cell]) -> Role {
        let Some(last) = words.last() else { return Role::Unsaid };
        let (text, start, end) = (self.sheet.text, words[0].at as usize, last.end() as usize);
        let label = &text[start..end + usize::from(text[end..].starts_with([':', '"', '\'']))];
        // In `goal = new int[][] {` the name decides.
        let name = label.rsplit_once('=').filter(|_| last.kind != Kind::Number);
        let role = words::role(name.map_or(label, |(name, _)| name));
        if role == Role::Other && text[..start].ends_with('(') { Role::Unsaid } else { role }
    }

    fn is_digit_board(&self, cell: &Cell) -> bool {
        cell.len > 7 && is_digit_board(self.sheet.word(cell))
    }

    /// How many of `cells` are a run of numbers. One word among a few numbers is more likely a
    /// damaged tile than a label, so it is part of the run.
    fn run_length(&self, cells: &[Cell]) -> usize {
        let is_in_run = |cell: &&Cell| cell.kind != Kind::Word && cell.before != Colon;
        let end_from = |from: usize| from + cells[from..].iter().take_while(is_in_run).count();
        let end = if cells[0].kind == Kind::Word { return 0 } else { end_from(1) };
        let Some(word) = cells.get(end).filter(|word| word.before != Colon) else { return end };
        let last = end_from(end + 1);
        let is_among_few = last > 3 && end < 9 && (2..10).contains(&(last - end));
        let is_tile = is_among_few && !sizes::is_size_word(self.sheet.word(word));
        if is_tile && !cells[..last].iter().any(|cell| self.is_digit_board(cell)) {
            last
        } else {
            end
        }
    }

    /// The row that a run is, unless it is part of a label or of a title.
    fn as_row(&self, label: usize, run: Range<usize>, end: usize, has_colon: bool) -> Option<Row> {
        let (sheet, cells) = (&self.sheet, &self.sheet.cells);
        let (words, numbers, rest) =
            (&cells[label..run.start], &cells[run.clone()], &cells[run.end..end]);
        let (first, row) = (sheet.word(numbers.first()?), Row::over(run));
        if words.is_empty() && rest.is_empty() && !has_colon && !self.takes_cols() {
            // `--- 1 ---` is a title.
            let is_rule = |cell: &Cell| cell.len > 2 && sheet.word(cell).starts_with("--");
            return (!matches!(numbers, [left, _, right] if is_rule(left) && is_rule(right)))
                .then_some(row);
        }
        let is_label = rest
            .first()
            .map_or(has_colon, |next| next.before == Colon && next.kind == Kind::Number);
        let is_size = words.last().is_some_and(|word| sizes::is_size_word(sheet.word(word)))
            && matches!(
                sizes::in_numbers(sheet, numbers),
                Some(SizeClaim::Pair(..) | SizeClaim::Shape(..))
            );
        // `Start: 1230` may be a board, and `Board 1230` and `Nodes: 1523` are not.
        let role = self.role(&words[words.len().saturating_sub(32)..]);
        let is_float = first.contains('.') && first.len() != 9 && !role.may_be_board();
        let is_row = numbers.iter().any(|cell| self.is_digit_board(cell) && !first.contains('.'))
            || match numbers {
                [only] => only.before == Colon && !is_label && !is_float && has_each_tile(first),
                _ => {
                    !is_size && (row.len > 2 || !is_label) && sheet.span(numbers).contains(is_digit)
                }
            };
        let after = rest.first().is_some_and(|next| next.before != Colon);
        let has_word = [!words.is_empty() && numbers[0].before != Colon, after];
        // A bullet or a number in front is no label, and nor is a remark behind a colon.
        let is_labelled = after || words.iter().rev().take(32).any(|cell| !cell.is_tile());
        is_row.then_some(Row { role, is_labelled, has_word, ..row })
    }

    /// Whether the last row is on this line, in a call whose next argument is `cols`.
    fn takes_cols(&self) -> bool {
        let row = self.sheet.rows.last().filter(|row| self.follows_row && row.is_labelled);
        let call = row.and_then(|row| self.sheet.behind(&self.sheet.cells_of(row)[0]));
        self.piece().len() == 1
            && call.is_some_and(|call| call.contains("from_tiles(") || call.contains("Grid2D("))
    }

    /// Takes the sizes in some words, and says whether they are sure. They are the label of the
    /// cells up to `end`, or else a remark on the last row of their line, or else a line alone.
    fn sizes(&mut self, words: Range<usize>, end: usize) -> Result<bool> {
        let (label, row) = self.sheet.cells[words.start..end].split_at(words.len());
        let mut sizes = sizes::in_words(&self.sheet, label, row);
        sizes.extend(self.takes_cols().then(|| (SizeClaim::Cols(self.piece()[0].value), true)));
        let is_remark = row.is_empty() && self.follows_row;
        for &(claim, is_sure) in &sizes {
            match self.sheet.rows.last_mut().filter(|_| is_remark) {
                Some(row) => row.cols = claim.widths(row.len())[0].try_into().unwrap_or(0),
                None => self.add(Row {
                    content: Content::Size(claim, is_sure),
                    ..Row::over(words.clone())
                })?,
            }
        }
        Ok(sizes.iter().any(|size| size.1))
    }

    /// Takes one row, or several if one of `dividers` stands between groups of its cells.
    fn divide(&mut self, mut row: Row, dividers: &[Divider]) -> Result<()> {
        let (all, end) = (self.sheet.cells_of(&row), row.start + row.len);
        let is_string = |cell: &&Cell| {
            self.is_digit_board(cell) && (all.len() < 3 || !self.sheet.word(cell).contains('.'))
        };
        if let Some(&string) = all.iter().take(16).find(is_string).filter(|_| all.len() > 1) {
            // Strings of digits are boards, and what stands beside them counts something.
            return (row.start..end).try_for_each(|start| {
                let is_alike = self.sheet.cells[start as usize].len.abs_diff(string.len) < 2;
                if is_alike {
                    self.add(Row { start, len: 1, has_word: [false; 2], ..row })
                } else {
                    Ok(())
                }
            });
        }
        let is_mixed = all.iter().skip(2).any(|cell| cell.before != all[1].before);
        let index = is_mixed.then(|| dividers.iter().position(|&divider| divides(all, divider)));
        let Some(index) = index.flatten() else { return self.add(row) };
        // Bars and commas also group the cells of one row, so their rows may join no others.
        let space = if matches!(dividers[index], Slash | Semicolon) { EMPTY_LINE } else { EDGE };
        self.space = self.space.max(space);
        while row.start < end {
            let rest = self.sheet.cells[row.start as usize + 1..end as usize].iter();
            let len = 1 + rest.take_while(|cell| cell.before != dividers[index]).count() as u32;
            let has_word = [row.has_word[0], row.has_word[1] && row.start + len == end];
            self.divide(Row { len, has_word, ..row }, &dividers[index + 1..])?;
            row = Row {
                start: row.start + len,
                has_word: [false, row.has_word[1]],
                ..Row::default()
            };
        }
        self.space = self.space.max(space);
        Ok(())
    }

    /// Puts a row on the sheet.
    fn add(&mut self, mut row: Row) -> Result<()> {
        self.follows_row = row.content == Content::Cells;
        if self.follows_row {
            (row.role, self.count) = (self.role.take().unwrap_or(row.role), self.count + 1);
        }
        row.space = std::mem::replace(&mut self.space, if self.follows_row { 0 } else { EDGE });
        push(&mut self.sheet.rows, row)
    }
}

/// Whether `divider` cuts cells into groups. Spaces do so only in `1,2 3,0`, where the groups are
/// even. Otherwise a space stands for a comma that was left out.
fn divides(cells: &[Cell], divider: Divider) -> bool {
    let parts = || cells.chunk_by(move |_, next| next.before != divider);
    let are_even = || {
        let width = parts().next().map_or(0, <[Cell]>::len);
        parts().all(|part| part.len() == width && part[1..].iter().all(|cell| cell.before > Tab))
    };
    let singles = parts().filter(|part| part.len() == 1).take(2).count();
    singles < 2 && parts().count() >= singles + 2 && (divider > Tab || are_even())
}

fn is_ruled_line(sheet: &Sheet, cells: &[Cell]) -> bool {
    let is_all =
        |test: fn(char) -> bool| cells.iter().all(|cell| sheet.word(cell).chars().all(test));
    let length = || cells.iter().map(|cell| sheet.word(cell).chars().count()).sum::<usize>();
    is_all(|c| !c.is_alphanumeric() && !"[({?".contains(c))
        && length() > if is_all(|c| "-+~".contains(c)) { 1 } else { 2 }
}

/// Moves a piece's cells to its front, and counts them. What only pads them goes: the decimals of
/// `4,00;1,00`, and the symbol of `* 4 1 3 *` or `4 - 1 - 3`.
fn unpadded(text: &str, cells: &mut [Cell]) -> usize {
    let (count, word) = (cells.len(), |cell: &Cell| &text[cell.at as usize..cell.end() as usize]);
    let is_zero = |cell: &Cell| cell.before == Comma && cell.number() == Some(0);
    let is_decimal = |pair: &[Cell]| matches!(pair, [a, b] if is_zero(b) && a.before != Comma);
    let is_symbol = |cell: &Cell| {
        cell.kind == Kind::Mark
            && !word(cell).contains(|c: char| c.is_alphanumeric() || "_?.[".contains(c))
    };
    let mark = cells.iter().take(2).position(is_symbol).filter(|_| count > 3);
    let is_it = |cell: &Cell| mark.is_some_and(|at| word(cell) == word(&cells[at]));
    let kept = match mark {
        _ if count > 3 && cells.chunks(2).all(is_decimal) => (0..count).step_by(2),
        Some(at)
            if count % 2 == 1 && count > 5 - at && cells[at..].iter().step_by(2).all(is_it) =>
        {
            (1 - at..count).step_by(2)
        }
        Some(0) if word(&cells[0]) != "-" && is_it(&cells[count - 1]) => (1..count - 1).step_by(1),
        _ => return count,
    };
    kept.enumerate().map(|(to, from)| cells[to] = cells[from]).count()
}
