//! Estimates of the distance to a goal that never exceed it.

use super::{GAP, Homes, Puzzle};

impl Homes {
    /// The number of tiles that are not home. The gap is not a tile.
    pub fn hamming(&self, puzzle: &Puzzle) -> usize {
        self.journeys(puzzle).filter(|(cell, home)| cell != home).count()
    }

    /// The sum of every tile's steps from home.
    pub fn manhattan(&self, puzzle: &Puzzle) -> usize {
        self.journeys(puzzle).map(|(cell, home)| self.shape().steps(cell, home)).sum()
    }

    /// The Manhattan distance, plus two moves for each tile that must leave its home row or
    /// column and come back so that others can pass.
    pub fn linear_conflict(&self, puzzle: &Puzzle) -> usize {
        let shape = self.shape();
        let home_at = |row: usize, col: usize| {
            let tile = puzzle.grid()[row * shape.cols() + col];
            (tile != GAP).then(|| shape.position(self.of(tile)))
        };
        let mut line = Vec::with_capacity(shape.rows().max(shape.cols()));
        let mut aside = 0;
        for row in 0..shape.rows() {
            line.clear();
            let homes = (0..shape.cols()).filter_map(|col| home_at(row, col));
            line.extend(homes.filter(|home| home.0 == row).map(|home| home.1));
            aside += tiles_to_step_aside(&mut line);
        }
        for col in 0..shape.cols() {
            line.clear();
            let homes = (0..shape.rows()).filter_map(|row| home_at(row, col));
            line.extend(homes.filter(|home| home.1 == col).map(|home| home.0));
            aside += tiles_to_step_aside(&mut line);
        }
        self.manhattan(puzzle) + 2 * aside
    }

    /// Each tile's cell and home.
    fn journeys(&self, puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> {
        let tiles = puzzle.grid().iter().enumerate().filter(|&(_, tile)| tile != GAP);
        tiles.map(|(cell, tile)| (cell, self.of(tile)))
    }
}

/// The fewest tiles that must leave a line, given the homes of those that belong in it, in
/// the order in which they stand. `homes` is used as scratch space.
///
/// Tiles that stay cannot pass each other, so they form a rising subsequence, and all but the
/// longest one must leave. Counting reversed pairs instead would overestimate: one tile that
/// steps aside can settle several pairs.
pub fn tiles_to_step_aside<T: Copy + Ord>(homes: &mut [T]) -> usize {
    let mut longest = 0;
    for next in 0..homes.len() {
        // homes[k] is the lowest home that ends a rising subsequence of k + 1 tiles.
        let home = homes[next];
        let place = homes[..longest].partition_point(|&end| end < home);
        homes[place] = home;
        longest = longest.max(place + 1);
    }
    homes.len() - longest
}
