//! Stage 3: comments go, and LaTeX and HTML tables become rows of text.
//!
//! Every line end survives, so that later stages can still name a line.

use std::borrow::Cow;

use super::characters::{byte_set, find_byte};

/// Ends a row without ending a line, as LaTeX's `\\` does.
pub const ROW_END: u8 = 0x1e;

/// Ends a line without ending a row, as inside an HTML table.
pub const JOINED_LINE: u8 = 0x1f;

/// A title on a row of its own, which keeps one table apart from the next.
const TABLE_EDGE: &str = "\x1etable\x1e";

/// How far to look for the end of a tag or of an argument.
const REACH: usize = 400;

/// What a `#` or a `%` means where it stands among numbers like a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hash {
    /// It starts a comment, as it does everywhere else.
    Comment,
    /// It marks the gap.
    Gap,
}

/// Text without comments or markup.
pub struct Stripped<'a> {
    /// What is left.
    pub text: Cow<'a, str>,
    /// Whether some `#` could be a gap, so that the other [`Hash`] gives other text.
    pub has_doubtful_hash: bool,
}

/// Takes comments and markup out of `text`.
pub fn strip(text: &str, hash: Hash) -> Stripped<'_> {
    if find_byte(text, starts_markup).is_none() {
        return Stripped { text: Cow::Borrowed(text), has_doubtful_hash: false };
    }
    let mut stripper = Stripper {
        rest: text,
        out: String::with_capacity(text.len()),
        hash,
        has_doubtful_hash: false,
        line: Line::default(),
        in_html_table: false,
        in_transcript: false,
        unclosed: Vec::new(),
    };
    stripper.run();
    Stripped { text: stripper.out.into(), has_doubtful_hash: stripper.has_doubtful_hash }
}

#[inline]
fn starts_markup(byte: u8) -> bool {
    const STARTS: [bool; 256] = byte_set(b"\"#%&/<>\\");
    STARTS[usize::from(byte)]
}

/// What is known of the line so far.
#[derive(Default)]
struct Line {
    start: usize,
    in_quotes: bool,
    /// Whether a `#` on it has been kept as the gap, which settles any others.
    has_gap_hash: bool,
}

struct Stripper<'a> {
    rest: &'a str,
    out: String,
    hash: Hash,
    has_doubtful_hash: bool,
    line: Line,
    in_html_table: bool,
    in_transcript: bool,
    /// Ends of block comments that the rest of the text lacks.
    unclosed: Vec<&'static str>,
}

impl<'a> Stripper<'a> {
    fn run(&mut self) {
        while let Some(at) = find_byte(self.rest, |byte| (byte == b'\n') | starts_markup(byte)) {
            self.keep(at);
            match self.rest.as_bytes()[0] {
                b'\n' => self.line_end(),
                b'"' => {
                    // A spreadsheet puts quotes around a comment that has a comma in it.
                    let opens_comment = self.out.len() == self.line.start
                        && self.rest[1..].starts_with(['#', '/', '%'])
                        && !self.rest[2..].starts_with('"');
                    self.line.in_quotes ^= !opens_comment;
                    self.keep(1);
                }
                b'#' => self.hash(),
                b'%' if !self.line.in_quotes && !self.follows(|c| c.is_alphanumeric()) => {
                    self.comment_or_gap()
                }
                b'/' => self.slash(),
                b'<' => self.tag(),
                b'\\' => self.backslash(),
                b'&' if self.rest.starts_with("&nbsp;") => self.replace(6, " "),
                _ => {
                    self.in_transcript |= self.rest.starts_with(">>>");
                    self.keep(1);
                }
            }
        }
        self.keep(self.rest.len());
    }

    fn keep(&mut self, bytes: usize) {
        let kept = self.take(bytes);
        self.out.push_str(kept);
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    /// Writes `with` in place of some bytes, and keeps count of the lines that end among them.
    fn replace(&mut self, bytes: usize, with: &str) {
        let lines = self.take(bytes).matches('\n').count();
        self.out.extend(std::iter::repeat_n(char::from(JOINED_LINE), lines));
        self.out.push_str(with);
    }

    fn follows(&self, test: impl Fn(char) -> bool) -> bool {
        self.out.ends_with(test)
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    fn line_end(&mut self) {
        self.take(1);
        self.out.push(if self.in_html_table { JOINED_LINE.into() } else { '\n' });
        self.line = Line { start: self.out.len(), ..Line::default() };
        if self.in_transcript && self.rest.starts_with("... ") {
            self.replace(3, "   ");
        }
    }

    fn line_comment(&mut self) {
        self.take(self.rest_of_line().len());
    }

    /// Skips a comment up to `end`, and says whether it has one.
    fn block_comment(&mut self, start: &str, end: &'static str) -> bool {
        if !self.rest.starts_with(start) || self.unclosed.contains(&end) {
            return false;
        }
        let Some(length) = self.rest[start.len()..].find(end) else {
            self.unclosed.push(end);
            return false;
        };
        let lines = self.take(start.len() + length + end.len()).matches('\n').count();
        self.out.push_str(&if lines == 0 { " ".into() } else { "\n".repeat(lines) });
        true
    }

    fn slash(&mut self) {
        if self.rest.starts_with("//") && !self.line.in_quotes && !self.follows(|c| c == ':') {
            self.line_comment();
        } else if self.follows(|c| c.is_ascii_digit()) || !self.block_comment("/*", "*/") {
            // In `1 2/* 3` the star is the gap.
            self.keep(1);
        }
    }

    fn hash(&mut self) {
        const SPREADSHEET_ERRORS: [&str; 6] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
        let after = &self.rest[1..];
        let before = self.out.strip_suffix(' ').unwrap_or(&self.out);
        let numbers_a_title = after.starts_with(|c: char| c.is_ascii_digit())
            && before.ends_with(|c: char| c.is_alphabetic() || c == '\'')
            && !before.ends_with(" x");
        if self.line.in_quotes
            || numbers_a_title
            || SPREADSHEET_ERRORS.iter().any(|error| after.starts_with(error))
        {
            return self.keep(1);
        }
        self.comment_or_gap();
    }

    fn comment_or_gap(&mut self) {
        if self.line.has_gap_hash {
            return self.keep(1);
        }
        let (before, after) = (&self.out[self.line.start..], self.rest_of_line());
        let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        let could_be_gap = !after.contains(char::is_alphabetic)
            && (has_digit(before) || has_digit(after) || after.trim_end().len() == 1);
        self.has_doubtful_hash |= could_be_gap;
        if could_be_gap && self.hash == Hash::Gap {
            self.line.has_gap_hash = true;
            self.keep(1);
        } else {
            self.line_comment();
        }
    }

    /// The length of the text up to and with `end`, if that is near.
    fn reach(&self, end: u8) -> Option<usize> {
        self.rest.bytes().take(REACH).position(|byte| byte == end).map(|at| at + 1)
    }

    fn tag(&mut self) {
        if self.block_comment("<!--", "-->") {
            return;
        }
        let closes = self.rest.starts_with("</");
        let name = letters(&self.rest[1 + usize::from(closes)..]).to_ascii_lowercase();
        let Some(length) = (!name.is_empty()).then(|| self.reach(b'>')).flatten() else {
            return self.keep(1);
        };
        let tag = &self.rest[..length];
        let with = match name.as_str() {
            "table" => TABLE_EDGE,
            "tr" if closes => "|\x1e",
            "p" | "div" | "br" if self.in_html_table => " ",
            "tr" | "br" | "p" | "div" | "li" | "row" => "\x1e",
            "td" | "th" if !closes => "|",
            // The first is how pandas prints an empty cell; the second is some object's `repr`.
            "na" => return self.keep(1),
            _ if tag.contains(' ') && !tag.contains("=\"") => return self.keep(1),
            _ => " ",
        };
        if name == "table" || name == "tr" {
            self.in_html_table = !(closes && name == "table");
        }
        self.replace(length, with);
    }

    /// A LaTeX command, or an escape in a string literal.
    fn backslash(&mut self) {
        let name = letters(&self.rest[1..]);
        let (with, has_arguments) = match name {
            "" => return self.escape(),
            "begin" | "end" | "caption" | "label" => (TABLE_EDGE, true),
            "cline" | "cmidrule" | "phantom" | "hphantom" | "cellcolor" | "color" => (" ", true),
            "n" | "cr" | "tabularnewline" => ("\x1e", false),
            "t" => ("\t", false),
            "r" | "hline" | "toprule" | "midrule" | "bottomrule" | "left" | "right" | "quad"
            | "textbf" | "textit" | "texttt" | "text" | "mathbf" | "mathrm" | "emph" | "bf" => {
                (" ", false)
            }
            "square" | "blacksquare" | "Box" | "cdot" | "bullet" | "ast" | "star" | "emptyset"
            | "varnothing" | "textvisiblespace" | "times" => ("x", false),
            _ => return self.keep(1),
        };
        self.replace(1 + name.len(), with);
        while has_arguments && (self.skip_argument('{', b'}') || self.skip_argument('[', b']')) {}
    }

    fn escape(&mut self) {
        match self.rest.as_bytes().get(1) {
            Some(b'\\') => {
                self.replace(2, "\x1e");
                self.skip_argument('[', b']');
            }
            Some(b'[' | b']' | b'(' | b')' | b',' | b';' | b'!' | b'"') => self.replace(2, " "),
            Some(b'#' | b'%') => self.replace(2, "_"),
            _ => self.replace(1, ""),
        }
    }

    /// Skips an argument in brackets, unless it is a row of numbers. Says whether there was one.
    fn skip_argument(&mut self, open: char, close: u8) -> bool {
        let Some(length) = self.rest.starts_with(open).then(|| self.reach(close)).flatten() else {
            return false;
        };
        let argument = &self.rest[..length];
        let is_row = !argument.contains(char::is_alphabetic) && argument.contains([' ', ',']);
        if !is_row {
            self.replace(length, "");
        }
        !is_row
    }
}

/// The ASCII letters that `text` starts with.
fn letters(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()]
}
