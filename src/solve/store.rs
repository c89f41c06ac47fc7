//! Everything that solving keeps from one call to the next.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use super::small::Pruning;
use super::tables::{Kind, Supply};
use super::{Distances, Stopped, Watch};
use crate::puzzle::{Puzzle, Shape};

/// The sequences a cell that pruning learns from. More would cost more time than they save.
const PRUNING_EFFORT: usize = 20_000;

/// A process's loaded tables. Results never depend on what is in it.
#[derive(Default)]
pub struct Store {
    supplies: Mutex<HashMap<Kind, Arc<Supply>>>,
    prunings: Mutex<HashMap<Shape, Arc<Pruning>>>,
    distances: Mutex<Option<Arc<Distances>>>,
}

fn get_or_make<K: Eq + Hash, V>(
    map: &Mutex<HashMap<K, Arc<V>>>,
    key: K,
    make: impl FnOnce() -> V,
) -> Arc<V> {
    let mut map = map.lock().unwrap_or_else(PoisonError::into_inner);
    map.entry(key).or_insert_with(|| Arc::new(make())).clone()
}

impl Store {
    /// A store for a forked child. It keeps finished tables, but waits on no lock: the thread
    /// that held one does not exist in the child.
    pub fn inherit(&self) -> Self {
        let mut supplies = HashMap::new();
        if let Ok(own) = self.supplies.try_lock() {
            supplies.extend(own.iter().map(|(&kind, supply)| (kind, Arc::new(supply.inherit()))));
        }
        Self { supplies: Mutex::new(supplies), ..Self::default() }
    }

    pub(super) fn supply(&self, kind: Kind) -> Arc<Supply> {
        get_or_make(&self.supplies, kind, || Supply::new(kind))
    }

    pub(super) fn pruning(&self, shape: Shape) -> Arc<Pruning> {
        let effort = if shape.cells() <= 10 { PRUNING_EFFORT / 50 } else { PRUNING_EFFORT };
        get_or_make(&self.prunings, shape, || Pruning::new(shape, effort))
    }

    /// Every board's distance from a goal of up to 10 cells. The latest answer is kept.
    pub fn distances(&self, goal: &Puzzle, watch: &Watch) -> Result<Arc<Distances>, Stopped> {
        let latest = || self.distances.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(distances) = latest().as_ref().filter(|distances| distances.goal() == goal) {
            return Ok(distances.clone());
        }
        let distances = Arc::new(Distances::new(goal, watch)?);
        Ok(latest().insert(distances).clone())
    }
}
