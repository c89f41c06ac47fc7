//! The functions behind `slidegrid.tables`.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::args;
use super::job::PyJob;
use super::store::forget_tables;
use crate::puzzle::Goal;
use crate::solve::cache;

/// Builds the strong tables, and gives their file, or None if it could not be written.
#[pyfunction]
pub fn build_tables(
    rows: &Bound<'_, PyAny>,
    cols: Option<&Bound<'_, PyAny>>,
    goal: Goal,
) -> PyResult<PyJob> {
    let homes = goal.homes(args::shape(rows, cols)?)?;
    Ok(PyJob::new(None, move |solver| Ok(solver.build_tables(&homes)?.ok())))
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
