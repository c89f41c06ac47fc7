//! The boards that a search runs through, and what it knows about each.

use super::pruning::{MOVES, Pruning, Transition};
use crate::puzzle::{GAP, Homes, Puzzle};
use crate::solve::optimal::tables::{
    MAX_CELLS, MAX_PATTERNS, Pattern, Placement, Shift, Symmetry, Tables,
};
use crate::solve::packed::Packed;

/// How many of its first moves a node remembers.
pub const REMEMBERED: usize = 32;

/// The most symmetries that a search has.
pub const SYMMETRIES: usize = 2;

/// A board as one symmetry's tables see it.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub placements: [Placement; MAX_PATTERNS],
    pub values: [u8; MAX_PATTERNS],
    /// How often the estimate may still rise before it passes the bound.
    pub slack: u8,
}

/// A board in the search.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The home of the tile in each cell.
    pub board: Packed,
    /// The first moves that led here, two bits each, the first lowest.
    pub path: u64,
    pub last: Transition,
    /// The number of moves that led here.
    pub depth: u32,
    pub estimates: [Estimate; SYMMETRIES],
}

/// A symmetry, worked out for each move and each tile.
pub struct Lookup<'a> {
    cells: Symmetry,
    /// By a step's number.
    pub shifts: [Shift; MOVES],
    /// By a tile's home: its pattern.
    pub patterns: [&'a Pattern; MAX_CELLS],
    /// By a tile's home: its pattern's place in an [`Estimate`].
    pub owners: [u8; MAX_CELLS],
}

/// What stays the same throughout a search.
pub struct Space<'a> {
    pub tables: &'a Tables,
    pub pruning: &'a Pruning,
    pub lookups: Vec<Lookup<'a>>,
    homes: &'a Homes,
}

impl<'a> Space<'a> {
    /// The space of boards whose goal is `homes`, and which `symmetries` fit to `tables`.
    pub fn new(
        tables: &'a Tables,
        pruning: &'a Pruning,
        homes: &'a Homes,
        symmetries: &[Symmetry],
    ) -> Self {
        let (shape, patterns) = (homes.shape(), &tables.index.patterns);
        let lookup = |&cells: &Symmetry| {
            // The gap is in no pattern, and is never looked up.
            let owner =
                |home| patterns.iter().position(|pattern| pattern.home().cells >> home & 1 == 1);
            let owners = cells.map(|home| owner(home).unwrap_or(0) as u8);
            let mut shifts = [Shift::default(); MOVES];
            for gap in 0..shape.cells() {
                for (way, cell) in shape.sources(gap) {
                    shifts[Transition::new(0, cell, way).number()] =
                        Shift::new(cells[cell].into(), cells[gap].into());
                }
            }
            Lookup {
                cells,
                shifts,
                patterns: owners.map(|owner| &patterns[usize::from(owner)]),
                owners,
            }
        };
        Self { tables, pruning, homes, lookups: symmetries.iter().map(lookup).collect() }
    }

    /// The node for a board that can reach the goal.
    pub fn root(&self, puzzle: &Puzzle) -> Root {
        let board = Packed::new(puzzle.grid().iter().map(|tile| self.homes.of(tile)));
        let mut node = Node { board, last: Transition::start(puzzle.gap()), ..Node::default() };
        for (lookup, estimate) in self.lookups.iter().zip(&mut node.estimates) {
            let mut cell_of = [0; MAX_CELLS];
            for cell in 0..puzzle.shape().cells() {
                cell_of[usize::from(lookup.cells[board.get(cell)])] =
                    usize::from(lookup.cells[cell]);
            }
            let gap = cell_of[usize::from(lookup.cells[self.homes.of(GAP)])];
            for (which, pattern) in self.tables.index.patterns.iter().enumerate() {
                estimate.placements[which] = pattern.placement(|home| cell_of[home]);
                estimate.values[which] =
                    self.tables.value(pattern, estimate.placements[which], gap);
            }
        }
        Root(node)
    }
}

/// The start of a search, before it is given a bound.
pub struct Root(Node);

impl Root {
    /// No solution is shorter than this, and every solution has its parity.
    pub fn estimate(&self) -> u8 {
        self.0.estimates.iter().map(|estimate| estimate.values.iter().sum()).max().unwrap_or(0)
    }

    /// The node that looks for solutions of `bound` moves, which is at least the estimate.
    pub fn within(&self, bound: u8) -> Node {
        let mut node = self.0;
        for estimate in &mut node.estimates {
            estimate.slack = (bound - estimate.values.iter().sum::<u8>()) / 2;
        }
        node
    }
}
