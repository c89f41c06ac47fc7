//! Orders: which of a pattern's tiles stands on which of the cells that it covers.
//!
//! A tile's *place* is how many of the pattern's tiles come before it, row by row. A sideways
//! move changes no place. An upright move takes one tile to another place, and those that it
//! passes shift by one.

/// The number of orders of `size` tiles.
pub fn count(size: usize) -> usize {
    (1..=size).product()
}

/// The number of the order in which tile `i` has the place `places[i]`: its Lehmer code.
/// The last tiles give the lowest digits, so numbers that differ only in how the last four
/// stand among themselves are neighbours, in runs of 24.
pub fn number(places: &[u8]) -> usize {
    (0..places.len()).fold(0, |number, tile| {
        let passed = places[tile + 1..].iter().filter(|&&later| later < places[tile]).count();
        number * (places.len() - tile) + passed
    })
}

/// The places in every order of `size` tiles, by number.
fn all(size: usize) -> Vec<[u8; 8]> {
    (0..size).fold(vec![[0; 8]], |shorter, known| {
        let prepend = |first: u8, rest: &[u8; 8]| {
            std::array::from_fn(|tile| {
                if tile == 0 { first } else { rest[tile - 1] + u8::from(rest[tile - 1] >= first) }
            })
        };
        (0..=known as u8)
            .flat_map(|first| shorter.iter().map(move |rest| prepend(first, rest)))
            .collect()
    })
}

/// Where, in one long list, the row for a move from place `i` to place `j` starts: at `8 * i + j`.
pub type Rows = [u32; 64];

/// Appends a row to `list` for each change of place by up to `reach`. A row gives each order's
/// number after that move.
pub fn append_rows(list: &mut Vec<u16>, size: usize, reach: usize) -> Rows {
    let orders = all(size);
    let swap = |place: u8| -> Vec<u16> {
        let swapped = |p: u8| if p == place { p + 1 } else { p - u8::from(p == place + 1) };
        orders.iter().map(|places| number(&places.map(swapped)[..size]) as u16).collect()
    };
    let swaps: Vec<_> = (0..size as u8 - 1).map(swap).collect();

    let mut rows = [list.len() as u32; 64];
    list.extend(0..orders.len() as u16);
    for from in 0..size {
        // Each place farther is one more swap with a neighbour.
        let forward = (from + 1..size).map(|to| (to, to - 1, to - 1)).take(reach);
        let backward = (0..from).rev().map(|to| (to, to + 1, to)).take(reach);
        for (to, nearer, swap) in forward.chain(backward) {
            let (nearer, start) = (rows[8 * from + nearer] as usize, list.len());
            list.extend_from_within(nearer..nearer + orders.len());
            list[start..].iter_mut().for_each(|order| *order = swaps[swap][usize::from(*order)]);
            rows[8 * from + to] = start as u32;
        }
    }
    rows
}
