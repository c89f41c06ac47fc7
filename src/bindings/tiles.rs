//! Tiles from Python's sequences and arrays, and as an array.

use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyList, PyString, PyTuple};

use super::args::{self, ordered};
use super::errors::{BoardError, describe, wrong_type};
use super::grid;
use crate::arrays::write_board;
use crate::number::Number;
use crate::puzzle::{GAP, MAX_SIDE, Puzzle};

/// Converts up to `most` items, and refuses more without reading on.
fn at_most<T>(
    items: Bound<'_, PyIterator>,
    most: usize,
    unit: &str,
    convert: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let items: Vec<T> =
        items.take(most + 1).map(|item| convert(&item?)).collect::<PyResult<_>>()?;
    if items.len() > most {
        let message = format!(
            "there are more than {most} {unit}, and no board is larger than {MAX_SIDE}x{MAX_SIDE}"
        );
        return Err(BoardError::new_err(message));
    }
    Ok(items)
}

/// An integer, or a float that is whole.
fn tile(given: &Bound<'_, PyAny>) -> PyResult<Number> {
    let error = match args::number(given, "a tile") {
        Err(error) if error.is_instance_of::<PyTypeError>(given.py()) => error,
        result => return result,
    };
    if !given.is_instance_of::<PyString>() && given.try_iter().is_ok() {
        return Err(wrong_type(
            "a tile",
            "an integer (from_rows takes rows, from_tiles flat tiles)",
            given,
        ));
    }
    let value: f64 = given.extract().map_err(|_| error)?;
    if value.fract() != 0.0 {
        return Err(BoardError::new_err(format!(
            "a tile must be a whole number, got {}",
            describe(given)
        )));
    }
    Ok(if value.abs() < 1e18 {
        Number::Fits(value as i64)
    } else {
        Number::Huge(format!("{value:e}").into())
    })
}

/// The argument of `from_tiles`.
pub fn flat(given: &Bound<'_, PyAny>) -> PyResult<Vec<Number>> {
    let tiles = ordered(given, "tiles", "a sequence of integers (Puzzle.parse reads text)")?;
    at_most(tiles, MAX_SIDE * MAX_SIDE, "tiles", tile)
}

/// The argument of `from_rows`.
pub fn nested(given: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<Number>>> {
    let rows =
        ordered(&plain_rows(given)?, "rows", "a sequence of rows (Puzzle.parse reads text)")?;
    at_most(rows, MAX_SIDE, "rows", |row| {
        let tiles =
            ordered(row, "each row", "a sequence of integers (from_tiles takes flat tiles)")?;
        at_most(tiles, MAX_SIDE, "cells in a row", |cell| match cell.is_none() {
            true => Ok(GAP.into()),
            false => tile(cell),
        })
    })
}

/// Unwraps tables that iterate over something other than rows, as a data frame does.
fn plain_rows<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = given.py();
    if given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() {
        Ok(given.clone())
    } else if let Some(to_rows) = given.getattr_opt(intern!(py, "to_rows"))? {
        to_rows.call0()
    } else if let Some(to_array) = given.getattr_opt(intern!(py, "__array__"))? {
        to_array.call0()
    } else {
        Ok(given.clone())
    }
}

/// What `Puzzle.__array__` gives.
pub fn to_array<'py>(
    py: Python<'py>,
    board: &Puzzle,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    // The numpy crate panics where NumPy is missing, and an import costs more than the array.
    static IMPORTED: PyOnceLock<()> = PyOnceLock::new();
    IMPORTED.get_or_try_init(py, || py.import("numpy").map(drop))?;
    if dtype.is_some() || copy == Some(false) {
        // From Python's integers, NumPy refuses a type that is too narrow. From an array, it wraps.
        return grid::to_array(board.grid().to_rows().into_pyobject(py)?, dtype, copy);
    }
    let array = PyArray2::<i64>::zeros(py, [board.shape().rows(), board.shape().cols()], false);
    write_board(board, array.readwrite().as_slice_mut()?);
    Ok(array.into_any())
}
