//! Text becomes tokens, and a word becomes a number, a mark or neither.

use logos::Logos;

use super::sheet::{Divider, EDGE, Kind};
use super::words::is_any;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[ `$>]+|<|\x27\x27\x27|\x22\x22\x22|np\.(u?int|float)[0-9]+|\\[a-zA-Z]*")]
#[logos(skip r"<[a-zA-Z][^<>\n]*\x22 ?/?>")]
#[logos(skip r"\\(label|cline|cmidrule|h?phantom|(cell)?color)\{[^{}\n]*\}")]
pub enum Token {
    /// A name has its subscripts, as in `b[3][3]`.
    #[regex(r#"[^ \t\n,;/|&()\[\]{}<>:="'`$\\#%←→]+('[A-Za-z]+)?"#, priority = 1)]
    #[regex(r"[A-Za-z_][A-Za-z_0-9.]*(\[[A-Za-z0-9]*\])+", priority = 9)]
    #[regex(r"(?i)n/a|#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!)|\\[#%]", priority = 9)]
    #[regex(r"(19|20)[0-9]{2}/[0-9]{1,2}/[0-9]{1,2}|[0-9]{1,2}/[0-9]{1,2}/(19|20)[0-9]{2}")]
    Word,
    /// One cell in brackets: `[4]`, `[ ]`, `(5)`, or R's `[1,]`.
    #[regex(r"\[,? *([0-9]*|[-_.*xX]+) *,?\]|[({] *([0-9]+|[-_.*xX]+| ) *[)}]")]
    Boxed,
    #[regex(r"\\(square|blacksquare|Box|cdot|bullet|ast|star|emptyset|varnothing|times)")]
    Symbol,
    #[regex(r"\t|\\t", |_| Divider::Tab, priority = 9)]
    #[token("&", |_| Divider::Joint)]
    #[token(",", |_| Divider::Comma)]
    #[token(";", |_| Divider::Semicolon)]
    #[token("/", |_| Divider::Slash)]
    #[token("|", |_| Divider::Bar)]
    #[regex("[:=←→]|->|<- ", |_| Divider::Colon)]
    Divider(Divider),
    #[regex(r#"["']|\\"|="|" \+"#)]
    Quote,
    #[regex(r"[(\[{]")]
    Open,
    #[regex(r"[)\]}]")]
    Close,
    #[token("\n")]
    LineEnd,
    /// The end of a row in LaTeX or in a string, and the start or the end of a LaTeX table.
    #[regex(r"\\(\\(\[[0-9.]+[a-z]+\])?|n|cr|tabularnewline|[\[\](),;!])", |_| 0, priority = 9)]
    #[regex(r"\\(begin|end)\{[a-zA-Z*]+\}(\[[a-zH!]+\]|\{[^{}\n,]*\})*", |_| EDGE)]
    Break(u8),
    #[regex("[#%]|//")]
    Comment,
    #[token("/*")]
    BlockComment,
}

const GAP_WORDS: &str = "x xx xxx b e g blank empty gap hole nan na n/a nil none null";

pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// What a word is, and its value.
pub fn classify(word: &str) -> (Kind, u32) {
    // Markdown's bold and italics.
    let is_starred = word.starts_with('*') && word.ends_with('*');
    let word = if is_starred { word.trim_matches('*') } else { word };
    let whole = word.bytes().take_while(u8::is_ascii_digit).count();
    if whole == word.len() && whole > 0 {
        return (Kind::Number, word.parse().unwrap_or(u32::MAX));
    }
    // `12345678.` is too long for a tile, so its point is the gap; and so is the `e` of `4e1`.
    let is_float = word.starts_with(['-', '+']) || whole > 0 && word.contains(['.', '+']);
    match (is_float && whole < 8).then(|| word.parse::<f64>()) {
        Some(Ok(-1.0)) => return (Kind::Mark, 0),
        Some(Ok(value)) if f64::from(value as u32) == value => return (Kind::Number, value as u32),
        _ if word.len() < 6 && is_any(word, GAP_WORDS) => return (Kind::Mark, 0),
        _ => {}
    }
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (letters, digits) = (count(char::is_alphabetic), count(char::is_numeric));
    // These letters are typed or scanned in place of digits, or are hexadecimal ones.
    let is_spelled = word.contains(|c: char| c.is_alphabetic() && !"OolIiSBZx".contains(c));
    let is_hex = (4..=16).contains(&word.len())
        && count(|c| !c.is_ascii_hexdigit() && c != 'x') <= digits.min(1)
        && (digits > 0 || letters == 4);
    let is_prose = letters > digits.max(1 + digits.min(1)) && !is_hex && !word.starts_with('#');
    let is_name = word.len() < 4 && word.starts_with(|c| ('H'..'X').contains(&c));
    let is_script = count(|c| c > '\u{2000}' && c.is_alphabetic()) > 0;
    if is_spelled && (is_prose || is_name || is_script) || digits > 5 && is_date(word) {
        return (Kind::Word, 0);
    }
    (if letters + digits == 0 { Kind::Mark } else { Kind::Odd }, 0)
}

/// Whether a word is like `2024-03-01` or `1/3/2024`.
pub fn is_date(word: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900..2100));
    let is_day = |part: &str| part.len() < 3 && part.parse::<u8>().is_ok();
    let mut parts = word.split(['-', '/', '.', 'T']);
    let [first, month, last] = [(); 3].map(|()| parts.next().unwrap_or_default());
    is_day(month) && (is_year(first) && is_day(last) || is_day(first) && is_year(last))
}

/// Whether hyphens divide a word into cells, as in `e-7-8`.
pub fn is_hyphenated(word: &str) -> bool {
    let is_cell = |part: &str| part.chars().count() == 1 || classify(part).0 != Kind::Word;
    word.bytes().filter(|&byte| byte == b'-').count() > 1
        && word.contains(is_digit)
        && word.split('-').all(|part| !part.is_empty() && is_cell(part))
        && !is_date(word)
}

/// Whether a word has a digit for each tile of a board of its length, as far as digits go.
pub fn has_each_tile(word: &str) -> bool {
    (4..18).contains(&word.len())
        && ('1'..='9').take(word.len() - 1).all(|digit| word.contains(digit))
}

/// Whether `others` are strings of digits as long as `word`, and have none of its digits.
pub fn are_digit_rows(word: &str, others: &str) -> bool {
    let is_row = |row: &str| {
        row.len() == word.len() && row.chars().all(|c| is_digit(c) && !word.contains(c))
    };
    others.trim_matches([' ', '/']).split([' ', '/']).all(is_row)
}

/// Whether a word is a board of at least eight cells as a string of digits, give or take a slip.
pub fn is_digit_board(word: &str) -> bool {
    if !(8..=17).contains(&word.len()) || word.len() > 10 && !word.contains(['a', 'A']) {
        return false;
    }
    let digits =
        word.chars().filter_map(|c| c.to_digit(16)).fold(0u32, |set, digit| set | 1 << digit);
    // A float or a count of eight digits is too often one slip away, unless a 3x3 lost one of them.
    let slips = usize::from(
        word.len() > 8 && !word.contains('.')
            || word.len() == 8 && (digits & 0x1ff).count_ones() == 8,
    );
    (digits & ((1 << word.len()) - 2)).count_ones() as usize + 1 + slips >= word.len()
}
