//! The core's names for goals and directions, so that Python need not write them again.

use pyo3::prelude::*;

use crate::puzzle::{Direction, Goal};

/// The goals that have names, the default first.
#[pyfunction]
pub fn goal_names() -> Vec<&'static str> {
    Goal::NAMED.map(|(name, _)| name).into()
}

/// Each direction's letter, its word, and its opposite's letter.
#[pyfunction]
pub fn directions() -> [(char, &'static str, char); 4] {
    Direction::ALL.map(|way| (way.letter(), way.word(), way.opposite().letter()))
}
