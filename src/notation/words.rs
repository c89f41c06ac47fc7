//! What labels and headers say about the numbers beside them.

use logos::Logos;

use super::error::{Cause, quote};
use super::lex::is_digit;

const PLACES: &str = "pos position positions loc location locations index";

/// What a label calls the numbers after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Nothing that would undo the label before it.
    #[default]
    Unsaid,
    Start,
    Goal,
    /// The word `end` alone. It names the goal after a start, and otherwise closes a list.
    End,
    /// A list of something else, such as moves.
    List,
    /// Something that is counted, such as nodes.
    Count,
    /// Each tile's position, rather than each position's tile.
    Positions,
    /// One of a board's columns.
    Column,
    /// A list that goes down the columns.
    ByColumns,
    Other,
}

impl Role {
    /// Whether it calls the numbers a board.
    pub fn names_board(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    /// Whether it calls the numbers a board, or nothing.
    pub fn may_be_board(self) -> bool {
        self == Self::Unsaid || self.names_board()
    }
}

/// The words that tell what a label means.
#[derive(Logos)]
enum LabelWord {
    #[regex("(?i-u)goal(state)?|target|final|end|desired|destination|objective|objetivo|ziel")]
    Goal,
    #[regex("(?i-u)start(ing)?|init(ial)?|input|current|scramble")]
    Start,
    #[regex("(?i-u)moves?|solution|path|steps|sequence|actions|columns|index")]
    #[regex("(?i-u)numbers|digits|format")]
    List,
    #[regex("(?i-u)nodes|states|expanded|generated|visited|explored")]
    #[regex("(?i-u)seed|id|time|cost|count|total|number|phone")]
    Count,
    #[regex("(?i-u)c|col|column")]
    Column,
    #[regex("(?i-u)each|every|tile")]
    Each,
    #[regex("(?i-u)of|for")]
    Of,
    /// What a label for any board may have, in a prompt or in a program.
    #[regex("(?i-u)state|estado|board|puzzle|tiles|grid|matrix|config(uration)?|layout|position")]
    #[regex("(?i-u)row|node|figure|name|the|is|y?our|my|enter|please|array|list|vector|np|std")]
    #[regex("(?i-u)int|const|let|var|val|static|public|private|self|this|def")]
    Plain,
}

/// The words of a label, also those of `goal_state` and `goalState`.
fn words(label: &str) -> impl Iterator<Item = &str> {
    let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let cut = move |word: &str| word.as_bytes().windows(2).position(is_hump).map_or(0, |at| at + 1);
    let parts = label.split(|c: char| !c.is_alphabetic()).take(256);
    let parts = parts.flat_map(move |word| <[&str; 2]>::from(word.split_at(cut(word))));
    parts.filter(|word| !word.is_empty())
}

/// Whether `word` is one of `choices`, which spaces divide, in any case.
pub fn is_any(word: &str, choices: &str) -> bool {
    let mut choices = choices.as_bytes().split(|&byte| byte == b' ');
    choices.any(|choice| choice.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a label has one of `choices` among its words.
pub fn mentions(label: &str, choices: &str) -> bool {
    words(label).any(|word| is_any(word, choices))
}

/// Whether a name is like `tile1_pos` or `position of each tile`, and unlike `tile_at_pos1`.
fn names_positions(name: &str) -> bool {
    let is_of_tiles =
        mentions(name, "tile each every") || mentions(name, "of") && name.ends_with(is_digit);
    let leads_to_tiles = || {
        (mentions(name, "to") || name.contains("->"))
            && words(name).last().is_some_and(|word| is_any(word, "tile"))
    };
    is_of_tiles && mentions(name, PLACES) && !mentions(name, "at in row by") && !leads_to_tiles()
}

/// Whether a word of a label is that of `column-major` or `by columns`.
fn is_by_columns(word: &str, label: &str) -> bool {
    word.len() > 5
        && is_any(word, "column columns")
        && mentions(label, "major wise by")
        && !mentions(label, "row rows")
        && !label.contains(is_digit)
}

/// What a label calls the numbers after it. Its last telling word decides, and a remark in
/// brackets has no say.
///
/// It names the goal only if it says nothing else: `Enter the goal state` does, and `Goal reached`,
/// `Almost goal` and `Distance to the goal` do not.
pub fn role(label: &str) -> Role {
    let label = label.split('(').next().unwrap_or_default().trim();
    let (mut role, mut says_more) = (Role::Unsaid, false);
    for word in words(label) {
        let mut lexer = LabelWord::lexer(word);
        role = match lexer.next().filter(|_| lexer.remainder().is_empty()) {
            Some(Ok(LabelWord::Goal)) if is_any(label, "end") => Role::End,
            Some(Ok(LabelWord::Goal)) if is_any(word, "final") && mentions(label, "int static") => {
                role
            }
            Some(Ok(LabelWord::Goal)) if says_more => Role::Other,
            Some(Ok(LabelWord::Goal)) => Role::Goal,
            _ if is_by_columns(word, label) => return Role::ByColumns,
            Some(Ok(LabelWord::Start)) => Role::Start,
            Some(Ok(LabelWord::List)) => Role::List,
            Some(Ok(LabelWord::Count)) => Role::Count,
            Some(Ok(LabelWord::Column)) if role != Role::Goal && label.len() > 1 => Role::Column,
            Some(Ok(LabelWord::Each)) if names_positions(label) => return Role::Positions,
            Some(Ok(LabelWord::Of)) if role == Role::Goal => role,
            Some(Ok(LabelWord::Plain)) => role,
            _ if word.len() == 1 || matches!(role, Role::List | Role::Count) => role,
            _ => Role::Other,
        };
        says_more |= !matches!(role, Role::Unsaid | Role::Goal);
    }
    // A legend such as `0 is the blank` leaves the label above it standing.
    let is_legend =
        role == Role::Other && label.contains('0') && mentions(label, "blank gap empty");
    if is_legend { Role::Unsaid } else { role }
}

/// Why the names of a table's columns forbid reading a row of `width` cells as tiles, if they do.
pub fn header_fault(names: &[&str], width: usize) -> Option<Cause> {
    let stem = |name: &str| name.replace(|c| is_digit(c) || c == '_' || name.len() == 1, "");
    let series = names.chunk_by(|a, b| stem(a) == stem(b)).max_by_key(|series| series.len())?;
    let is_series = series.len() > 1 && (series.len() + 1 >= width || series.len() > 8);
    let is_place = |name| mentions(name, PLACES) || mentions(name, "row x cell");
    let is_by_tile = width <= 3 && is_any(names[0], "tile") && is_place(names[1]);
    if is_by_tile || is_series && names_positions(series[0]) {
        return Some(Cause::Positions(quote(&names[..2].join(", "))));
    }
    // `r0c1` comes before `r1c0`, `x1y0` before `x0y1`, and `a` before `b`.
    let key = |name: &str| {
        let mut key: Vec<u32> = name.split(|c| !is_digit(c)).flat_map(str::parse).collect();
        if name.starts_with(['x', 'c']) && name.contains(['y', 'r']) {
            key.reverse();
        }
        let letter = u32::from_str_radix(name, 36).ok().filter(|&n| n < 10 + series.len() as u32);
        Some((letter, key)).filter(|key| *key != (None, Vec::new()))
    };
    // Over a narrow grid, `h2 h1 h3` may be anything, and decimals such as `1.5` name nothing.
    let is_long = series.len() > 8 && stem(series[0]) != ".";
    let names_cells = is_long || is_any(&stem(series[0]), " c col column x rc xy t tile");
    let is_known = is_series && names_cells && series.iter().all(|name| key(name).is_some());
    let pair = series.windows(2).find(|pair| is_known && key(pair[0]) > key(pair[1]))?;
    Some(Cause::ColumnOrder(quote(pair[0]), quote(pair[1])))
}
