//! The functions behind `slidegrid.solve` and its kin. Python adds progress bars and executors.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

use super::args;
use super::errors::{describe, wrong_type};
use super::puzzle::PyPuzzle;
use super::solution::PySolution;
use super::supervise::{forget_tables, supervise, supervise_with};
use crate::puzzle::Goal;
use crate::solve::cache;
use crate::solve::{Mode, Solver, Task};

/// More threads than this are never started.
const MAX_THREADS: usize = 1024;

/// The checked options of a call to `solve`.
#[pyclass(name = "SolveOptions", module = "slidegrid._core", frozen)]
pub struct PySolveOptions {
    goal: Goal,
    mode: Mode,
    timeout: Option<Duration>,
    threads: Option<usize>,
}

/// The argument `timeout`. One too long to count is none.
pub fn to_timeout(given: &Bound<'_, PyAny>) -> PyResult<Option<Duration>> {
    let seconds = match given.extract::<f64>() {
        Ok(seconds) => seconds,
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            if given.gt(0)? {
                f64::INFINITY
            } else {
                f64::NAN
            }
        }
        Err(_) => return Err(wrong_type("timeout", "a number of seconds, or None", given)),
    };
    if seconds.is_nan() || seconds < 0.0 {
        return Err(PyValueError::new_err(format!(
            "timeout must be 0 or more seconds, or None, got {}",
            describe(given)
        )));
    }
    Ok(Duration::try_from_secs_f64(seconds).ok())
}

fn to_threads(given: &Bound<'_, PyAny>) -> PyResult<usize> {
    let threads = args::number(given, "threads")?;
    threads.within(1..=MAX_THREADS).ok_or_else(|| {
        PyValueError::new_err(format!(
            "threads must be from 1 to {MAX_THREADS}, or None for one a core, got {threads}"
        ))
    })
}

impl PySolveOptions {
    fn task(&self, puzzle: &Bound<'_, PyAny>) -> PyResult<Task> {
        Ok(Task::new(args::puzzle(puzzle, "puzzle")?, &self.goal)?)
    }
}

#[pymethods]
impl PySolveOptions {
    #[new]
    fn new(
        goal: Goal,
        mode: &Bound<'_, PyAny>,
        timeout: Option<&Bound<'_, PyAny>>,
        threads: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Ok(Self {
            goal,
            mode: args::text(mode, "mode", "\"auto\", \"shortest\" or \"quick\"")?.parse()?,
            timeout: timeout.map(to_timeout).transpose()?.flatten(),
            threads: threads.map(to_threads).transpose()?,
        })
    }

    /// Raises the error that solving this board would.
    fn check(&self, puzzle: &Bound<'_, PyAny>) -> PyResult<()> {
        self.task(puzzle).map(drop)
    }

    /// Calls `deliver` with each board's solution, in order, as soon as it can. Where the time
    /// ran out, the solution is unproven.
    fn solve(
        &self,
        puzzles: Vec<Bound<'_, PyAny>>,
        folder: PathBuf,
        tick: &Bound<'_, PyAny>,
        deliver: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let tasks: Vec<Task> =
            puzzles.iter().map(|puzzle| self.task(puzzle)).collect::<PyResult<_>>()?;
        let (sender, receiver) = mpsc::channel();
        let work = |solver: &Solver| {
            solver.solve_all(&tasks, self.mode, self.timeout, |place, solution| {
                drop(sender.send((place, solution)))
            })
        };
        let (mut early, mut next) = (HashMap::new(), 0);
        supervise_with(tick, &folder, self.threads, work, || {
            early.extend(receiver.try_iter());
            while let Some(solution) = early.remove(&next) {
                deliver.call1((PySolution::from(solution),))?;
                next += 1;
            }
            Ok(())
        })
    }
}

/// A board at an exact distance from the goal.
#[pyfunction]
pub fn scramble(
    rows: &Bound<'_, PyAny>,
    cols: Option<&Bound<'_, PyAny>>,
    distance: &Bound<'_, PyAny>,
    seed: Option<&Bound<'_, PyAny>>,
    goal: Goal,
    folder: PathBuf,
    tick: &Bound<'_, PyAny>,
) -> PyResult<PyPuzzle> {
    let homes = goal.homes(args::shape(rows, cols)?)?;
    let (distance, mut random) = (args::number(distance, "distance")?, args::random(seed)?);
    supervise(tick, &folder, None, |solver| solver.scramble(&homes, &distance, &mut random))
        .map(PyPuzzle)
}

/// A goal as a board.
#[pyfunction]
pub fn goal_board(
    rows: &Bound<'_, PyAny>,
    cols: Option<&Bound<'_, PyAny>>,
    goal: Goal,
) -> PyResult<PyPuzzle> {
    Ok(PyPuzzle(goal.homes(args::shape(rows, cols)?)?.board()))
}

/// Builds the strong tables, and gives their file, or None if it could not be written.
#[pyfunction]
pub fn build_tables(
    rows: &Bound<'_, PyAny>,
    cols: Option<&Bound<'_, PyAny>>,
    goal: Goal,
    folder: PathBuf,
    tick: &Bound<'_, PyAny>,
) -> PyResult<Option<PathBuf>> {
    let homes = goal.homes(args::shape(rows, cols)?)?;
    Ok(supervise(tick, &folder, None, |solver| solver.build_tables(&homes))?.ok())
}

/// The table files in the cache.
#[pyfunction]
pub fn list_tables(folder: PathBuf) -> PyResult<Vec<PathBuf>> {
    Ok(cache::list(&folder)?)
}

/// Empties the cache, and lets go of the loaded tables.
#[pyfunction]
pub fn clear_tables(py: Python<'_>, folder: PathBuf) -> PyResult<()> {
    forget_tables(py);
    Ok(cache::clear(&folder)?)
}
