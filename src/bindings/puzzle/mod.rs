//! `Puzzle`. Its methods stand apart, since they use the conversions that take or give one.

mod methods;

use pyo3::prelude::*;

use crate::puzzle::Puzzle;

/// An immutable sliding puzzle, with tile 0 as its gap.
///
/// >>> from slidegrid import Puzzle
/// >>> puzzle = Puzzle(3).move(6).move(5)
/// >>> print(puzzle)
///    1   2   3
///    4   .   5
///    7   8   6
/// >>> puzzle.legal_moves(), puzzle.manhattan()
/// ([5, 4, 8, 2], 2)
/// >>> puzzle.apply("L U").is_solved()
/// True
///
/// `Puzzle(n)` and `Puzzle(rows, cols)` are solved: they are `goal`. Each side is from 2 to 1,000.
#[pyclass(name = "Puzzle", module = "slidegrid", frozen, eq, ord)]
#[derive(PartialEq, PartialOrd)]
pub struct PyPuzzle(pub Puzzle);
