//! Linear conflicts, one line at a time.

use super::board::{Board, Spot};
use crate::puzzle::tiles_to_step_aside;

/// How many tiles must leave a row or column that is their home, so that others can pass.
#[inline]
pub fn in_line(board: &Board, is_row: bool, line: i16) -> i32 {
    let cols = board.cols as usize;
    if is_row {
        let homes = board.homes[line as usize * cols..][..cols].iter();
        count(homes, board.gap_home, |home| (home.row == line, home.col))
    } else {
        let homes = board.homes[line as usize..].iter().step_by(cols);
        count(homes, board.gap_home, |home| (home.col == line, home.row))
    }
}

/// `locate` says whether a home is in the line, and how far along it.
#[inline]
fn count<'a>(
    homes: impl ExactSizeIterator<Item = &'a Spot>,
    gap_home: Spot,
    locate: impl Fn(Spot) -> (bool, i16),
) -> i32 {
    if homes.len() > 64 {
        let own = homes.filter(|&&home| locate(home).0 && home != gap_home);
        let mut places: Vec<i16> = own.map(|&home| locate(home).1).collect();
        return if places.is_sorted() { 0 } else { tiles_to_step_aside(&mut places) as i32 };
    }
    // The same count without branches: the ends of the rising subsequences are a word's bits.
    let (mut ends, mut aside) = (0u64, 0);
    for &home in homes {
        let (is_own, place) = locate(home);
        let bit = u64::from(is_own & (home != gap_home)) << (place & 63);
        let higher = ends & bit.wrapping_neg();
        ends ^= (higher & higher.wrapping_neg()) | bit;
        aside += i32::from(higher != 0);
    }
    aside
}
