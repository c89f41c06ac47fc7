//! A shortest solution past 16 cells, where a search and beams close in on it from both sides.
//!
//! The search raises the lower bound pass by pass. A beam's solution is proven as soon as the bound
//! reaches it, which saves the last pass: as a rule, most of the work.

use std::time::Duration;

use super::beam::Ladder;
use super::board::Board;
use super::optimal::{Outlook, conflict, table_search, tables};
use super::{Halt, Solver, Task, Watch};
use crate::puzzle::Direction;

/// The nodes that a board gets before it is given tables. They take as long as the lightest tables.
const BEFORE_TABLES: u64 = 10_000_000;

/// How long a beam may take, for each second of the search's next piece of work. With the narrower
/// ones before it, it is three times that.
const BEAM_SHARE: f64 = 0.08;

/// The same where no proof is in reach: with no tables, and more than so many moves to go.
const BEAM_SHARE_OUT_OF_REACH: f64 = 6.0;
const REACH: usize = 6;

/// The share of a timeout that may pass before the default mode's beams are sent.
const BEFORE_BEAMS: f64 = 0.125;

/// The longest that a beam takes in easy work.
const EASY_BEAM: Duration = Duration::from_millis(10);

/// A shortest solution, or the best that was found when the watch stopped. `any` is any solution.
pub fn shortest(
    solver: &Solver,
    task: &Task,
    any: Vec<Direction>,
    watch: &Watch,
) -> Result<Vec<Direction>, Halt> {
    let (board, cells) = (Board::new(&task.start, &task.homes.board()), task.start.shape().cells());
    let has_tables = cells <= tables::MAX_CELLS;
    let mut upper =
        UpperBound { ladder: Ladder::new(board.clone(), any), has_tables, solver, watch };
    let mut last = Outlook { bound: 0, time: Duration::ZERO };
    let mut gate = |outlook: Outlook| {
        last = outlook;
        upper.stays_above(outlook, if has_tables { Duration::ZERO } else { outlook.time })
    };
    let budget = solver.budget(has_tables.then_some(BEFORE_TABLES));
    let mut found = conflict::search(&board, budget, &mut gate, watch).map_err(Halt::from);
    if matches!(found, Ok(None)) && upper.ladder.length() > watch.lower_bound() {
        // The budget ran out. Without tables there is one only for easy work.
        solver.admit(false)?;
        let mut gate = |outlook: Outlook| {
            upper.stays_above(outlook, steady_forecast(last, outlook.bound, cells))
        };
        found = table_search::search(solver, &task.start, &task.homes, &mut gate, watch);
    }
    match found {
        Ok(Some(found)) => {
            watch.prove(found.len());
            Ok(found)
        }
        Ok(None) | Err(Halt::Stopped) => Ok(upper.ladder.into_best()),
        Err(other) => Err(other),
    }
}

/// The best solution so far, which gets a share of the search's time.
struct UpperBound<'a> {
    ladder: Ladder,
    has_tables: bool,
    solver: &'a Solver<'a>,
    watch: &'a Watch<'a>,
}

impl UpperBound<'_> {
    /// Sends the beams that are due before the search goes on, and says whether it must.
    ///
    /// Without a timeout, the moves must not depend on which tables are loaded. So the beams' share
    /// is then taken from `steady`, a forecast that depends on the board alone.
    fn stays_above(&mut self, Outlook { bound, time }: Outlook, steady: Duration) -> bool {
        let Self { ladder, solver, watch, .. } = self;
        let timeout = watch.timeout();
        let is_late = timeout.is_some_and(|all| watch.elapsed() + time > all.mul_f64(BEFORE_BEAMS));
        if is_late && ladder.length() > bound && solver.admit(false).is_ok() {
            ladder.match_default(watch);
        }
        let allowed = match timeout {
            None => steady.mul_f64(BEAM_SHARE),
            Some(_) if self.has_tables || ladder.length() <= bound + REACH => {
                time.mul_f64(BEAM_SHARE)
            }
            Some(_) => time.mul_f64(BEAM_SHARE_OUT_OF_REACH),
        };
        if ladder.length() > bound && solver.admit(allowed <= EASY_BEAM).is_ok() {
            ladder.climb(allowed, &solver.spare, watch);
        }
        ladder.length() > bound
    }
}

/// What the pass at `bound` would take on strong tables, judging by an earlier one on linear
/// conflict. It is right to within a factor of three or so.
fn steady_forecast(known: Outlook, bound: usize, cells: usize) -> Duration {
    let passes = bound.saturating_sub(known.bound) / 2;
    // Up to 20 cells, patterns have seven tiles.
    let times_as_fast = if cells <= 20 { 60.0 } else { 6.0 };
    let seconds = known.time.as_secs_f64() * 6f64.powi(passes as i32) / times_as_fast;
    Duration::from_secs_f64(seconds.min(1e6))
}
