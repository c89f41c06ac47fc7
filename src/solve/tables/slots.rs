//! Slots: the cells that a pattern's tiles cover, with the region that holds the gap.

use super::{Cells, each_cell};
use crate::puzzle::Shape;

/// Numbers the slots of each pattern size on one shape.
pub struct Slots {
    cols: usize,
    all: Cells,
    /// The cells that have a cell to their right.
    inner: Cells,
    /// For each set of cells: its first slot in 16 bits, then each cell's region in 3 bits.
    /// Sixteen cells never split into more than eight regions.
    numbers: Box<[u64; 1 << Cells::BITS]>,
    /// For each pattern size, the covered cells of each slot and a cell of its region.
    listed: [Vec<(Cells, u8)>; 8],
}

impl Slots {
    /// The slots for patterns with each of `sizes` tiles.
    pub fn new(shape: Shape, sizes: &[usize]) -> Self {
        let cols = shape.cols();
        let mut slots = Self {
            cols,
            all: Cells::MAX >> (Cells::BITS as usize - shape.cells()),
            inner: (0..shape.cells())
                .filter(|cell| cell % cols + 1 < cols)
                .map(|cell| 1 << cell)
                .sum(),
            numbers: vec![0; 1 << Cells::BITS].try_into().expect("it has that length"),
            listed: Default::default(),
        };
        for covered in 0..=slots.all {
            if sizes.contains(&(covered.count_ones() as usize)) {
                slots.number(covered);
            }
        }
        slots
    }

    fn number(&mut self, covered: Cells) {
        let size = covered.count_ones() as usize;
        let first = self.listed[size].len() as u64;
        let (mut packed, mut open) = (first, self.all & !covered);
        while let Some(gap) = each_cell(open).next() {
            let region = self.region(covered, gap);
            let number = self.listed[size].len() as u64 - first;
            each_cell(region).for_each(|cell| packed |= number << (16 + 3 * cell));
            self.listed[size].push((covered, gap as u8));
            open &= !region;
        }
        self.numbers[usize::from(covered)] = packed;
    }

    /// Each slot for `size` tiles in order, as its covered cells and a cell of its region.
    pub fn list(&self, size: usize) -> &[(Cells, u8)] {
        &self.listed[size]
    }

    /// The number of a slot.
    #[inline]
    pub fn of(&self, covered: Cells, gap: usize) -> u32 {
        let packed = self.numbers[usize::from(covered)];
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
