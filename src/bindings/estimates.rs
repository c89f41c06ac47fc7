//! The argument `estimate`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::errors::wrong_type;
use super::patterns::PyPatterns;
use crate::puzzle::Homes;
use crate::search::Estimate;

/// An estimate that the core has, or `None` for a function. `subject` says in an error what the
/// goal is for, as in "this search is".
pub fn built_in<'a>(
    given: &'a Bound<'_, PyAny>,
    homes: &Homes,
    subject: &str,
) -> PyResult<Option<Estimate<'a>>> {
    if given.is_none() {
        Ok(Some(Estimate::Zero))
    } else if let Ok(name) = given.cast::<PyString>() {
        Ok(Some(name.to_string_lossy().parse()?))
    } else if let Ok(patterns) = given.cast::<PyPatterns>() {
        let (table, goal) = (&patterns.get().0, homes.board());
        if *table.goal() != goal {
            return Err(PyValueError::new_err(format!(
                "the PatternTable is for the goal {}, but {subject} for {}",
                table.goal().one_line(),
                goal.one_line()
            )));
        }
        Ok(Some(Estimate::Patterns(table)))
    } else if given.is_callable() {
        Ok(None)
    } else {
        Err(wrong_type("estimate", Estimate::CHOICES, given))
    }
}
