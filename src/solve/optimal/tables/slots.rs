//! Slots: the cells that a pattern's tiles cover, with the region that holds the gap.

use super::{Cells, each_cell};
use crate::puzzle::Shape;

/// Numbers the slots of one pattern size on one shape.
#[derive(Clone)]
pub struct Slots {
    cols: usize,
    all: Cells,
    /// The cells that have a cell to their right.
    inner: Cells,
    /// A set of covered cells is numbered by the sum of two small lookups, one for each byte.
    by_high: [u16; 256],
    by_low: [u8; 256],
    /// For each such set: its first slot in 16 bits, then each cell's region in 3 bits.
    /// Sixteen cells never split into more than eight regions.
    regions: Vec<u64>,
    listed: Vec<(Cells, u8)>,
}

impl Slots {
    /// The slots for `size` tiles.
    pub fn new(shape: Shape, size: usize) -> Self {
        let cols = shape.cols();
        let inner = (0..shape.cells()).filter(|cell| cell % cols + 1 < cols);
        let mut slots = Self {
            cols,
            all: Cells::MAX >> (Cells::BITS as usize - shape.cells()),
            inner: inner.map(|cell| 1 << cell).sum(),
            by_high: [0; 256],
            by_low: [0; 256],
            regions: Vec::new(),
            listed: Vec::new(),
        };
        let mut with_as_many = [0; 9];
        for (low, number) in slots.by_low.iter_mut().enumerate() {
            *number = with_as_many[low.count_ones() as usize];
            with_as_many[low.count_ones() as usize] += 1;
        }
        for covered in 0..=slots.all {
            if let [0, high] = covered.to_le_bytes() {
                slots.by_high[usize::from(high)] = slots.regions.len() as u16;
            }
            if covered.count_ones() as usize == size {
                slots.add(covered);
            }
        }
        slots
    }

    fn add(&mut self, covered: Cells) {
        let first = self.listed.len() as u64;
        let (mut packed, mut open) = (first, self.all & !covered);
        while let Some(gap) = each_cell(open).next() {
            let region = self.region(covered, gap);
            let number = self.listed.len() as u64 - first;
            each_cell(region).for_each(|cell| packed |= number << (16 + 3 * cell));
            self.listed.push((covered, gap as u8));
            open &= !region;
        }
        self.regions.push(packed);
    }

    /// Each slot in order, as its covered cells and a cell of its region.
    pub fn list(&self) -> &[(Cells, u8)] {
        &self.listed
    }

    /// The number of a slot.
    #[inline]
    pub fn of(&self, covered: Cells, gap: usize) -> u32 {
        let [low, high] = covered.to_le_bytes().map(usize::from);
        let packed = self.regions[usize::from(self.by_high[high]) + usize::from(self.by_low[low])];
        (packed & 0xffff) as u32 + (packed >> (16 + 3 * gap) & 7) as u32
    }

    /// Each move of a covered cell's tile into the gap's region, as its cells from and to.
    pub fn moves(&self, covered: Cells, gap: usize) -> impl Iterator<Item = (usize, usize)> {
        each_cell(self.region(covered, gap)).flat_map(move |to| {
            each_cell(self.beside(1 << to) & covered).map(move |from| (from, to))
        })
    }

    fn beside(&self, cells: Cells) -> Cells {
        let across = (cells & self.inner) << 1 | cells >> 1 & self.inner;
        (across | cells << self.cols | cells >> self.cols) & self.all
    }

    fn region(&self, covered: Cells, gap: usize) -> Cells {
        let mut region = 1 << gap;
        loop {
            let grown = region | self.beside(region) & !covered;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}
