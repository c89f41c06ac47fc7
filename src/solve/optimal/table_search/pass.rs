//! One pass of IDA*: the first path, in L, R, U, D order, that reaches the goal at the bound.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::expand::{BATCH, Expander};
use super::space::{Node, Space};
use crate::solve::threads::run_on;
use crate::solve::{Stopped, Watch};

/// The nodes between two looks at the watch.
const STRETCH: u64 = 1 << 14;

/// A search for solutions of exactly `bound` moves, where it is known that none is shorter.
pub struct Pass<'a> {
    pub space: &'a Space<'a>,
    pub bound: u8,
    pub watch: &'a Watch<'a>,
}

impl Pass<'_> {
    /// The goal's node at the end of the first path from `root`, if there is one.
    pub fn alone(&self, root: Node) -> Result<Option<Node>, Stopped> {
        self.descend(&mut Expander::new(self.space), root, || false)
    }

    /// The same result as [`alone`](Self::alone), from about `parts` subtrees that the threads
    /// take in order.
    pub fn shared(
        &self,
        root: Node,
        threads: usize,
        parts: usize,
    ) -> Result<Option<Node>, Stopped> {
        if threads == 1 {
            return self.alone(root);
        }
        let roots = self.split(root, parts)?;
        let (next, first) = (AtomicUsize::new(0), AtomicUsize::new(roots.len()));
        let outcomes = Mutex::new(Vec::new());
        run_on(threads, || {
            let mut expander = Expander::new(self.space);
            loop {
                let part = next.fetch_add(1, Relaxed);
                let is_moot = || part >= first.load(Relaxed);
                if is_moot() {
                    return;
                }
                if let Some(outcome) = self.descend(&mut expander, roots[part], is_moot).transpose()
                {
                    first.fetch_min(part, Relaxed);
                    outcomes.lock().expect("no holder panics").push((part, outcome));
                }
            }
        });
        let outcomes = outcomes.into_inner().expect("no holder panics");
        outcomes.into_iter().min_by_key(|&(part, _)| part).map(|(_, outcome)| outcome).transpose()
    }

    /// The nodes at the first depth that has `parts` of them, first path first.
    fn split(&self, root: Node, parts: usize) -> Result<Vec<Node>, Stopped> {
        let mut expander = Expander::new(self.space);
        let mut level = vec![root];
        while level.len() < parts
            && level.first().is_some_and(|node| node.depth + 1 < self.bound.into())
        {
            let parents = std::mem::take(&mut level);
            parents.chunks(BATCH).for_each(|batch| expander.expand(batch, &mut level));
            self.watch.count(parents.len() as u64)?;
        }
        level.reverse();
        Ok(level)
    }

    /// Searches depth first, a batch at a time. The stack stays sorted with the first path on
    /// top, so a goal makes everything beneath it moot, and only nodes above it can beat it.
    fn descend(
        &self,
        expander: &mut Expander,
        root: Node,
        is_moot: impl Fn() -> bool,
    ) -> Result<Option<Node>, Stopped> {
        let (mut stack, mut batch) = (vec![root], Vec::with_capacity(BATCH));
        let (mut found, mut uncounted) = (None, 0);
        while !stack.is_empty() {
            let rest = stack.len().saturating_sub(BATCH);
            batch.clear();
            batch.extend_from_slice(&stack[rest..]);
            stack.truncate(rest);
            expander.expand(&batch, &mut stack);
            // A node that is still within the bound after its last move has an estimate of 0.
            if let Some(goal) =
                stack[rest..].iter().rposition(|node| node.depth == u32::from(self.bound))
            {
                found = stack.drain(..=rest + goal).next_back();
            }
            uncounted += batch.len() as u64;
            if uncounted >= STRETCH {
                self.watch.count(std::mem::take(&mut uncounted))?;
                if is_moot() {
                    return Ok(None);
                }
            }
        }
        let on_time = self.watch.count(uncounted);
        found.map_or(on_time.map(|()| None), |goal| Ok(Some(goal)))
    }
}
