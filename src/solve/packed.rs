//! A board of up to 16 cells in one word.

use crate::puzzle::{Puzzle, Shape, Tile};

/// Four bits a cell, with cell 0 lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Packed(u64);

impl Packed {
    /// Packs a board's tiles.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self(
            puzzle
                .grid()
                .iter()
                .enumerate()
                .map(|(cell, tile)| u64::from(tile) << (4 * cell))
                .sum(),
        )
    }

    /// The value in a cell.
    #[inline]
    pub fn get(self, cell: usize) -> usize {
        (self.0 >> (4 * cell) & 15) as usize
    }

    /// The board with the values of two cells swapped.
    #[inline]
    pub fn swapped(self, a: usize, b: usize) -> Self {
        let change = (self.get(a) ^ self.get(b)) as u64;
        Self(self.0 ^ change << (4 * a) ^ change << (4 * b))
    }

    /// The board whose tiles were packed.
    pub fn unpack(self, shape: Shape) -> Puzzle {
        let tiles: Vec<Tile> = (0..shape.cells()).map(|cell| self.get(cell) as Tile).collect();
        Puzzle::from_permutation(shape, &tiles)
    }
}
