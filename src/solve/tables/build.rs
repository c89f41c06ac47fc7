//! Builds tables by a breadth-first search outward from the goal, 24 entries at a time.

use std::io;
use std::sync::Mutex;

use memmap2::MmapMut;

use super::index::WORD;
use super::{Index, Pattern, Tables, allocate};
use crate::solve::Stopped;
use crate::solve::threads::run_on;

/// Room for the words of one slot, so that a `u8` indexes it unchecked. Seven tiles take 210.
const ROOM: usize = 256;
type Words = [u32; ROOM];

/// Tables under construction. The work can stop at any time, and go on later.
pub struct Build {
    index: Index,
    searches: Vec<Mutex<Search>>,
    bits: MmapMut,
}

impl Build {
    /// Sets memory aside for the tables and for the search.
    pub fn new(index: Index) -> io::Result<Self> {
        let searches =
            index.patterns().iter().map(|pattern| Search::new(&index, pattern).map(Mutex::new));
        let searches = searches.collect::<io::Result<_>>()?;
        Ok(Self { bits: allocate(index.bytes())?, searches, index })
    }

    /// Works until every table is complete, or `check` says to stop.
    pub fn advance(
        &mut self,
        threads: usize,
        check: &(dyn Fn() -> Result<(), Stopped> + Sync),
    ) -> Result<(), Stopped> {
        run_on(threads.min(self.searches.len()), || {
            // A thread holds its search until that is done, so the others pass it by.
            for mut search in self.searches.iter().filter_map(|search| search.try_lock().ok()) {
                while !search.is_done() && check().is_ok() {
                    search.step();
                }
            }
        });
        let done =
            |search: &mut Mutex<Search>| search.get_mut().is_ok_and(|search| search.is_done());
        if self.searches.iter_mut().all(done) { Ok(()) } else { Err(Stopped) }
    }

    /// The tables, once [`advance`](Self::advance) has succeeded.
    pub fn finish(mut self) -> Tables {
        for (pattern, search) in self.index.patterns().iter().zip(self.searches) {
            let search = search.into_inner().expect("the search was completed");
            let (packed, _) = self.bits[self.index.byte_range(pattern)].as_chunks_mut::<3>();
            for (bytes, word) in packed.iter_mut().zip(search.second_bits.as_chunks::<4>().0) {
                bytes.copy_from_slice(&u32::from_ne_bytes(*word).to_le_bytes()[..3]);
            }
        }
        Tables { index: self.index, bits: self.bits }
    }
}

/// What one kind of upright move does to a slot's words.
///
/// A word holds every order of the last four tiles, with the others in fixed places. So a move
/// sends each word whole to another word, and at most shuffles the bits within it.
#[derive(Default)]
struct Transfer {
    /// Words that arrive as they are, from and to.
    plain: Vec<[u8; 2]>,
    /// Words that need one of the search's shuffles.
    shuffled: Vec<(usize, Vec<[u8; 2]>)>,
}

/// A rearrangement of a word's bits, looked up a byte at a time.
struct Shuffle {
    targets: Vec<u8>,
    bytes: [[u32; 256]; 3],
}

impl Shuffle {
    fn new(targets: Vec<u8>) -> Self {
        let mut bytes = [[0; 256]; 3];
        for (table, targets) in bytes.iter_mut().zip(targets.chunks(8)) {
            for byte in 1..1usize << targets.len() {
                table[byte] =
                    table[byte & (byte - 1)] | 1 << targets[byte.trailing_zeros() as usize];
            }
        }
        Self { targets, bytes }
    }

    #[inline]
    fn apply(&self, word: u32) -> u32 {
        let [low, middle, high, _] = word.to_le_bytes().map(usize::from);
        self.bytes[0][low] | self.bytes[1][middle] | self.bytes[2][high]
    }
}

/// A move into a slot. It has no transfer if it keeps the order.
#[derive(Clone, Copy)]
struct Edge {
    source: u16,
    transfer: Option<u8>,
}

/// The graph of one pattern's slots.
#[derive(Default)]
struct Graph {
    edges: Vec<Edge>,
    /// Slot `s` has the edges from `starts[s]` to `starts[s + 1]`.
    starts: Vec<usize>,
    transfers: Vec<Transfer>,
    shuffles: Vec<Shuffle>,
}

impl Graph {
    fn new(index: &Index, pattern: &Pattern) -> Self {
        let mut graph = Self { starts: vec![0], ..Self::default() };
        let (unchanged, _) = pattern.row(0, 0, 0);
        let mut rows = Vec::new();
        for &(cells, gap) in index.slots().list(pattern.size()) {
            for (from, to) in index.slots().moves(cells, gap.into()) {
                // The way in from a neighbour is the reverse of the way out to it.
                let (_, neighbour) = pattern.row(cells, from, to);
                let (row, _) = pattern.row(neighbour, to, from);
                if row != unchanged && !rows.contains(&row) {
                    rows.push(row);
                    graph.add_transfer(index.new_orders(pattern, row));
                }
                let transfer = rows.iter().position(|&known| known == row).map(|found| found as u8);
                graph
                    .edges
                    .push(Edge { source: index.slots().of(neighbour, from) as u16, transfer });
            }
            graph.starts.push(graph.edges.len());
        }
        graph
    }

    fn add_transfer(&mut self, new_orders: &[u16]) {
        let mut transfer = Transfer::default();
        for (from, orders) in new_orders.chunks(WORD).enumerate() {
            let words = [from as u8, (usize::from(orders[0]) / WORD) as u8];
            let targets: Vec<u8> =
                orders.iter().map(|&order| (usize::from(order) % WORD) as u8).collect();
            if targets.is_sorted() {
                transfer.plain.push(words);
                continue;
            }
            let known = self.shuffles.iter().position(|shuffle| shuffle.targets == targets);
            let shuffle = known.unwrap_or_else(|| {
                self.shuffles.push(Shuffle::new(targets));
                self.shuffles.len() - 1
            });
            match transfer.shuffled.iter_mut().find(|group| group.0 == shuffle) {
                Some(group) => group.1.push(words),
                None => transfer.shuffled.push((shuffle, vec![words])),
            }
        }
        self.transfers.push(transfer);
    }

    /// Adds to `reached` what an edge makes of its source's entries.
    #[inline]
    fn follow(&self, edge: Edge, source: &Words, reached: &mut Words, words: usize) {
        let Some(transfer) = edge.transfer else {
            return reached[..words].iter_mut().zip(source).for_each(|(word, new)| *word |= new);
        };
        let transfer = &self.transfers[usize::from(transfer)];
        for &[from, to] in &transfer.plain {
            reached[usize::from(to)] |= source[usize::from(from)];
        }
        for (shuffle, group) in &transfer.shuffled {
            let shuffle = &self.shuffles[*shuffle];
            for &[from, to] in group {
                reached[usize::from(to)] |= shuffle.apply(source[usize::from(from)]);
            }
        }
    }
}

/// The search for one pattern. It keeps no frontier: neighbouring slots differ in parity, so
/// at each depth the slots that grow only read slots that rest.
struct Search {
    graph: Graph,
    words: usize,
    seen: MmapMut,
    second_bits: MmapMut,
    /// The last depth at which each slot gained entries.
    grew: Vec<Option<u8>>,
    /// The slots that have all their entries.
    full: Vec<bool>,
    depth: u8,
    next_slot: usize,
}

impl Search {
    fn new(index: &Index, pattern: &Pattern) -> io::Result<Self> {
        let (slots, words) = (index.slots().list(pattern.size()).len(), pattern.words_per_slot());
        let mut search = Self {
            graph: Graph::new(index, pattern),
            words,
            seen: allocate(4 * (slots * words + ROOM))?,
            second_bits: allocate(4 * slots * words)?,
            grew: vec![None; slots],
            full: vec![false; slots],
            depth: 1,
            next_slot: 0,
        };
        let home = index.slots().of(pattern.home().cells, pattern.gap_home()) as usize;
        bytemuck::cast_slice_mut::<u8, u32>(&mut search.seen)[home * words] = 1;
        search.grew[home] = Some(0);
        Ok(search)
    }

    fn is_done(&self) -> bool {
        self.next_slot == 0 && !self.grew.contains(&Some(self.depth - 1))
    }

    /// Does a few milliseconds of work.
    fn step(&mut self) {
        let end = self.grew.len().min(self.next_slot + 4096);
        let mut reached = [0; ROOM];
        (self.next_slot..end).for_each(|slot| self.grow(slot, &mut reached));
        self.next_slot = end % self.grew.len();
        self.depth += u8::from(self.next_slot == 0);
    }

    /// Gives a slot its entries at the current depth. `reached` is scratch space.
    fn grow(&mut self, slot: usize, reached: &mut Words) {
        let edges = &self.graph.edges[self.graph.starts[slot]..self.graph.starts[slot + 1]];
        let is_live = |edge: &&Edge| self.grew[usize::from(edge.source)] == Some(self.depth - 1);
        if self.full[slot] || !edges.iter().any(|edge| is_live(&edge)) {
            return;
        }
        let words = self.words;
        let own = slot * words..(slot + 1) * words;
        let seen: &mut [u32] = bytemuck::cast_slice_mut(&mut self.seen);
        reached[..words].copy_from_slice(&seen[own.clone()]);
        for &edge in edges.iter().filter(is_live) {
            let source = seen[usize::from(edge.source) * words..].first_chunk();
            self.graph.follow(
                edge,
                source.expect("there is spare room at the end"),
                reached,
                words,
            );
        }
        let (reached, seen) = (&reached[..words], &mut seen[own.clone()]);
        if reached == seen {
            return;
        }
        if self.depth & 2 != 0 {
            let second_bits: &mut [u32] = &mut bytemuck::cast_slice_mut(&mut self.second_bits)[own];
            for ((bits, new), old) in second_bits.iter_mut().zip(reached).zip(&*seen) {
                *bits |= new ^ old;
            }
        }
        seen.copy_from_slice(reached);
        self.grew[slot] = Some(self.depth);
        self.full[slot] = reached.iter().all(|&word| word == (1 << WORD) - 1);
    }
}
