//! Boards from strings, files and streams.

use pyo3::prelude::*;

use super::args;
use super::errors::BoardError;
use super::puzzle::PyPuzzle;
use crate::notation::{self, MAX_BYTES, ReadError};
use crate::number::Number;
use crate::puzzle::Puzzle;

/// The one board in a string.
pub fn parse(text: &Bound<'_, PyAny>, cols: Option<&Bound<'_, PyAny>>) -> PyResult<Puzzle> {
    let text = args::text(text, "text", "a string")?;
    Ok(notation::read_board(&text, args::optional_number(cols, "cols")?)?)
}

/// The one board in a file.
pub fn load_one(path: &Bound<'_, PyAny>, cols: Option<&Bound<'_, PyAny>>) -> PyResult<Puzzle> {
    load(path, cols, notation::read_board)
}

/// Every board in a file.
pub fn load_all(path: &Bound<'_, PyAny>, cols: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Puzzle>> {
    load(path, cols, notation::read_boards)
}

/// Reads the file at `path` with `read`. Python opens it, so that its errors are the usual ones.
fn load<T>(
    path: &Bound<'_, PyAny>,
    cols: Option<&Bound<'_, PyAny>>,
    read: fn(&str, Option<Number>) -> Result<T, ReadError>,
) -> PyResult<T> {
    let py = path.py();
    let name = py.import("os")?.call_method1("fsdecode", (path,))?;
    let file = py.import("io")?.call_method1("open", (&name, "rb"))?;
    let result = from_stream(&file, &name.str()?.to_string_lossy(), cols, read);
    file.call_method0("close")?;
    result
}

/// Every board in a binary stream, whose `name` appears in errors.
#[pyfunction]
#[pyo3(signature = (stream, name, cols = None))]
pub fn read_stream(
    stream: &Bound<'_, PyAny>,
    name: &str,
    cols: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<PyPuzzle>> {
    Ok(from_stream(stream, name, cols, notation::read_boards)?.into_iter().map(PyPuzzle).collect())
}

fn from_stream<T>(
    stream: &Bound<'_, PyAny>,
    name: &str,
    cols: Option<&Bound<'_, PyAny>>,
    read: fn(&str, Option<Number>) -> Result<T, ReadError>,
) -> PyResult<T> {
    let cols = args::optional_number(cols, "cols")?;
    let bytes = stream.call_method1("read", (MAX_BYTES + 1,))?;
    let bytes: &[u8] = bytes.extract()?;
    if bytes.len() > MAX_BYTES {
        return Err(BoardError::new_err(format!("{name}: it is larger than 64 MiB")));
    }
    read(&String::from_utf8_lossy(bytes), cols)
        .map_err(|error| BoardError::new_err(format!("{name}: {error}")))
}
