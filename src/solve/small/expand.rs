//! The inner loop: turns a batch of nodes into their children that are within the bound.
//!
//! A table lookup misses the processor's cache, and whether a child survives cannot be
//! predicted. So each stage runs over the whole batch without branching on its results, and
//! the processor overlaps the lookups.

use super::pruning::{Pruning, Step};
use crate::puzzle::{GAP, Homes, Puzzle};
use crate::solve::packed::Packed;
use crate::solve::tables::{MAX_CELLS, MAX_PATTERNS, Pattern, Placement, Tables, View};

/// The most nodes that are expanded together.
pub const BATCH: usize = 32;

/// How many of its first moves a node remembers.
pub const REMEMBERED: usize = 32;

const VIEWS: usize = 2;

/// Room for every child of a batch, so that a `u8` indexes it unchecked.
const ROOM: usize = 256;

/// A board as one view's tables see it.
#[derive(Clone, Copy, Default)]
struct Estimate {
    placements: [Placement; MAX_PATTERNS],
    values: [u8; MAX_PATTERNS],
    /// How often the estimate may still rise before it passes the bound.
    slack: u8,
}

/// A board in the search.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The home of the tile in each cell.
    board: Packed,
    /// The first moves that led here, two bits each, the first lowest.
    pub path: u64,
    last: Step,
    /// The number of moves that led here.
    pub depth: u8,
    estimates: [Estimate; VIEWS],
}

/// A view, with the pattern that each tile belongs to under it.
struct Lens<'a> {
    cells: View,
    patterns: [(usize, &'a Pattern); MAX_CELLS],
}

/// What stays the same throughout a search.
pub struct Space<'a> {
    tables: &'a Tables,
    pruning: &'a Pruning,
    homes: &'a Homes,
    lenses: Vec<Lens<'a>>,
}

impl<'a> Space<'a> {
    /// The space of boards whose goal is `homes`, and which `views` fit to `tables`.
    pub fn new(tables: &'a Tables, pruning: &'a Pruning, homes: &'a Homes, views: &[View]) -> Self {
        let patterns = tables.index.patterns();
        let owner = |home: u8| {
            // The gap is in no pattern, and is never looked up.
            let found = patterns.iter().position(|pattern| pattern.home().cells >> home & 1 == 1);
            found.map_or((0, &patterns[0]), |found| (found, &patterns[found]))
        };
        let lenses =
            views.iter().map(|&cells| Lens { cells, patterns: cells.map(owner) }).collect();
        Self { tables, pruning, homes, lenses }
    }

    /// The node for a board that can reach the goal.
    pub fn root(&self, puzzle: &Puzzle) -> Root {
        let board = Packed::new(puzzle.grid().iter().map(|tile| self.homes.of(tile)));
        let mut node = Node { board, last: Step::start(puzzle.gap()), ..Node::default() };
        for (lens, estimate) in self.lenses.iter().zip(&mut node.estimates) {
            let mut cell_of = [0; MAX_CELLS];
            for cell in 0..puzzle.shape().cells() {
                cell_of[usize::from(lens.cells[board.get(cell)])] = usize::from(lens.cells[cell]);
            }
            let gap = cell_of[usize::from(lens.cells[self.homes.of(GAP)])];
            for (which, pattern) in self.tables.index.patterns().iter().enumerate() {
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

/// What a move changes in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    placement: Placement,
    entry: u32,
    pattern: u8,
    value: u8,
    slack: u8,
    rose: bool,
}

/// Scratch space for one thread.
pub struct Expander<'a> {
    space: &'a Space<'a>,
    /// Each move, and the place of its node in the batch.
    moves: [(Step, u8); ROOM],
    changes: [[Change; ROOM]; VIEWS],
    /// The moves that no view has ruled out so far.
    alive: [u8; ROOM],
}

impl<'a> Expander<'a> {
    /// An expander for a space.
    pub fn new(space: &'a Space<'a>) -> Self {
        let changes = [[Change::default(); ROOM]; VIEWS];
        Self { space, moves: [Default::default(); ROOM], changes, alive: [0; ROOM] }
    }

    /// Appends the children of up to [`BATCH`] nodes. Both run from the last path in
    /// L, R, U, D order to the first, as on a stack.
    pub fn expand(&mut self, parents: &[Node], children: &mut Vec<Node>) {
        let mut count = self.list_moves(parents);
        for view in 0..self.space.lenses.len() {
            self.locate(view, parents, count);
            count = self.sift(view, count);
        }
        let views = self.space.lenses.len();
        children.reserve(count);
        for &index in &self.alive[..count] {
            let (step, parent) = self.moves[usize::from(index)];
            let parent = &parents[usize::from(parent)];
            children.push(*parent);
            let child = children.last_mut().expect("one was just pushed");
            child.board = parent.board.swapped(parent.last.cell(), step.cell());
            child.path = parent.path | step.direction().unbounded_shl(2 * u32::from(parent.depth));
            child.last = step;
            child.depth = parent.depth + 1;
            for (estimate, changes) in child.estimates.iter_mut().zip(&self.changes).take(views) {
                let change = &changes[usize::from(index)];
                let pattern = usize::from(change.pattern);
                estimate.placements[pattern] = change.placement;
                estimate.values[pattern] = change.value + 2 * u8::from(change.rose) - 1;
                estimate.slack = change.slack - u8::from(change.rose);
            }
        }
    }

    fn list_moves(&mut self, parents: &[Node]) -> usize {
        let mut count = 0u8;
        for (parent, node) in parents.iter().enumerate() {
            for &step in self.space.pruning.after(node.last) {
                self.moves[usize::from(count)] = (step, parent as u8);
                count += u8::from(step.exists());
            }
        }
        self.alive[..4 * BATCH].iter_mut().zip(0..).for_each(|(place, index)| *place = index);
        count.into()
    }

    /// Finds the table entry that each living move leads to.
    fn locate(&mut self, view: usize, parents: &[Node], count: usize) {
        let (lens, index) = (&self.space.lenses[view], &self.space.tables.index);
        for &alive in &self.alive[..count] {
            let (step, parent) = self.moves[usize::from(alive)];
            let parent = &parents[usize::from(parent)];
            let estimate = &parent.estimates[view];
            let (which, pattern) = lens.patterns[parent.board.get(step.cell())];
            let from = usize::from(lens.cells[step.cell()]);
            let to = usize::from(lens.cells[parent.last.cell()]);
            let placement = index.moved(pattern, estimate.placements[which], from, to);
            self.changes[view][usize::from(alive)] = Change {
                placement,
                entry: index.entry(pattern, placement, from),
                pattern: which as u8,
                value: estimate.values[which],
                slack: estimate.slack,
                rose: false,
            };
        }
    }

    /// Looks the entries up, keeps the moves that stay within the bound, and counts them.
    fn sift(&mut self, view: usize, count: usize) -> usize {
        let (bits, changes) = (self.space.tables.bits(), &mut self.changes[view]);
        for &alive in &self.alive[..count] {
            let change = &mut changes[usize::from(alive)];
            change.rose = Tables::rose(bits, change.entry, change.value);
        }
        let mut kept = 0u8;
        for place in 0..count {
            let alive = self.alive[place];
            let change = &changes[usize::from(alive)];
            self.alive[usize::from(kept)] = alive;
            kept += u8::from(change.slack >= u8::from(change.rose));
        }
        kept.into()
    }
}
