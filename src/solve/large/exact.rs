//! Shortest solutions by iterative deepening (IDA*).

use super::board::Board;
use super::conflicts;
use crate::puzzle::Direction;
use crate::solve::{Stopped, Watch};

/// Finds the first shortest solution, or `None` once it is plain that `budget` nodes won't do.
pub fn search(
    board: Board,
    budget: Option<u64>,
    watch: &Watch,
) -> Result<Option<Vec<Direction>>, Stopped> {
    let rows = (0..board.rows).map(|row| conflicts::in_line(&board, true, row));
    let cols = (0..board.cols).map(|col| conflicts::in_line(&board, false, col));
    let aside: Vec<i32> = rows.chain(cols).collect();
    let estimate = board.manhattan() + 2 * aside.iter().sum::<i32>();
    watch.prove(estimate as usize);
    if estimate == 0 {
        return Ok(Some(Vec::new()));
    }
    let mut search = Search { board, aside, nodes: 0, budget: budget.unwrap_or(u64::MAX), watch };
    for slack in (0..).step_by(2) {
        watch.prove((estimate + slack) as usize);
        let before = search.nodes;
        if let Some(moves) = search.within(estimate, slack)? {
            return Ok(Some(moves));
        }
        if search.nodes + (search.nodes - before) >= search.budget {
            break;
        }
    }
    Ok(None)
}

struct Search<'a> {
    board: Board,
    /// The conflicts in each row, then in each column.
    aside: Vec<i32>,
    nodes: u64,
    budget: u64,
    watch: &'a Watch<'a>,
}

/// A move on the current path, and what it takes to undo it.
struct Step {
    way: Direction,
    line: usize,
    aside: i32,
    estimate: i32,
}

impl Search<'_> {
    /// Looks for a solution at most `slack` moves longer than the estimate.
    fn within(&mut self, mut estimate: i32, slack: i32) -> Result<Option<Vec<Direction>>, Stopped> {
        let bound = estimate + slack;
        let mut path: Vec<Step> = Vec::new();
        let mut next = 0;
        loop {
            let Some(&way) = Direction::ALL.get(next) else {
                let Some(step) = path.pop() else { return Ok(None) };
                self.board.slide(step.way.opposite());
                (self.aside[step.line], estimate) = (step.aside, step.estimate);
                next = step.way as usize + 1;
                continue;
            };
            next += 1;
            let (to, from) = (self.board.gap, self.board.gap.source(way));
            if !self.board.contains(from) || path.last().is_some_and(|s| s.way == way.opposite()) {
                continue;
            }
            let home = self.board.home(from);
            let is_row = to.row != from.row;
            let (own, a, b) =
                if is_row { (home.row, from.row, to.row) } else { (home.col, from.col, to.col) };
            let mut after = estimate + i32::from((own - b).abs() - (own - a).abs());
            let room = bound - path.len() as i32 - 1;
            if after > room + if own == a { 2 } else { 0 } {
                continue;
            }
            self.board.slide(way);
            let line = (own + if is_row { 0 } else { self.board.rows }) as usize;
            let mut aside = self.aside[line];
            if own == b || own == a && aside > 0 {
                aside = conflicts::in_line(&self.board, is_row, own);
                after += 2 * (aside - self.aside[line]);
            }
            if after > room {
                self.board.slide(way.opposite());
                continue;
            }
            path.push(Step { way, line, aside: self.aside[line], estimate });
            (self.aside[line], estimate, next) = (aside, after, 0);
            if estimate == 0 {
                return Ok(Some(path.iter().map(|step| step.way).collect()));
            }
            self.nodes += 1;
            if self.nodes.is_multiple_of(1024) {
                self.watch.count(1024)?;
                if self.nodes >= self.budget {
                    return Ok(None);
                }
            }
        }
    }
}
