//! The aim of solving a board in one go, all tiles moving together.

use super::lines::LinedBoard;
use super::score::{Scorer, Weights, score};
use super::search::Aim;
use crate::puzzle::Direction;
use crate::solve::board::{Area, Board};

/// Tuned for the shortest solutions on random boards from 5x5 to 11x11.
const WEIGHTS: Weights = Weights {
    square: 0.24,
    last_step: 1.15,
    remote_home: 0.3,
    remote_cell: 0.2,
    edge: 0.2,
    apart: 0.23,
    conflict: 3.3,
    near_conflict: 0.58,
    gap: 0.22,
    centring: 0.14,
};

/// For each row and column of the unsolved area, so that stray tiles are not left behind.
const OPEN_LINE: i32 = score(2.2);

/// The most lines that any tile may be from its own. Past this a beam tends to get stuck.
const FARTHEST: i16 = 11;

/// To solve the board.
pub struct WholeBoard(Scorer);

impl WholeBoard {
    /// The aim for a board.
    pub fn new(board: &Board) -> Self {
        Self(Scorer::new(board, &WEIGHTS))
    }

    /// Whether it is worth trying on a board.
    pub fn suits(board: &Board) -> bool {
        let is_near = |a: i16, b: i16| (a - b).abs() <= FARTHEST;
        board.journeys().all(|(at, home)| is_near(at.row, home.row) && is_near(at.col, home.col))
    }
}

impl Aim for WholeBoard {
    /// The least area that holds the gap's home and all that is unsolved.
    type Note = Area;

    fn note(&self, board: &Board) -> Area {
        open_area(board, board.area())
    }

    #[inline(always)]
    fn judge(&self, lined: &mut LinedBoard, area: Area, way: Direction) -> Option<(i32, Area)> {
        let change = self.0.change(lined, way);
        let board = &mut lined.board;
        let (from, to) = (board.gap.source(way), board.gap);
        let mut after = area.with(from);
        let Area { first, last } = after;
        if board.home(from) == to
            && ([first.row, last.row].contains(&to.row) || [first.col, last.col].contains(&to.col))
        {
            after = board.peek(way, |board| open_area(board, after));
        }
        Some((change + OPEN_LINE * (after.span() - area.span()), after))
    }

    fn is_met(&self, area: Area) -> bool {
        area.first == area.last
    }
}

fn open_area(board: &Board, within: Area) -> Area {
    board.unsolved(within).map_or(Area::at(board.gap_home), |area| area.with(board.gap_home))
}
