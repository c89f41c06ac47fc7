//! Refusals: each is a cause and a place, and is worded here.

use std::fmt;

use super::MAX_BYTES;
use super::sizes::SizeClaim;
use crate::puzzle::{MAX_SIDE, Puzzle, Shape, TileFaults};

const COLS_FLAG: &str = "(--cols on the command line)";

/// Why the reader gave up. A `String` is a piece of the text, made safe by [`quote`].
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is not enough memory to read it")]
    Memory,
    #[error("reading was stopped")]
    Stopped,
    #[error("it is larger than {} MiB, the limit", MAX_BYTES >> 20)]
    TooLong,
    #[error("it is {0}, not plain text; {1}")]
    NotText(&'static str, &'static str),
    #[error("there is no board in it")]
    NoBoard,
    #[error(
        "it holds {0} boards, where one is wanted; keep just one, or in Python use Puzzle.load_all"
    )]
    ManyBoards(usize),
    #[error("no board is larger than {MAX_SIDE}x{MAX_SIDE}, and this one is")]
    TooLarge,
    #[error("this bracket is never closed, so part of the board may be missing")]
    Unclosed,
    #[error("\"...\" stands for tiles that were left out; print the whole board")]
    Shortened,
    #[error(
        "{0} is not a tile; write a whole number there, or put # before the line if it is a note"
    )]
    NotATile(String),
    #[error("{0}")]
    Tiles(Box<TileFaults>),
    #[error("{0} appears twice in this list of {1} tiles")]
    Repeated(u32, usize),
    #[error("has {}, but line {} has {}", counted(*.1, "cell"), .2, .3)]
    Ragged(String, usize, u32, usize),
    #[error("has {}, and nothing shows where the gap is; write 0 for it", counted(*.0, "cell"))]
    HiddenGap(usize),
    #[error("boards stand side by side here; put each below the one before")]
    SideBySide,
    #[error(
        "{0} is not part of a board; put an empty line between boards that differ in size, and # before a note"
    )]
    Stray(String),
    #[error(
        "{0} is written like the board beside it, but is no board; correct it, or put # before a note"
    )]
    Slip(String),
    #[error("this row has no board, unlike those around it; fill it in, or put # before a note")]
    EmptyField,
    #[error("the board has {}, but its size line says {}", counted(*.0, "row"), .1)]
    FewRows(usize, usize),
    #[error(
        "this could be {} or {}; remove the numbers that are not tiles, or put a colon after a number in front and # before one behind", .0[0].one_line(), .0[1].one_line()
    )]
    TwoReadings(Box<[Puzzle; 2]>),
    #[error(
        "{0} says that the numbers are each tile's position; list the tile in each cell instead"
    )]
    Positions(String),
    #[error(
        "the header has {0} before {1}, so the columns are out of order; list the cells row by row"
    )]
    ColumnOrder(String, String),
    #[error("the label says that these are columns; list the cells row by row")]
    ByColumns,
    #[error("these pairs could give each cell's tile or each tile's cell; list the tiles alone")]
    NumberedColumn,
    #[error("this could be a header or a board; delete a header, or put a title over a board")]
    HeaderOrBoard,
    #[error("{} cannot make a board (the gap counts)", counted(*.0, "tile"))]
    NoShape(usize),
    #[error("{} do not make a board with cols={}", counted(*.0, "tile"), .1)]
    NotWithCols(usize, usize),
    #[error("{} tiles could be {}, give {} {COLS_FLAG}, or write them in rows", .0[0].cells(),
        either(.0, Shape::to_string), either(.0, |shape| format!("cols={}", shape.cols())))]
    ManyShapes(Vec<Shape>),
    #[error("the board is {0}, but cols={1} was given {COLS_FLAG}")]
    OtherCols(Shape, usize),
    #[error("the size line says {0}, the board is {1}")]
    OtherSize(SizeClaim, Shape),
    #[error("the size or count line says {0}, but {1} boards follow, of {2}")]
    OtherSizeOrCount(SizeClaim, usize, Shape),
    #[error("this line says {}, but what follows is {}", .0, counted(*.1, "board"))]
    OtherCount(SizeClaim, usize),
    #[error("these numbers are neither a board nor the size of the next one")]
    NeitherBoardNorSize,
}

impl Cause {
    /// The refusal for this cause at a byte of the text.
    pub(super) fn at(self, at: u32) -> ReadError {
        ReadError { place: Some(at), ..self.into() }
    }
}

/// Why text is not a board. It prints as one line, with no control characters.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    cause: Box<Cause>,
    /// A byte while the text is read, and its line afterwards.
    place: Option<u32>,
    file: Option<Box<str>>,
}

pub type Result<T, E = ReadError> = std::result::Result<T, E>;

impl ReadError {
    /// Whether memory ran out.
    pub fn is_memory(&self) -> bool {
        matches!(*self.cause, Cause::Memory)
    }

    /// Whether the cause lies outside the text.
    pub(super) fn is_fatal(&self) -> bool {
        matches!(*self.cause, Cause::Memory | Cause::Stopped)
    }

    /// Whether it found boards, and a damaged one among them.
    pub(super) fn is_slip(&self) -> bool {
        matches!(*self.cause, Cause::Slip(_))
    }

    /// Whether it is a list whose length gives no one shape.
    pub(super) fn is_shapeless(&self) -> bool {
        matches!(*self.cause, Cause::NoShape(_) | Cause::ManyShapes(_))
    }

    /// The same error, with a line for each byte that it points to.
    pub(super) fn in_lines(mut self, line: impl Fn(u32) -> u32) -> Self {
        if let Cause::Ragged(_, _, other, _) = &mut *self.cause {
            *other = line(*other);
        }
        Self { place: self.place.map(line), ..self }
    }

    /// The same error, with the name of the file in front.
    pub fn in_file(self, name: &str) -> Self {
        Self { file: Some(printable(name).into()), ..self }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), place: None, file: None }
    }
}

impl From<std::collections::TryReserveError> for ReadError {
    fn from(_: std::collections::TryReserveError) -> Self {
        Cause::Memory.into()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match (self.place, &*self.cause) {
            (None, cause) => cause.fmt(f),
            (Some(line), Cause::Ragged(row, len, other, width)) if line == *other => {
                let cells = counted(*len, "cell");
                write!(f, "line {line}: the row {row} has {cells}, but another has {width}")
            }
            (Some(line), cause @ (Cause::Ragged(..) | Cause::HiddenGap(_))) => {
                write!(f, "line {line} {cause}")
            }
            (Some(line), cause) => write!(f, "line {line}: {cause}"),
        }
    }
}

fn either(shapes: &[Shape], name: impl Fn(&Shape) -> String) -> String {
    shapes.iter().take(8).map(name).collect::<Vec<_>>().join(" or ")
}

/// The start of `text` in quotes, safe to print.
pub fn quote(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(end, _)| end);
    format!("\"{}{}\"", printable(&text[..end]), if end < text.len() { "..." } else { "" })
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Spells out whatever a terminal would obey or hide.
fn printable(text: &str) -> String {
    let spell = |c: char| if "\"'\\".contains(c) { c.into() } else { c.escape_debug().to_string() };
    text.chars().map(spell).collect()
}
