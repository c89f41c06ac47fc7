//! `Grid2D`.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::args::{self, Omittable};
use super::repr;
use crate::draw;
use crate::grid::{Grid2D, MAX_VALUES};
use crate::number::Number;

/// An immutable grid of 64-bit integers, whose last row may be short.
///
/// `Grid2D(values, cols)` holds the values row by row, and `Grid2D(cols)` is empty.
#[pyclass(name = "Grid2D", module = "slidegrid", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyGrid(pub Grid2D<i64>);

fn to_value(given: &Bound<'_, PyAny>) -> PyResult<i64> {
    match args::number(given, "a grid's value")? {
        Number::Fits(value) => Ok(value),
        huge => Err(PyValueError::new_err(format!(
            "a grid's value must be from -2**63 to 2**63 - 1, got {huge}"
        ))),
    }
}

/// What `__array__` gives for some rows.
pub fn to_array<'py>(
    rows: Bound<'py, PyAny>,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        return Err(PyValueError::new_err("this array is always a copy; leave out copy=False"));
    }
    rows.py().import("numpy")?.call_method1("array", (rows, dtype))
}

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (first = Omittable(None), /, cols = Omittable(None), *, values = Omittable(None)))]
    #[pyo3(text_signature = "(values=..., cols=...)")]
    fn new(first: Omittable<'_>, cols: Omittable<'_>, values: Omittable<'_>) -> PyResult<Self> {
        let (values, cols) = match (first.0, values.0, cols.0) {
            (values, None, Some(cols)) | (None, values, Some(cols)) => (values, cols),
            (Some(cols), None, None) if cols.try_iter().is_err() => (None, cols),
            (.., None) => {
                return Err(PyTypeError::new_err(
                    "cols is missing: call Grid2D(values, cols) or Grid2D(cols)",
                ));
            }
            _ => return Err(PyTypeError::new_err("values was given twice")),
        };
        let cols = args::number(&cols, "cols")?;
        let values = match values {
            // One more than fits is enough to refuse an endless iterator.
            Some(values) => args::iterate(&values, "values", "an iterable of integers")?
                .take(MAX_VALUES + 1)
                .map(|value| to_value(&value?))
                .collect::<PyResult<_>>()?,
            None => Vec::new(),
        };
        Ok(Self(Grid2D::new(&values, cols)?))
    }

    /// A new grid with `value` after the last one.
    fn add(&self, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.add(to_value(value)?)?))
    }

    /// The value at a position, counted from 0.
    fn get(&self, row: &Bound<'_, PyAny>, col: &Bound<'_, PyAny>) -> PyResult<i64> {
        Ok(self.0.get(args::number(row, "row")?, args::number(col, "col")?)?)
    }

    /// A new grid with `value` at a position.
    fn set(
        &self,
        row: &Bound<'_, PyAny>,
        col: &Bound<'_, PyAny>,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (row, col) = (args::number(row, "row")?, args::number(col, "col")?);
        Ok(Self(self.0.set(row, col, to_value(value)?)?))
    }

    /// The number of rows, a short last one included.
    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The length of a full row.
    #[getter]
    fn cols(&self) -> usize {
        self.0.cols()
    }

    /// The values as a list of lists.
    fn to_rows(&self) -> Vec<Vec<i64>> {
        self.0.to_rows()
    }

    /// The same as `str(grid)`: `{1,2;3}`.
    #[pyo3(name = "toString")]
    fn to_text(&self) -> String {
        self.0.to_string()
    }

    fn _repr_svg_(&self) -> String {
        draw::grid(&self.0)
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<i64> {
        let (row, col) = args::position(key)?;
        self.get(&row, &col)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __iter__(&self) -> GridIterator {
        GridIterator { grid: self.0.clone(), cells: 0..self.0.len() }
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.to_vec().into_pyobject(py)?.call_method0("__reversed__")
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if !self.0.len().is_multiple_of(self.0.cols()) && self.0.rows() > 1 {
            return Err(PyValueError::new_err(
                "a grid whose last row is short makes no array; list(grid) gives its values",
            ));
        }
        to_array(self.to_rows().into_pyobject(py)?, dtype, copy)
    }

    fn __str__(&self) -> String {
        self.to_text()
    }

    fn __repr__(&self) -> String {
        let (len, cols) = (self.0.len(), self.0.cols());
        match len {
            ..=repr::MAX_VALUES => format!("Grid2D([{}], {cols})", repr::commas(self.0.iter())),
            _ => repr::shortened(
                format_args!("Grid2D of {len} values in rows of {cols}"),
                self.0.iter(),
            ),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<i64>, usize)) {
        (py.get_type::<Self>(), (self.0.to_vec(), self.0.cols()))
    }
}

#[pyclass(module = "slidegrid._core")]
struct GridIterator {
    grid: Grid2D<i64>,
    cells: std::ops::Range<usize>,
}

#[pymethods]
impl GridIterator {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self) -> Option<i64> {
        self.cells.next().map(|cell| self.grid[cell])
    }
}
