//! The tables and pruning that a search works with, which get better as work pays for them.

use std::io;
use std::sync::Arc;

use super::Pruning;
use crate::puzzle::Shape;
use crate::solve::tables::{Kind, Supply, Tables};
use crate::solve::{Solver, Watch};

/// Thorough pruning saves an eighth of the nodes, so it has paid for itself after this many.
const NODES_FOR_THOROUGH_PRUNING: u64 = 5_000_000;

/// What one board is being searched with.
#[derive(Clone)]
pub struct Kit {
    pub tables: Arc<Tables>,
    pub pruning: Arc<Pruning>,
    supply: Arc<Supply>,
    shape: Shape,
}

impl Kit {
    /// The best that is at hand or takes only a blink.
    pub fn new(solver: &Solver, shape: Shape, kind: Kind) -> io::Result<Self> {
        let supply = solver.store.supply(kind);
        let (tables, pruning) = (supply.start(solver.folder)?, solver.store.pruning(shape, false));
        Ok(Self { tables, pruning, supply, shape })
    }

    /// Records nodes that were searched.
    pub fn spend(&self, nodes: u64) {
        self.supply.spend(nodes);
    }

    /// A better kit, if there is one or it pays to make one before `expected` more nodes.
    pub fn upgrade(&self, solver: &Solver, expected: u64, watch: &Watch) -> Option<Self> {
        let supply = &self.supply;
        if supply.strong().is_none() && supply.would_pay(expected, solver.waiting()) {
            // Building gets half of a timeout at most. Without the time or the memory to
            // finish, the search stays on light tables.
            let limit = watch.timeout().map(|timeout| timeout / 2);
            let _ = solver
                .spare
                .lend(|threads| supply.strengthen(solver.folder, threads, watch, limit));
        }
        let tables = supply.strong().unwrap_or_else(|| self.tables.clone());
        let thorough = supply.nodes() + expected >= NODES_FOR_THOROUGH_PRUNING;
        let pruning = solver.store.pruning(self.shape, thorough && watch.check().is_ok());
        let is_same = Arc::ptr_eq(&tables, &self.tables) && Arc::ptr_eq(&pruning, &self.pruning);
        (!is_same).then(|| Self { tables, pruning, ..self.clone() })
    }
}
