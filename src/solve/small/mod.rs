//! Shortest solutions for boards of up to 16 cells: IDA* on pattern tables.

mod expand;
mod pass;
mod pruning;
mod space;

use std::sync::Arc;

use pass::Pass;
pub use pruning::Pruning;
use space::{Node, REMEMBERED, Space};

use super::tables::{Frame, Supply, Tables};
use super::{Halt, Solver, Stopped, Watch};
use crate::puzzle::{Direction, GAP, Homes, Puzzle};

/// About how many times larger each pass is than the one before.
const GROWTH: u64 = 6;

/// The nodes in a pass from which more threads save more than they cost.
const WORTH_SHARING: u64 = 100_000;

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
    let frame = Frame::new(start.shape(), homes.of(GAP));
    let supply = solver.store.supply(frame.kind);
    let pruning = solver.store.pruning(start.shape());
    let mut tables = supply.start(solver.folder)?;
    let (mut bound, mut expected) = (0, 0);
    loop {
        let space = Space::new(&tables, &pruning, homes, &frame.views);
        let root = space.root(start);
        bound = bound.max(root.estimate());
        let is_light = supply.strong().is_none_or(|strong| !Arc::ptr_eq(&strong, &tables));
        tables = loop {
            watch.prove(bound.into());
            if is_light && let Some(strong) = stronger(solver, &supply, expected, watch) {
                break strong;
            }
            let (pass, before) = (Pass { space: &space, bound, watch }, watch.nodes());
            let found = match expected {
                ..WORTH_SHARING => pass.alone(root.within(bound)),
                _ => solver.spare.lend(|threads| match threads {
                    1 => pass.alone(root.within(bound)),
                    _ => pass.shared(
                        root.within(bound),
                        threads,
                        (expected / 2000).min(1 << 14) as usize,
                    ),
                }),
            };
            let nodes = watch.nodes() - before;
            if is_light {
                supply.spend(nodes);
            }
            if let Some(goal) = found? {
                return Ok(retrace(&space, start, goal, watch)?);
            }
            (bound, expected) = (bound + 2, nodes * GROWTH);
        };
        expected = 0;
    }
}

/// The strong tables, if they are there or it pays to build them now.
fn stronger(solver: &Solver, supply: &Supply, expected: u64, watch: &Watch) -> Option<Arc<Tables>> {
    if supply.strong().is_none() && supply.would_pay(expected, solver.waiting()) {
        // Building gets half of a timeout at most. Without the time or the memory to finish,
        // the search stays on light tables.
        let limit = watch.timeout().map(|timeout| timeout / 2);
        let _ =
            solver.spare.lend(|threads| supply.strengthen(solver.folder, threads, watch, limit));
    }
    supply.strong()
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
