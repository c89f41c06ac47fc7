//! The words beside a row: where they end, and what they say about it.

use std::ops::Range;

use super::sheet::longest_run;
use super::sizes::{Claim, Says};
use super::tokens::{Kind, Separator, Token, dimensions};

/// Whether `word` is a board written as digits, give or take one slip in a long one.
pub fn is_digit_board(word: &str) -> bool {
    if !(4..=10).contains(&word.len()) {
        return false;
    }
    let has = |digit| word.contains(char::from(b'0' + digit as u8));
    let tiles = (1..word.len()).filter(|&digit| has(digit)).count();
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    match word.len() {
        4 | 6 => {
            tiles == word.len() - 1 && (has(0) || digits < word.len()) && !word.starts_with("20")
        }
        8.. => tiles >= word.len() - 2 && digits + 2 >= word.len(),
        _ => false,
    }
}

/// How many tokens are a label: up to the last colon that has no row before it.
pub fn label_length(text: &str, tokens: &[Token]) -> usize {
    // The 1 of `1. 4 1 3` is not one of NumPy's floats, since those all have points.
    if let [first, second, ..] = tokens
        && first.kind == Kind::Number
        && first.text(text).ends_with('.')
        && !second.text(text).contains('.')
        && second.kind == Kind::Number
    {
        return 1;
    }
    let (mut length, mut run, mut longest) = (0, 0, 1);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Colon => (length, run) = (index + 1, 0),
            Kind::Word => (run, longest) = (0, 2),
            Kind::Number | Kind::Digits
                if run == longest || token.len > 7 && is_digit_board(token.text(text)) =>
            {
                break;
            }
            Kind::Number | Kind::Digits => run += 1,
            _ => {}
        }
    }
    length
}

/// Whether a label such as `Solution:` may stand before a list of moves.
pub fn announces_moves(text: &str, label: &[Token]) -> bool {
    let words = ["moves", "move", "solution", "path", "steps", "sequence"];
    let is_one =
        |token: &Token| words.iter().any(|word| word.eq_ignore_ascii_case(token.text(text)));
    label.iter().rev().filter(|token| token.kind == Kind::Word).take(3).any(is_one)
}

/// Whether a label says that its number, such as the seed 123456789, is no digit string.
pub fn names_a_number(text: &str, label: &[Token]) -> bool {
    let last = label.iter().rfind(|token| token.is_cell()).map_or("", |token| token.text(text));
    ["seed", "nodes", "student", "phone"].iter().any(|word| word.eq_ignore_ascii_case(last))
}

/// The size in a label such as `3x2:`. Tatham's game IDs, which have no spaces, put width first.
pub fn game_id(text: &str, label: &[Token], body: &[Token]) -> Option<Claim> {
    let [.., size, colon] = label else { return None };
    let (first, second) = dimensions(size.text(text)).filter(|_| colon.text(text) == ":")?;
    let is_id =
        body.first()?.at == colon.end() && body.get(1)?.kind == Kind::Separator(Separator::Comma);
    let says = if is_id { Says::Shape(second, first) } else { Says::Sides(first, second) };
    Some(Claim::new(size.at, says))
}

/// What is left of a row without a name in front or a remark behind.
pub fn without_prose(text: &str, tokens: &[Token]) -> Range<usize> {
    let Some(first) = tokens.iter().position(Token::is_numeric) else { return 0..tokens.len() };
    let is_named = tokens[..first].iter().any(|token| token.is_prose(text));
    let start = if is_named { first } else { 0 };
    let end = tokens[first..].iter().position(|t| matches!(t.kind, Kind::Word | Kind::Colon));
    let end = end.map_or(tokens.len(), |length| first + length);
    let tail = &tokens[end..];
    // In a short list, numbers after a word are more likely tiles than part of a remark.
    let is_long = tokens[start..end].iter().filter(|token| token.is_cell()).count() >= 9;
    let is_remark = tail.iter().any(|token| token.is_prose(text))
        && (longest_run(tail) == 0 || is_long && longest_run(tail) < 3);
    start..if is_remark { end } else { tokens.len() }
}
