//! Runs work on the calling thread, pausing now and then for Ctrl-C and to report progress.

use std::cell::OnceCell;
use std::hint::black_box;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;
use std::{mem, thread};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::job::TICK;
use crate::notation::Stop;
use crate::search::Halt;

/// The result of `work`, which is told to stop if a signal's handler raises, as for Ctrl-C.
pub fn interruptible<T>(work: impl FnOnce(Stop) -> T) -> PyResult<T> {
    let raised = OnceCell::new();
    let stop = || {
        raised.get().is_some()
            || Python::attach(|py| py.check_signals().map_err(|error| raised.set(error)).is_err())
    };
    let result = work(&stop);
    raised.into_inner().map_or(Ok(result), Err)
}

/// The link from running work back to Python. It keeps the exception that stops the work.
pub struct Poller {
    tick: Py<PyAny>,
    due: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Poller {
    /// `tick` is a `slidegrid._jobs.Tick`.
    pub fn new(tick: &Bound<'_, PyAny>) -> Self {
        let due = Mutex::new(Instant::now() + TICK);
        Self { tick: tick.clone().unbind(), due, raised: OnceLock::new() }
    }

    /// Runs Python code. An exception from it halts the work, and is raised by [`Self::finish`].
    pub fn call<T>(&self, code: impl FnOnce(Python) -> PyResult<T>) -> Result<T, Halt> {
        Python::attach(|py| {
            never_unwound(|| code(py)).map_err(|error| {
                self.raised.get_or_init(|| error);
                Halt::Interrupted
            })
        })
    }

    /// Answers signals and reports `nodes`, if that is due.
    pub fn poll(&self, nodes: u64) -> Result<(), Halt> {
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() >= *due {
            self.call(|py| self.report(py, 0, nodes))?;
            *due = Instant::now() + TICK;
        }
        Ok(())
    }

    /// The work's result, or its exception. `advice` says how to use less memory.
    pub fn finish<T>(&mut self, result: Result<T, Halt>, advice: &str) -> PyResult<T> {
        result.map_err(|halt| {
            self.raised
                .take()
                .unwrap_or_else(|| PyMemoryError::new_err(format!("{halt}; {advice}")))
        })
    }

    /// Tells how many boards are done, and how many nodes.
    pub fn report(&self, py: Python<'_>, done: usize, nodes: u64) -> PyResult<()> {
        py.check_signals()?;
        never_unwound(|| self.tick.call1(py, (0, done, nodes, 0)).map(drop))
    }
}

/// Runs Python code, and parks the thread for good if the interpreter ends it meanwhile.
///
/// Before Python 3.14, a daemon thread that wakes at exit is ended by unwinding its stack, which
/// aborts the process on reaching pyo3. From 3.14 on, Python parks it likewise.
fn never_unwound<T>(code: impl FnOnce() -> T) -> T {
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {
            while !thread::panicking() {
                thread::park();
            }
        }
    }
    let guard = Guard;
    // Through a pointer, so that the compiler cannot tell that calls into C never unwind.
    let result = black_box(Box::new(code) as Box<dyn FnOnce() -> T>)();
    mem::forget(guard);
    result
}
