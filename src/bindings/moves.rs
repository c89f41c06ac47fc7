//! Moves from Python's text and sequences.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use super::args::{self, ordered};
use super::errors::wrong_type;
use crate::notation;
use crate::puzzle::{Move, Mover, Puzzle};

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
