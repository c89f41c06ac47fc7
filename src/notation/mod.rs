//! Boards and moves from text.
//!
//! One reader takes every form, in stages:
//!
//! | stage | file | what it does |
//! | --- | --- | --- |
//! | 1 | `decode` | Bytes become text. |
//! | 2 | `characters` | Unicode's spaces, digits and punctuation become ASCII. |
//! | 3 | `markup` | Comments, LaTeX and HTML go. |
//! | 4 | `tokens` | Lines become numbers, marks, words and separators. |
//! | 5 | `brackets` | Lines are cut into pieces at their brackets. |
//! | 6 | `cells` | Pieces become rows of cells, or lines of text. |
//! | 7 | `notes` | Titles and notes are set aside; a damaged row is not. |
//! | 8 | `shape` | Rows are divided into boards, with `digits` and `columns` for two special cases. |
//! | 9 | `gap` | The gap is found. |
//! | 10 | `boards` | The boards are checked against `cols`, and against the lines that `sizes` reads. |
//!
//! Two rules keep it from guessing: a board has every tile exactly once, and every row of numbers
//! is part of a board or is checked against one. When they fail, `faults` finds the cause.

mod boards;
mod brackets;
mod cells;
mod characters;
mod columns;
mod decode;
mod digits;
mod error;
mod faults;
mod gap;
mod labels;
mod layouts;
mod markup;
mod moves;
mod notes;
mod shape;
mod sheet;
mod sizes;
mod tokens;

pub use decode::{check_length, decode};
pub use error::ReadError;
pub use moves::{MoveTextError, read_moves};

use crate::puzzle::Puzzle;
use markup::Hash;

/// The most bytes of text that are read.
pub const MAX_BYTES: usize = 64 << 20;

/// Every board in `text`; there is at least one. `cols` is the width that they must have.
pub fn read_boards(text: &str, cols: Option<usize>) -> Result<Vec<Puzzle>, ReadError> {
    check_length(text.len())?;
    let text = characters::simplify(text);
    let stripped = markup::strip(&text, Hash::Comment);
    let plain = read_stripped(&stripped.text, cols);
    if !stripped.has_doubtful_hash {
        return plain;
    }
    // A `#` is the gap if that makes boards of more of the numbers, and no board of a comment.
    match (read_stripped(&markup::strip(&text, Hash::Gap).text, cols), plain) {
        (Ok(boards), Ok(plain)) if boards.len() != plain.len() => Ok(plain),
        (Ok(boards), _) => Ok(boards),
        (Err(_), plain) => plain,
    }
}

/// The one board in `text`.
pub fn read_board(text: &str, cols: Option<usize>) -> Result<Puzzle, ReadError> {
    match <[Puzzle; 1]>::try_from(read_boards(text, cols)?) {
        Ok([board]) => Ok(board),
        Err(boards) => Err(ReadError(format!(
            "it holds {} boards, where one is wanted; keep just one, or in Python use Puzzle.load_all",
            boards.len()
        ))),
    }
}

fn read_stripped(text: &str, cols: Option<usize>) -> Result<Vec<Puzzle>, ReadError> {
    let (sheet, items) = brackets::split(text)?;
    boards::read(&sheet, notes::sections(&sheet, items)?, cols)
}
