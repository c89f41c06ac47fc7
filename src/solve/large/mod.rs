//! Solutions for boards too large for pattern tables.
//!
//! Every function takes a `start` that can reach `goal`, of at most 40,000 cells.

mod beam;
mod board;
mod conflicts;
mod corner;
mod exact;
mod guess;
mod lines;
#[cfg(test)]
mod tests;

use super::{Stopped, Watch};
use crate::puzzle::{Direction, Puzzle};
use board::Board;

/// The nodes that the default mode spends on proving a solution shortest.
pub const PROOF_BUDGET: u64 = 10_000_000;

/// A solution at once, for any shape. A timeout does not stop it; only cancelling does.
pub fn quick(start: &Puzzle, goal: &Puzzle, watch: &Watch) -> Result<Vec<Direction>, Stopped> {
    lines::solve(Board::new(start, goal), Vec::new(), watch)
}

/// A solution no longer than `best`, from a fixed amount of work, or the best so far when the
/// watch stops it.
pub fn improve(
    start: &Puzzle,
    goal: &Puzzle,
    best: Vec<Direction>,
    watch: &Watch,
) -> Vec<Direction> {
    let mut board = Board::new(start, goal);
    if best.len() <= watch.lower_bound() || board.homes.len() > 400 {
        return best;
    }
    let width = 5_000_000 / best.len().max(200);
    let moves = beam::search(board.clone(), width, 60, watch);
    for &way in &moves {
        board.slide(way);
    }
    lines::solve(board, moves, watch).ok().filter(|moves| moves.len() < best.len()).unwrap_or(best)
}

/// The first shortest solution in L, R, U, D order, or `None` if `budget` nodes are too few.
pub fn shortest(
    start: &Puzzle,
    goal: &Puzzle,
    budget: Option<u64>,
    watch: &Watch,
) -> Result<Option<Vec<Direction>>, Stopped> {
    exact::search(Board::new(start, goal), budget, watch)
}
