//! Where the tiles of a flat list stand among other columns, such as a name or a length.

use super::error::{Cause, Result};
use super::headers::names_over;
use super::layouts::{Form, FoundBoard, Layouts, Margins};
use super::sheet::{Cell, Content, Kind, Row, Sheet};
use super::sizes::{SizeClaim, claim_beside};
use crate::puzzle::MAX_SIDE;

/// The most columns that stand beside the tiles, and how many rows below are asked where they are.
const MAX_BESIDE: usize = 64;
const SAMPLE: usize = 16;

/// The board in row `at`. It stands where the last one did, or where most rows below have one.
pub fn list(
    layouts: &mut Layouts,
    sheet: &Sheet,
    at: usize,
    last: Option<&FoundBoard>,
) -> Result<Option<FoundBoard>> {
    let (row, cells) = (&sheet.rows[at], sheet.cells_of(&sheet.rows[at]));
    let (len, tally) = (cells.len(), &mut layouts.tally);
    // A name in front may be a word in one row and a cell in the next.
    let slack = usize::from(row.has_word[0] || !cells[0].is_tile());
    let last = last.filter(|last| last.height == 1 && last.width.abs_diff(len) <= slack);
    let last = last.filter(|last| {
        last.form.tiles(cells).is_some_and(|tiles| tiles.len() < len && tally.is_whole(tiles))
    });
    if let Some(last) = last {
        return Ok(layouts.check(sheet, at..at + 1, last.form).ok());
    }
    let (is_whole, mut places) = (tally.is_whole(cells), Vec::new());
    for start in 0..len.min(if len > MAX_SIDE { 3 } else { MAX_BESIDE + 1 }) {
        tally.restart();
        for end in start + 1..=len {
            tally.add(&cells[end - 1..end]);
            // A few tiles among many numbers are more likely part of a damaged list.
            let is_long = (9..=MAX_SIDE).contains(&tally.cells) && tally.has(0) && !is_whole;
            let is_most = (1..=if is_long { MAX_BESIDE } else { 4 }).contains(&(len - tally.cells));
            places.extend((is_most && tally.is_complete()).then_some(start..end));
            if tally.wrong > 0 {
                break;
            }
        }
    }
    let header = names_over(sheet, at).map(|names| sheet.line(&names[0]));
    let names = header
        .map(|line| line.rsplit([',', ';', '|', ' ', '\t']).filter(|name| !name.is_empty()))
        .filter(|names| names.clone().nth(len - 1).is_some());
    let from_end = |side: SizeClaim| {
        names
            .clone()?
            .take(len)
            .position(|name| claim_beside(name).is_some_and(|claim| claim(0) == side))
    };
    let (rows, cols) = (from_end(SizeClaim::Rows(0)), from_end(SizeClaim::Cols(0)));
    layouts.is_width_first |= rows.is_some() && cols > rows;
    let is_width_first = layouts.is_width_first;
    let width = |row: &Row| row.len() + usize::from(row.has_word[0]);
    let others = sheet.rows[at + 1..]
        .iter()
        .take(SAMPLE)
        .filter(|row| row.content == Content::Cells && row.len > 3);
    let others = others
        .take_while(|other| width(other) == width(row) || other.len == row.len)
        .map(|row| sheet.cells_of(row));
    let mut votes = |form: Form| {
        others
            .clone()
            .filter_map(|row| form.tiles(row))
            .filter(|tiles| layouts.tally.is_whole(tiles))
            .count()
    };
    // If the rows are whole as they are, what is missing is the width.
    let whole = Some(votes(Form::default())).filter(|&votes| is_whole || votes > 0);
    let voted: Vec<_> = places
        .into_iter()
        .map(|place| {
            // Unless a header names it, the width is one of two sides just before the tiles.
            let gives_sides = |row: &[Cell]| {
                let before = &row[..row.len().saturating_sub(len - place.start)];
                before.last_chunk().is_some_and(|[a, b]| {
                    a.value.min(b.value) > 1
                        && a.value.checked_mul(b.value) == Some(place.len() as u32)
                })
            };
            let has_sides = others.clone().chain([cells]).all(gives_sides);
            let beside = (has_sides && (names.is_none() || place.start == 2 || rows.is_some()))
                .then_some(len - place.start + usize::from(is_width_first));
            let margins = Margins::Columns(place.len(), len - place.end, cols.or(beside));
            let form = Form { margins, ..Form::default() };
            (votes(form), has_sides, place, form)
        })
        .collect();
    let read = |(votes, has_sides, place, form)| {
        Some((votes, has_sides, place, layouts.check(sheet, at..at + 1, form).ok()?))
    };
    let mut all: Vec<_> =
        voted.into_iter().filter(|voted| Some(voted.0) > whole).filter_map(read).collect();
    let most = all.iter().map(|voted| voted.0).max();
    all.retain(|voted| Some(voted.0) == most);
    // In `2 3 4 1 2 5 0 3`, the sides rule out the smaller boards among the same cells.
    let sized_end = all.iter().find(|voted| voted.1).map_or(0, |voted| voted.2.end);
    let mut all = all.into_iter().filter(|voted| voted.1 || voted.2.start >= sized_end);
    let Some((votes, has_sides, place, found)) = all.next() else { return Ok(None) };
    match all.find(|(.., other, rival)| other.start >= place.end || rival.board != found.board) {
        Some((.., other, _)) if other.start >= place.end => Err(Cause::SideBySide.at(found.at)),
        Some((.., rival)) => {
            Err(Cause::TwoReadings([rival.board, found.board].into()).at(found.at))
        }
        None => Ok((votes > 0 || names.is_some() || are_explained(sheet, cells, place, has_sides))
            .then_some(found)),
    }
}

/// Whether what stands beside the tiles of a lone list cannot be stray or damaged tiles.
fn are_explained(
    sheet: &Sheet,
    cells: &[Cell],
    place: std::ops::Range<usize>,
    has_sides: bool,
) -> bool {
    let count = place.len() as u32;
    let is_set_off = |at: usize| cells[at].before != cells[place.start + 1].before;
    let is_large = |cell: &Cell| count >= 9 && cell.value > count;
    let is_lead = match &cells[..place.start] {
        [name] if name.kind == Kind::Odd => {
            name.len > 1 && sheet.word(name).starts_with(char::is_uppercase)
        }
        [id] if id.kind == Kind::Number => {
            is_large(id) || id.value <= 1 || id.value.checked_mul(id.value) == Some(count)
        }
        // Nothing, or the symbols that end a name.
        marks => has_sides || marks.iter().all(|cell| count >= 9 && !sheet.word(cell).is_ascii()),
    };
    let is_trail = matches!(&cells[place.end..], [length] if is_large(length));
    (is_lead || is_set_off(place.start))
        && (is_trail || place.end == cells.len() || count >= 9 && is_set_off(place.end))
}
