//! Skips sequences of moves that only repeat what an earlier sequence does.
//!
//! Two sequences from the same gap cell that rearrange the tiles alike can stand in for each
//! other anywhere. The search keeps the shorter one, or the first in L, R, U, D order, so it
//! never loses the first shortest solution. An automaton spots the others at the end of the
//! path, at one lookup a node (Taylor and Korf, "Pruning Duplicate Nodes in Depth-First
//! Search", 1993).

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::puzzle::{Direction, Shape};
use crate::solve::packed::Packed;

/// How many pairs of a cell and a direction there are.
pub const MOVES: usize = 64;

/// A move that the automaton allows: the state after it, its tile's cell and its direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transition(u32);

impl Transition {
    /// A move that leads to a state.
    pub fn new(state: usize, cell: usize, direction: Direction) -> Self {
        Self((state << 6 | cell << 2 | direction as usize) as u32)
    }

    /// The step that a path starts with, before any move.
    pub fn start(gap: usize) -> Self {
        Self::new(gap, gap, Direction::Left)
    }

    /// The cell whose tile moves, which is the gap after it.
    #[inline]
    pub fn cell(self) -> usize {
        (self.0 >> 2 & 15) as usize
    }

    /// The cell and the direction as one number below [`MOVES`].
    #[inline]
    pub fn number(self) -> usize {
        self.0 as usize % MOVES
    }

    /// The direction's place in L, R, U, D.
    #[inline]
    pub fn direction(self) -> u64 {
        u64::from(self.0 & 3)
    }

    /// Whether this is a move, and not the filler after the last one. No move has the number
    /// 0, since a tile in cell 0 cannot go left.
    #[inline]
    pub fn exists(self) -> bool {
        self.0 != 0
    }
}

/// A state of the automaton under construction: the start of some forbidden sequence.
#[derive(Clone)]
struct Prefix {
    gap: usize,
    next: [Option<usize>; 4],
    forbidden: bool,
}

/// The automaton for one shape. Its first states are the cells, with no move made yet.
pub struct Pruning {
    steps: Vec<[Transition; 4]>,
}

impl Pruning {
    /// Learns from about `effort` sequences for each cell. With 0, it forbids nothing.
    pub fn new(shape: Shape, effort: usize) -> Self {
        let mut sequences: Vec<Vec<Sequence>> =
            (0..shape.cells()).map(|gap| vec![Sequence::empty(shape, gap)]).collect();
        let mut seen: Vec<FxHashSet<Packed>> = sequences
            .iter()
            .map(|level| level.iter().map(|sequence| sequence.board).collect())
            .collect();
        let mut prefixes: Vec<Prefix> = (0..shape.cells())
            .map(|gap| Prefix { gap, next: [None; 4], forbidden: false })
            .collect();
        let mut pruning = Self::link(shape, prefixes.clone());
        // One length at a time, so that the shorter findings keep the longer ones few.
        for length in 1..=32 {
            if seen.iter().map(FxHashSet::len).sum::<usize>() > effort * shape.cells() {
                break;
            }
            let known = prefixes.len();
            for (start, level) in sequences.iter_mut().enumerate() {
                let mut longer = Vec::with_capacity(2 * level.len());
                for sequence in level.iter() {
                    for sequence in sequence.extend(&pruning, length) {
                        if seen[start].insert(sequence.board) {
                            longer.push(sequence);
                        } else {
                            forbid(&mut prefixes, shape, start, sequence.directions(length));
                        }
                    }
                }
                *level = longer;
            }
            if prefixes.len() > known {
                pruning = Self::link(shape, prefixes.clone());
                for (start, level) in sequences.iter_mut().enumerate() {
                    level.iter_mut().for_each(|sequence| {
                        sequence.last = pruning.run(start, sequence.directions(length))
                    });
                }
            }
        }
        pruning
    }

    /// The moves that may follow a step, from the last in L, R, U, D order to the first, and
    /// then fillers.
    #[inline]
    pub fn after(&self, step: Transition) -> &[Transition; 4] {
        &self.steps[step.0 as usize >> 6]
    }

    /// The last step of a sequence that is allowed.
    fn run(&self, gap: usize, directions: impl Iterator<Item = usize>) -> Transition {
        directions.fold(Transition::start(gap), |step, way| {
            let mut next = self.after(step).iter();
            *next
                .find(|next| next.exists() && next.direction() == way as u64)
                .expect("the sequence is allowed")
        })
    }

    /// Completes the prefixes, in the manner of Aho and Corasick: a move that continues no
    /// prefix leads where it would from the longest ending that is one.
    fn link(shape: Shape, mut prefixes: Vec<Prefix>) -> Self {
        let mut queue: VecDeque<(usize, Option<usize>)> =
            (0..shape.cells()).map(|cell| (cell, None)).collect();
        while let Some((state, ending)) = queue.pop_front() {
            for (way, cell) in shape.sources(prefixes[state].gap) {
                let fallback =
                    ending.and_then(|ending| prefixes[ending].next[way as usize]).unwrap_or(cell);
                match prefixes[state].next[way as usize] {
                    Some(next) => queue.push_back((next, Some(fallback))),
                    None => prefixes[state].next[way as usize] = Some(fallback),
                }
            }
        }
        let steps = prefixes.iter().map(|prefix| {
            let moves = Direction::ALL.into_iter().rev().filter_map(|way| {
                let next = prefix.next[way as usize].filter(|&next| !prefixes[next].forbidden)?;
                Some(Transition::new(next, prefixes[next].gap, way))
            });
            let mut steps = [Transition::default(); 4];
            steps.iter_mut().zip(moves).for_each(|(place, step)| *place = step);
            steps
        });
        Self { steps: steps.collect() }
    }
}

fn forbid(
    prefixes: &mut Vec<Prefix>,
    shape: Shape,
    gap: usize,
    directions: impl Iterator<Item = usize>,
) {
    let last = directions.fold(gap, |state, way| {
        prefixes[state].next[way].unwrap_or_else(|| {
            let gap =
                shape.source(prefixes[state].gap, Direction::ALL[way]).expect("the move was made");
            prefixes.push(Prefix { gap, next: [None; 4], forbidden: false });
            prefixes[state].next[way] = Some(prefixes.len() - 1);
            prefixes.len() - 1
        })
    });
    prefixes[last].forbidden = true;
}

/// Some moves, and what they do to a board whose cells all differ.
struct Sequence {
    board: Packed,
    /// Two bits a move, the first move lowest.
    moves: u64,
    last: Transition,
}

impl Sequence {
    fn empty(shape: Shape, gap: usize) -> Self {
        Self { board: Packed::new(0..shape.cells()), moves: 0, last: Transition::start(gap) }
    }

    /// The allowed sequences that are one move longer, in L, R, U, D order.
    fn extend(&self, pruning: &Pruning, length: usize) -> impl Iterator<Item = Self> {
        pruning.after(self.last).iter().rev().filter(|step| step.exists()).map(move |&step| Self {
            board: self.board.swapped(self.last.cell(), step.cell()),
            moves: self.moves | step.direction() << (2 * (length - 1)),
            last: step,
        })
    }

    fn directions(&self, length: usize) -> impl Iterator<Item = usize> + use<> {
        let moves = self.moves;
        (0..length).map(move |index| (moves >> (2 * index) & 3) as usize)
    }
}
