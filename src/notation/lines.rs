//! Tokens become pieces: the cells of a line, or of a list in brackets. Comments and LaTeX go.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::choose::Doubt;
use super::error::{Cause, Result};
use super::formats::Part;
use super::lex::{Token, are_digit_rows, classify, has_each_tile, is_digit, is_hyphenated};
use super::rows::RowBuilder;
use super::sheet::{Cell, Divider, EDGE, EMPTY_LINE, Kind, RULE};
use super::words::is_any;

/// How many open brackets are remembered. Those further out say nothing about a board.
const DEPTH: usize = 64;

/// A line of a list that is this long was probably broken by the program that printed it.
const WRAPPED_LINE: usize = 56;

const MARK: (Kind, u32) = (Kind::Mark, 0);

/// What is known of the line so far.
#[derive(Default)]
struct Line {
    start: usize,
    has_cells: bool,
    /// Where the text of the quote that is open starts.
    quote: Option<usize>,
    /// Whether it has letters, once a `#` has raised the question.
    has_letters: Option<bool>,
}

struct Scanner<'s, 'a> {
    out: &'s mut RowBuilder<'a>,
    text: &'a str,
    lexer: Lexer<'a, Token>,
    line: Line,
    /// Where each open bracket stands, and how many rows came before it.
    open: Vec<(usize, usize)>,
    /// The strongest divider since the last cell.
    before: Divider,
    /// Whether a search for `*/` has failed.
    is_past_comments: bool,
    /// The number that the next numbered line should have, and whether an empty line goes before.
    next_ordinal: Option<(u32, bool)>,
}

/// Reads the sheet's text. No bracket reaches from one part into the next.
pub fn read(out: &mut RowBuilder, parts: &[Part]) -> Result<()> {
    let (all, before) = (out.sheet.text, Divider::Space);
    let ends = parts.iter().skip(1).map(|next| next.start as usize - 1);
    for (part, end) in parts.iter().zip(ends.chain([all.len()])) {
        let (text, start, open) = (&all[..end], part.start as usize, Vec::new());
        let (mut lexer, line) = (Token::lexer(text), Line { start, ..Line::default() });
        lexer.bump(start);
        out.add_space(if part.is_apart { EDGE } else { 0 });
        Scanner {
            out,
            text,
            lexer,
            line,
            open,
            before,
            is_past_comments: false,
            next_ordinal: None,
        }
        .run()?;
    }
    out.finish()
}

impl Scanner<'_, '_> {
    fn run(&mut self) -> Result<()> {
        while let Some(token) = self.plain_numbers().map(|()| self.lexer.next())? {
            self.out.watchdog.add(1)?;
            self.take(token.unwrap_or(Token::Word))?;
        }
        self.end_piece(true)?;
        // A list that was cut short can look like a smaller board.
        let is_list = |text: &str| text.starts_with(|c| is_digit(c) || "[({".contains(c));
        let holds_rows = |&&(at, rows): &&(usize, usize)| {
            rows < self.out.count && is_list(self.text[at + 1..].trim_start())
        };
        self.open
            .iter()
            .find(holds_rows)
            .map_or(Ok(()), |open| Err(Cause::Unclosed.at(open.0 as u32)))
    }

    /// Takes short numbers between spaces and commas. They are most of a board, and this is faster
    /// than the lexer.
    fn plain_numbers(&mut self) -> Result<()> {
        let from = self.lexer.span().end;
        let (mut start, mut value) = (from, 0);
        for (at, &byte) in (from..).zip(&self.text.as_bytes()[from..]) {
            if byte.is_ascii_digit() && at < start + 9 {
                value = value * 10 + u32::from(byte - b'0');
                continue;
            } else if at > start && b" ,\n])".contains(&byte) {
                self.cell(start..at, (Kind::Number, value))?;
                (start, value) = (at, 0);
            }
            match byte {
                b' ' => {}
                b',' => self.divide(Divider::Comma),
                _ => break,
            }
            start = at + 1;
        }
        self.lexer.bump(start - from);
        Ok(())
    }

    #[inline(always)]
    fn cell(&mut self, span: Range<usize>, (kind, value): (Kind, u32)) -> Result<()> {
        let mut len = span.len().min(u8::MAX.into());
        while len < span.len() && !self.text.is_char_boundary(span.start + len) {
            len -= 1;
        }
        let (at, before) = (span.start as u32, std::mem::take(&mut self.before));
        let starts_line = !std::mem::replace(&mut self.line.has_cells, true);
        self.out.cell(Cell { value, at, len: len as u8, kind, before, starts_line })
    }

    fn divide(&mut self, divider: Divider) {
        self.before = self.before.max(divider);
    }

    fn take(&mut self, token: Token) -> Result<()> {
        let span = self.lexer.span();
        let (behind, ahead) = (&self.text[self.line.start..span.start], self.lexer.remainder());
        match token {
            Token::Divider(divider) => self.divide(divider),
            Token::Word if self.skips_example(behind, ahead) => {}
            Token::Word => self.word(span, ahead)?,
            Token::Boxed => {
                // In `b = [[5], [0, 1]]` the 5 is a row, and no part of the label.
                if behind.ends_with(['[', '{', '(']) {
                    self.end_piece(false)?;
                }
                let rest = self.text[span.start + 1..span.end - 1].trim_start_matches([' ', ',']);
                let (at, inside) = (span.end - 1 - rest.len(), rest.trim_end_matches([' ', ',']));
                // In a list, `[, 1]` is a row whose comma shows where its empty cell is.
                if !self.open.is_empty() && !inside.is_empty() && self.lexer.slice().contains(',') {
                    self.open(span.start, ahead)?;
                    self.cell(at..at + inside.len(), classify(inside))?;
                    self.close()?;
                } else {
                    self.cell(span, classify(inside))?;
                }
            }
            Token::Symbol => self.cell(span, MARK)?,
            Token::Quote => self.quote(span, behind, ahead)?,
            Token::Open => self.open(span.start, ahead)?,
            Token::Close => self.close()?,
            Token::LineEnd => self.end_line(behind, span.end)?,
            Token::Break(space) => self.end_piece(true).map(|()| self.out.add_space(space))?,
            Token::Comment => self.comment(span, behind, ahead)?,
            Token::BlockComment => self.block_comment(span.start, behind, ahead)?,
        }
        Ok(())
    }

    /// Passes over the example in a prompt such as `Enter a board (e.g. 012345678):`.
    fn skips_example(&mut self, behind: &str, ahead: &str) -> bool {
        let (word, is_aside) = (self.lexer.slice(), !self.open.is_empty());
        let is_example = self.line.has_cells
            && word.starts_with(['e', 'E', 'i', 'l', 's'])
            && (is_any(word, "e.g e.g. eg eg.")
                || word == "such" && ahead.starts_with(" as")
                || word == "example" && behind.ends_with("for ")
                || is_aside
                    && is_any(word, "ex ex. example like i.e i.e.")
                    && ahead.starts_with([' ', ':']));
        if !is_example || !is_aside && self.out.chooser.allows(Doubt::Figure) {
            return false;
        }
        let (mut depth, mut has_digits) = (0, false);
        let end = ahead.bytes().position(|byte| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            has_digits |= byte.is_ascii_digit();
            depth < 0 || byte == b'\n' || byte == b':' && has_digits
        });
        self.lexer.bump(end.unwrap_or(ahead.len()));
        true
    }

    fn word(&mut self, mut span: Range<usize>, ahead: &str) -> Result<()> {
        // The arrow of `goal->` ends a label, and so does the point of `1. 4 1 3`.
        let is_arrow = ahead.starts_with('>') && self.lexer.slice().ends_with('-');
        span.end -= usize::from(is_arrow);
        let (word, is_first) = (&self.text[span.clone()], !self.line.has_cells);
        let is_ordinal =
            is_first && word.len() < 8 && word.starts_with(is_digit) && word.ends_with('.');
        let next = || ahead.trim_start_matches(' ').trim_start_matches(is_digit);
        let is_numbering = is_ordinal
            && self.open.is_empty()
            && !ahead.starts_with('/')
            && !next().starts_with(['.', ','])
            && self.counts_on(word, span.start);
        if is_hyphenated(word) {
            for (index, part) in word.split('-').enumerate() {
                self.divide(if index > 0 { Divider::Joint } else { Divider::Space });
                self.cell(span.start..span.start + part.len(), classify(part))?;
                span.start += part.len() + 1;
            }
        } else if word != "..." || span.start > self.line.start || self.open.is_empty() {
            self.cell(span, classify(word))?;
        }
        self.divide(if is_arrow || is_numbering { Divider::Colon } else { Divider::Space });
        Ok(())
    }

    /// Whether a `word` such as `17.` numbers its line. Its point may also be the gap among digits.
    fn counts_on(&mut self, word: &str, at: usize) -> bool {
        let number = word[..word.len() - 1].parse().unwrap_or(0);
        let (mut behind, mut ahead) = (self.text[..at].rsplit('\n'), self.text[at..].split('\n'));
        let (line, others) = (ahead.next().unwrap_or_default(), [behind.nth(1), ahead.next()]);
        let is_digits = word.len() > 5
            || word.contains(char::is_alphabetic)
            || match line.trim() == word {
                true => {
                    has_each_tile(word)
                        || others.iter().flatten().any(|other| are_digit_rows(word, other))
                }
                false => are_digit_rows(word, &line[word.len()..]),
            };
        let is_apart = others[0].is_none_or(|above| above.trim().is_empty());
        // The first title may be spaced unlike the rest.
        let is_next = |next: (u32, bool)| next == (number, is_apart) || next.0 == 2 && number == 2;
        let is_numbering = !is_digits || self.next_ordinal.is_some_and(is_next);
        if is_numbering {
            self.next_ordinal = Some((number + 1, is_apart));
        }
        is_numbering
    }

    /// Takes the symbol at `at` as a cell after all, with any digits that touch it: `12#`, `*58`.
    fn symbol(&mut self, mut at: usize) -> Result<()> {
        let ahead = self.lexer.remainder();
        self.lexer.bump(ahead.len() - ahead.trim_start_matches(|c| is_digit(c) || c == '#').len());
        if let Some(&cell) = self.out.piece().last().filter(|cell| cell.end() as usize == at) {
            self.out.sheet.cells.pop();
            (at, self.before, self.line.has_cells) =
                (cell.at as usize, cell.before, !cell.starts_line);
        }
        self.cell(at..self.lexer.span().end, classify(&self.text[at..self.lexer.span().end]))
    }

    fn quote(&mut self, span: Range<usize>, behind: &str, ahead: &str) -> Result<()> {
        let Some(start) = self.line.quote.take() else {
            self.line.quote = Some(span.end);
            // Only one string after another is divided by its quotes: `4, '_', 1` is one row.
            let is_next = behind.trim_end_matches([' ', ',', '\t']).ends_with(['"', '\'']);
            // A spreadsheet's ="5" is the cell 5.
            let is_value = self.lexer.slice() == "=\"" && behind.ends_with(char::is_alphanumeric);
            self.divide(if is_next { Divider::Quote } else { Divider::Space });
            self.divide(if is_value { Divider::Colon } else { Divider::Space });
            return Ok(());
        };
        // In a table, empty quotes are an empty cell like any other.
        let is_field =
            self.open.is_empty() && (self.before > Divider::Tab || ahead.starts_with([',', ';']));
        let is_gap = self.text[start..span.start].trim().is_empty() && !is_field;
        if is_gap { self.cell(start - 1..span.end, MARK) } else { Ok(()) }
    }

    fn open(&mut self, at: usize, ahead: &str) -> Result<()> {
        if ahead.starts_with('\n')
            && [":(", ":-("].iter().any(|face| self.text[..=at].ends_with(face))
        {
            return Ok(());
        }
        // Only words are a label in a list: in `[[5], [0, 1]]` the 5 is a row.
        if !self.open.is_empty() && self.out.piece().last().is_some_and(Cell::is_tile) {
            self.end_piece(false)?;
        }
        self.open.drain(..usize::from(self.open.len() == DEPTH));
        self.open.push((at, self.out.count));
        self.divide(Divider::Colon);
        Ok(())
    }

    /// Ends a list. The bracket of `1)`, or of a log's `[INFO]`, ends a label.
    fn close(&mut self) -> Result<()> {
        let is_word = self.out.piece().last().is_some_and(|cell| cell.kind == Kind::Word);
        let Some((_, rows)) = self.open.pop().filter(|_| !is_word || self.out.piece().len() > 1)
        else {
            self.divide(Divider::Colon);
            return Ok(());
        };
        self.end_piece(false)?;
        self.out.add_space(if self.out.count > rows + 1 { EDGE } else { 0 });
        Ok(())
    }

    fn end_piece(&mut self, ends_line: bool) -> Result<()> {
        self.out.end_piece(std::mem::take(&mut self.before) == Divider::Colon, ends_line)
    }

    fn end_line(&mut self, line: &str, end: usize) -> Result<()> {
        // In brackets, a list goes on after a comma or a long line. In MATLAB its lines are rows.
        let is_broken = self.before == Divider::Comma
            || line.len() >= WRAPPED_LINE && self.before < Divider::Comma;
        let is_in_list =
            !self.open.is_empty() && self.out.piece().last().is_some_and(Cell::is_tile);
        if !is_broken || !is_in_list {
            self.end_piece(true)?;
        }
        // A spreadsheet saves an empty row as dividers alone.
        if !self.line.has_cells && !line.contains(['[', ']', '(', ')', '{', '}']) {
            let is_ruled = line.contains(['|', '=', '\\']) && !line.contains(['#', '%']);
            self.out.add_space(if is_ruled { RULE } else { EMPTY_LINE });
        }
        self.line = Line { start: end, ..Line::default() };
        Ok(())
    }

    fn comment(&mut self, span: Range<usize>, behind: &str, ahead: &str) -> Result<()> {
        // A spreadsheet puts quotes around a comment that has a comma in it.
        let is_quoted = self.line.quote.is_some() && (behind != "\"" || ahead.starts_with('"'));
        let is_named = self.out.piece().last().is_some_and(|cell| cell.kind == Kind::Word);
        // `http://`, `50%` and `Board #1` start no comment.
        match self.lexer.slice() {
            "//" if is_quoted || behind.ends_with(':') => return Ok(()),
            "%" if behind.ends_with(char::is_alphanumeric) => return Ok(()),
            "#" if is_named && ahead.starts_with(is_digit) => return Ok(()),
            _ => {}
        }
        let rest = || ahead.split('\n').next().unwrap_or_default();
        let has_letters =
            self.line.has_letters.get_or_insert_with(|| rest().contains(char::is_alphabetic));
        // In `4,#,5` it is a field, and then one that starts a line is likely a gap too.
        let is_field = self.line.has_cells
            && ahead
                .strip_prefix(',')
                .is_some_and(|next| next.trim_start_matches(' ').starts_with(is_digit));
        self.out.chooser.lacks_gaps |= is_field && !self.out.chooser.allows(Doubt::Hash);
        if is_quoted
            || is_field
            || span.len() == 1 && !*has_letters && self.out.chooser.allows(Doubt::Hash)
        {
            return self.symbol(span.start);
        }
        self.lexer.bump(rest().len());
        self.out.comment(rest());
        Ok(())
    }

    fn block_comment(&mut self, at: usize, behind: &str, ahead: &str) -> Result<()> {
        // In `1 2/* 3` the star is the gap.
        let may_open = !behind.ends_with(is_digit) && !self.is_past_comments;
        let Some((comment, _)) = may_open.then(|| ahead.split_once("*/")).flatten() else {
            self.is_past_comments |= may_open;
            self.divide(Divider::Slash);
            return self.symbol(at + 1);
        };
        self.lexer.bump(comment.len() + 2);
        self.out.comment(comment);
        if comment.contains('\n') { self.end_piece(true) } else { Ok(()) }
    }
}
