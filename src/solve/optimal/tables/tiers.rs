//! Decides when a kind of board moves from light tables to strong ones.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use super::build::Build;
use super::{Index, Kind, Tables, cache, orders, partition};
use crate::solve::{Halt, Stopped, Watch};

/// Searching one node takes about as long as building 20 entries. Strong tables are built once
/// a third of their cost has gone on light ones, since they also serve later runs.
const ENTRIES_PER_NODE: u64 = 20 * 3;

/// The tables that a process has for one kind of board.
pub struct Tiers {
    kind: Kind,
    light: Mutex<Option<Arc<Tables>>>,
    strong: OnceLock<Arc<Tables>>,
    /// Held by the thread that builds. Between calls, it keeps a build that was stopped.
    build: Mutex<Option<Build>>,
    nodes: AtomicU64,
    light_boards: AtomicU64,
}

impl Tiers {
    /// A supply with nothing in it yet.
    pub fn new(kind: Kind) -> Self {
        let (light, strong, build) = Default::default();
        Self { kind, light, strong, build, nodes: 0.into(), light_boards: 0.into() }
    }

    /// A supply with this one's strong tables and none of its locks.
    pub fn inherit(&self) -> Self {
        Self { strong: self.strong.clone(), ..Self::new(self.kind) }
    }

    /// The best tables that are loaded, to start a board on.
    pub fn loaded(&self) -> Option<Arc<Tables>> {
        self.strong().or_else(|| {
            self.light_boards.fetch_add(1, Relaxed);
            self.light.try_lock().ok()?.clone()
        })
    }

    /// The tables to start a board on: strong ones if they are loaded or cached, else light ones.
    pub fn start(&self, folder: &Path) -> io::Result<Arc<Tables>> {
        let mut light = self.light.lock().unwrap_or_else(PoisonError::into_inner);
        if light.is_none() && self.strong.get().is_none() {
            self.load(folder);
        }
        if let Some(strong) = self.strong.get() {
            return Ok(strong.clone());
        }
        self.light_boards.fetch_add(1, Relaxed);
        if let Some(light) = &*light {
            return Ok(light.clone());
        }
        let mut build = Build::new(Index::new(self.kind, &partition::light(self.kind)))?;
        build.advance(1, &|| Ok(())).expect("nothing stops it");
        Ok(light.insert(Arc::new(build.finish())).clone())
    }

    /// The strong tables, if they are loaded.
    pub fn strong(&self) -> Option<Arc<Tables>> {
        self.strong.get().cloned()
    }

    /// Records nodes that were searched.
    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The nodes that were searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether strong tables would pay, given the nodes that come next and the boards that wait.
    pub fn would_pay(&self, next_nodes: u64, waiting_boards: usize) -> bool {
        let spent = self.nodes();
        let waiting = spent / self.light_boards.load(Relaxed).max(1) * waiting_boards as u64;
        (spent + next_nodes + waiting) * ENTRIES_PER_NODE >= self.strong_entries()
    }

    /// Roughly how many entries the strong tables have, at two to three regions a placement.
    fn strong_entries(&self) -> u64 {
        let cells = self.kind.shape.cells();
        let placements = |size: usize| (orders::count(cells) / orders::count(cells - size)) as u64;
        partition::strong(self.kind)
            .iter()
            .map(|homes| placements(homes.count_ones() as usize) * 5 / 2)
            .sum()
    }

    /// Loads or builds the strong tables, and caches them if it can. It stops with the watch or
    /// at `limit` on its clock, and the next call goes on from there.
    pub fn strengthen(
        &self,
        folder: &Path,
        threads: usize,
        watch: &Watch,
        limit: Option<Duration>,
    ) -> Result<Arc<Tables>, Halt> {
        let check = || {
            watch.check().and(if limit.is_some_and(|limit| watch.elapsed() > limit) {
                Err(Stopped)
            } else {
                Ok(())
            })
        };
        let mut paused = loop {
            match self.build.try_lock() {
                Ok(paused) => break paused,
                Err(TryLockError::Poisoned(_)) => {
                    return Err(io::Error::other("an earlier build failed").into());
                }
                Err(TryLockError::WouldBlock) => {
                    check().map(|()| thread::sleep(Duration::from_millis(5)))?
                }
            }
        };
        if self.strong.get().is_none() {
            self.load(folder); // another process may have built them by now
        }
        if let Some(strong) = self.strong() {
            *paused = None;
            return Ok(strong);
        }
        check()?;
        let mut build = paused.take().map_or_else(|| Build::new(self.strong_index()), Ok)?;
        let bytes = 1;
        watch.counters().building.fetch_add(bytes, Relaxed);
        let outcome = build.advance(threads, &check);
        watch.counters().building.fetch_sub(bytes, Relaxed);
        if outcome.is_err() {
            *paused = Some(build);
            return Err(Stopped.into());
        }
        let tables = Arc::new(build.finish());
        let tables = self.strong.get_or_init(|| tables).clone();
        let _ = cache::save(folder, &tables); // they are held in memory either way
        Ok(tables)
    }

    /// Makes sure that the cache has the strong tables that are loaded.
    pub fn persist(&self, folder: &Path) -> io::Result<()> {
        match self.strong.get() {
            Some(tables) if !cache::holds(folder, &tables.index) => cache::save(folder, tables),
            _ => Ok(()),
        }
    }

    fn strong_index(&self) -> Index {
        Index::new(self.kind, &partition::strong(self.kind))
    }

    fn load(&self, folder: &Path) {
        if cache::path(folder, self.kind).is_file()
            && let Some(tables) = cache::load(folder, self.strong_index())
        {
            self.strong.get_or_init(|| Arc::new(tables));
        }
    }
}
