//! Tiles and moves from Python's sequences and arrays.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyIterator, PyList, PySet, PyString, PyTuple};

use super::args;
use super::errors::{BoardError, describe, wrong_type};
use crate::notation;
use crate::number::Number;
use crate::puzzle::{MAX_SIDE, Move, Mover, Puzzle};

/// An iterator over something whose order means something.
fn ordered<'py>(
    given: &Bound<'py, PyAny>,
    what: &str,
    wanted: &str,
) -> PyResult<Bound<'py, PyIterator>> {
    let unfit = given.is_instance_of::<PyString>()
        || given.is_instance_of::<PySet>()
        || given.is_instance_of::<PyFrozenSet>()
        || given.is_instance_of::<PyDict>();
    if unfit {
        return Err(wrong_type(what, wanted, given));
    }
    args::iterate(given, what, wanted)
}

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
        at_most(tiles, MAX_SIDE, "cells in a row", tile)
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

/// The board after the argument of `apply`.
pub fn apply(start: &Puzzle, moves: &Bound<'_, PyAny>, mover: Mover) -> PyResult<Puzzle> {
    let py = moves.py();
    let mut board = start.clone();
    let mut made = 0u64;
    let mut play = |step: &Move| {
        made += 1;
        board.play(step, mover, made)?;
        if made.is_multiple_of(1 << 16) { py.check_signals() } else { Ok(()) }
    };
    let wanted = "text, a Solution, or a sequence of tiles or directions";
    let items = if moves.is_instance_of::<PyString>() {
        PyTuple::new(py, [moves])?.try_iter()?
    } else if moves.is_instance_of::<PyBytes>() {
        return Err(wrong_type("moves", wanted, moves));
    } else {
        ordered(moves, "moves", wanted)?
    };
    for item in items {
        let item = item?;
        py.check_signals()?;
        if let Ok(text) = item.cast::<PyString>() {
            for (step, count) in notation::read_moves(&text.to_string_lossy())? {
                (0..count).try_for_each(|_| play(&step))?;
            }
        } else {
            play(&Move::Tile(args::number(&item, "a move that is not a direction")?))?;
        }
    }
    Ok(board)
}
