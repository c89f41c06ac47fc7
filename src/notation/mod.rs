//! Boards and moves from text.

use crate::number::Number;
use crate::puzzle::{Direction, Move, Puzzle};

/// The most bytes of text that are read.
pub const MAX_BYTES: usize = 64 << 20;

/// Why text is not a board.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// Why text is not a list of moves.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a move: write tile numbers, or directions such as L, up or R2")]
pub struct MoveTextError(String);

/// Every board in `text`: rows of numbers, with an empty line between boards.
pub fn read_boards(text: &str, cols: Option<Number>) -> Result<Vec<Puzzle>, ReadError> {
    let lines: Vec<&str> =
        text.lines().map(|line| line.split('#').next().unwrap_or("").trim()).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let boards: Vec<Puzzle> =
        paragraphs.map(|lines| read_grid(lines, cols.clone())).collect::<Result<_, _>>()?;
    if boards.is_empty() {
        return Err(ReadError("there is no board in it".into()));
    }
    Ok(boards)
}

/// The one board in `text`.
pub fn read_board(text: &str, cols: Option<Number>) -> Result<Puzzle, ReadError> {
    let mut boards = read_boards(text, cols)?;
    match boards.len() {
        1 => Ok(boards.remove(0)),
        count => Err(ReadError(format!("it holds {count} boards; use Puzzle.load_all"))),
    }
}

fn read_grid(lines: &[&str], cols: Option<Number>) -> Result<Puzzle, ReadError> {
    let tile = |word: &str| match word {
        "." | "-" => Ok(0),
        _ => word.parse::<u32>().map_err(|_| ReadError(format!("{word:?} is not a tile"))),
    };
    let rows: Vec<Vec<u32>> = lines
        .iter()
        .flat_map(|line| line.split('/'))
        .map(|row| row.split_whitespace().map(tile).collect())
        .collect::<Result<_, _>>()?;
    match &rows[..] {
        [flat] => Puzzle::from_flat(flat, cols),
        _ => Puzzle::from_rows(&rows),
    }
    .map_err(|error| ReadError(error.to_string()))
}

/// The moves in `text`, each with how often it is repeated.
pub fn read_moves(text: &str) -> Result<Vec<(Move, u64)>, MoveTextError> {
    let mut moves = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
    {
        let bad = || MoveTextError(word.into());
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &word[letters.len()..];
        if letters.is_empty() {
            moves.push((Move::Tile(digits.parse::<u32>().map_err(|_| bad())?.into()), 1));
            continue;
        }
        let ways: Vec<Direction> = match letters.parse() {
            Ok(way) => vec![way],
            Err(_) => letters
                .chars()
                .map(|c| c.to_string().parse().map_err(|_| bad()))
                .collect::<Result<_, _>>()?,
        };
        moves.extend(ways.into_iter().map(|way| (Move::Toward(way), 1)));
        if let (false, Some(last)) = (digits.is_empty(), moves.last_mut()) {
            last.1 = digits.parse().map_err(|_| bad())?;
        }
    }
    Ok(moves)
}
