//! Boards from strings, files and streams.

use std::path::Path;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::args;
use super::errors::{BoardError, wrong_type};
use super::puzzle::PyPuzzle;
use crate::notation::{self, ReadError};
use crate::puzzle::{MAX_SIDE, Puzzle};

/// How many bytes to ask a stream for at a time.
const CHUNK: usize = 1 << 20;

/// `notation::read_board` or `notation::read_boards`.
type Reader<T> = fn(&str, Option<usize>) -> Result<T, ReadError>;

/// The one board in a string.
pub fn parse(text: &Bound<'_, PyAny>, cols: Option<&Bound<'_, PyAny>>) -> PyResult<Puzzle> {
    let py = text.py();
    let text = args::text(text, "text", "a string (Puzzle.load reads a file)")?;
    let cols = width(cols)?;
    py.detach(|| notation::read_board(&text, cols)).map_err(|error| {
        match text.len() < 4096 && Path::new(&*text).is_file() {
            true => BoardError::new_err(format!(
                "{error}; to read the file of that name, use Puzzle.load"
            )),
            false => error.into(),
        }
    })
}

/// The one board in a file.
pub fn load_one(path: &Bound<'_, PyAny>, cols: Option<&Bound<'_, PyAny>>) -> PyResult<Puzzle> {
    load(path, cols, notation::read_board)
}

/// Every board in a file.
pub fn load_all(path: &Bound<'_, PyAny>, cols: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Puzzle>> {
    load(path, cols, notation::read_boards)
}

/// Every board in a binary stream, whose `name` appears in errors.
#[pyfunction]
#[pyo3(signature = (stream, name, cols = None))]
pub fn read_stream(
    stream: &Bound<'_, PyAny>,
    name: &str,
    cols: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<PyPuzzle>> {
    let boards = from_stream(stream, name, width(cols)?, notation::read_boards)?;
    Ok(boards.into_iter().map(PyPuzzle).collect())
}

/// The argument `cols`.
fn width(cols: Option<&Bound<'_, PyAny>>) -> PyResult<Option<usize>> {
    let Some(cols) = args::optional_number(cols, "cols")? else { return Ok(None) };
    let error = || PyValueError::new_err(format!("cols must be from 2 to {MAX_SIDE}, got {cols}"));
    cols.within(2..=MAX_SIDE).map(Some).ok_or_else(error)
}

/// Reads the file at `path` with `read`. Python opens it, so that its errors are the usual ones.
fn load<T: Send>(
    path: &Bound<'_, PyAny>,
    cols: Option<&Bound<'_, PyAny>>,
    read: Reader<T>,
) -> PyResult<T> {
    let py = path.py();
    let cols = width(cols)?;
    let name = py.import("os")?.call_method1("fsdecode", (path,)).map_err(|error| {
        match error.is_instance_of::<pyo3::exceptions::PyTypeError>(py) {
            true => wrong_type("path", "a file's name or a Path", path),
            false => error,
        }
    })?;
    let file = py.import("io")?.call_method1("open", (&name, "rb"))?;
    let result = from_stream(&file, &name.str()?.to_string_lossy(), cols, read);
    file.call_method0("close")?;
    result
}

fn from_stream<T: Send>(
    stream: &Bound<'_, PyAny>,
    name: &str,
    cols: Option<usize>,
    read: Reader<T>,
) -> PyResult<T> {
    let py = stream.py();
    // `read1` stops at a terminal's first Ctrl-D, where `read` would need a second.
    let method = if stream.hasattr("read1")? { "read1" } else { "read" };
    let mut bytes = Vec::new();
    loop {
        py.check_signals()?;
        let chunk = stream.call_method1(method, (CHUNK,))?;
        let chunk = chunk.cast::<PyBytes>().map_err(|_| wrong_type(name, "binary", &chunk))?;
        if chunk.as_bytes().is_empty() {
            break;
        }
        bytes.extend_from_slice(chunk.as_bytes());
        notation::check_length(bytes.len()).map_err(|error| error.in_file(name))?;
    }
    let result = py.detach(|| read(&notation::decode(&bytes)?, cols));
    Ok(result.map_err(|error| error.in_file(name))?)
}
