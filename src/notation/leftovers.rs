//! Rows that are in no board. They are notes, unless one could be a board, or a row of the board
//! beside it. What passes here is still compared with that board's text, in `slips`.

use std::ops::Range;

use super::error::{Cause, ReadError, Result};
use super::headers::counts_up;
use super::layouts::{Form, FoundBoard, Layouts, Margins};
use super::lex::is_digit_board;
use super::sheet::{Cell, Content, EDGE, EMPTY_LINE, Kind, Row, Sheet, lines};
use super::sizes::{SizeClaim, flat_shape, in_row};
use super::words::Role;

/// What stands around the rows between two boards.
pub struct Leftovers<'s> {
    pub sheet: &'s Sheet<'s>,
    /// The board above, and whether it ends where they start.
    pub above: Option<&'s FoundBoard>,
    pub is_near: bool,
    pub below: Option<&'s FoundBoard>,
    pub layouts: &'s mut Layouts,
}

impl Leftovers<'_> {
    /// Refuses the first run of rows that is no note. While there is no board, `first_fault` gets the
    /// fault of the first that is bare numbers.
    pub fn check(&mut self, all: Range<usize>, first_fault: &mut Option<ReadError>) -> Result<()> {
        let (sheet, mut end) = (self.sheet, all.start);
        let is_cells = |row: &Row| row.content == Content::Cells;
        let is_numbers = |row: &Row| is_cells(row) || row.content == Content::Heading;
        for rows in sheet.rows[all.clone()].chunk_by(|a, b| is_numbers(a) && is_numbers(b)) {
            let run = end..end + rows.len();
            end = run.end;
            let Some(first) = rows.iter().position(is_cells) else { continue };
            // A stray divider makes an edge, and may have cut off the row with the gap.
            let is_cut = |board: &FoundBoard, row: &Row| {
                !board.has_gap && !board.has_empty && row.is_bare() && board.height > 1
            };
            let above = self.above.filter(|board| {
                self.is_near
                    && run.start == all.start
                    && (rows[0].space < EDGE || is_cut(board, &rows[0]))
            });
            let below = self.below.filter(|board| {
                run.end == all.end
                    && (sheet.rows[end].follows_on() || is_cut(board, &sheet.rows[end - 1]))
            });
            // No board starts in the middle of a paragraph and goes on into the next.
            let is_torn = below.is_some_and(|board| {
                board.space >= sheet.rows[end].space.saturating_add(EMPTY_LINE)
            });
            let is_row = |row: &Row| {
                above.is_some_and(|board| could_be_row(sheet, row, board, rows[0].space, is_torn))
                    || below.is_some_and(|board| {
                        could_be_row(sheet, row, board, sheet.rows[end].space, is_torn)
                    })
            };
            let damaged = rows
                .chunks(1)
                .position(|row| is_cells(&row[0]) && (is_row(&row[0]) || self.could_be_board(row)));
            if damaged.is_some() || rows.len() > 1 && self.could_be_board(rows) {
                let top = above.map(|board| run.start - board.height);
                return Err(self.fault(
                    run.start + first..end,
                    run.start + damaged.unwrap_or(first),
                    top,
                ));
            } else if first_fault.is_none() && self.above.or(self.below).is_none() {
                let is_list = |row: &Row| row.has_word == [false; 2] && sheet.has_numbers(row);
                let is_long = rows.len() > 1 || sheet.span(sheet.cells_of(&rows[0])).len() > 2;
                *first_fault = (is_long && rows.iter().any(is_list))
                    .then(|| self.fault(run.clone(), run.start, None));
            }
        }
        Ok(())
    }

    /// How many cells some rows have, and how many are tiles of a board `like` another, or else of
    /// their own size. Beside narrow boards, what passed for a size line may be one of the rows.
    fn count(&mut self, rows: &[Row], like: Option<&FoundBoard>) -> (usize, usize) {
        let (sheet, tally, form) = (
            self.sheet,
            &mut self.layouts.tally,
            like.map_or_else(Form::default, |like| like.form),
        );
        let is_row = |row: &&Row| {
            row.content == Content::Cells || like.is_some_and(|like| like.width <= row.len().max(2))
        };
        tally.restart();
        for row in rows.iter().filter(is_row) {
            tally.add(&form.cells(sheet, row).unwrap_or(sheet.cells_of(row).into()));
        }
        let size = like.map_or(tally.cells + 1, |like| like.board.shape().cells());
        (tally.cells, tally.right(size.min(2 * tally.cells + 2)))
    }

    /// Whether some rows have most of the tiles of a board, or half of those of the one beside them.
    fn could_be_board(&mut self, rows: &[Row]) -> bool {
        let (sheet, boards) = (self.sheet, self.above.into_iter().chain(self.below));
        let is_named = |row: &Row| !row.is_labelled || row.role.names_board();
        let (is_named, first) = (rows.iter().any(is_named), &sheet.cells_of(&rows[0])[0]);
        let has_half = |board: &FoundBoard| {
            let size = board.board.shape().cells();
            let (count, right) = self.count(rows, Some(board));
            let is_alike = match (rows.len(), board.height) {
                (1, 1) => count > 2,
                (1, _) => count > 1 && count.abs_diff(board.width) < 2,
                _ => board.height > 1,
            };
            is_alike
                && 2 * right >= size
                && (is_named || count.abs_diff(size) < 2 && rows[0].role != Role::Count)
        };
        // A few numbers with a label, as in `Ranks: 1 2 2 3`, need a board of their size beside them.
        boards.clone().any(has_half) || is_named && is_digit_board(sheet.word(first)) || {
            let (count, right) = self.count(rows, None);
            count >= if is_named { 4 } else { 8 } && 4 * right >= 3 * count
        }
    }

    /// The fault of the layout that gets furthest, of those that cover some of `run`. They start at
    /// its top, at row `damaged`, or at the `top` of the board above.
    fn fault(&mut self, run: Range<usize>, damaged: usize, top: Option<usize>) -> ReadError {
        let (sheet, like) = (self.sheet, self.above.or(self.below));
        let cells = sheet.cells_of(&sheet.rows[damaged]);
        if self.is_side_by_side(&sheet.rows[run.start]) {
            return Cause::SideBySide.at(sheet.cells_of(&sheet.rows[run.start])[0].at);
        }
        if let [size, rows @ ..] = &sheet.rows[run.clone()]
            && let Some(SizeClaim::Number(side)) = in_row(sheet, size)
            && (2..side as usize).contains(&rows.len())
            && rows.iter().all(|row| row.len == side && row.follows_on())
        {
            return Cause::FewRows(rows.len(), side as usize).at(sheet.cells_of(&rows[0])[0].at);
        }
        let mut best = (isize::MIN, Cause::Stray(sheet.quote(cells)).at(cells[0].at));
        // Lines above a board may be its size or its header, but a long list is neither.
        let is_list =
            |at: &usize| sheet.rows[*at].len > 7 && !counts_up(sheet.cells_of(&sheet.rows[*at]));
        let last = run.clone().take(4).find(is_list).unwrap_or(run.start + 3).min(run.end - 1);
        for start in (run.start..=last).chain([damaged]).chain(top) {
            for form in like.map(|board| board.form).into_iter().chain(Form::all(sheet, start)) {
                let (score, height) = self.layouts.furthest(sheet, start, form, run.start);
                // The numbers at the top of a column are more likely its tiles than its size.
                let is_column = matches!(sheet.cells_of(&sheet.rows[start]), [only] if only.len == 1 || !form.is_digits);
                let skipped =
                    start.saturating_sub(run.start) * usize::from(is_column && height > 1);
                let score = score.saturating_sub_unsigned(2 * skipped);
                let (row, is_list) = (&sheet.rows[start], height == 1 && form != Form::default());
                let len = form.cells(sheet, row).map_or(0, |cells| cells.len());
                let is_longer = |like: &&FoundBoard| {
                    let is_like = !form.is_digits || row.len == 1 && like.form == form;
                    is_list && is_like && like.height == 1 && like.width != len
                };
                let is_index_unlikely = is_list
                    && form.margins == Margins::Index
                    && like.is_none()
                    && flat_shape(row.len() - 1, &[], self.layouts.cols, None).is_err();
                let ragged = |like: &FoundBoard| {
                    Cause::Ragged(sheet.quote(sheet.cells_of(row)), len, like.at, like.width)
                        .at(sheet.cells_of(row)[0].at)
                };
                // A list that is a tile or two from the one beside it does not want a width.
                let near = like.filter(|like| {
                    height == 1 && like.height == 1 && (1..3).contains(&like.width.abs_diff(len))
                });
                let fault =
                    match like.filter(is_longer).filter(|_| row.is_bare()) {
                        _ if score <= best.0 || is_index_unlikely => continue,
                        Some(like) => Some(ragged(like)),
                        None => self.layouts.check(sheet, start..start + height, form).err().map(
                            |fault| near.filter(|_| fault.is_shapeless()).map_or(fault, ragged),
                        ),
                    };
                best = fault.map_or(best, |fault| (score, fault));
            }
        }
        best.1
    }

    /// Whether the lines from `row` on have a whole board at their left and another at their right.
    fn is_side_by_side(&mut self, row: &Row) -> bool {
        let cells = self.sheet.cells[row.start as usize..].iter().take(512);
        let cells: Vec<Cell> = cells.filter(|cell| cell.kind != Kind::Word).copied().collect();
        let lines: Vec<&[Cell]> = lines(&cells).take(8).collect();
        let mut is_board = |columns: Range<usize>, rows: usize| {
            let cells = lines[..rows].iter().flat_map(|line| line.get(columns.clone()));
            let cells: Vec<Cell> = cells.flatten().copied().collect();
            cells.len() == rows * columns.len() && self.layouts.tally.is_whole(&cells)
        };
        let width = lines.first().map_or(0, |line| line.len().min(64));
        (2..=width / 2).any(|cols| {
            (1..=lines.len())
                .any(|rows| is_board(0..cols, rows) && is_board(width - cols..width, rows))
        })
    }
}

/// Whether a row that is `space` from a board is as wide as it, or has tiles that it would have next.
fn could_be_row(sheet: &Sheet, row: &Row, board: &FoundBoard, space: u8, is_torn: bool) -> bool {
    let (shape, width) = (board.board.shape(), board.width);
    let cells = board.form.cells(sheet, row).unwrap_or(sheet.cells_of(row).into());
    let count = |test: &dyn Fn(&Cell) -> bool| cells.iter().filter(|cell| test(cell)).count();
    let next = shape.cells() as u32..(shape.cells() + 4 * width) as u32;
    let further =
        count(&|cell| if cell.is_gap() { !board.has_gap } else { next.contains(&cell.value) });
    let (tiles, numbers) = (count(&Cell::is_tile), count(&|cell| cell.kind == Kind::Number));
    let off = cells.len().abs_diff(width).min(row.widened().len().abs_diff(width));
    // A board that is not square is more likely than others to have lost a row.
    let is_open = board.height > 1 && (shape.rows() != shape.cols() || width == 2);
    let is_named = row.has_word == [false; 2] && row.role.may_be_board();
    // `1 2 3` over `4 5 6` is a board only for want of anything else.
    let is_wide = numbers > 0 && sheet.span(sheet.cells_of(row)).len() + 1 >= width;
    if is_open
        && !board.has_gap
        && (is_named || !row.is_labelled)
        && (is_wide || off <= 1 && tiles + 1 >= cells.len())
    {
        true
    } else if row.is_labelled {
        // If a word is a damaged tile, nothing else is wrong with the row.
        numbers > usize::from(!is_named)
            && (further == tiles && (off <= 1 || numbers > 3)
                || is_named && off == 0 && further > 0)
    } else {
        let small = count(&|cell| cell.is_tile() && cell.value < next.end);
        let is_figure = board.has_gap
            && 2 * cells.len() < width
            && space >= board.space.saturating_add(EMPTY_LINE);
        off <= usize::from(is_torn || is_open) && numbers > 0 && 2 * small + 1 >= width
            || further > 0 && (off == 1 && numbers > 0 || off == 0 && tiles == width)
            || further > 0 && is_open && !is_figure
            || further > 1 && !board.has_gap
    }
}
