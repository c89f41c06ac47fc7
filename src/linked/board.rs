//! The game's mutable board.

use std::fmt;

use super::LinkedList;
use crate::puzzle::{Direction, GAP, Homes, Puzzle, Shape, Tile};

/// A board whose only storage is one linked list a row, as the assignment asks. It does not
/// even remember where the gap is, so a move walks the lists to find it.
#[derive(Debug)]
pub struct LinkedBoard {
    rows: Box<[LinkedList<Tile>]>,
}

impl LinkedBoard {
    /// A board with the tiles of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { rows: puzzle.grid().to_rows().into_iter().map(LinkedList::from_iter).collect() }
    }

    /// The board's size.
    pub fn shape(&self) -> Shape {
        Shape::new(self.rows.len(), self.rows[0].len()).expect("the lists came from a board")
    }

    /// Slides a tile in `direction`, and says whether there was one to slide.
    pub fn slide(&mut self, direction: Direction) -> bool {
        let gap = self.tiles().position(|tile| tile == GAP).expect("a board has a gap");
        let Some(source) = self.shape().source(gap, direction) else {
            return false;
        };
        let tile = self.replace(source, GAP);
        self.replace(gap, tile);
        true
    }

    /// Whether the tiles run 1, 2, ..., gap.
    pub fn is_solved(&self) -> bool {
        let homes = Homes::gap_last(self.shape());
        self.tiles().enumerate().all(|(cell, tile)| homes.of(tile) == cell)
    }

    /// The board as it stands, immutable.
    pub fn to_puzzle(&self) -> Puzzle {
        Puzzle::from_permutation(self.shape(), &self.tiles().collect::<Vec<_>>())
    }

    fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.rows.iter().flat_map(LinkedList::iter).copied()
    }

    fn replace(&mut self, cell: usize, tile: Tile) -> Tile {
        let (row, col) = self.shape().position(cell);
        let cursor = self.rows[row].nth(col);
        let place = self.rows[row].get_mut(&cursor).expect("every cell has a node");
        std::mem::replace(place, tile)
    }
}

impl PartialEq for LinkedBoard {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.tiles().eq(other.tiles())
    }
}

impl fmt::Display for LinkedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_puzzle().text('-').fmt(f)
    }
}
