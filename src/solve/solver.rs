//! Picks the method for each board, and shares boards out among threads.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::board::Board;
use super::optimal::tables::{self, Orientation, cache};
use super::optimal::{Outlook, conflict, table_search};
use super::threads::{Spare, run_on};
use super::{Counters, Refusal, Solution, Stopped, Store, Task, Watch, beam, constructive, proof};
use crate::puzzle::{Direction, GAP, Homes, Puzzle, Shape, UnknownWord};

/// After a timeout, the time that goes into shortening the answer of last resort.
const GRACE: Duration = Duration::from_millis(40);

/// The most nodes in a search that is easy, and the most cells of its board.
pub const EASY_NODES: u64 = 400_000;
const EASY_CELLS: usize = 2500;

/// How good a solution must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Shortest where that is within reach, and otherwise short.
    Auto,
    /// Shortest, however long it takes.
    Shortest,
    /// Any solution, at once.
    Quick,
}

impl FromStr for Mode {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        match text {
            "auto" => Ok(Self::Auto),
            "shortest" => Ok(Self::Shortest),
            "quick" => Ok(Self::Quick),
            _ => Err(UnknownWord::new("mode", "\"auto\", \"shortest\" or \"quick\"", text)),
        }
    }
}

/// Why work ended without a result.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// The watch stopped it.
    #[error("the work was stopped")]
    Stopped,
    /// It was refused.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The system had too little memory.
    #[error("there is too little memory for the solver's tables or beams: {0}")]
    Memory(#[from] io::Error),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The means for one call.
pub struct Solver<'a> {
    pub(super) store: &'a Store,
    /// The table cache, which a solver for easy work does without.
    folder: Option<&'a Path>,
    pub(super) counters: &'a Counters,
    pub(super) spare: Spare,
    /// Boards that no thread has started on.
    waiting: AtomicUsize,
}

impl<'a> Solver<'a> {
    /// A solver with this thread and `threads - 1` more. The default is one a core.
    pub fn new(
        store: &'a Store,
        folder: &'a Path,
        counters: &'a Counters,
        threads: Option<usize>,
    ) -> Self {
        let spare = Spare::default();
        spare.add(
            threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
                - 1,
        );
        Self { store, folder: Some(folder), counters, spare, waiting: 0.into() }
    }

    /// The result of `work` if it is easy: done in a few milliseconds, on this thread, with the
    /// tables that are loaded. Otherwise it is given up early.
    pub fn if_easy<T>(
        store: &Store,
        counters: &Counters,
        work: impl FnOnce(&Solver) -> T,
    ) -> Option<T> {
        let solver =
            Solver { store, folder: None, counters, spare: Spare::default(), waiting: 0.into() };
        counters.within(2 * EASY_NODES, || work(&solver))
    }

    /// The table cache. Work that needs it is not easy.
    pub(super) fn folder(&self) -> Result<&Path, Stopped> {
        self.folder.ok_or(Stopped).inspect_err(|_| self.counters.cancel())
    }

    /// Stops a solver for easy work, unless what comes next is easy.
    pub(super) fn admit(&self, is_easy: bool) -> Result<(), Stopped> {
        if is_easy { Ok(()) } else { self.folder().map(drop) }
    }

    /// The nodes for a search on linear conflict that would have `usual`.
    pub(super) fn budget(&self, usual: Option<u64>) -> Option<u64> {
        if self.folder.is_some() { usual } else { Some(EASY_NODES) }
    }

    /// The state of the call.
    pub fn counters(&self) -> &Counters {
        self.counters
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Does `work` for each of `count` boards, which the threads take in order, until one halts.
    pub fn for_each(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let halt = OnceLock::new();
        self.waiting.store(count, Relaxed);
        run_on(1 + self.spare.take(count.saturating_sub(1)), || {
            while let Ok(left) =
                self.waiting.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            {
                if let Err(reason) = work(count - left) {
                    halt.get_or_init(|| reason);
                    self.waiting.store(0, Relaxed);
                    self.counters.cancel();
                    break;
                }
                self.counters.boards.fetch_add(1, Relaxed);
            }
            self.spare.add(1);
        });
        halt.into_inner().map_or(Ok(()), Err)
    }

    /// Solves a task. If it runs out of time, the solution is unproven.
    pub fn solve(
        &self,
        task: &Task,
        mode: Mode,
        timeout: Option<Duration>,
    ) -> Result<Solution, Halt> {
        self.admit(task.start.shape().cells() <= EASY_CELLS)?;
        let watch = self.counters.watch(timeout);
        let (start, goal) = (&task.start, task.homes.board());
        watch.prove(task.homes.linear_conflict(start));
        let directions = match mode {
            Mode::Quick => constructive::quick(start, &goal, &watch)?,
            _ if Self::finds_first(start.shape()) => self.small(task, &goal, &watch)?,
            _ => {
                // First, because on a huge board it would not fit in after a timeout.
                let any = constructive::quick(start, &goal, &watch)?;
                let fallback = timeout.map(|_| any.clone());
                let best = match mode {
                    Mode::Shortest => proof::shortest(self, task, any, &watch)?,
                    _ => self.short(&Board::new(start, &goal), any, &watch)?,
                };
                let late = fallback.filter(|_| best.len() > watch.lower_bound());
                let late = late.map(|any| self.last_resort(start, &goal, any, &watch));
                late.filter(|late| late.len() < best.len()).unwrap_or(best)
            }
        };
        watch.check_cancelled()?;
        let (lower_bound, nodes, seconds) =
            (watch.lower_bound(), watch.nodes(), watch.elapsed().as_secs_f64());
        Ok(Solution { start: start.clone(), goal, directions, lower_bound, nodes, seconds })
    }

    /// Up to 16 cells: the first shortest solution, or the best when the watch stops.
    fn small(&self, task: &Task, goal: &Puzzle, watch: &Watch) -> Result<Vec<Direction>, Halt> {
        if let Some(&(bound, nodes)) = task.head_start.get() {
            watch.prove(bound);
            watch.count(nodes).ok();
        }
        match table_search::shortest(self, &task.start, &task.homes, watch) {
            Err(Halt::Stopped) => {
                task.head_start.get_or_init(|| (watch.lower_bound(), watch.nodes()));
                let any = constructive::quick(&task.start, goal, watch)?;
                Ok(self.last_resort(&task.start, goal, any, watch))
            }
            result => result,
        }
    }

    /// The default mode past 16 cells: a proof if a fixed number of nodes gives one, or else beams.
    fn short(
        &self,
        board: &Board,
        any: Vec<Direction>,
        watch: &Watch,
    ) -> Result<Vec<Direction>, Halt> {
        Ok(
            match conflict::search(board, self.budget(Some(conflict::BUDGET)), &mut |_| true, watch)
            {
                Ok(Some(shortest)) => {
                    watch.prove(shortest.len());
                    shortest
                }
                Ok(None) => {
                    self.admit(false)?;
                    beam::ensure_room()?;
                    beam::improve(board, any, beam::BUDGET, watch)
                }
                Err(Stopped) => any,
            },
        )
    }

    /// Once the watch has run out, shortens `any` in what is left of the grace. Its beams are the
    /// default mode's first ones, so a short timeout is never luckier than a long one.
    fn last_resort(
        &self,
        start: &Puzzle,
        goal: &Puzzle,
        any: Vec<Direction>,
        watch: &Watch,
    ) -> Vec<Direction> {
        let late = watch.timeout().and_then(|timeout| watch.elapsed().checked_sub(timeout));
        match late.and_then(|late| GRACE.checked_sub(late)) {
            Some(left) => beam::improve(
                &Board::new(start, goal),
                any,
                beam::BUDGET,
                &self.counters.watch(Some(left)),
            ),
            None => any,
        }
    }

    /// A solution of `length` moves, for a board that has none shorter, and none as short that
    /// starts with `barred`. `expected` is a guess at the nodes that this takes.
    pub fn exactly(
        &self,
        start: &Puzzle,
        homes: &Homes,
        length: usize,
        barred: Direction,
        expected: u64,
        watch: &Watch,
    ) -> Result<Option<Vec<Direction>>, Halt> {
        match homes.manhattan(start) {
            0 => return Ok(Some(Vec::new())),
            least if least > length => return Ok(None),
            _ => {}
        }
        if !Self::finds_first(start.shape()) {
            let has_tables = start.shape().cells() <= tables::MAX_CELLS;
            let (board, mut is_refuted) = (Board::new(start, &homes.board()), false);
            let mut gate = |outlook: Outlook| {
                is_refuted = outlook.bound > length;
                !is_refuted
            };
            let found =
                conflict::search(&board, has_tables.then_some(EASY_NODES), &mut gate, watch)?;
            if found.is_some() || is_refuted {
                return Ok(found);
            }
        }
        table_search::exactly(self, start, homes, length, barred, expected, watch)
    }

    /// Whether a search that ends in time gives the first shortest solution in L, R, U, D order.
    pub fn finds_first(shape: Shape) -> bool {
        shape.cells() <= tables::SMALL_CELLS
    }

    /// Builds the strong tables for a goal, and gives their file, or why they have none.
    pub fn build_tables(&self, homes: &Homes) -> Result<io::Result<PathBuf>, Halt> {
        if homes.shape().cells() > tables::MAX_CELLS {
            return Err(Refusal::NoTables(homes.shape()).into());
        }
        let kind = Orientation::new(homes.shape(), homes.of(GAP)).kind;
        let (tiers, watch) = (self.store.tiers(kind), self.counters.watch(None));
        let folder = self.folder()?;
        self.spare.lend(|threads| tiers.strengthen(folder, threads, &watch, None))?;
        let check = || watch.check();
        self.store.prunings(homes.shape()).prepare(tiers.cost(), &check)?;
        Ok(tiers.persist(folder, &check).map(|()| cache::path(folder, kind)))
    }
}
