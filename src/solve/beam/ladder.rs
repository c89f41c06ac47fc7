//! Ever wider beams, for as long as they are worth waiting for.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Attempt, BUDGET, BYTES_A_LEAF, NODE, WIDEST_EVER, widening};
use crate::puzzle::Direction;
use crate::solve::Watch;
use crate::solve::board::Board;
use crate::solve::memory::ensure_room;
use crate::solve::threads::{SpareThreads, run_on};

/// The first rung's width.
const NARROWEST: usize = 256;

/// The shortest solution that beams have found for a board.
///
/// Each rung is half as wide again as the one before. The rungs are always the same, so more time
/// never gives a longer solution.
pub struct Ladder {
    board: Board,
    best: Vec<Direction>,
    /// The solution that the default mode's beams start from, until they have been sent.
    any: Option<Vec<Direction>>,
    /// The next rung's width.
    width: usize,
}

impl Ladder {
    /// No rung yet, and any solution.
    pub fn new(board: Board, any: Vec<Direction>) -> Self {
        Self { board, best: any.clone(), any: Some(any), width: NARROWEST }
    }

    /// The length of the best solution.
    pub fn length(&self) -> usize {
        self.best.len()
    }

    /// The best solution. Of equally short ones, it is the lowest rung's.
    pub fn into_best(self) -> Vec<Direction> {
        self.best
    }

    /// Sends the default mode's beams, if they have not been, and skips the rungs that are narrower.
    pub fn match_default(&mut self, watch: &Watch) {
        let Some(any) = self.any.take() else { return };
        let (moves, widest) = widening(&self.board, any, BUDGET, watch);
        if moves.len() < self.best.len() {
            self.best = moves;
        }
        while self.width <= widest {
            self.width += self.width / 2;
        }
    }

    /// Climbs the rungs that take less than `time` each.
    pub fn climb(&mut self, time: Duration, spare: &SpareThreads, watch: &Watch) {
        // A beam has a level for each move, and there are about three for each two steps.
        let levels = 1.5 * f64::from(self.board.manhattan());
        let widest = WIDEST_EVER.min((time.div_duration_f64(NODE) / levels) as usize);
        let mut widths = Vec::new();
        while self.width <= widest {
            widths.push(self.width);
            self.width += self.width / 2;
        }
        if !widths.is_empty() {
            spare.lend(|threads| self.send(&widths, threads, watch));
        }
    }

    fn send(&mut self, widths: &[usize], threads: usize, watch: &Watch) {
        let (next, best) = (AtomicUsize::new(1), Mutex::new((0, std::mem::take(&mut self.best))));
        let held = || best.lock().expect("no holder panics");
        run_on(threads.min(widths.len()), || {
            while held().1.len() > watch.lower_bound() {
                let rung = next.fetch_add(1, Relaxed);
                let Some(&width) = widths.get(rung - 1) else { return };
                if ensure_room(threads * width * BYTES_A_LEAF).is_err() {
                    return;
                }
                let mut attempt = Attempt { width, limit: usize::MAX, spent: 0, cost: 0, watch };
                let Ok(moves) = attempt.solve(&self.board) else { return };
                let mut best = held();
                if (moves.len(), rung) < (best.1.len(), best.0) {
                    *best = (rung, moves);
                }
            }
        });
        self.best = best.into_inner().expect("no holder panics").1;
    }
}
