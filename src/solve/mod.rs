//! Solutions: the shortest where that can be proven, and short ones at any size.

mod distances;
pub mod large;
mod packed;
mod refusal;
mod scramble;
mod small;
mod solution;
mod solver;
mod store;
pub mod tables;
mod threads;
mod watch;

pub use distances::Distances;
pub use refusal::{Refusal, Task};
pub use solution::Solution;
pub use solver::{Halt, Mode, Solver};
pub use store::Store;
pub use watch::{Progress, Stopped, Watch};
