//! Beam search: level by level, keep only the boards that look nearest to the goal.
//!
//! The boards are not stored. They are the leaves of a tree of moves, and one board tours that
//! tree at each level, so that a leaf costs the same however large the board is.

use super::board::{Board, Spot, append};
use super::guess::Guess;
use crate::puzzle::Direction;
use crate::solve::Watch;

/// A board one move past a leaf, which may become a leaf of the next level.
#[derive(Clone, Copy)]
struct Child {
    hash: u64,
    score: i32,
    parent: u32,
    way: Direction,
}

/// A walk from the root of the tree past every leaf and back.
#[derive(Default)]
struct Tour {
    moves: Vec<Direction>,
    /// How many of the moves lead to each leaf.
    stops: Vec<u32>,
}

fn share(spot: Spot, home: Spot) -> u64 {
    let word = [spot.row, spot.col, home.row, home.col].iter().fold(0, |w, &x| w << 16 | x as u64);
    let product = u128::from(word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The moves to the best board that a beam of `width` boards finds.
pub fn search(mut board: Board, width: usize, patience: usize, watch: &Watch) -> Vec<Direction> {
    let guess = Guess::new(&board);
    let mut seen = vec![0u32; (4 * width).next_power_of_two().max(1 << 14)];
    let shift = 64 - seen.len().trailing_zeros();
    let mut tour = Tour { moves: Vec::new(), stops: vec![0] };
    let mut next = Tour::default();
    let mut leaves =
        vec![Child { hash: 0, score: guess.of(&board), parent: 0, way: Direction::Up }];
    let (mut children, mut scores) = (Vec::new(), Vec::new());
    let (mut best, mut best_moves, mut waited) = (leaves[0].score, Vec::new(), 0);
    while best > 0 && waited < patience && !leaves.is_empty() {
        if watch.count(leaves.len() as u64).is_err() {
            break;
        }
        children.clear();
        let mut done = 0;
        for (parent, (leaf, &stop)) in leaves.iter().zip(&tour.stops).enumerate() {
            for &way in &tour.moves[done..stop as usize] {
                board.slide(way);
            }
            done = stop as usize;
            for way in Direction::ALL {
                let (to, from) = (board.gap, board.gap.source(way));
                if board.contains(from) && (stop == 0 || way != leaf.way.opposite()) {
                    let home = board.home(from);
                    children.push(Child {
                        hash: leaf.hash ^ share(from, home) ^ share(to, home),
                        score: leaf.score + guess.change(&board, from),
                        parent: parent as u32,
                        way,
                    });
                }
            }
        }
        for &way in &tour.moves[done..] {
            board.slide(way);
        }
        scores.clear();
        scores.extend(children.iter().map(|child| child.score));
        let cut = *scores.select_nth_unstable(width.min(children.len()) - 1).1;
        let mut ties = width - children.iter().filter(|child| child.score < cut).count();
        leaves.clear();
        for child in &children {
            if child.score < cut || child.score == cut && ties > 0 {
                ties -= usize::from(child.score == cut);
                let slot = &mut seen[(child.hash >> shift) as usize];
                if std::mem::replace(slot, child.hash as u32) != child.hash as u32 {
                    leaves.push(*child);
                }
            }
        }
        next.moves.clear();
        next.stops.clear();
        done = 0;
        for leaf in &leaves {
            let stop = tour.stops[leaf.parent as usize] as usize;
            tour.moves[done..stop].iter().for_each(|&way| append(&mut next.moves, way));
            done = stop;
            next.moves.push(leaf.way);
            next.stops.push(next.moves.len() as u32);
            next.moves.push(leaf.way.opposite());
        }
        tour.moves[done..].iter().for_each(|&way| append(&mut next.moves, way));
        std::mem::swap(&mut tour, &mut next);
        waited += 1;
        let leader = leaves.iter().zip(&tour.stops).min_by_key(|(leaf, _)| leaf.score);
        if let Some((leaf, &stop)) = leader.filter(|(leaf, _)| leaf.score < best) {
            (best, waited) = (leaf.score, 0);
            best_moves.clear();
            tour.moves[..stop as usize].iter().for_each(|&way| append(&mut best_moves, way));
        }
    }
    best_moves
}
