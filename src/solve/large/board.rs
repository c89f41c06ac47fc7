//! The mutable board that the searches work on.

use crate::puzzle::{Direction, Homes, Puzzle};

/// A cell by row and column, or the step from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Spot {
    pub row: i16,
    pub col: i16,
}

impl Spot {
    /// The number of steps along rows and columns to another cell.
    #[inline]
    pub fn steps(self, to: Self) -> i32 {
        i32::from((self.row - to.row).abs() + (self.col - to.col).abs())
    }

    /// The cell whose tile would travel `way` to fill a gap here. It may be off the board.
    #[inline]
    pub fn source(self, way: Direction) -> Self {
        let (down, across) = [(0, 1), (0, -1), (1, 0), (-1, 0)][way as usize];
        Self { row: self.row + down, col: self.col + across }
    }
}

/// Adds a move to a list, or takes back the last one if the two would cancel.
#[inline]
pub fn append(moves: &mut Vec<Direction>, way: Direction) {
    if moves.last() == Some(&way.opposite()) {
        moves.pop();
    } else {
        moves.push(way);
    }
}

/// A board on which each tile goes by the cell where it belongs, so that all goals look alike.
#[derive(Clone, Debug)]
pub struct Board {
    pub rows: i16,
    pub cols: i16,
    /// The home of the tile in each cell. The gap's cell holds the gap's home.
    pub homes: Vec<Spot>,
    pub gap: Spot,
    pub gap_home: Spot,
}

impl Board {
    /// `start`, as seen from `goal`.
    pub fn new(start: &Puzzle, goal: &Puzzle) -> Self {
        let (shape, homes) = (start.shape(), Homes::of_board(goal));
        let spot = |cell| {
            let (row, col) = shape.position(cell);
            Spot { row: row as i16, col: col as i16 }
        };
        Self {
            rows: shape.rows() as i16,
            cols: shape.cols() as i16,
            homes: start.grid().iter().map(|tile| spot(homes.of(tile))).collect(),
            gap: spot(start.gap()),
            gap_home: spot(goal.gap()),
        }
    }

    /// A cell's place in row-by-row order.
    #[inline]
    pub fn index(&self, spot: Spot) -> usize {
        spot.row as usize * self.cols as usize + spot.col as usize
    }

    /// The home of the tile in a cell.
    #[inline]
    pub fn home(&self, spot: Spot) -> Spot {
        self.homes[self.index(spot)]
    }

    /// Whether a cell is on the board.
    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        ((spot.row as u16) < self.rows as u16) & ((spot.col as u16) < self.cols as u16)
    }

    /// Every cell, row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Spot { row, col }))
    }

    /// Each tile's cell and home.
    pub fn journeys(&self) -> impl Iterator<Item = (Spot, Spot)> {
        self.spots().zip(self.homes.iter().copied()).filter(|&(spot, _)| spot != self.gap)
    }

    /// The sum of every tile's steps from home.
    pub fn manhattan(&self) -> i32 {
        self.journeys().map(|(spot, home)| spot.steps(home)).sum()
    }

    /// Makes a move that is known to be legal, and gives the home of the tile that moved.
    #[inline]
    pub fn slide(&mut self, way: Direction) -> Spot {
        let source = self.gap.source(way);
        let (from, to) = (self.index(source), self.index(self.gap));
        let home = std::mem::replace(&mut self.homes[from], self.gap_home);
        self.homes[to] = home;
        self.gap = source;
        home
    }
}
