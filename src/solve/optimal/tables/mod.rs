//! Pattern tables for boards of up to 16 cells: what they hold, and how they are built and kept.
//!
//! A pattern is a group of tiles. Its table gives the fewest moves *of those tiles* that bring
//! them home, from each placement of them and of the gap. No tile is in two patterns, so the
//! values add up to an estimate that never exceeds the distance.
//!
//! The gap roams freely among the other tiles, so only the region that it is in matters. A move
//! of a pattern's tile then changes the value by exactly one, and a table needs only the
//! value's second bit to tell up from down (Clausecker and Reinefeld, "Zero-Aware Pattern
//! Databases with 1-Bit Compression for Sliding Tile Puzzles", 2019).

mod build;
pub mod cache;
mod graph;
mod index;
mod orders;
mod partition;
mod slots;
mod symmetry;
mod tiers;

use std::io;

use memmap2::MmapMut;

pub use index::{Index, Pattern, Placement, Shift};
pub use partition::MAX_PATTERNS;
pub use symmetry::{Kind, Orientation, Symmetry};
pub use tiers::Tiers;

/// The most cells that a board with tables has.
pub const MAX_CELLS: usize = 16;

/// A set of cells, one bit each.
type Cells = u16;

fn each_cell(cells: Cells) -> impl Iterator<Item = usize> {
    let rest = |cells: &Cells| Some(cells & cells.wrapping_sub(1));
    let sets = std::iter::successors(Some(cells), rest).take_while(|&cells| cells != 0);
    sets.map(|cells| cells.trailing_zeros() as usize)
}

/// Zeroed memory, in huge pages where the system has them: lookups land all over a table.
fn allocate(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage); // only advice: refusing it costs speed
    Ok(memory)
}

/// The tables of patterns that cover every tile.
pub struct Tables {
    /// Where each placement's bit is.
    pub index: Index,
    bits: MmapMut,
}

impl Tables {
    /// The bits, eight entries to a byte.
    #[inline]
    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    /// Whether the move that led to `entry` took the pattern farther from home, given the
    /// value before it, of which two bits are enough.
    #[inline]
    pub fn rose(bits: &[u8], entry: u32, before: u8) -> bool {
        (bits[entry as usize / 8] >> (entry % 8) ^ before.wrapping_add(1) >> 1) & 1 == 0
    }

    /// A pattern's full value, found by following its table downhill all the way home.
    pub fn value(&self, pattern: &Pattern, mut placement: Placement, mut gap: usize) -> u8 {
        let home = pattern.entry(pattern.home(), pattern.gap_home());
        let mut entry = pattern.entry(placement, gap);
        // Each move takes a tile to the other colour of a chessboard, which gives the lowest bit.
        let moved = each_cell(placement.cells ^ pattern.home().cells);
        let parity = moved.map(|cell| self.index.kind.shape.steps(0, cell)).sum::<usize>() % 2;
        let start = 2 * (self.bits[entry as usize / 8] >> (entry % 8) & 1) + parity as u8;
        let mut moves = 0;
        while entry != home {
            let next = |(from, to)| {
                let moved = pattern.moved(placement, Shift::new(from, to));
                (moved, from, pattern.entry(moved, from))
            };
            (placement, gap, entry) =
                (pattern.numbering.slots.moves(placement.cells, gap).map(next))
                    .find(|&(_, _, entry)| {
                        !Self::rose(&self.bits, entry, start.wrapping_sub(moves))
                    })
                    .expect("some move leads home from every placement on a solvable board");
            moves += 1;
        }
        moves
    }
}

#[cfg(test)]
mod tests;
