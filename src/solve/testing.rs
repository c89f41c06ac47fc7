//! What the tests of several methods share.

use crate::puzzle::{Direction, Goal, Homes, Puzzle, Random, Shape};

pub fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).unwrap()
}

/// The named goals and a random one.
pub fn goals(shape: Shape, random: &mut Random) -> Vec<Puzzle> {
    let named = Goal::NAMED.map(|(_, goal)| goal.homes(shape).unwrap().board());
    named.into_iter().chain([Homes::gap_last(shape).shuffled(random)]).collect()
}

pub fn assert_solves(start: &Puzzle, goal: &Puzzle, moves: &[Direction]) {
    assert!(start.after_all(moves).as_ref() == Some(goal), "not solved:\n{start}");
    assert!(moves.windows(2).all(|pair| pair[0] != pair[1].opposite()), "moves cancel:\n{start}");
}

/// A random walk that never turns straight back.
pub fn walk(from: &Puzzle, length: usize, random: &mut Random) -> (Puzzle, Vec<Direction>) {
    let (mut board, mut moves) = (from.clone(), Vec::new());
    while moves.len() < length {
        let way = Direction::ALL[random.below(4)];
        if moves.last() != Some(&way.opposite()) && board.slide_in_place(way).is_some() {
            moves.push(way);
        }
    }
    (board, moves)
}
