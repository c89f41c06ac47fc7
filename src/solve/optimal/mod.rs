//! Shortest solutions, by iterative deepening (IDA*) on one of two estimates.

pub mod conflict;
pub mod table_search;
pub mod tables;
