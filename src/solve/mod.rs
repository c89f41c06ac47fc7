//! Solutions: the shortest where that can be proven, and short ones at any size.

pub mod large;
mod solution;
mod watch;

pub use solution::Solution;
pub use watch::{Progress, Stopped, Watch};
