//! The method that always works: fill an outer line, and go on with the smaller board.
//!
//! The line is always one of the shorter ones, so that what remains stays near to a square and
//! journeys stay short. It is on the side away from the gap's home, so any goal will do.

use super::board::{Board, Spot, append};
use super::corner::{Corner, Places};
use crate::puzzle::Direction::{self, Down, Left, Right, Up};
use crate::solve::{Stopped, Watch};

/// A cell as seen from the line being filled: how far along the line, and how deep behind it.
type Place = (i16, i16);

/// The eight cells round a tile. Those beside it have even numbers.
const RING: [Place; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Solves `board`, and adds the moves to `moves`. Only cancelling stops it.
pub fn solve(
    board: Board,
    moves: Vec<Direction>,
    watch: &Watch,
) -> Result<Vec<Direction>, Stopped> {
    let mut filler = Filler::new(board, moves);
    let (mut first, gap_home) = (Spot { row: 0, col: 0 }, filler.board.gap_home);
    let mut last = Spot { row: filler.board.rows - 1, col: filler.board.cols - 1 };
    let corner = Corner::new();
    while last.row - first.row > 1 || last.col - first.col > 1 {
        if watch.is_cancelled() {
            return Err(Stopped);
        }
        filler.fill(Line::peel(&mut first, &mut last, gap_home), &corner);
    }
    Ok(filler.finish(first))
}

/// An outer line of the unsolved part, seen so that it lies on top.
#[derive(Clone, Copy)]
struct Line {
    origin: Spot,
    /// The tiles' ways that take the gap along the line, and away from it.
    along: Direction,
    inward: Direction,
    length: i16,
    depth: i16,
}

impl Line {
    /// Takes the next line off the rectangle from `first` to `last`.
    fn peel(first: &mut Spot, last: &mut Spot, gap_home: Spot) -> Self {
        let (rows, cols) = (last.row - first.row + 1, last.col - first.col + 1);
        let top = gap_home.row - first.row >= last.row - gap_home.row;
        let left = gap_home.col - first.col >= last.col - gap_home.col;
        let (row, down) = if top { (first.row, Up) } else { (last.row, Down) };
        let (col, across) = if left { (first.col, Left) } else { (last.col, Right) };
        let origin = Spot { row, col };
        let line = if rows >= cols {
            Self { origin, along: across, inward: down, length: cols, depth: rows }
        } else {
            Self { origin, along: down, inward: across, length: rows, depth: cols }
        };
        let edge = if matches!(line.inward, Up | Left) { first } else { last };
        *edge = edge.source(line.inward);
        line
    }

    #[inline]
    fn axes(&self) -> [Spot; 2] {
        [self.along, self.inward].map(|way| Spot { row: 0, col: 0 }.source(way))
    }

    #[inline]
    fn spot(&self, (x, y): Place) -> Spot {
        let [along, inward] = self.axes();
        Spot {
            row: self.origin.row + x * along.row + y * inward.row,
            col: self.origin.col + x * along.col + y * inward.col,
        }
    }

    #[inline]
    fn place(&self, spot: Spot) -> Place {
        let (down, across) = (spot.row - self.origin.row, spot.col - self.origin.col);
        self.axes().map(|axis| down * axis.row + across * axis.col).into()
    }

    /// The move that takes the gap one step.
    #[inline]
    fn way(&self, (x, y): Place) -> Direction {
        let way = if x == 0 { self.inward } else { self.along };
        if x + y > 0 { way } else { way.opposite() }
    }
}

/// A board, with the moves made on it and the line being filled.
struct Filler {
    board: Board,
    /// Each tile's cell, in the order of their homes.
    spots: Vec<Spot>,
    moves: Vec<Direction>,
    line: Line,
    /// How many of the line's cells are filled, and so closed to the gap.
    filled: i16,
    gap: Place,
}

impl Filler {
    fn new(board: Board, moves: Vec<Direction>) -> Self {
        let mut spots = board.homes.clone();
        board.journeys().for_each(|(spot, home)| spots[board.index(home)] = spot);
        let line = Line { origin: board.gap, along: Left, inward: Up, length: 0, depth: 0 };
        Self { board, spots, moves, line, filled: 0, gap: (0, 0) }
    }

    fn fill(&mut self, line: Line, corner: &Corner) {
        (self.line, self.filled, self.gap) = (line, 0, line.place(self.board.gap));
        while self.filled < line.length - 1 {
            let home = (self.filled, 0);
            self.bring(self.find(home), home, home);
            self.filled += 1;
        }
        // The last tile cannot get in without the one before it stepping out.
        let (before, end) = (line.length - 2, line.length - 1);
        if self.gap == (end, 0) {
            self.step((0, 1));
        }
        if self.find((end, 0)) == (end, 0) {
            return;
        }
        let tile = self.bring(self.find((end, 0)), (before, 1), (end, 2));
        if self.gap.0 < before || self.gap.1 > 2 {
            self.approach(tile);
            self.circle(tile, (before + end - 2 * tile.0, 0));
        }
        let places: Places = [self.gap, (before, 0), tile].map(|(x, y)| (x - before, y));
        corner.steps(places).for_each(|step| self.step(step));
    }

    /// Solves the last four cells, where the gap can only go round, the shorter way.
    fn finish(mut self, first: Spot) -> Vec<Direction> {
        let round = |mut board: Board, turn: [Direction; 4]| {
            let mut moves = Vec::new();
            let square = [first, first.source(Left), first.source(Up)];
            while square.iter().any(|&spot| board.home(spot) != spot) {
                let (row, col) = (board.gap.row - first.row, board.gap.col - first.col);
                moves.push(turn[(2 * row + col) as usize]);
                board.slide(moves[moves.len() - 1]);
                assert!(moves.len() < 12, "the board is solvable");
            }
            moves
        };
        let clockwise = round(self.board.clone(), [Left, Up, Down, Right]);
        let against = round(self.board, [Up, Right, Left, Down]);
        let shorter = if clockwise.len() <= against.len() { clockwise } else { against };
        shorter.into_iter().for_each(|way| append(&mut self.moves, way));
        self.moves
    }

    /// Where the tile is that belongs in `home`.
    fn find(&self, home: Place) -> Place {
        self.line.place(self.spots[self.board.index(self.line.spot(home))])
    }

    #[inline]
    fn is_open(&self, (x, y): Place) -> bool {
        (0..self.line.length).contains(&x)
            && (i16::from(x < self.filled)..self.line.depth).contains(&y)
    }

    /// Takes the gap one step.
    #[inline]
    fn step(&mut self, step: Place) {
        let (way, spot) = (self.line.way(step), self.board.gap);
        let home = self.board.slide(way);
        self.spots[self.board.index(home)] = spot;
        self.gap = (self.gap.0 + step.0, self.gap.1 + step.1);
        append(&mut self.moves, way);
    }

    /// How far ahead of the tile that the gap would move by stepping from `gap` its home lies.
    #[inline]
    fn gain(&self, gap: Place, step: Place) -> i16 {
        let from = (gap.0 + step.0, gap.1 + step.1);
        let home = self.line.place(self.board.home(self.line.spot(from)));
        (from.0 - home.0) * step.0 + (from.1 - home.1) * step.1
    }

    /// Brings a tile into the rectangle from `first` to `last`, and says where it ends.
    fn bring(&mut self, mut tile: Place, first: Place, last: Place) -> Place {
        let target = (tile.0.clamp(first.0, last.0), tile.1.clamp(first.1, last.1));
        if tile != target {
            self.approach(tile);
        }
        while tile != target {
            let (across, up) = (target.0 - tile.0, target.1 - tile.1);
            let (sideways, upward) = ((across.signum(), 0), (0, up.signum()));
            // Turning after each step takes three moves a step, and going straight five.
            let detour = |step: Place| {
                (tile.0 + step.0 - self.gap.0).abs()
                    + (tile.1 + step.1 - self.gap.1).abs()
                    + 4 * i16::from(self.gap == (tile.0 - step.0, tile.1 - step.1))
            };
            let can_rise = up != 0 && self.is_open((tile.0, tile.1 + upward.1));
            let rises = across == 0
                || can_rise && (detour(upward), across.abs()) < (detour(sideways), up.abs());
            let step = if rises { upward } else { sideways };
            self.circle(tile, step);
            self.step((-step.0, -step.1));
            tile = (tile.0 + step.0, tile.1 + step.1);
        }
        tile
    }

    /// Takes the gap to the ring round a tile. Of the many shortest ways, it takes one that
    /// moves other tiles toward their homes, which makes their own journeys shorter.
    fn approach(&mut self, tile: Place) {
        loop {
            let (x, y) = self.gap;
            let (across, down) = (tile.0 - x, tile.1 - y);
            if across.abs() <= 1 && down.abs() <= 1 {
                return;
            }
            let steps = [(across.signum(), 0), (0, down.signum())];
            let [sideways, vertical] =
                steps.map(|step| step != (0, 0) && self.is_open((x + step.0, y + step.1)));
            let second =
                !sideways || vertical && self.gain((x, y), steps[1]) > self.gain((x, y), steps[0]);
            self.step(steps[usize::from(second)]);
        }
    }

    /// Takes the gap round a tile to the given side of it, by the shorter way that is open.
    fn circle(&mut self, tile: Place, side: Place) {
        let number = |(x, y): Place| [7, 0, 1, 6, 8, 2, 5, 4, 3][(3 * y + x + 4) as usize];
        let (from, to): (usize, usize) =
            (number((self.gap.0 - tile.0, self.gap.1 - tile.1)), number(side));
        let arc = |turn: usize| {
            let count = (to + 8 - from) * turn % 8;
            (0..count).map(move |k| {
                let (here, next) = (RING[(from + k * turn) % 8], RING[(from + (k + 1) * turn) % 8]);
                ((tile.0 + here.0, tile.1 + here.1), (next.0 - here.0, next.1 - here.1))
            })
        };
        let is_open = |turn| arc(turn).all(|(place, _)| self.is_open(place));
        let gain = |turn| arc(turn).map(|(gap, step)| self.gain(gap, step).signum()).sum::<i16>();
        let (short, long) = if arc(1).len() <= 4 { (1, 7) } else { (7, 1) };
        let takes_long =
            !is_open(short) || arc(long).len() == 4 && is_open(long) && gain(long) > gain(short);
        arc(if takes_long { long } else { short }).for_each(|(_, step)| self.step(step));
    }
}
