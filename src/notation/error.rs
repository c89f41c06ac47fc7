//! Refusals, and how they quote the text.

use std::fmt;

use super::markup::JOINED_LINE;

/// How to give `cols`, in both places where boards are read.
pub const COLS_FLAG: &str = "(--cols on the command line)";

/// Why text is not a board. It is one line, with no control characters.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(super) String);

impl ReadError {
    /// The same error, with the name of the file in front.
    pub fn in_file(self, name: &str) -> Self {
        Self(format!("{}: {}", printable(name), self.0))
    }

    /// The error for a cause that starts at byte `at` of `text`.
    pub(super) fn at(text: &str, at: u32, cause: impl fmt::Display) -> Self {
        Self(format!("line {}: {cause}", line_of(text, at)))
    }
}

/// The line, from 1, that holds byte `at`. Only errors need it, so no stage keeps count.
pub fn line_of(text: &str, at: u32) -> usize {
    let before = &text.as_bytes()[..at as usize];
    1 + before.iter().filter(|&&byte| byte == b'\n' || byte == JOINED_LINE).count()
}

/// The start of `text` in quotes, safe to print.
pub fn quote(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(end, _)| end);
    format!("\"{}{}\"", printable(&text[..end]), if end < text.len() { "..." } else { "" })
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Spells out whatever a terminal would obey or hide.
fn printable(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '"' | '\'' | '\\' => safe.push(c),
            _ => safe.extend(c.escape_debug()),
        }
    }
    safe
}
