//! Lines that give a size or a count, and the check that the boards agree with them.

use std::fmt;
use std::ops::Range;

use super::error::{COLS_FLAG, ReadError, counted};
use super::sheet::{Row, Sheet};
use super::tokens::{Kind, Separator, Token, dimensions};
use crate::puzzle::{MAX_SIDE, Puzzle, Shape};

/// The cause for lines of numbers that are too many to be size lines.
pub const NEITHER: &str = "these numbers are neither a board nor the size of the next one";

/// What a line says about the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Says {
    /// A side, a count of tiles, cells or boards, or the board's place in the file.
    Number(u32),
    /// Rows and columns, or a count of boards and their size.
    Pair(u32, u32),
    /// Rows and columns.
    Shape(u32, u32),
    /// Both sides, in an order that is not known.
    Sides(u32, u32),
    /// A size that a title mentions. It is not checked, but a flat list may not ignore it.
    Mention(u32, u32),
    Rows(u32),
    Cols(u32),
    Boards(u32),
}

/// A statement about the boards, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub at: u32,
    pub says: Says,
    /// Whether it is about the board before it, as in `from_tiles([...], cols=3)`.
    pub looks_back: bool,
    /// Whether it is numbers alone, which could also be a damaged row.
    pub is_bare: bool,
}

impl Claim {
    /// A claim in words about the boards that follow.
    pub fn new(at: u32, says: Says) -> Self {
        Self { at, says, looks_back: false, is_bare: false }
    }
}

impl fmt::Display for Says {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Pair(a, b) | Self::Shape(a, b) | Self::Sides(a, b) | Self::Mention(a, b) => {
                write!(f, "{a}x{b}")
            }
            Self::Rows(rows) => f.write_str(&counted(rows as usize, "row")),
            Self::Cols(cols) => f.write_str(&counted(cols as usize, "column")),
            Self::Boards(boards) => f.write_str(&counted(boards as usize, "board")),
        }
    }
}

/// What a row says if it is a size line: `4`, `2 3`, `2x3` or `2 x 3`.
pub fn in_row(sheet: &Sheet, row: &Row) -> Option<Claim> {
    // Between bars it is a row of a table, whose other cells are empty.
    (row.separator != Some(Separator::Bar)).then_some(())?;
    let says = match sheet.of(row) {
        [size] if size.kind == Kind::Digits => {
            dimensions(size.text(sheet.text)).map(|(rows, cols)| Says::Shape(rows, cols))?
        }
        [number] => Says::Number(number.value()?),
        [first, second] => Says::Pair(first.value()?, second.value()?),
        [rows, by, cols] if is_by(sheet.text, by) => Says::Shape(rows.value()?, cols.value()?),
        _ => return None,
    };
    Some(Claim { is_bare: true, ..Claim::new(sheet.at(row), says) })
}

fn is_by(text: &str, token: &Token) -> bool {
    matches!(token.text(text), "x" | "X" | "by")
}

/// What a number means beside `word`.
fn meaning(word: &str) -> Option<fn(u32) -> Says> {
    Some(match word.rsplit('.').next()?.to_ascii_lowercase().as_str() {
        "rows" | "nrows" | "nrow" | "n_rows" | "num_rows" | "height" => Says::Rows,
        "cols" | "columns" | "ncols" | "ncol" | "n_cols" | "num_cols" | "width" => Says::Cols,
        "boards" | "puzzles" => Says::Boards,
        "size" | "n" | "side" | "dim" | "dimension" | "dimensions" | "shape" | "reshape"
        | "tiles" | "cells" => Says::Number,
        _ => return None,
    })
}

/// What words say: `cols=3` anywhere, and `3 rows` or `size 2x3` if there are no other words.
pub fn in_words(text: &str, tokens: &[Token]) -> Vec<Claim> {
    const FILLERS: [&str; 8] = ["board", "puzzle", "grid", "number", "of", "the", "by", "and"];
    if !tokens.iter().any(|token| matches!(token.kind, Kind::Number | Kind::Digits)) {
        return Vec::new();
    }
    let tokens: Vec<&Token> =
        tokens.iter().filter(|t| t.is_cell() || t.kind == Kind::Colon).collect();
    let is_size_line = tokens.iter().filter(|token| token.kind == Kind::Word).all(|token| {
        let word = token.text(text);
        meaning(word).is_some() || FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
    });
    let number_first = tokens[0].kind == Kind::Number;
    let value = |index: usize| tokens.get(index).and_then(|token| token.value());
    let is_by_at = |index: usize| tokens.get(index).is_some_and(|token| is_by(text, token));
    let mut claims = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let word = token.text(text);
        let sides = match (token.value(), value(index + 2)) {
            (Some(rows), Some(cols)) if is_by_at(index + 1) => Some((rows, cols)),
            _ => dimensions(word),
        };
        let says = if let Some((rows, cols)) = sides {
            Some(if is_size_line { Says::Shape(rows, cols) } else { Says::Mention(rows, cols) })
        } else if let Some(says) = meaning(word) {
            let has_colon = tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Colon);
            let next = index + 1 + usize::from(has_colon);
            match (value(next), value(next + 1)) {
                _ if is_size_line && number_first && !has_colon => {
                    value(index.wrapping_sub(1)).map(says)
                }
                _ if !(has_colon || is_size_line || word.ends_with("reshape")) => None,
                (Some(rows), Some(cols)) if says(0) == Says::Number(0) => {
                    Some(Says::Shape(rows, cols))
                }
                (Some(_), _) if is_by_at(next + 1) && value(next + 2).is_some() => None,
                (number, _) => number.map(says),
            }
        } else {
            None
        };
        claims.extend(says.map(|says| Claim::new(token.at, says)));
    }
    claims
}

/// Rows and columns on two lines, if the last two claims could be those.
fn split_pair(claims: &[Claim]) -> Option<(u32, u32)> {
    match claims {
        [.., Claim { says: Says::Number(rows), .. }, Claim { says: Says::Number(cols), .. }] => {
            Some((*rows, *cols))
        }
        _ => None,
    }
}

/// The shape of a flat list, or why it has none. `wrap` is the length of its lines, or 0.
pub fn flat_shape(
    count: usize,
    claims: &[Claim],
    cols: Option<usize>,
    wrap: usize,
) -> Result<Shape, String> {
    let with_cols = |cols: usize| {
        let rows = count.checked_div(cols).filter(|rows| rows * cols == count)?;
        Shape::new(rows, cols).ok()
    };
    if let Some(cols) = cols {
        return with_cols(cols).ok_or_else(|| match count / cols {
            rows if rows > MAX_SIDE => too_large(rows, "row"),
            _ => format!("{} do not make a board with cols={cols}", counted(count, "tile")),
        });
    }
    let both =
        |rows: u32, cols: u32| with_cols(cols as usize).filter(|s| s.rows() == rows as usize);
    let square = with_cols(count.isqrt()).filter(|shape| shape.rows() == shape.cols());
    let mut shapes: Vec<Shape> = Vec::new();
    for claim in claims.iter().rev() {
        let told = match claim.says {
            Says::Pair(rows, cols) | Says::Shape(rows, cols) => both(rows, cols),
            Says::Cols(cols) => with_cols(cols as usize),
            Says::Rows(rows) => count.checked_div(rows as usize).and_then(|c| both(rows, c as u32)),
            Says::Number(_) => split_pair(claims).and_then(|(rows, cols)| both(rows, cols)),
            Says::Sides(a, b) | Says::Mention(a, b) if shapes.is_empty() => {
                shapes.extend(both(a, b).into_iter().chain(both(b, a)));
                None
            }
            _ => None,
        };
        if let Some(shape) = told {
            return Ok(shape);
        }
    }
    if shapes.is_empty() {
        shapes.extend(square.into_iter().chain(with_cols(wrap)));
        if wrap > 0 && !count.is_multiple_of(wrap) {
            return Err(format!("one line of this list is a cell short of the others' {wrap}"));
        }
    }
    if shapes.is_empty() {
        shapes.extend((2..=MAX_SIDE).rev().filter_map(with_cols));
    }
    shapes.dedup();
    match shapes[..] {
        [shape] => Ok(shape),
        [] if count > MAX_SIDE * MAX_SIDE => Err(too_large(count, "tile")),
        [] => Err(format!("{} cannot make a board (the gap counts)", counted(count, "tile"))),
        _ => {
            let list = |name: fn(&Shape) -> String| {
                shapes.iter().take(8).map(name).collect::<Vec<_>>().join(" or ")
            };
            let (names, widths) = (list(Shape::to_string), list(|s| format!("cols={}", s.cols())));
            Err(format!(
                "{count} tiles could be {names}, give {widths} {COLS_FLAG}, or write them in rows"
            ))
        }
    }
}

/// The cause for a board that is over the limit.
pub fn too_large(count: usize, noun: &str) -> String {
    format!("there are {}, and no board is larger than {MAX_SIDE}x{MAX_SIDE}", counted(count, noun))
}

/// Whether `number` is the side of `shape`, or counts its tiles or its cells.
fn measures(number: u32, shape: Shape) -> bool {
    let number = number as usize;
    // Over two columns, the count of cells is what is left of a row that has lost a tile.
    (number, number) == (shape.rows(), shape.cols())
        || number == shape.cells() - 1
        || (number == shape.cells() && shape.cols() > 2)
}

/// Whether `claims[index]` is true of a board's shape.
pub fn fits(claims: &[Claim], index: usize, shape: Shape) -> bool {
    let sides = (shape.rows() as u32, shape.cols() as u32);
    match claims[index].says {
        Says::Number(number) => {
            measures(number, shape)
                || index + 2 >= claims.len() && split_pair(claims) == Some(sides)
        }
        Says::Pair(rows, cols) | Says::Shape(rows, cols) => (rows, cols) == sides,
        Says::Sides(a, b) => (a, b) == sides || (b, a) == sides,
        Says::Rows(rows) => rows == sides.0,
        Says::Cols(cols) => cols == sides.1,
        Says::Mention(..) => true,
        Says::Boards(_) => false,
    }
}

/// Whether two numbers above a narrow board are too far off to have been meant as its size.
pub fn is_more_like_a_row(says: Says, shape: Shape) -> bool {
    let Says::Pair(a, b) = says else { return false };
    let is_swapped = (b as usize, a as usize) == (shape.rows(), shape.cols());
    let is_near = a > 1 && b as usize == shape.cols() || a == b || is_swapped;
    shape.cols() <= 3 && !is_near && !(a > 0 && measures(b, shape) || measures(a, shape) && b > 1)
}

/// Whether there are two lines of two numbers, as there are in what is left of a small board.
pub fn is_said_twice(claims: &[Claim]) -> bool {
    claims.iter().filter(|claim| matches!(claim.says, Says::Pair(..))).count() > 1
}

/// Claims, and the boards that they stand over.
pub struct Heading {
    pub claims: Vec<Claim>,
    pub boards: Range<usize>,
}

/// Refuses the first claim that the boards do not bear out.
pub fn check(text: &str, headings: &[Heading], boards: &[Puzzle]) -> Result<(), ReadError> {
    let counts_from = |first: usize| {
        let has_place = |(index, heading): (usize, &Heading)| {
            let place = Says::Number((first + index) as u32);
            heading.claims.iter().any(|claim| claim.is_bare && claim.says == place)
        };
        headings.len() == boards.len() && headings.iter().enumerate().all(has_place)
    };
    let first_place = (0..2).find(|&first| boards.len() > 1 && counts_from(first));
    let is_uniform = boards.iter().all(|board| board.shape() == boards[0].shape());
    for Heading { claims, boards: range } in headings {
        let shape = boards[range.start].shape();
        let counts = |number: u32| number as usize == boards.len() && range.start == 0;
        let is_place =
            |number: u32| first_place.is_some_and(|first| number as usize == first + range.start);
        // What is left of a damaged 2x2 board looks like size lines for the next, but too many.
        let is_size = |claim: &&Claim| match claim.says {
            Says::Number(number) => {
                !(counts(number) && claim.at == claims[0].at || is_place(number))
            }
            Says::Boards(_) | Says::Mention(..) => false,
            _ => true,
        };
        let is_split = split_pair(claims) == Some((shape.rows() as u32, shape.cols() as u32));
        let is_late = range.start > 0 && headings[0].boards.start > 0 && shape == boards[0].shape();
        let wanted = if is_late { 0 } else { 1 + usize::from(is_split) };
        let extra = claims.iter().filter(is_size).skip(wanted).find(|claim| claim.is_bare);
        if let Some(claim) = extra.filter(|_| shape.cols() == 2) {
            return Err(ReadError::at(text, claim.at, NEITHER));
        }
        for (index, claim) in claims.iter().enumerate() {
            let misfit = boards[range.clone()].iter().find(|b| !fits(claims, index, b.shape()));
            let Some(misfit) = misfit else { continue };
            let holds = match claim.says {
                Says::Boards(number) => counts(number) || number as usize == range.len(),
                Says::Number(number) => {
                    // What is left of a damaged first row can match the count by chance.
                    let next_row = shape.cells()..shape.cells() + shape.cols();
                    counts(number) && (is_uniform || !next_row.contains(&(number as usize)))
                        || is_place(number)
                }
                Says::Pair(a, b) => {
                    let measured = |count, size| counts(count) && measures(size, shape);
                    is_uniform && (measured(a, b) || measured(b, a) && shape.cols() > 2)
                }
                _ => false,
            };
            if !holds {
                let cause = contradiction(claim.says, misfit.shape(), boards.len() - range.start);
                return Err(ReadError::at(text, claim.at, cause));
            }
        }
    }
    Ok(())
}

fn contradiction(says: Says, shape: Shape, following: usize) -> String {
    let found = counted(following, "board");
    match says {
        Says::Boards(_) => format!("this line says {says}, but what follows is {found}"),
        Says::Number(_) if following > 1 => {
            format!("the size or count line says {says}, but {found} follow, of {shape}")
        }
        _ => format!("the size line says {says}, the board is {shape}"),
    }
}
