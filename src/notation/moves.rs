//! Lists of moves.

use super::characters::simplify;
use super::decode::check_length;
use super::error::{line_of, quote};
use super::markup::{Hash, strip};
use crate::number::Number;
use crate::puzzle::{Direction, MAX_SIDE, Move};

/// Why text is not a list of moves.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MoveTextError(String);

/// A move, and how many times it is made.
type Repeated = (Move, u64);

/// The moves in `text`, each with how often it is made.
pub fn read_moves(text: &str) -> Result<Vec<Repeated>, MoveTextError> {
    check_length(text.len()).map_err(|error| MoveTextError(format!("the moves: {error}")))?;
    let text = strip(&simplify(text), Hash::Comment).text.replace("->", "  ");
    let mut moves = Vec::new();
    let mut at = 0;
    for word in text.split(|c: char| {
        c <= ' ' && c.is_ascii_whitespace() || ",;|>[](){}\"'`\x1e\x1f".contains(c)
    }) {
        read_word(word, &mut moves).map_err(|cause| {
            let is_long = text.trim().contains('\n');
            let line = is_long.then(|| format!("line {}: ", line_of(&text, at as u32)));
            MoveTextError(format!("{}{} {cause}", line.unwrap_or_default(), quote(word)))
        })?;
        at += word.len() + 1;
    }
    Ok(moves)
}

/// Reads a tile's number, or directions with their repeat counts.
fn read_word(word: &str, moves: &mut Vec<Repeated>) -> Result<(), String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let not_a_move =
        || "is not a move: write tile numbers, or directions such as L, up or R2".to_owned();
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    if !unsigned.is_empty() && unsigned.chars().all(is_digit) {
        let shown = || word.get(..20).map_or_else(|| word.into(), |start| format!("{start}..."));
        let tile = word.parse().map_or_else(|_| Number::Huge(shown().into()), Number::Fits);
        moves.push((Move::Tile(tile), 1));
        return Ok(());
    }
    // A full stop may end the list, and hyphens may join it.
    let mut rest = word.strip_suffix('.').unwrap_or(word).trim_start_matches('-');
    while !rest.is_empty() {
        let (way, after) = direction(rest).ok_or_else(not_a_move)?;
        let unmarked = after.strip_prefix(['x', '*']).filter(|count| count.starts_with(is_digit));
        let after = unmarked.unwrap_or(after);
        let (count, after) = after.split_at(after.find(|c| !is_digit(c)).unwrap_or(after.len()));
        let count = match count.parse() {
            _ if count.is_empty() => 1,
            Ok(count @ 1..) => count,
            Ok(0) => return Err("repeats a move 0 times; a count starts from 1".into()),
            Err(_) => return Err(format!("repeats a move too often: no side is over {MAX_SIDE}")),
        };
        moves.push((Move::Toward(way), count));
        rest = after.trim_start_matches('-');
    }
    Ok(())
}

/// The direction that `text` starts with, as a word, a letter or an arrow; and what follows it.
fn direction(text: &str) -> Option<(Direction, &str)> {
    Direction::ALL.into_iter().zip(['←', '→', '↑', '↓']).find_map(|(way, arrow)| {
        let after = |name: &str| {
            let (start, rest) = text.split_at_checked(name.len())?;
            start.eq_ignore_ascii_case(name).then_some(rest)
        };
        let rest = after(way.word()).or_else(|| after(&way.word()[..1]));
        Some((way, rest.or_else(|| text.strip_prefix(arrow))?))
    })
}
