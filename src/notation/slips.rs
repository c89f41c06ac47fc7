//! Finds a damaged board by its characters, whatever the other stages made of them.
//!
//! Two boards that are written alike have the same characters in another order. So lines that are in
//! no board, and have the characters of the board beside them but for one slip, are a damaged board:
//! `01` over `32.` beside `32` over `10`. A slip is one character added, dropped or changed.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use super::error::{Cause, Result, quote};
use super::headers::counts_up;
use super::layouts::FoundBoard;
use super::lex::is_digit;
use super::sheet::{Content, Row, Sheet, line_before};
use super::words::{Role, role};

/// The most bytes of a board that is compared. A longer one has too many tiles to pass for notes.
const LONGEST: usize = 256;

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
    for board in above.into_iter().chain(below).filter(|board| may_hold(text, &between, board)) {
        for row in rows.clone().filter(|&row| is_unexplained(sheet, row)) {
            let at = sheet.cells_of(&sheet.rows[row])[0].at as usize;
            figures.extend(compare(text, at, &between, board)?.then_some(row));
        }
    }
    figures.sort_unstable();
    Ok(figures)
}

/// Whether a range has the room and the digits for a slip of `board`. Most notes have neither.
fn may_hold(text: &str, within: &Range<usize>, board: &FoundBoard) -> bool {
    let digit = |byte: &u8| if byte.is_ascii_digit() { 1u16 << (byte - b'0') } else { 0 };
    let digits = |range: &Range<usize>| {
        text.as_bytes()[range.clone()].iter().fold(0, |set, byte| set | digit(byte))
    };
    board.span.len() <= LONGEST.min(within.len() + 1)
        && (within.len() > LONGEST || (digits(&board.span) & !digits(within)).count_ones() < 2)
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
        .filter(|slip| is_slip(&text[slip.clone()], model))
}

/// Whether some lines have an empty one among them.
fn is_spaced(lines: &[u8]) -> bool {
    lines.split(|&byte| byte == b'\n').any(<[u8]>::is_empty)
}

/// Whether each text has at most one byte that the other lacks, in whatever order.
fn is_slip(text: &[u8], model: &[u8]) -> bool {
    let mut unmatched = [0u8; 256];
    model.iter().for_each(|&byte| unmatched[usize::from(byte)] += 1);
    let is_extra = |&&byte: &&u8| {
        let count = &mut unmatched[usize::from(byte)];
        std::mem::replace(count, count.saturating_sub(1)) == 0
    };
    let extra = text.iter().filter(is_extra).take(2).count();
    extra <= 1 && model.len() + extra <= text.len() + 1
}
