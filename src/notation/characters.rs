//! Stage 2: line ends, and Unicode's spaces, digits and punctuation, become ASCII.
//!
//! One visible character stays one character, so that aligned columns stay aligned.

use std::borrow::Cow;

/// The zero of each script's decimal digits. The other nine follow it.
const ZEROS: &[u32] = &[
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6,
    0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50,
    0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0x1d7ce,
    0x1d7d8, 0x1d7e2, 0x1d7ec, 0x1d7f6, 0x1e950, 0x1fbf0,
];

/// `text` with `\n` for each line end, and ASCII for each character that has a match there.
pub fn simplify(text: &str) -> Cow<'_, str> {
    let is_odd =
        |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') & (byte != b'\n') & (byte != b'\t');
    let mut simple = String::new();
    let mut rest = text;
    while let Some(at) = find_byte(rest, is_odd) {
        simple.push_str(&rest[..at]);
        let mut chars = rest[at..].chars();
        let c = chars.next().expect("there is a byte at this position");
        rest = chars.as_str();
        match c {
            // Text mode on Windows turns CRLF into CRCRLF, which is still one line end.
            '\r' if rest.starts_with('\n') || rest.starts_with("\r\n") => {}
            '\x1b' if rest.starts_with('[') => rest = after_colour(rest),
            _ => simple.extend(ascii(c)),
        }
    }
    if rest.len() == text.len() { Cow::Borrowed(text) } else { Cow::Owned(simple + rest) }
}

/// For each byte, whether it is one of `bytes`.
pub const fn byte_set(bytes: &[u8]) -> [bool; 256] {
    let (mut set, mut index) = ([false; 256], 0);
    while index < bytes.len() {
        set[bytes[index] as usize] = true;
        index += 1;
    }
    set
}

/// The first byte that passes `test`. Blocks are tested whole, which saves a branch a byte.
#[inline]
pub fn find_byte(text: &str, test: impl Fn(u8) -> bool) -> Option<usize> {
    const BLOCK: usize = 32;
    let is_clear = |block: &&[u8]| !block.iter().fold(false, |found, &byte| found | test(byte));
    let clear = BLOCK * text.as_bytes().chunks_exact(BLOCK).take_while(is_clear).count();
    text.as_bytes()[clear..].iter().position(|&byte| test(byte)).map(|at| clear + at)
}

/// What follows a terminal's escape sequence, such as `[1;31m`.
fn after_colour(sequence: &str) -> &str {
    let end = sequence[1..].trim_start_matches(|c| matches!(c, '0'..='9' | ';' | '?'));
    end.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(sequence)
}

/// The character that stands for `c`, or nothing if it is invisible.
fn ascii(c: char) -> Option<char> {
    Some(match c {
        '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\x1a' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {
            return None;
        }
        '\u{2060}'..='\u{2069}' | '\u{20e3}' | '\u{fe0f}' | '\u{feff}' => return None,
        // Later stages use these two for themselves.
        '\x1e' | '\x1f' => ' ',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '║' | '¦' | '∣' => '|',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{2500}'..='\u{257f}' => '-',
        '‘' | '’' | '‚' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '⎡' | '⎢' | '⎣' | '⎛' | '⎜' | '⎝' => '[',
        '⎤' | '⎥' | '⎦' | '⎞' | '⎟' | '⎠' => ']',
        '、' | '،' => ',',
        '×' => 'x',
        _ if c.is_whitespace() => ' ',
        _ => {
            let digit = |&zero| char::from_digit((c as u32).checked_sub(zero)?, 10);
            ZEROS.iter().find_map(digit).unwrap_or(c)
        }
    })
}
