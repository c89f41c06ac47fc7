//! The inner loop: turns a batch of nodes into their children that are within the bound.
//!
//! A table lookup misses the processor's cache, and whether a child survives cannot be
//! predicted. So each stage runs over the whole batch without branching on its results: one
//! stage asks for all the entries, and they have arrived when the next one reads them.

use super::pruning::Transition;
use super::space::{Node, SYMMETRIES, Space};
use crate::solve::optimal::tables::{Placement, Tables};

/// The most nodes that are expanded together. More would hide more waiting, but would search
/// more nodes that come after the solution.
pub const BATCH: usize = 48;

/// Room for every child of a batch, so that a `u8` indexes it unchecked.
const ROOM: usize = 256;

/// Asks for a byte early.
#[inline]
fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_place);
}

/// What a move changes in one symmetry.
#[derive(Clone, Copy, Default)]
struct Change {
    placement: Placement,
    entry: u32,
    owner: u8,
    value: u8,
    slack: u8,
}

/// A move from one of the batch's nodes.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Candidate {
    step: Transition,
    parent: u8,
    changes: [Change; SYMMETRIES],
}

/// Scratch space for one thread.
pub struct Expander<'a> {
    space: &'a Space<'a>,
    candidates: [Candidate; ROOM],
    /// The candidates that no symmetry has ruled out so far.
    alive: [u8; ROOM],
}

impl<'a> Expander<'a> {
    /// An expander for a space.
    pub fn new(space: &'a Space<'a>) -> Self {
        Self { space, candidates: [Candidate::default(); ROOM], alive: [0; ROOM] }
    }

    /// Appends the children of up to [`BATCH`] nodes. Both run from the last path in
    /// L, R, U, D order to the first, as on a stack.
    pub fn expand(&mut self, parents: &[Node], children: &mut Vec<Node>) {
        let mut count = self.list_moves(parents);
        self.locate::<0>(parents, count);
        count = self.sift::<0>(count);
        if self.space.lookups.len() == 1 {
            return self.make::<1>(parents, count, children);
        }
        self.locate::<1>(parents, count);
        count = self.sift::<1>(count);
        self.make::<2>(parents, count, children);
    }

    fn list_moves(&mut self, parents: &[Node]) -> usize {
        let (pruning, mut count) = (self.space.pruning, 0u8);
        for (parent, node) in parents.iter().enumerate() {
            for &step in pruning.after(node.last) {
                let candidate = &mut self.candidates[usize::from(count)];
                (candidate.step, candidate.parent) = (step, parent as u8);
                count += u8::from(step.exists());
            }
        }
        self.alive[..4 * BATCH].iter_mut().zip(0..).for_each(|(place, index)| *place = index);
        count.into()
    }

    /// Finds the table entry that each living move leads to.
    #[inline(never)]
    fn locate<const SYMMETRY: usize>(&mut self, parents: &[Node], count: usize) {
        let (lookup, tables) = (&self.space.lookups[SYMMETRY], self.space.tables);
        let bits = tables.bits();
        for &alive in &self.alive[..count] {
            let candidate = &mut self.candidates[usize::from(alive)];
            let parent = &parents[usize::from(candidate.parent)];
            let estimate = &parent.estimates[SYMMETRY];
            let tile = parent.board.get(candidate.step.cell());
            let (pattern, owner) = (lookup.patterns[tile], lookup.owners[tile]);
            let shift = lookup.shifts[candidate.step.number()];
            let placement = pattern.moved(estimate.placements[usize::from(owner)], shift);
            let entry = pattern.entry(placement, shift.gap());
            prefetch(&bits[entry as usize / 8]);
            let (value, slack) = (estimate.values[usize::from(owner)], estimate.slack);
            candidate.changes[SYMMETRY] = Change { placement, entry, owner, value, slack };
        }
    }

    /// Reads the entries, keeps the moves that stay within the bound, and counts them.
    #[inline(never)]
    fn sift<const SYMMETRY: usize>(&mut self, count: usize) -> usize {
        let (bits, mut kept) = (self.space.tables.bits(), 0u8);
        for place in 0..count.min(ROOM) {
            let alive = self.alive[place];
            let change = &mut self.candidates[usize::from(alive)].changes[SYMMETRY];
            let rose = u8::from(Tables::rose(bits, change.entry, change.value));
            self.alive[usize::from(kept)] = alive;
            kept += u8::from(change.slack >= rose);
            change.value = (change.value + 2 * rose).wrapping_sub(1);
            change.slack = change.slack.wrapping_sub(rose);
        }
        kept.into()
    }

    #[inline(never)]
    fn make<const USED: usize>(&self, parents: &[Node], count: usize, children: &mut Vec<Node>) {
        let candidates =
            self.alive[..count].iter().map(|&alive| &self.candidates[usize::from(alive)]);
        let first = children.len();
        children.extend(candidates.clone().map(|candidate| parents[usize::from(candidate.parent)]));
        for (child, candidate) in children[first..].iter_mut().zip(candidates) {
            let step = candidate.step;
            prefetch(self.space.pruning.after(step));
            child.board = child.board.swapped(child.last.cell(), step.cell());
            child.path |= step.direction().unbounded_shl(2 * child.depth);
            child.last = step;
            child.depth += 1;
            for (estimate, change) in child.estimates[..USED].iter_mut().zip(&candidate.changes) {
                estimate.placements[usize::from(change.owner)] = change.placement;
                estimate.values[usize::from(change.owner)] = change.value;
                estimate.slack = change.slack;
            }
        }
    }
}
