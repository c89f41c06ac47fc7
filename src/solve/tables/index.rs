//! Where in the tables each placement of a pattern is.

use std::ops::Range;

use super::slots::Slots;
use super::{Cells, Kind, each_cell, orders};

/// The entries that the builder handles at once: every order of four tiles, in three bytes.
pub const WORD: usize = 24;

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Placement {
    /// The cells that they cover.
    pub cells: Cells,
    /// The number of their order.
    pub order: u16,
}

/// A group of tiles, named by their homes.
#[derive(Clone)]
pub struct Pattern {
    homes: Cells,
    gap_home: u8,
    first_entry: u32,
    entries_per_slot: u32,
    rows: orders::Rows,
}

impl Pattern {
    /// The number of tiles.
    pub fn size(&self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The placement in the goal.
    pub fn home(&self) -> Placement {
        Placement { cells: self.homes, order: 0 }
    }

    /// The gap's cell in the goal.
    pub fn gap_home(&self) -> usize {
        self.gap_home.into()
    }

    /// The placement on a board, given the cell where the tile of each home stands.
    pub fn placement(&self, cell_of: impl Fn(usize) -> usize) -> Placement {
        let cells = each_cell(self.homes).map(|home| 1 << cell_of(home)).sum();
        let places: Vec<u8> =
            each_cell(self.homes).map(|home| place(cells, cell_of(home)) as u8).collect();
        Placement { cells, order: orders::number(&places) as u16 }
    }

    /// The words that one slot takes.
    pub(super) fn words_per_slot(&self) -> usize {
        self.entries_per_slot as usize / WORD
    }

    /// Which row of new orders a move uses, and the cells that are covered after it.
    #[inline]
    pub(super) fn row(&self, cells: Cells, from: usize, to: usize) -> (u32, Cells) {
        let after = cells ^ 1 << from ^ 1 << to;
        (self.rows[(8 * place(cells, from) + place(after, to)) % 64], after)
    }
}

#[inline]
fn place(cells: Cells, cell: usize) -> usize {
    (u32::from(cells) & ((1 << cell) - 1)).count_ones() as usize
}

/// The layout of tables for some patterns: pattern by pattern, slot by slot, order by order.
pub struct Index {
    kind: Kind,
    patterns: Vec<Pattern>,
    slots: Slots,
    new_orders: Vec<u16>,
    entries: usize,
}

impl Index {
    /// The layout for patterns of up to seven tiles with these homes.
    pub fn new(kind: Kind, partition: &[Cells]) -> Self {
        let sizes: Vec<usize> = partition.iter().map(|homes| homes.count_ones() as usize).collect();
        let slots = Slots::new(kind.shape, &sizes);
        let mut index =
            Self { kind, patterns: Vec::new(), slots, new_orders: Vec::new(), entries: 0 };
        for (&homes, size) in partition.iter().zip(sizes) {
            let rows = match index.patterns.iter().find(|other| other.size() == size) {
                Some(other) => other.rows,
                None => orders::append_rows(&mut index.new_orders, size, kind.shape.cols() - 1),
            };
            let entries_per_slot = orders::count(size).max(WORD);
            index.patterns.push(Pattern {
                homes,
                gap_home: kind.gap_home as u8,
                first_entry: index.entries as u32,
                entries_per_slot: entries_per_slot as u32,
                rows,
            });
            index.entries += index.slots.list(size).len() * entries_per_slot;
        }
        index
    }

    /// The boards that the tables are for.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The patterns.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The size of the tables.
    pub fn bytes(&self) -> usize {
        self.entries / 8
    }

    /// The placement after the tile on `from` moves to `to`.
    #[inline]
    pub fn moved(
        &self,
        pattern: &Pattern,
        placement: Placement,
        from: usize,
        to: usize,
    ) -> Placement {
        let (row, cells) = pattern.row(placement.cells, from, to);
        Placement { cells, order: self.new_orders[row as usize + usize::from(placement.order)] }
    }

    /// The bit that belongs to a placement and the gap's cell.
    #[inline]
    pub fn entry(&self, pattern: &Pattern, placement: Placement, gap: usize) -> u32 {
        let slot = self.slots.of(placement.cells, gap);
        pattern.first_entry + slot * pattern.entries_per_slot + u32::from(placement.order)
    }

    /// The lowest bit of a pattern's value. Each move takes a tile to the other colour of a
    /// chessboard, so the covered cells decide it.
    pub(super) fn parity(&self, pattern: &Pattern, cells: Cells) -> u8 {
        let steps = each_cell(cells ^ pattern.homes).map(|cell| self.kind.shape.steps(0, cell));
        (steps.sum::<usize>() % 2) as u8
    }

    pub(super) fn slots(&self) -> &Slots {
        &self.slots
    }

    pub(super) fn new_orders(&self, pattern: &Pattern, row: u32) -> &[u16] {
        &self.new_orders[row as usize..][..orders::count(pattern.size())]
    }

    pub(super) fn byte_range(&self, pattern: &Pattern) -> Range<usize> {
        let entries = self.slots.list(pattern.size()).len() * pattern.entries_per_slot as usize;
        pattern.first_entry as usize / 8..(pattern.first_entry as usize + entries) / 8
    }
}
