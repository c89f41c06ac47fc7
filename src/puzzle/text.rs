//! Boards as text.

use std::fmt;

use super::{GAP, Puzzle};

/// The lab's text for a board: right-aligned cells, with no newline at either end.
pub struct BoardText<'a> {
    board: &'a Puzzle,
    gap_mark: char,
}

impl fmt::Display for BoardText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.board.shape();
        let digits = (shape.cells() - 1).ilog10() as usize + 1;
        let width = (digits + 1).max(4);
        for (cell, tile) in self.board.grid().iter().enumerate() {
            if cell > 0 && cell % shape.cols() == 0 {
                f.write_str("\n")?;
            }
            match tile {
                GAP => write!(f, "{:>width$}", self.gap_mark)?,
                _ => write!(f, "{tile:>width$}")?,
            }
        }
        Ok(())
    }
}

impl Puzzle {
    /// The lab's text, with a chosen mark for the gap.
    pub fn text(&self, gap_mark: char) -> BoardText<'_> {
        BoardText { board: self, gap_mark }
    }

    /// The board for a message: `1 2/3 0`, or a description if it is too large to read.
    pub fn one_line(&self) -> String {
        let shape = self.shape();
        if shape.cells() > 100 {
            let (row, col) = shape.position(self.gap());
            return format!("a {shape} board with its gap at ({row}, {col})");
        }
        let words = |row: &Vec<_>| row.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        self.grid().to_rows().iter().map(words).collect::<Vec<_>>().join("/")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text('.').fmt(f)
    }
}
