//! Finds a damaged board by its characters, whatever the other stages made of them.
//!
//! Two boards that are written alike have the same characters in another order. So lines that are in
//! no board, and have the characters of the board beside them but for one slip, are a damaged board:
//! `01` over `32.` beside `32` over `10`. A slip is one character added, dropped or changed.
//!
//! A line that has the fields of a one-line board is compared in the board's field alone, and a third
//! of that may have slipped: `hard: 8672543` between `easy: 413726058` and `mid: 123456780`.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use super::error::{Cause, Result, quote};
use super::headers::counts_up;
use super::layouts::FoundBoard;
use super::lex::is_digit;
use super::sheet::{Cell, Content, Row, Sheet, line_before};
use super::words::{Role, role};

/// The most bytes of a board that is compared. A longer one has too many tiles to pass for notes.
const LONGEST: usize = 256;

/// How many bytes away a figure's name is sought again.
const NEARBY: usize = 1024;

/// Refuses `rows`, which are in no board, if some are a slip away from the board above or below.
/// Gives those that are so but were let pass as figures, in order.
pub fn check_leftovers(
    sheet: &Sheet,
    rows: Range<usize>,
    above: Option<&FoundBoard>,
    below: Option<&FoundBoard>,
) -> Result<Vec<usize>> {
    let (text, mut figures) = (sheet.text, Vec::new());
    let between =
        above.map_or(0, |board| board.span.end)..below.map_or(text.len(), |board| board.span.start);
    for board in above.into_iter().chain(below) {
        let lacking = lacking_digits(text, &between, board);
        if lacking < 2 && board.span.len() <= between.len() + 1 {
            for row in rows.clone().filter(|&row| is_unexplained(sheet, row)) {
                let at = sheet.cells_of(&sheet.rows[row])[0].at as usize;
                figures.extend(compare(text, at, &between, board)?.then_some(row));
            }
        }
        let Some(entry) = (lacking < 4).then(|| Entry::of(text, board)).flatten() else { continue };
        for row in rows.clone() {
            let cells = sheet.cells_of(&sheet.rows[row]);
            if matches!(sheet.rows[row].content, Content::Cells | Content::Title)
                && let Some(line) = line_of(text, cells[0].at as usize)
                && between.start <= line.start
                && line.end <= between.end
            {
                let is_among = || stands_among(text, &line, above, below);
                figures.extend(entry.compare(text, cells, &line, is_among)?.then_some(row));
            }
        }
    }
    figures.sort_unstable();
    Ok(figures)
}

/// A board that shares its one line with a label or with other fields.
struct Entry<'t> {
    before: &'t str,
    tiles: &'t str,
    after: &'t str,
    is_digits: bool,
}

impl<'t> Entry<'t> {
    fn of(text: &'t str, board: &FoundBoard) -> Option<Self> {
        let span = (board.height == 1).then_some(&board.span)?;
        let line = line_of(text, span.start)?;
        let (before, after) = (&text[line.start..span.start], text.get(span.end..line.end)?);
        let (tiles, is_digits) = (&text[span.clone()], board.form.is_digits);
        (before.contains(is_in_field) || after.contains(is_in_field)).then_some(Self {
            before,
            tiles,
            after,
            is_digits,
        })
    }

    /// Refuses a `line` that has the same fields and most of the tiles, unless it is a figure. Says
    /// whether it is such a figure.
    fn compare(
        &self,
        text: &str,
        cells: &[Cell],
        line: &Range<usize>,
        is_among: impl Fn() -> bool,
    ) -> Result<bool> {
        let whole = &text[line.clone()];
        let end = self
            .after
            .split(|c| !is_in_field(c))
            .filter(|field| !field.is_empty())
            .fold(whole, |rest, _| {
                rest.trim_end_matches(|c| !is_in_field(c)).trim_end_matches(is_in_field)
            });
        let end = line.start + end.trim_end_matches(|c| !is_in_field(c)).len();
        let is_alike = |at: &usize| {
            let name = &text[line.start..*at];
            text.get(*at..end).is_some_and(|value| {
                is_within(value.as_bytes(), self.tiles.as_bytes(), self.tiles.len() / 3)
                    && !value.contains(':')
                    && !(value.contains('.') && value.parse::<f64>().is_ok())
                    && signs(name).eq(signs(self.before))
                    && name.contains(is_in_field) == self.before.contains(is_in_field)
            })
        };
        let starts = cells.iter().take(8).map(|cell| cell.at as usize);
        let Some(at) = starts.chain([line.start]).find(is_alike) else { return Ok(false) };
        let name = &text[line.start..at];
        let is_damaged = match role(name) {
            _ if letters(name).eq(letters(self.before)) => true,
            Role::Count | Role::List => false,
            role if role.names_board() => true,
            // No figure has most of the hexadecimal digits.
            _ if self.is_digits && self.tiles.len() == 16 => true,
            _ => !recurs(text, line, name) && is_among(),
        };
        if is_damaged { Err(Cause::Slip(quote(whole.trim())).at(at as u32)) } else { Ok(true) }
    }
}

fn is_in_field(c: char) -> bool {
    c.is_alphanumeric() || "._-".contains(c)
}

/// What divides the fields of a line, but for spaces.
fn signs(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| matches!(byte, b',' | b';' | b':' | b'=' | b'|' | b'\t'))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphabetic())
}

/// The line of byte `at`, unless it is long.
fn line_of(text: &str, at: usize) -> Option<Range<usize>> {
    let ahead = &text.as_bytes()[at..text.len().min(at + LONGEST)];
    let end = memchr(b'\n', ahead).or((ahead.len() < LONGEST).then_some(ahead.len()))?;
    Some(at - line_before(text, at)?.len()..at + end)
}

/// Whether a `line` is all that stands between two one-line boards, which have names of their own.
/// Beside a start or a goal, any other name is a figure's.
fn stands_among(
    text: &str,
    line: &Range<usize>,
    above: Option<&FoundBoard>,
    below: Option<&FoundBoard>,
) -> bool {
    let (Some(above), Some(below)) = (above, below) else { return false };
    let (Some(first), Some(last)) = (Entry::of(text, above), Entry::of(text, below)) else {
        return false;
    };
    let between = above.span.end + first.after.len()..below.span.start - last.before.len();
    text[between].trim() == text[line.clone()].trim()
        && first.before != last.before
        && [first, last].iter().all(|entry| !role(entry.before).names_board())
}

/// Whether another line nearby starts with the `name` of a `line`, as the figures of boards do.
fn recurs(text: &str, line: &Range<usize>, name: &str) -> bool {
    let (text, name) = (text.as_bytes(), name.trim_end().as_bytes());
    let ahead = &text[line.end..text.len().min(line.end + NEARBY)];
    let behind = &text[line.start.saturating_sub(NEARBY)..line.start];
    let is_newline = |byte: &u8| *byte == b'\n';
    ahead.split(is_newline).chain(behind.rsplit(is_newline)).any(|line| line.starts_with(name))
}

/// How many of the ten digits `board` has and a range lacks, which rules out most notes at once. A
/// board that is not compared lacks them all.
fn lacking_digits(text: &str, within: &Range<usize>, board: &FoundBoard) -> u32 {
    let digit = |byte: &u8| if byte.is_ascii_digit() { 1u16 << (byte - b'0') } else { 0 };
    let digits = |range: &Range<usize>| {
        text.as_bytes()[range.clone()].iter().fold(0, |set, byte| set | digit(byte))
    };
    let slips = if board.height == 1 { board.span.len() / 3 } else { 1 };
    match (board.span.len(), within.len()) {
        (len, room) if len > LONGEST || room + slips < len => 10,
        (_, room) if room > LONGEST => 0,
        _ => (digits(&board.span) & !digits(within)).count_ones(),
    }
}

/// Refuses the shorter of two neighbours, if it and the lines around it are a slip away from the
/// other. `5 3 2` over `0 1 4` is a board, but below `5 6 8` it is what is left of a 3x3.
#[inline]
pub fn check_neighbours(text: &str, above: &FoundBoard, below: &FoundBoard) -> Result<()> {
    let (first, second) = (above.board.shape(), below.board.shape());
    // Beside two columns, a size line looks like the lost row.
    let are_grids = first.cols() > 2 && above.height.min(below.height) > 1;
    if first == second || first.cols() != second.cols() || !are_grids {
        Ok(())
    } else if first.rows() < second.rows() {
        compare(text, above.span.start, &(0..below.span.start), below).map(drop)
    } else {
        compare(text, below.span.start, &(above.span.end..text.len()), above).map(drop)
    }
}

/// Refuses the lines around byte `at`, `within` a range, if they are a slip away from `board`. Labels
/// are not compared, so a figure with a name of its own passes, and gives `true`: `depth: 123` below
/// `easy: 1230`.
fn compare(text: &str, at: usize, within: &Range<usize>, board: &FoundBoard) -> Result<bool> {
    let Some((label, model)) = written(text, &board.span) else { return Ok(false) };
    let mut has_figure = false;
    for slip in slips(text.as_bytes(), at, model, within) {
        // It starts its line as the board does, or follows a label with the same sign.
        let starts_alike = |name: &&str| match label {
            "" => name.is_empty(),
            _ => name.ends_with(char::is_alphanumeric) && text.as_bytes()[slip.start] == model[0],
        };
        let Some(name) = line_before(text, slip.start).filter(starts_alike) else { continue };
        let value = text[slip.clone()].trim_start_matches([' ', '\t', ',', ';', ':', '=']);
        let is_figure = value.len() < "1 2 3 0".len() || value.parse::<f64>().is_ok();
        let names_board = name.trim_end_matches(is_digit) == label.trim_end_matches(is_digit)
            || role(name).names_board();
        if names_board || !is_figure {
            let lines = text[slip.start - name.len()..slip.end].trim().replace('\n', " / ");
            return Err(Cause::Slip(quote(&lines)).at(slip.start as u32));
        }
        has_figure = true;
    }
    Ok(has_figure)
}

/// Whether a row has digits, and is not known for a size, a header, a count or another list.
fn is_unexplained(sheet: &Sheet, row: usize) -> bool {
    let cells = sheet.cells_of(&sheet.rows[row]);
    let announces_count = |row: &Row| row.content == Content::Title && row.role == Role::Count;
    match sheet.rows[row].content {
        Content::Cells if sheet.rows[..row].last().is_some_and(announces_count) => false,
        Content::Cells | Content::Title => sheet.span(cells).contains(is_digit),
        // A size is checked against its board, but `0 1` is a header only by standing over it.
        Content::Heading => counts_up(cells) && sheet.rows[row + 1].space > 0,
        Content::OtherList | Content::Size(..) | Content::Remark(_) => false,
    }
}

/// The lines of the board at `span`, unless they are long: its label, and all that follows that.
fn written<'t>(text: &'t str, span: &Range<usize>) -> Option<(&'t str, &'t [u8])> {
    let before = line_before(text, span.start)?;
    let label = before.trim_end_matches(|c: char| !c.is_alphanumeric());
    let rest = &text.as_bytes()[span.start - before.len() + label.len()..];
    let head = &rest[..rest.len().min(LONGEST)];
    let last = before.len() - label.len() + span.len();
    let end = memchr(b'\n', head.get(last..)?).map_or(rest.len(), |more| last + more);
    (end < LONGEST).then(|| (label, &rest[..end]))
}

/// The stretches `within` a range that are a slip away from `model`. Each has some of the line of
/// byte `at`, ends where a line does, and has an empty line only if `model` does.
fn slips(
    text: &[u8],
    at: usize,
    model: &[u8],
    within: &Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let ahead = &text[at..within.end.clamp(at, at + 2 * LONGEST)];
    let ends = memchr_iter(b'\n', ahead).map(move |end| at + end);
    let ends = ends.chain((at + ahead.len() == text.len()).then_some(text.len()));
    let first = ends.clone().next().unwrap_or(at);
    ends.take_while(move |&end| end <= first + model.len())
        .flat_map(|end| {
            (model.len() - 1..=model.len() + 1)
                .filter_map(move |len| Some(end.checked_sub(len)?..end))
        })
        .filter(move |slip| (within.start..first).contains(&slip.start))
        .filter(|slip| !is_spaced(&text[slip.clone()]) || is_spaced(model))
        .filter(|slip| is_within(&text[slip.clone()], model, 1))
}

/// Whether some lines have an empty one among them.
fn is_spaced(lines: &[u8]) -> bool {
    lines.split(|&byte| byte == b'\n').any(<[u8]>::is_empty)
}

/// Whether each text has at most `slips` bytes that the other lacks, in whatever order.
fn is_within(text: &[u8], model: &[u8], slips: usize) -> bool {
    if text.len().abs_diff(model.len()) > slips {
        return false;
    }
    let mut unmatched = [0u8; 256];
    model.iter().for_each(|&byte| unmatched[usize::from(byte)] += 1);
    let is_extra = |&&byte: &&u8| {
        let count = &mut unmatched[usize::from(byte)];
        std::mem::replace(count, count.saturating_sub(1)) == 0
    };
    let extra = text.iter().filter(is_extra).take(slips + 1).count();
    extra <= slips && model.len() + extra <= text.len() + slips
}
