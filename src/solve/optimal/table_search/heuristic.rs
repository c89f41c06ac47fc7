//! The tables and pruning that a search works with, which get better as work pays for them.

use std::sync::Arc;

use super::Pruning;
use crate::puzzle::Shape;
use crate::solve::optimal::tables::{Kind, Tables, Tiers};
use crate::solve::{Halt, Solver, Watch};

/// Thorough pruning saves an eighth of the nodes, so it has paid for itself after this many.
const NODES_FOR_THOROUGH_PRUNING: u64 = 5_000_000;

/// What one board is being searched with.
#[derive(Clone)]
pub struct Heuristic {
    pub tables: Arc<Tables>,
    pub pruning: Arc<Pruning>,
    tiers: Arc<Tiers>,
    shape: Shape,
}

impl Heuristic {
    /// The best that is at hand or takes only a blink.
    pub fn new(solver: &Solver, shape: Shape, kind: Kind) -> Result<Self, Halt> {
        let tiers = solver.store.tiers(kind);
        let tables = match tiers.loaded() {
            Some(tables) => tables,
            None => tiers.start(solver.folder()?)?,
        };
        let pruning = solver.store.pruning(shape, false);
        Ok(Self { tables, pruning, tiers, shape })
    }

    /// Records nodes that were searched.
    pub fn spend(&self, nodes: u64) {
        self.tiers.spend(nodes);
    }

    /// A better heuristic, if there is one or it pays to make one before `expected` more nodes.
    pub fn upgrade(&self, solver: &Solver, expected: u64, watch: &Watch) -> Option<Self> {
        let tiers = &self.tiers;
        if tiers.strong().is_none() && tiers.would_pay(expected, solver.waiting()) {
            // Building gets half of a timeout at most. Without the time or the memory to
            // finish, the search stays on light tables.
            let folder = solver.folder().ok()?;
            let limit = watch.timeout().map(|timeout| timeout / 2);
            let _ = solver.spare.lend(|threads| tiers.strengthen(folder, threads, watch, limit));
        }
        let tables = tiers.strong().unwrap_or_else(|| self.tables.clone());
        let thorough = tiers.nodes() + expected >= NODES_FOR_THOROUGH_PRUNING;
        let pruning = solver.store.pruning(self.shape, thorough && watch.check().is_ok());
        let is_same = Arc::ptr_eq(&tables, &self.tables) && Arc::ptr_eq(&pruning, &self.pruning);
        (!is_same).then(|| Self { tables, pruning, ..self.clone() })
    }
}
