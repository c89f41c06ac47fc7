//! Beam search: level by level, keep only the boards that look nearest to an aim.

use super::hash::Keys;
use super::lines::LinedBoard;
use super::tree::{Mark, Tree};
use crate::puzzle::Direction;
use crate::solve::board::Board;
use crate::solve::{Stopped, Watch};

/// The levels between two looks at how the search is doing.
const STRIDE: usize = 8;
/// How many such looks may show no progress.
const PATIENCE: usize = 6;
/// Touring the tree for this many moves takes as long as judging the moves from a leaf.
const TOUR_A_NODE: usize = 24;

/// What a search is for, and how it tells better boards from worse.
pub trait Aim {
    /// What it remembers of each board, to save looking.
    type Note: Copy;

    /// The note for the first board.
    fn note(&self, board: &Board) -> Self::Note;

    /// What a legal move adds to the score, of which less is better, and the note after it; or
    /// `None` to forbid the move. It leaves the board as it was.
    fn judge(
        &self,
        lined: &mut LinedBoard,
        note: Self::Note,
        way: Direction,
    ) -> Option<(i32, Self::Note)>;

    /// Whether the search is over.
    fn is_met(&self, note: Self::Note) -> bool;
}

/// The end of a search.
pub struct Found {
    /// The moves that meet the aim or, if the search got stuck, those to its best board.
    pub moves: Vec<Direction>,
    /// The work that it took, in nodes.
    pub nodes: usize,
}

#[derive(Clone, Copy)]
struct Node<Note> {
    hash: u64,
    /// Counted from the last level's cut, so that no sum overflows.
    score: i32,
    parent: u32,
    note: Note,
    way: Option<Direction>,
}

/// Searches with `width` boards a level until the aim is met, progress ends or `limit` nodes
/// are spent.
pub fn search<A: Aim>(
    board: &Board,
    aim: &A,
    width: usize,
    limit: usize,
    watch: &Watch,
) -> Result<Found, Stopped> {
    let mut beam = Beam::new(board, aim, width);
    let (mut best, mut mark, mut waited, mut nodes) = (0, Mark::default(), 0, 0);
    for level in 1.. {
        let leaves = beam.leaves.iter().enumerate();
        let met = leaves.clone().filter(|(_, leaf)| aim.is_met(leaf.note));
        if let Some((leaf, _)) = met.min_by_key(|(_, leaf)| leaf.score) {
            mark = beam.tree.mark(leaf);
            break;
        }
        if level % STRIDE == 0 {
            waited += 1;
            let leader = leaves.map(|(leaf, node)| (beam.base + i64::from(node.score), leaf)).min();
            if let Some((score, leaf)) = leader.filter(|&(score, _)| score < best) {
                (best, mark, waited) = (score, beam.tree.mark(leaf), 0);
            }
        }
        nodes += beam.leaves.len() + beam.tree.tour_length() / TOUR_A_NODE;
        watch.count(beam.leaves.len() as u64)?;
        beam.expand(aim);
        if waited >= PATIENCE || nodes > limit || !beam.select(width) {
            break;
        }
    }
    Ok(Found { moves: beam.tree.into_moves(mark), nodes })
}

/// The tree of the best `width` boards that are `depth` moves away, or nearer if the beam dies out.
pub fn grow(
    board: &Board,
    aim: &impl Aim,
    width: usize,
    depth: usize,
    watch: &Watch,
) -> Result<Tree, Stopped> {
    let mut beam = Beam::new(board, aim, width);
    for _ in 0..depth {
        watch.count(beam.leaves.len() as u64)?;
        beam.expand(aim);
        if !beam.select(width) {
            break;
        }
    }
    Ok(beam.tree)
}

struct Beam<Note> {
    tree: Tree,
    leaves: Vec<Node<Note>>,
    children: Vec<Node<Note>>,
    scores: Vec<i32>,
    /// Parts of the hashes of recent leaves. A new one simply overwrites an old one.
    seen: Vec<u32>,
    keys: Keys,
    /// What the leaves' scores are counted from.
    base: i64,
}

impl<Note: Copy> Beam<Note> {
    fn new(board: &Board, aim: &impl Aim<Note = Note>, width: usize) -> Self {
        let root = Node { hash: 0, score: 0, parent: 0, note: aim.note(board), way: None };
        Self {
            tree: Tree::new(LinedBoard::new(board)),
            leaves: vec![root],
            children: Vec::new(),
            scores: Vec::new(),
            seen: vec![0; (4 * width).next_power_of_two().max(1 << 12)],
            keys: Keys::new(board),
            base: 0,
        }
    }

    /// Judges every move from every leaf.
    fn expand(&mut self, aim: &impl Aim<Note = Note>) {
        self.children.clear();
        self.tree.visit(|parent, lined| {
            let leaf = self.leaves[parent];
            for way in Direction::ALL {
                let from = lined.board.gap.source(way);
                if lined.board.contains(from) & (leaf.way != Some(way.opposite()))
                    && let Some((change, note)) = aim.judge(lined, leaf.note, way)
                {
                    let hash = self.keys.after(leaf.hash, &lined.board, way);
                    let (score, parent) = (leaf.score + change, parent as u32);
                    self.children.push(Node { hash, score, parent, note, way: Some(way) });
                }
            }
        });
    }

    /// Makes leaves of the best children that are new, and says whether there are any.
    fn select(&mut self, width: usize) -> bool {
        let Some(last) = width.min(self.children.len()).checked_sub(1) else { return false };
        self.scores.clear();
        self.scores.extend(self.children.iter().map(|child| child.score));
        let (better, &mut cut, _) = self.scores.select_nth_unstable(last);
        let mut ties = 1 + better.iter().filter(|&&score| score == cut).count();
        // Whether a child stays is a toss-up, so this loop does without a branch.
        let mut kept = 0;
        for index in 0..self.children.len() {
            let child = self.children[index];
            let is_tie = (child.score == cut) & (ties > 0);
            self.children[kept] = child;
            kept += usize::from((child.score < cut) | is_tie);
            ties -= usize::from(is_tie);
        }
        let shift = 64 - self.seen.len().trailing_zeros();
        self.leaves.clear();
        for child in &self.children[..kept] {
            let slot = &mut self.seen[(child.hash >> shift) as usize];
            if std::mem::replace(slot, child.hash as u32) != child.hash as u32 {
                self.leaves.push(Node { score: child.score - cut, ..*child });
            }
        }
        if self.leaves.is_empty() {
            return false;
        }
        self.base += i64::from(cut);
        let moves =
            self.leaves.iter().map(|leaf| (leaf.parent as usize, leaf.way.expect("a child")));
        self.tree.grow(moves);
        true
    }
}
