//! How far a board looks from its goal. Unlike an estimate, a guess may be too high.

use super::board::{Board, Spot};

/// Scores boards of one shape.
pub struct Guess;

fn cost(spot: Spot, home: Spot) -> i32 {
    let (down, across) = (i32::from(spot.row - home.row), i32::from(spot.col - home.col));
    4 * spot.steps(home) + down * down + across * across
}

impl Guess {
    pub fn new(_: &Board) -> Self {
        Self
    }

    pub fn of(&self, board: &Board) -> i32 {
        board.journeys().map(|(spot, home)| cost(spot, home)).sum()
    }

    pub fn change(&self, board: &Board, from: Spot) -> i32 {
        let home = board.home(from);
        cost(board.gap, home) - cost(from, home)
    }
}
