//! Turns and flips a board so that few tables serve every goal.
//!
//! Once tiles are named by their homes, goals differ only in where the gap belongs. Turning
//! and flipping leaves 4x4 with three such kinds: corner, edge and middle.

use super::MAX_CELLS;
use crate::puzzle::Shape;

/// The boards that share tables: a shape that is no wider than tall, and the gap's home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardKind {
    /// The shape, after turning.
    pub shape: Shape,
    /// The gap's home, after turning and flipping.
    pub gap_home: usize,
}

/// For each cell of a board, its cell in the tables.
pub type Symmetry = [u8; MAX_CELLS];

/// How boards with some goal look to their tables.
pub struct Orientation {
    /// Which tables they use.
    pub kind: BoardKind,
    /// One symmetry, or two where a reflection keeps the gap's home. Each gives its own estimate.
    pub symmetries: Vec<Symmetry>,
}

impl Orientation {
    /// The orientation for a goal whose gap is at `gap_home`.
    pub fn new(shape: Shape, gap_home: usize) -> Self {
        let (rows, cols) = (shape.rows().max(shape.cols()), shape.rows().min(shape.cols()));
        let mut symmetries = Vec::new();
        for (flip_rows, flip_cols) in [(false, false), (true, false), (false, true), (true, true)] {
            let turns = [(false, shape.rows() == rows), (true, shape.cols() == rows)];
            for (turn, _) in turns.into_iter().filter(|&(_, upright)| upright) {
                let mut symmetry = Symmetry::default();
                for (cell, seen) in symmetry.iter_mut().enumerate().take(shape.cells()) {
                    let (row, col) = shape.position(cell);
                    let (row, col) = if turn { (col, row) } else { (row, col) };
                    let row = if flip_rows { rows - 1 - row } else { row };
                    let col = if flip_cols { cols - 1 - col } else { col };
                    *seen = (row * cols + col) as u8;
                }
                symmetries.push(symmetry);
            }
        }
        let last = symmetries.iter().map(|symmetry| symmetry[gap_home]).max().unwrap_or_default();
        symmetries.retain(|symmetry| symmetry[gap_home] == last);
        symmetries.truncate(2);
        let shape = Shape::new(rows, cols).expect("a turned shape is as valid");
        Self { kind: BoardKind { shape, gap_home: last.into() }, symmetries }
    }
}
