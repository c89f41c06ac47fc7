//! Lines that give a size or a count, and the shape that they give a flat list.

use std::fmt;

use logos::Logos;

use super::MAX_CELLS;
use super::error::{Cause, counted};
use super::layouts::FoundBoard;
use super::sheet::{Cell, Content, Divider, Kind, Row, Sheet};
use super::words::{is_any, mentions};
use crate::puzzle::{MAX_SIDE, Shape};

/// What a line says about the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeClaim {
    /// A side, a count of tiles, cells or boards, or the board's place in the file.
    Number(u32),
    /// Rows and columns, or a count of boards and their size.
    Pair(u32, u32),
    /// Both sides, and a count of boards.
    Triple(u32, u32, u32),
    /// Rows and columns.
    Shape(u32, u32),
    /// Both sides, in an order that is not known.
    Sides(u32, u32),
    Rows(u32),
    Cols(u32),
    Boards(u32),
}

impl fmt::Display for SizeClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Pair(a, b) | Self::Shape(a, b) | Self::Sides(a, b) => write!(f, "{a}x{b}"),
            Self::Triple(a, b, c) => write!(f, "{a} {b} {c}"),
            Self::Rows(rows) => f.write_str(&counted(rows as usize, "row")),
            Self::Cols(cols) => f.write_str(&counted(cols as usize, "column")),
            Self::Boards(boards) => f.write_str(&counted(boards as usize, "board")),
        }
    }
}

impl SizeClaim {
    /// Whether it is true of a board's shape.
    pub fn fits(self, shape: Shape) -> bool {
        let (sides, cells) = ((shape.rows() as u32, shape.cols() as u32), shape.cells() as u32);
        match self {
            // Over two columns, the count of cells is what is left of a row that has lost a tile.
            Self::Number(n) => (n, n) == sides || n == cells - 1 || n == cells && sides.1 > 2,
            Self::Pair(rows, cols) | Self::Shape(rows, cols) => (rows, cols) == sides,
            Self::Sides(a, b) => (a, b) == sides || (b, a) == sides,
            Self::Rows(rows) => rows == sides.0,
            Self::Cols(cols) => cols == sides.1,
            Self::Triple(..) | Self::Boards(_) => false,
        }
    }

    /// Whether bare numbers that are false of a board are more like a size than a row or a note.
    pub fn is_likely(self, found: &FoundBoard) -> bool {
        match self {
            Self::Number(number) => number < 100 || number < 1_000_000 && !found.form.is_digits,
            Self::Pair(a, b) => a.min(b) > 1 && (a.min(b) as usize) < found.board.shape().cells(),
            _ => matches!(self, Self::Shape(..)) || self.counts(found.board.shape()) != [None; 2],
        }
    }

    /// Rows and columns, if this line and the one `below` are a number each.
    pub fn over(self, below: Self) -> Option<Self> {
        let (Self::Number(rows), Self::Number(cols)) = (self, below) else { return None };
        Some(Self::Shape(rows, cols))
    }

    /// The widths that it may give a list of `count` tiles, the likelier first; or 0.
    pub fn widths(self, count: usize) -> [usize; 2] {
        match self {
            Self::Pair(a, b) | Self::Shape(a, b) | Self::Sides(a, b) => [b as usize, a as usize],
            Self::Cols(cols) => [cols as usize, 0],
            Self::Rows(rows) => [count / rows.max(1) as usize, 0],
            _ => [0; 2],
        }
    }

    /// The numbers of boards that it may be counting, if the rest of it fits `shape`.
    pub fn counts(self, shape: Shape) -> [Option<u32>; 2] {
        let with = |size: Self, count: u32| size.fits(shape).then_some(count).filter(|&n| n > 0);
        match self {
            Self::Number(count) | Self::Boards(count) => [Some(count), None],
            Self::Pair(a, b) if shape.cols() > 2 => {
                [with(Self::Number(b), a), with(Self::Number(a), b)]
            }
            Self::Triple(a, b, c) => [with(Self::Sides(a, b), c), with(Self::Sides(b, c), a)],
            _ => [None; 2],
        }
    }
}

/// What numbers say if they are a size line: `4`, `2 3`, `2x3`, `2 x 3` or `3 3 10`.
pub fn in_numbers(sheet: &Sheet, cells: &[Cell]) -> Option<SizeClaim> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 1);
    Some(match cells {
        [size] if size.kind == Kind::Odd => {
            let (rows, cols) = sheet.word(size).split_once(['x', 'X', '*'])?;
            SizeClaim::Shape(side(rows)?, side(cols)?)
        }
        [number] => SizeClaim::Number(number.number()?),
        [first, second] => SizeClaim::Pair(first.number()?, second.number()?),
        [a, b, c] if b.kind == Kind::Number => SizeClaim::Triple(a.number()?, b.value, c.number()?),
        [a, by, b] if is_any(sheet.word(by), "x by") => SizeClaim::Shape(a.number()?, b.number()?),
        _ => return None,
    })
}

/// What a row says, if it is a size in words or could be one in bare numbers.
pub fn in_row(sheet: &Sheet, row: &Row) -> Option<SizeClaim> {
    if let Content::Size(claim, _) = row.content {
        return Some(claim);
    }
    let cells = Some(sheet.cells_of(row)).filter(|_| row.is_bare() && row.len <= 3)?;
    // `1.0` is some setting.
    in_numbers(sheet, cells).filter(|_| !sheet.span(cells).contains('.') && !sheet.is_framed(row))
}

/// The words that give a size.
#[derive(Logos)]
enum SizeWord {
    #[regex("(?i-u)(n_?|num_?)?rows|nrow|height")]
    Rows,
    #[regex("(?i-u)(n_?|num_?)?col(umn)?s|ncol|width")]
    Cols,
    #[regex("(?i-u)boards|puzzles")]
    Boards,
    #[regex("(?i-u)size|n|side|dim(ensions?)?|(re)?shape|tiles|cells")]
    Number,
}

/// What a number means beside `word`.
pub fn claim_beside(word: &str) -> Option<fn(u32) -> SizeClaim> {
    let mut lexer = SizeWord::lexer(
        &word[word.bytes().rposition(|byte| byte == b'.').map_or(0, |at| at + 1)..],
    );
    Some(match lexer.next()?.ok().filter(|_| lexer.remainder().is_empty())? {
        SizeWord::Rows => SizeClaim::Rows,
        SizeWord::Cols => SizeClaim::Cols,
        SizeWord::Boards => SizeClaim::Boards,
        SizeWord::Number => SizeClaim::Number,
    })
}

/// Whether a number beside `word` is a size.
pub fn is_size_word(word: &str) -> bool {
    claim_beside(word).is_some()
}

/// The sizes in words such as `cols=3`, `3 rows` or `size 2x3`. They are the label of `row`,
/// unless that is empty. Each is sure unless it stands among other words.
pub fn in_words(sheet: &Sheet, words: &[Cell], row: &[Cell]) -> Vec<(SizeClaim, bool)> {
    if words.len() > 32 || words.iter().all(|cell| cell.kind == Kind::Word) {
        return Vec::new();
    } else if let Some(SizeClaim::Pair(rows, cols)) = in_numbers(sheet, words)
        && rows.min(cols) > 1
        && rows.checked_mul(cols) == Some(row.len() as u32)
    {
        return vec![(SizeClaim::Shape(rows, cols), false)];
    }
    let is_known =
        |word| is_size_word(word) || mentions(word, "board puzzle grid number of the by and");
    let is_size_line =
        || words.iter().all(|cell| cell.kind != Kind::Word || is_known(sheet.word(cell)));
    let sides = |from: usize| {
        let sides = |claim| if let SizeClaim::Shape(a, b) = claim { Some((a, b)) } else { None };
        [1, 3].into_iter().find_map(|len| sides(in_numbers(sheet, words.get(from..from + len)?)?))
    };
    let said_at = |at: usize| {
        let (cell, rest) = (&words[at], &words[at + 1..]);
        if let Some((a, b)) = sides(at) {
            let is_label = rest.is_empty()
                && row.len() > 1
                && sheet.text[cell.end() as usize..].starts_with(':');
            return Some(match is_label {
                // Tatham's game IDs, which have no spaces, put the width first.
                true if row[0].at == cell.end() + 1 && row[1].before == Divider::Comma => {
                    SizeClaim::Shape(b, a)
                }
                false if is_size_line() => SizeClaim::Shape(a, b),
                _ => SizeClaim::Sides(a, b),
            });
        }
        let claim = claim_beside(sheet.word(cell)).filter(|_| sides(at + 1).is_none())?;
        let has_colon = rest.first().is_some_and(|next| next.before == Divider::Colon);
        match [0, 1].map(|index| rest.get(index).and_then(Cell::number)) {
            _ if !has_colon && !is_size_line() => None,
            _ if !has_colon && words[0].kind == Kind::Number => words[at - 1].number().map(claim),
            [Some(rows), Some(cols)] if claim(0) == SizeClaim::Number(0) => {
                Some(SizeClaim::Shape(rows, cols))
            }
            [number, _] => number.map(claim),
        }
    };
    let claim = |at: usize| {
        let claim = said_at(at)?;
        let is_side = matches!(claim, SizeClaim::Rows(_) | SizeClaim::Cols(_)) && words[at].len < 5;
        Some((claim, is_side || is_size_line()))
    };
    (0..words.len()).filter_map(claim).collect()
}

/// The shape of a flat list, or why it has none. `wrap` is the length of its lines, if they look
/// like rows.
pub fn flat_shape(
    count: usize,
    claims: &[SizeClaim],
    cols: Option<usize>,
    wrap: Option<usize>,
) -> Result<Shape, Cause> {
    let with_cols = |cols: usize| {
        Shape::new(count.checked_div(cols)?, cols).ok().filter(|shape| shape.cells() == count)
    };
    if count > MAX_CELLS {
        return Err(Cause::TooLarge);
    } else if let Some(cols) = cols {
        return with_cols(cols).ok_or(Cause::NotWithCols(count, cols));
    }
    // The nearest claim that narrows the choice decides.
    let split = claims.first_chunk().and_then(|[cols, rows]| rows.over(*cols));
    let fitting = |claim: SizeClaim| {
        claim.widths(count).map(|cols| with_cols(cols).filter(|&shape| claim.fits(shape)))
    };
    let stated = split
        .iter()
        .chain(claims)
        .map(|&claim| fitting(claim))
        .filter(|shapes| *shapes != [None; 2]);
    let best = stated.min_by_key(|[a, b]| a.is_some() && b.is_some() && a != b);
    let square = with_cols(count.isqrt()).filter(|shape| shape.rows() == shape.cols());
    let mut shapes: Vec<Shape> = match (best, square, wrap) {
        (Some(shapes), ..) => shapes.into_iter().flatten().collect(),
        (_, Some(square), None) => return Ok(square),
        (_, None, None) => (2..=MAX_SIDE.min(count / 2)).rev().filter_map(with_cols).collect(),
        (.., Some(wrap)) => square
            .into_iter()
            .chain([with_cols(wrap).ok_or(Cause::NotWithCols(count, wrap))?])
            .collect(),
    };
    shapes.dedup();
    match shapes[..] {
        [shape] => Ok(shape),
        [] => Err(Cause::NoShape(count)),
        _ => Err(Cause::ManyShapes(shapes)),
    }
}
