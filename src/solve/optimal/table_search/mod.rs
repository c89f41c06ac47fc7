//! Shortest solutions for boards of up to 16 cells: IDA* on pattern tables.

mod exactly;
mod expand;
mod heuristic;
mod pass;
mod pruning;
mod space;

pub use exactly::exactly;
use heuristic::Heuristic;
use pass::Pass;
pub use pruning::Pruning;
use space::{Node, REMEMBERED, Space};

use super::tables::Orientation;
use crate::puzzle::{Direction, GAP, Homes, Puzzle};
use crate::solve::{Halt, Solver, Stopped, Watch};

/// About how many times larger each pass is than the one before.
const GROWTH: u64 = 6;

/// The nodes in a pass from which more threads save more than they cost.
const WORTH_SHARING: u64 = 100_000;

/// A shared pass is split into parts of about this many nodes, but into no more than so many.
const NODES_PER_PART: u64 = 2000;
const MAX_PARTS: u64 = 1 << 14;

/// The first shortest solution in L, R, U, D order, whatever the tables and threads.
pub fn shortest(
    solver: &Solver,
    start: &Puzzle,
    homes: &Homes,
    watch: &Watch,
) -> Result<Vec<Direction>, Halt> {
    if homes.hamming(start) == 0 {
        return Ok(Vec::new());
    }
    let orientation = Orientation::new(start.shape(), homes.of(GAP));
    let mut heuristic = Heuristic::new(solver, start.shape(), orientation.kind)?;
    let (mut bound, mut expected) = (0, 0);
    loop {
        let space =
            Space::new(&heuristic.tables, &heuristic.pruning, homes, &orientation.symmetries);
        let root = space.root(start);
        bound = bound.max(root.estimate());
        heuristic = loop {
            watch.prove(bound.into());
            solver.admit(expected <= crate::solve::solver::EASY_NODES)?;
            if let Some(better) = heuristic.upgrade(solver, expected, watch) {
                break better;
            }
            let (pass, before) = (Pass { space: &space, bound, watch }, watch.nodes());
            let parts = (expected / NODES_PER_PART).min(MAX_PARTS) as usize;
            let found = match expected {
                ..WORTH_SHARING => pass.alone(root.within(bound)),
                _ => solver.spare.lend(|threads| pass.shared(root.within(bound), threads, parts)),
            };
            let nodes = watch.nodes() - before;
            heuristic.spend(nodes);
            if let Some(goal) = found? {
                return Ok(retrace(&space, start, goal, watch)?);
            }
            (bound, expected) = (bound + 2, nodes * GROWTH);
        };
    }
}

/// The whole path to a goal's node. A node remembers only its first moves, so the rest is
/// found again from where they end, which is very little work.
fn retrace(
    space: &Space,
    start: &Puzzle,
    mut goal: Node,
    watch: &Watch,
) -> Result<Vec<Direction>, Stopped> {
    let (mut board, mut directions) = (start.clone(), Vec::new());
    loop {
        let known = (goal.depth as usize).min(REMEMBERED);
        for index in 0..known {
            let way = Direction::ALL[(goal.path >> (2 * index) & 3) as usize];
            board.slide_in_place(way);
            directions.push(way);
        }
        let bound = goal.depth as u8 - known as u8;
        if bound == 0 {
            return Ok(directions);
        }
        let found = Pass { space, bound, watch }.alone(space.root(&board).within(bound))?;
        goal = found.expect("this board is on a shortest path");
    }
}

#[cfg(test)]
mod tests;
