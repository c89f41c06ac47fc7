//! A short solution from a fixed amount of work: which beam to send, and how wide.

mod hash;
mod ladder;
mod lines;
mod openings;
mod row;
mod score;
mod search;
mod tree;
mod whole;

use std::io;
use std::time::Duration;

use super::board::Board;
use super::constructive::{CornerMoves, fill};
use super::subproblem::Subproblem;
use super::{Stopped, Watch, memory};
use crate::puzzle::Direction;
pub use ladder::Ladder;
pub use openings::OpeningBook;
use row::TopRow;
use search::Aim;
use whole::WholeBoard;

/// The nodes that the default mode spends on a short solution.
pub const BUDGET: usize = 11_000_000;

/// A narrower beam does little better than none.
const NARROWEST: usize = 8;

/// A wider beam saves a 5x5 board less than a move.
const WIDEST: usize = 20_000;

/// The widest beam that a proof sends, and the most memory for each board of its width.
const WIDEST_EVER: usize = 1 << 19;
const BYTES_A_LEAF: usize = 300;

/// Roughly what a node takes.
const NODE: Duration = Duration::from_nanos(200);

/// How much wider each attempt is than the one before.
const GROWTH: usize = 8;

/// Setting up a beam for this many cells takes as long as a node.
const CELLS_A_NODE: usize = 6;

/// Fails unless there is memory for the default mode's beams, as their collections grow.
pub fn ensure_room() -> io::Result<()> {
    memory::ensure_room(3 * WIDEST * BYTES_A_LEAF)
}

/// Looks for a solution shorter than `best`, for about `nodes` nodes or until the watch stops it.
pub fn improve(board: &Board, best: Vec<Direction>, nodes: usize, watch: &Watch) -> Vec<Direction> {
    widening(board, best, nodes, watch).0
}

/// The same, with the width of the last attempt.
///
/// Narrow beams go first. They cost little beside the last, leave a good answer for a timeout,
/// and tell what the board costs, and so how wide a beam the nodes will pay for.
fn widening(
    board: &Board,
    mut best: Vec<Direction>,
    mut nodes: usize,
    watch: &Watch,
) -> (Vec<Direction>, usize) {
    // With less than a node a move, beams would take all their time to save one move in fifty.
    if nodes < best.len() || ensure_room().is_err() {
        return (best, 0);
    }
    let (mut cost, mut last_width) = (best.len(), 0);
    while best.len() > watch.lower_bound() {
        let affordable = (nodes / cost.max(1)).min(WIDEST);
        if affordable < 2 * last_width {
            break;
        }
        let mut width = affordable.max(NARROWEST);
        while width / GROWTH >= NARROWEST.max(3 * last_width) {
            width /= GROWTH;
        }
        // The cost is only roughly known, and an attempt that is cut short is wasted.
        let mut attempt = Attempt { width, limit: nodes + nodes / 4, spent: 0, cost: 0, watch };
        let Ok(moves) = attempt.solve(board) else { break };
        if moves.len() < best.len() {
            best = moves;
        }
        (nodes, cost, last_width) = (nodes.saturating_sub(attempt.spent), attempt.cost, width);
    }
    (best, last_width)
}

/// The making of one solution, with beams of one width.
struct Attempt<'a> {
    width: usize,
    /// The nodes that it may spend, and those that it has. After them it does without beams.
    limit: usize,
    spent: usize,
    /// What all its beams cost for each board of their width.
    cost: usize,
    watch: &'a Watch<'a>,
}

impl Attempt<'_> {
    fn solve(&mut self, board: &Board) -> Result<Vec<Direction>, Stopped> {
        let (mut part, corner) = (Subproblem::new(board.clone()), CornerMoves::new());
        let (mut is_top_filled, mut stuck_at) = (false, i32::MAX);
        while part.narrow(is_top_filled) {
            self.watch.check()?;
            let (board, span) = (&part.board, part.board.area().span());
            let can_pay = self.spent < self.limit;
            if can_pay && span < stuck_at && WholeBoard::suits(board) {
                self.send(WholeBoard::new(board), &mut part)?;
                // Should it get stuck, it is not sent again until rows have made a difference.
                (is_top_filled, stuck_at) = (false, span - span / 10);
                continue;
            }
            if can_pay {
                self.send(TopRow::new(board), &mut part)?;
            }
            fill::top_row(&mut part, &corner);
            is_top_filled = true;
        }
        Ok(part.finish())
    }

    /// Plays the moves that a beam finds.
    fn send(&mut self, aim: impl Aim, part: &mut Subproblem) -> Result<(), Stopped> {
        let found =
            search::search(&part.board, &aim, self.width, self.limit - self.spent, self.watch)?;
        self.spent += found.nodes + part.board.homes.len() / CELLS_A_NODE;
        self.cost += found.nodes / self.width;
        part.play_all(&found.moves);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
