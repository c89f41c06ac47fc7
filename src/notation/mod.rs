//! Boards and moves from text.
//!
//! A board has every tile exactly once, and nothing that could be part of one is set aside. Within
//! those two rules, these are all the leniencies.
//!
//! 1. Bytes are UTF-8, or what a byte order mark says. In a file, NUL is invisible, and bytes that do
//!    not decode are a symbol, or spaces where they touch a number.
//! 2. Any line end will do. Unicode's spaces, digits, dashes, quotes, box lines and arrows count as the
//!    plain ones, and a terminal's colours and prompts are dropped.
//! 3. In JSON, an array of values is a row and a key is its label. In CSV with a header or quotes, and
//!    in an HTML table, a record is a row, unless a field holds a whole board.
//! 4. A comment starts with `#`, `//` or `%`, or stands in `/* */`. LaTeX's commands are dropped,
//!    and so is a tag that ends in a quoted value, as wikis write before a cell.
//! 5. Cells are divided by spaces, tabs, commas, semicolons, bars, `&`, hyphens or a repeated symbol,
//!    and may stand in quotes, brackets or a frame.
//! 6. A row is a line, a pair of brackets, or a group between slashes, semicolons, bars or commas.
//! 7. A tile may be a whole float, with a point or a comma. Up to 16 cells, it may be a hexadecimal
//!    digit, and tiles of one digit need nothing between them.
//! 8. The gap is 0, -1, a symbol, `x`, `b`, `e`, `g`, a word such as `None` or `blank`, the number of
//!    cells, or an empty cell whose place the other rows show.
//! 9. A grid may have a header that numbers or names its columns in order, and an index down its left.
//! 10. A board may be a flat list, on one line or one tile a line, bulleted or not. It is square unless
//!     its size is given. Lists may have other columns before and after their tiles, the same on each
//!     line. Two sides just before the tiles, or a column that is named as the width, give the shape.
//! 11. Words before a row are its label, and words after it are a remark or a caption. They may name
//!     the goal, or announce moves, a count or an example, which are then no board. Nor is a list of
//!     tiles that can be played on the board above it.
//! 12. A size line gives the side, both sides, or the number of tiles, cells or boards. It is checked.
//! 13. Boards are divided by empty lines, ruled lines, titles or size lines, or by nothing if they are
//!     alike.
//! 14. Any other line is a note, unless it could be a board, or a row of the board beside it, or has
//!     that board's characters but for one, or has its fields and most of its tiles. A table's row
//!     that lacks only its board is a note, unless it stands among rows that have one.
//! 15. Moves are tile numbers, or directions as letters, words or arrows, with repeat counts. A tile
//!     and its way are one move. Labels, numbering, a count, and arrows between moves are set aside.
//!
//! | stage | files | what it gives |
//! | --- | --- | --- |
//! | text | `text` | One normalised string. |
//! | formats | `formats/` | Plain lines, from the values of JSON, CSV or HTML. |
//! | lines | `lex`, `lines`, `rows`, `words` | Rows of cells on a `sheet`, with their labels. |
//! | layouts | `layouts`, `margins`, `gap`, `tally` | The boards that a row could start. |
//! | choose | `choose`, `headers`, `goals` | Boards, and which of them are goals. |
//! | sizes | `sizes`, `size_check` | What size lines claim, and whether it is true. |
//! | error | `leftovers`, `slips`, `error` | Notes, or the cause of a refusal and its words. |
//! | moves | `move_list`, `moves` | A list's items, and the one reading that can be played. |

mod choose;
mod error;
mod formats;
mod gap;
mod goals;
mod headers;
mod layouts;
mod leftovers;
mod lex;
mod limits;
mod lines;
mod margins;
mod move_list;
mod moves;
mod rows;
mod sheet;
mod size_check;
mod sizes;
mod slips;
mod tally;
mod text;
mod words;

pub use error::ReadError;
pub use limits::{Stop, check_length};
pub use moves::{MovesError, Player};
pub use text::decode;

use crate::puzzle::{MAX_SIDE, Puzzle};
use choose::{Chooser, Doubt};
use error::Cause;
use formats::Plain;
use rows::RowBuilder;

/// The most bytes of text that are read.
pub const MAX_BYTES: usize = 64 << 20;

const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// How many of the lines that were set aside are kept.
const MAX_NOTES: usize = 100;

/// What a text holds.
#[derive(Debug, Default)]
pub struct Reading {
    /// Every board, in order. There is at least one.
    pub boards: Vec<Puzzle>,
    /// The places of those that the text calls a goal.
    pub goals: Vec<usize>,
    /// For each board, a number that it shares with the others of its table row, or of its JSON
    /// object or its entry if that has a goal.
    pub records: Vec<u32>,
    /// The first lines of numbers that were set aside: each one's number, and its text in quotes.
    pub notes: Vec<(u32, String)>,
    /// How many such lines there are in all.
    pub note_count: usize,
}

impl Reading {
    /// The one board.
    pub fn only_board(self) -> Result<Puzzle, ReadError> {
        let boards = <[Puzzle; 1]>::try_from(self.boards);
        boards.map(|[board]| board).map_err(|boards| Cause::ManyBoards(boards.len()).into())
    }
}

/// Every board in `text`. `cols` is the width that they must have.
pub fn read(text: &str, cols: Option<usize>, stop: Stop) -> Result<Reading, ReadError> {
    // A file is within the limit however many bytes its characters take once decoded.
    check_length(if text.len() > MAX_BYTES { text.chars().count() } else { 0 })?;
    let text = text::normalise(text)?;
    let plain = Plain::new(&text, stop)?;
    let attempt = |allowed| {
        let mut rows = RowBuilder::new(&plain.text, stop, Chooser::new(cols, allowed));
        let result = lines::read(&mut rows, &plain.parts);
        (result.map_err(|error| error.in_lines(|at| plain.line(at))), rows.chooser)
    };
    // What is doubtful is taken if the text is no boards without it, or lacks their gaps; and a
    // `#` also if it makes a board of a line that was set aside.
    let (mut result, mut chosen) = attempt(None);
    let is_lacking = result.as_ref().map_or_else(|error| !error.is_fatal(), |()| chosen.lacks_gaps);
    let notes = chosen.reading.note_count;
    let allowed = match chosen.least_doubt {
        Some(_) if is_lacking => Some(Doubt::Figure),
        least => least.filter(|&least| least == Doubt::Hash && result.is_ok() && notes > 0),
    };
    let is_better = |other: &Chooser| {
        let has_more = other.reading.boards.len() > chosen.reading.boards.len();
        !other.lacks_gaps && (is_lacking || has_more && other.reading.note_count < notes)
    };
    // If both fail, the first is reported, unless only the second got as far as finding boards.
    match allowed.map(|_| attempt(allowed)) {
        Some((Ok(()), other)) if result.is_err() || is_better(&other) => {
            (result, chosen) = (Ok(()), other)
        }
        Some((Err(error), _)) if error.is_fatal() || error.is_slip() && result.is_err() => {
            return Err(error);
        }
        _ => {}
    }
    let Chooser { mut reading, labels, .. } = result.map(|()| chosen)?;
    for (at, edges) in reading.records.iter_mut().zip(labels.pair_edges(reading.goals.len())) {
        *at = plain.record(*at) + edges;
    }
    reading.notes.sort_unstable();
    reading.notes.iter_mut().for_each(|(at, _)| *at = plain.line(*at));
    plain.vacancies.list(&mut reading);
    Ok(reading)
}
