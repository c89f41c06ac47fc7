//! One pass alone, for a board that is known to have no shorter solution.

use super::expand::Expander;
use super::{Heuristic, MAX_PARTS, NODES_PER_PART, Pass, Space, WORTH_SHARING, retrace};
use crate::puzzle::{Direction, GAP, Homes, Puzzle};
use crate::solve::optimal::tables::Orientation;
use crate::solve::{Halt, Solver, Watch};

/// See [`Solver::exactly`]. The length is at least 1.
pub fn exactly(
    solver: &Solver,
    start: &Puzzle,
    homes: &Homes,
    length: usize,
    barred: Direction,
    expected: u64,
    watch: &Watch,
) -> Result<Option<Vec<Direction>>, Halt> {
    let orientation = Orientation::new(start.shape(), homes.of(GAP));
    let heuristic = Heuristic::new(solver, start.shape(), orientation.kind)?;
    let heuristic = heuristic.upgrade(solver, expected, watch).unwrap_or(heuristic);
    let space = Space::new(&heuristic.tables, &heuristic.pruning, homes, &orientation.symmetries);
    let (root, bound) = (space.root(start), length as u8);
    if root.estimate() > bound {
        return Ok(None);
    }
    let mut children = Vec::new();
    Expander::new(&space).expand(&[root.within(bound)], &mut children);
    let pass = Pass { space: &space, bound, watch };
    let parts = (expected / NODES_PER_PART).min(MAX_PARTS) as usize;
    for child in children.into_iter().rev().filter(|child| child.path != barred as u64) {
        let before = watch.nodes();
        let found = match expected {
            _ if bound == 1 => Ok(Some(child)),
            ..WORTH_SHARING => pass.alone(child),
            _ => solver.spare.lend(|threads| pass.shared(child, threads, parts)),
        };
        heuristic.spend(watch.nodes() - before);
        if let Some(goal) = found? {
            return Ok(Some(retrace(&space, start, goal, watch)?));
        }
    }
    Ok(None)
}
