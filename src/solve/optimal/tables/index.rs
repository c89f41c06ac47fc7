//! Where in the tables each placement of a pattern is.

use std::ops::Range;
use std::sync::Arc;

use super::orders::{self, Order, Reorders, WORD};
use super::slots::Slots;
use super::{Cells, Kind, each_cell};

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Placement {
    /// The cells that they cover.
    pub cells: Cells,
    order: Order,
}

/// A tile's move from one cell to the next, in the form that lookups need.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    both: Cells,
    before_from: Cells,
    before_to: Cells,
    from: u8,
}

impl Shift {
    /// The move from one cell to another.
    pub fn new(from: usize, to: usize) -> Self {
        Self {
            both: 1 << from | 1 << to,
            before_from: before(from),
            before_to: before(to),
            from: from as u8,
        }
    }

    /// The cell that the tile leaves, which is the gap after the move.
    #[inline]
    pub fn gap(self) -> usize {
        self.from.into()
    }

    /// The cells that are covered after the move, and its change of place, as `8 * from + to`.
    #[inline]
    pub(super) fn on(self, cells: Cells) -> (Cells, usize) {
        let after = cells ^ self.both;
        let (from, to) =
            ((cells & self.before_from).count_ones(), (after & self.before_to).count_ones());
        (after, (8 * from + to) as usize)
    }
}

fn before(cell: usize) -> Cells {
    (1 << cell) - 1
}

/// What patterns of one size have in common.
pub(super) struct Numbering {
    pub slots: Slots,
    pub reorders: Reorders,
    pub words_per_slot: usize,
}

/// A group of tiles, named by their homes.
///
/// Its table has a row for each order, with a bit for each slot. Most moves keep the order, so
/// most lookups land in the same page of memory as the one before.
pub struct Pattern {
    homes: Cells,
    gap_home: usize,
    first_entry: u32,
    row_bits: u32,
    pub(super) numbering: Arc<Numbering>,
}

impl Pattern {
    /// The placement in the goal.
    pub fn home(&self) -> Placement {
        Placement { cells: self.homes, order: Order::default() }
    }

    /// The gap's cell in the goal.
    pub fn gap_home(&self) -> usize {
        self.gap_home
    }

    /// The placement on a board, given the cell where the tile of each home stands.
    pub fn placement(&self, cell_of: impl Fn(usize) -> usize) -> Placement {
        let cells: Cells = each_cell(self.homes).map(|home| 1 << cell_of(home)).sum();
        let place = |home| (cells & before(cell_of(home))).count_ones() as u8;
        Placement {
            cells,
            order: Order::new(&each_cell(self.homes).map(place).collect::<Vec<_>>()),
        }
    }

    /// The placement after one of the tiles moves.
    #[inline]
    pub fn moved(&self, placement: Placement, shift: Shift) -> Placement {
        let (cells, change) = shift.on(placement.cells);
        Placement { cells, order: self.numbering.reorders.apply(change, placement.order) }
    }

    /// The bit that belongs to a placement and the gap's cell.
    #[inline]
    pub fn entry(&self, placement: Placement, gap: usize) -> u32 {
        let slot = self.numbering.slots.of(placement.cells, gap);
        self.first_entry + placement.order.number() * self.row_bits + slot
    }

    /// The size of one order's row.
    pub(super) fn row_bytes(&self) -> usize {
        self.row_bits as usize / 8
    }

    /// Where its table is among the bytes.
    pub(super) fn bytes(&self) -> Range<usize> {
        let first = self.first_entry as usize / 8;
        first..first + self.numbering.words_per_slot * WORD * self.row_bytes()
    }
}

/// Patterns for a kind of board, whose tables follow each other.
pub struct Index {
    /// The boards that the tables are for.
    pub kind: Kind,
    /// The patterns.
    pub patterns: Vec<Pattern>,
}

impl Index {
    /// The index for patterns of up to seven tiles with these homes.
    pub fn new(kind: Kind, partition: &[Cells]) -> Self {
        let mut index = Self { kind, patterns: Vec::new() };
        for &homes in partition {
            let size = homes.count_ones() as usize;
            let twin =
                index.patterns.iter().find(|other| other.homes.count_ones() == homes.count_ones());
            let numbering = twin.map(|twin| twin.numbering.clone()).unwrap_or_else(|| {
                let (slots, reorders) =
                    (Slots::new(kind.shape, size), Reorders::new(size, kind.shape.cols() - 1));
                Arc::new(Numbering { slots, reorders, words_per_slot: orders::words(size) })
            });
            let row_bits = numbering.slots.list().len().next_multiple_of(8) as u32;
            let first_entry = 8 * index.bytes() as u32;
            index.patterns.push(Pattern {
                homes,
                gap_home: kind.gap_home,
                first_entry,
                row_bits,
                numbering,
            });
        }
        index
    }

    /// The size of the tables.
    pub fn bytes(&self) -> usize {
        self.patterns.last().map_or(0, |pattern| pattern.bytes().end)
    }
}
