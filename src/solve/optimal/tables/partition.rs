//! How the tiles are divided into patterns.

use super::{Cells, Kind};

/// The most patterns that a board has.
pub const MAX_PATTERNS: usize = 3;

/// Patterns of up to five tiles, whose tables build in a blink.
pub fn light(kind: Kind) -> Vec<Cells> {
    from_both_ends(kind, 5)
}

/// Patterns of up to seven tiles.
pub fn strong(kind: Kind) -> Vec<Cells> {
    let mut patterns = from_both_ends(kind, 7);
    if let ([_, first, lone], 4) = (&mut patterns[..], kind.shape.cols()) {
        // Leaving out a corner instead of the cell below it saves 8% of the nodes.
        (*first, *lone) = ((*first | *lone) & !(1 << 3), 1 << 3);
    }
    patterns
}

/// The last `size` tiles, the first `size` of the rest, and any that remain between them.
/// Tiles that belong near each other get in each other's way most, and a table sees only that.
fn from_both_ends(kind: Kind, size: usize) -> Vec<Cells> {
    let homes: Vec<Cells> = (0..kind.shape.cells())
        .filter(|&cell| cell != kind.gap_home)
        .map(|cell| 1 << cell)
        .collect();
    let (rest, last) = homes.split_at(homes.len().saturating_sub(size));
    let (first, middle) = rest.split_at(rest.len().min(size));
    [last, first, middle]
        .iter()
        .map(|homes| homes.iter().sum())
        .filter(|&homes| homes != 0)
        .collect()
}
