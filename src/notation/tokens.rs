//! Stage 4: a line becomes numbers, marks, words, separators and brackets.

use super::characters::byte_set;
use super::markup::JOINED_LINE;

/// A character that stands between cells or rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Comma,
    /// A comma right after a closing quote.
    QuotedComma,
    Semicolon,
    Slash,
    Bar,
    /// LaTeX's `&`, or the hyphens of `1-2-3`.
    Other,
}

/// What a token is. The first four can be cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number, however it is written.
    Number,
    /// Something that people write for the gap, other than a number.
    Mark,
    /// Digits with one mark among them: a digit string such as `1234_5678`, or a size.
    Digits,
    /// Anything else.
    Word,
    Separator(Separator),
    Open,
    Close,
    /// What ends a label: `:`, `=` or an arrow.
    Colon,
}

/// A token, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A number's value, at most `u32::MAX`; otherwise 0.
    pub number: u32,
    /// Its first byte in the text.
    pub at: u32,
    /// Its length in bytes, less the tail of an absurdly long one.
    pub len: u16,
    /// For a cell, how many separators come before it in its row.
    pub field: u32,
}

impl Token {
    /// Whether it takes up a cell.
    pub fn is_cell(&self) -> bool {
        self.is_numeric() || self.kind == Kind::Word
    }

    /// Whether it could be part of a board.
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Mark | Kind::Digits)
    }

    /// Whether it is 0 or a mark.
    pub fn is_gap(&self) -> bool {
        self.kind == Kind::Mark || self.value() == Some(0)
    }

    /// The separator that it is, if it is one.
    pub fn separator(&self) -> Option<Separator> {
        if let Kind::Separator(separator) = self.kind { Some(separator) } else { None }
    }

    /// Whether it is a plain comma.
    pub fn is_comma(&self) -> bool {
        self.kind == Kind::Separator(Separator::Comma)
    }

    /// Its value, if it is a number.
    pub fn value(&self) -> Option<u32> {
        (self.kind == Kind::Number).then_some(self.number)
    }

    /// The byte after its last.
    pub fn end(&self) -> u32 {
        self.at + u32::from(self.len)
    }

    /// How it is written.
    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.at as usize..self.end() as usize]
    }

    /// Whether it is a date, or a number that may be a year.
    pub fn has_year(&self, text: &str) -> bool {
        (1900..2100).contains(&self.number)
            || self.kind == Kind::Word && date_length(self.text(text)) > 0
    }

    /// Whether it is a word of some language or a date, which no slip makes out of a tile.
    pub fn is_prose(&self, text: &str) -> bool {
        if self.kind != Kind::Word {
            return false;
        }
        let word = self.text(text);
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let capitals = word.chars().take_while(|c| c.is_alphabetic() && !c.is_lowercase()).count();
        let is_slip = match digits {
            0 => letters < 3 && word.chars().all(|c| passes_for_digit(c) || is_digit_mark(c)),
            _ => digits >= letters && capitals < 2 || word.chars().all(passes_for_digit),
        };
        (letters > 2 || letters == 2 && capitals > 0) && !is_slip || date_length(word) > 0
    }
}

/// Whether `c` is a digit, or a letter that is typed or scanned in place of one.
pub fn passes_for_digit(c: char) -> bool {
    c.is_ascii_digit() || "OolIiSBZ".contains(c)
}

/// Whether `c` can be the gap in a digit string.
pub fn is_digit_mark(c: char) -> bool {
    "._-*?#xXbB".contains(c)
}

/// The two numbers of a size such as `3x4`.
pub fn dimensions(word: &str) -> Option<(u32, u32)> {
    let (first, second) = word.split_once(['x', 'X'])?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// Fills `tokens` with those of `line`, which starts at byte `offset` of the text.
pub fn scan(line: &str, offset: usize, tokens: &mut Vec<Token>) {
    tokens.clear();
    let mut scanner = Scanner { line, offset, next: 0, quote: None, tokens };
    while let Some(&byte) = line.as_bytes().get(scanner.next) {
        // Most of a board is digits and spaces, and testing for them first is faster than one jump.
        if byte.is_ascii_digit() {
            scanner.number();
        } else if byte == b' ' {
            scanner.next += 1;
        } else {
            scanner.step(byte);
        }
    }
    if line.contains(",0") && line.contains([';', '\t', ' ', '"']) {
        drop_decimal_commas(tokens);
    }
}

/// Whether each byte ends a word.
const ENDS_WORD: [bool; 256] = byte_set(b" \t\x1f,;/|&()[]{}<>:=\"'`$");

struct Scanner<'a> {
    line: &'a str,
    offset: usize,
    next: usize,
    /// The quote that is open.
    quote: Option<u8>,
    tokens: &'a mut Vec<Token>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.line[self.next..]
    }

    #[inline]
    fn push(&mut self, kind: Kind, number: u32, length: usize) {
        let at = (self.offset + self.next) as u32;
        let mut len = length.min(u16::MAX.into());
        while len < length && !self.line.is_char_boundary(self.next + len) {
            len -= 1;
        }
        self.tokens.push(Token { kind, number, at, len: len as u16, field: 0 });
        self.next += length;
    }

    fn separator(&mut self, separator: Separator) {
        self.push(Kind::Separator(separator), 0, 1);
    }

    #[inline]
    fn step(&mut self, byte: u8) {
        let previous = || self.line.as_bytes()[..self.next].last().copied();
        match byte {
            b'`' | b'$' | b'>' | JOINED_LINE => self.next += 1,
            b'\t' => self.separator(Separator::Tab),
            b',' if self.quote.is_none() && matches!(previous(), Some(b'"' | b'\'')) => {
                self.separator(Separator::QuotedComma);
            }
            b',' => self.separator(Separator::Comma),
            b';' => self.separator(Separator::Semicolon),
            b'/' => self.separator(Separator::Slash),
            b'|' => self.separator(Separator::Bar),
            b'&' => self.separator(Separator::Other),
            b'(' | b'[' | b'{' => self.push(Kind::Open, 0, 1),
            b')' | b']' | b'}' => self.push(Kind::Close, 0, 1),
            // A spreadsheet's ="5" is the cell 5.
            b'=' if self.rest().starts_with("=\"")
                && matches!(previous(), None | Some(b',' | b';' | b'\t')) =>
            {
                self.next += 1;
            }
            b':' | b'=' => self.push(Kind::Colon, 0, 1),
            b'<' | b'-' if self.rest().starts_with("<- ") || self.rest().starts_with("->") => {
                self.push(Kind::Colon, 0, 2);
            }
            b'<' => self.next += 1,
            b'"' | b'\'' => self.quote(byte),
            _ => self.word(),
        }
    }

    fn quote(&mut self, quote: u8) {
        let after = &self.rest().as_bytes()[1..];
        if after.starts_with(&[quote; 2]) {
            self.next += 3;
            return;
        }
        match self.quote {
            Some(open) if open == quote => self.quote = None,
            Some(_) => {}
            None => {
                let inside = after.iter().take(9).position(|&byte| byte == quote);
                let inside = inside.map(|length| &self.rest()[1..=length]);
                match inside.map(|inside| (inside, thousands(inside))) {
                    Some((inside, Some(number))) => {
                        return self.push(Kind::Number, number, inside.len() + 2);
                    }
                    // Between separators, empty quotes are an empty cell like any other.
                    Some((inside, _)) if inside.trim().is_empty() && !self.is_delimited(inside) => {
                        return self.push(Kind::Mark, 0, inside.len() + 2);
                    }
                    _ => self.quote = Some(quote),
                }
            }
        }
        self.next += 1;
    }

    /// Whether the quotes around `inside` touch a separator.
    fn is_delimited(&self, inside: &str) -> bool {
        let before = self.tokens.last().map(|token| token.kind);
        matches!(before, Some(Kind::Separator(_)))
            || self.rest()[inside.len() + 2..].starts_with([',', ';', '\t'])
    }

    /// The common case, a run of digits.
    #[inline]
    fn number(&mut self) {
        let bytes = &self.line.as_bytes()[self.next..];
        let (mut value, mut length) = (0u64, 0);
        while let Some(digit @ b'0'..=b'9') = bytes.get(length) {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            length += 1;
        }
        if length > 9 {
            value = self.rest()[..length].parse().unwrap_or(u32::MAX).into();
        }
        match bytes.get(length) {
            Some(b'.') if length < 8 && self.float() => {}
            Some(b'/' | b'-' | b'.') if date_length(self.rest()) > 0 => {
                self.push(Kind::Word, 0, date_length(self.rest()));
            }
            Some(&byte) if !ENDS_WORD[usize::from(byte)] => self.word(),
            _ => self.push(Kind::Number, value as u32, length),
        }
    }

    /// Takes a whole number that is written as a float, and says whether this is one.
    fn float(&mut self) -> bool {
        let word = first_word(self.rest());
        let value = word.parse().ok().and_then(whole);
        value.inspect(|&value| self.push(Kind::Number, value, word.len())).is_some()
    }

    fn word(&mut self) {
        let rest = self.rest();
        let word = first_word(rest);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if word.split('-').all(is_digits) && word.matches('-').count() >= 2 {
            for (index, part) in word.split('-').enumerate() {
                if index > 0 {
                    self.separator(Separator::Other);
                }
                self.push(Kind::Number, part.parse().unwrap_or(u32::MAX), part.len());
            }
        } else if word == "+"
            && (rest.starts_with("+ \"") || self.line[..self.next].trim_end().ends_with('"'))
        {
            // It joins two strings.
            self.next += 1;
        } else if rest.starts_with("#DIV/0!") || rest.starts_with("#N/A") {
            self.push(Kind::Word, 0, word.len() + 1 + first_word(&rest[word.len() + 1..]).len());
        } else if rest.starts_with("N/A") || rest.starts_with("n/a") {
            self.push(Kind::Mark, 0, 3);
        } else if rest[word.len()..].starts_with('(') && is_scalar_type(word) {
            self.next += word.len();
        } else {
            let (kind, number) = classify(word);
            self.push(kind, number, word.len());
        }
    }
}

fn first_word(text: &str) -> &str {
    &text[..text.bytes().position(|byte| ENDS_WORD[usize::from(byte)]).unwrap_or(text.len())]
}

/// A float's value if it is whole and not negative, at most `u32::MAX`.
fn whole(value: f64) -> Option<u32> {
    (f64::from(value as u32) == value || value > f64::from(u32::MAX)).then_some(value as u32)
}

/// Whether `word` is a type such as `np.int64`, which NumPy prints around each item of a list.
fn is_scalar_type(word: &str) -> bool {
    ["np.int", "np.uint", "np.float"].iter().any(|start| word.starts_with(start))
}

fn classify(word: &str) -> (Kind, u32) {
    const GAP_WORDS: [&str; 14] = [
        "x", "xx", "xxx", "b", "e", "blank", "empty", "gap", "hole", "nan", "na", "nil", "none",
        "null",
    ];
    // Markdown's bold and italics.
    let bare = word.trim_matches('*');
    let word = if word.starts_with('*') && word.ends_with('*') { bare } else { word };
    if word.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
        && let Ok(value) = word.parse::<f64>()
        && !is_digit_string(word)
    {
        if value == -1.0 {
            return (Kind::Mark, 0);
        } else if let Some(value) = whole(value) {
            return (Kind::Number, value);
        }
    }
    let is_symbol = |c: char| !c.is_alphanumeric() && !c.is_control() && c != '\u{fffd}';
    let others = || word.chars().filter(|c| !c.is_ascii_digit());
    let kind =
        if word.chars().all(is_symbol) || GAP_WORDS.iter().any(|w| w.eq_ignore_ascii_case(word)) {
            Kind::Mark
        } else if word.len() > 1 && others().count() == 1 && others().all(is_digit_mark) {
            Kind::Digits
        } else {
            Kind::Word
        };
    (kind, 0)
}

/// Whether something like `12345678.` is a whole board, too long to be a tile.
fn is_digit_string(word: &str) -> bool {
    word.bytes().take_while(u8::is_ascii_digit).count() > 7
}

/// The value of `1,024`.
fn thousands(text: &str) -> Option<u32> {
    let (high, low) =
        text.split_once(',').filter(|(high, low)| high.len() < 4 && low.len() == 3)?;
    Some(high.parse::<u32>().ok()? * 1000 + low.parse::<u32>().ok()?)
}

/// The length of the date that `text` starts with, such as `2024-03-01` or `1/3/2024`; or 0.
fn date_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes.iter().skip(from).take(5).take_while(|b| b.is_ascii_digit());
    let first = digits(0).count();
    let second = digits(first + 1).count();
    let last = first + second + 2;
    let third = digits(last).count();
    let is_year = |at: usize| matches!(&bytes[at..at + 2], b"19" | b"20");
    let is_date = match (first, second, third) {
        (4, 1..=2, 1..=2) => is_year(0),
        (1..=2, 1..=2, 4) => is_year(last),
        _ => false,
    };
    let is_date = is_date && bytes[first] == bytes[last - 1] && b"-/.".contains(&bytes[first]);
    if is_date { last + third } else { 0 }
}

/// Reads `1,0;2,0` as 1 and 2. As rows of two cells it would have two gaps.
fn drop_decimal_commas(tokens: &mut Vec<Token>) {
    let is_comma = Token::is_comma;
    let is_decimal = |three: &[Token]| {
        let touch = three[0].end() == three[1].at && three[1].end() == three[2].at;
        touch && three[0].number > 0 && is_comma(&three[1]) && three[2].value() == Some(0)
    };
    let is_zero = |three: &[Token]| {
        three[0].value() == Some(0) && is_comma(&three[1]) && three[2].value() == Some(0)
    };
    let decimals = tokens.windows(3).filter(|three| is_decimal(three)).count();
    let zeros = tokens.windows(3).filter(|three| is_zero(three)).count();
    let commas = tokens.iter().filter(|token| is_comma(token)).count();
    let numbers = tokens.iter().filter(|token| token.kind == Kind::Number).count();
    if commas >= 2 && decimals + zeros == commas && numbers == 2 * commas {
        let mut after_comma = false;
        tokens
            .retain(|token| !std::mem::replace(&mut after_comma, is_comma(token)) && !after_comma);
    }
}
