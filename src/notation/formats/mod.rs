//! JSON, CSV and HTML go to their parsers, and the values come back as plain lines.

mod csv;
mod html;
mod json;
mod vacancies;

use std::borrow::Cow;

use logos::Logos;

use super::error::{Cause, Result, quote};
use super::lex::{Token, classify, is_digit, is_digit_board, is_hyphenated};
use super::limits::{Stop, Watchdog, check_room, push};
use super::sheet::Kind;
use super::sizes::is_size_word;
use super::text::normalise;
use super::words::{Role, role};
use vacancies::Vacancies;

/// A text, with its values written as plain lines.
#[derive(Default)]
pub struct Plain<'a> {
    pub text: Cow<'a, str>,
    pub parts: Vec<Part>,
    pub vacancies: Vacancies,
    /// Where each record starts, and where each ends.
    records: Vec<u32>,
}

/// A stretch of the plain text, up to the line end before the next.
#[derive(Clone, Copy)]
pub struct Part {
    pub start: u32,
    /// Its line in the source, and whether its own line ends are those of the source.
    line: u32,
    counts_lines: bool,
    /// Whether no board reaches from the last part into it.
    pub is_apart: bool,
}

impl<'a> Plain<'a> {
    /// Reads `source` as the format that it is, or else as plain text.
    pub fn new(source: &'a str, stop: Stop<'a>) -> Result<Self> {
        // A parser holds a whole value, and the text may be just one.
        check_room(if source.len() > 1 << 16 { 3 * source.len() } else { 0 })?;
        let mut values = Values { source, watchdog: Watchdog::new(stop), ..Values::default() };
        if let Some(count) = json::count(source) {
            json::read(&mut values, count)?;
        } else if html::is_html(source) {
            html::read(&mut values)?;
        } else if let Some((start, delimiter)) = csv::find(source) {
            csv::read(&mut values, start, delimiter)?;
        } else {
            values.text("", 1, true)?;
            values.out.text = source.into();
        }
        values.out.vacancies.check().map(|()| values.out)
    }

    /// The number of the record that holds a byte of the plain text.
    pub fn record(&self, at: u32) -> u32 {
        self.records.partition_point(|&start| start <= at) as u32
    }

    /// The source's line for a byte of the plain text.
    pub fn line(&self, at: u32) -> u32 {
        let part = self.parts[self.parts.partition_point(|part| part.start <= at) - 1];
        let before = &self.text.as_bytes()[part.start as usize..at as usize];
        part.line + u32::from(part.counts_lines) * memchr::memchr_iter(b'\n', before).count() as u32
    }
}

/// Takes the values that a parser finds in `source`.
#[derive(Default)]
struct Values<'a> {
    out: Plain<'a>,
    source: &'a str,
    watchdog: Watchdog<'a>,
    /// Whether the next value stands apart from the last.
    is_apart: bool,
    /// The last place whose line was asked for, and how many line ends are before it.
    counted: (usize, u32),
    columns: Vec<Column>,
}

/// A column of the table that is being read.
#[derive(Clone, Default)]
struct Column {
    name: String,
    /// Whether its fields are whole boards.
    has_boards: bool,
}

impl Values<'_> {
    /// The line that holds byte `at` of the source.
    fn line(&mut self, at: usize) -> u32 {
        let (last, before) = self.counted;
        let ends = memchr::memchr_iter(b'\n', &self.source.as_bytes()[last.min(at)..last.max(at)])
            .count() as u32;
        self.counted = (at, if at < last { before - ends } else { before + ends });
        1 + self.counted.1
    }

    /// Takes a value as plain text. Its line ends count if they are those of the source.
    fn text(&mut self, text: &str, line: u32, counts_lines: bool) -> Result<()> {
        self.watchdog.add(1 + text.len() / 8)?;
        let (text, all) = (normalise(text)?, self.out.text.to_mut());
        let (start, is_apart) = (all.len() as u32, std::mem::take(&mut self.is_apart));
        all.try_reserve(text.len() + 1)?;
        all.extend([&text, "\n"]);
        push(&mut self.out.parts, Part { start, line, counts_lines, is_apart })
    }

    /// Marks the start or the end of a record.
    fn end_record(&mut self) -> Result<()> {
        let at = self.out.text.len() as u32;
        if self.out.records.last() == Some(&at) { Ok(()) } else { push(&mut self.out.records, at) }
    }

    /// Takes a row of a table. Its fields are cells, unless some hold rows or boards of their own.
    fn record(&mut self, fields: &[&str], line: u32) -> Result<()> {
        let filled = || fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty());
        self.columns.resize(fields.len(), Default::default());
        let is_name = |field: &str| field.contains(char::is_alphabetic) && !is_board(field);
        if self.columns.iter().all(|column| !column.has_boards)
            && filled().count() > 1
            && filled().all(is_name)
        {
            let column = |field: &&str| Column { name: name(field), has_boards: false };
            self.columns = fields.iter().map(column).collect();
        }
        for (column, field) in self.columns.iter_mut().zip(fields) {
            column.has_boards = column.has_boards || is_board(field);
        }
        let has_boards = self.columns.iter().any(|column| column.has_boards);
        self.out.vacancies.take(&self.columns, fields, line);
        if filled().count() == 1 && filled().all(is_name)
            || !has_boards && filled().all(|field| numbers_in(field) > 1)
        {
            let lines = filled().collect::<Vec<_>>().join("\n");
            return self.text(if lines.is_empty() { "\n" } else { &lines }, line, false);
        } else if !has_boards {
            let cells = fields.iter().map(|field| word(field)).collect::<Result<Vec<_>>>()?;
            return self.text(&cells.join(","), line, false);
        }
        // The other fields may give the board's size, or call it the goal.
        let columns = std::mem::take(&mut self.columns);
        let named = |has_boards: bool| {
            let all = columns
                .iter()
                .zip(fields)
                .filter(move |(column, _)| column.has_boards == has_boards);
            all.map(|(column, field)| (&column.name, field.trim()))
        };
        for (name, size) in named(false).filter(|(name, _)| is_size_word(name)) {
            self.text(&format!("{name}: {size}"), line, false)?;
        }
        let is_goal = named(false).any(|(_, field)| names_goal(field));
        for (name, field) in named(true).filter(|(_, field)| !field.is_empty()) {
            if field.starts_with('#') && role(name) != Role::List {
                return Err(Cause::NotATile(quote(field)).at(line));
            }
            let label = if is_goal { "goal" } else { name };
            self.text(
                &format!("{label}{}{field}", if label.is_empty() { "" } else { ":\n" }),
                line,
                false,
            )?;
        }
        self.columns = columns;
        self.end_record()
    }
}

/// Whether a value is a name for the goal, as in `{"name": "goal"}`.
fn names_goal(value: &str) -> bool {
    (4..20).contains(&value.len()) && !value.starts_with(is_digit) && role(value) == Role::Goal
}

/// A value as one cell of a line, or as nothing.
fn word(value: &str) -> Result<Cow<'_, str>> {
    if value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(value.into());
    }
    let value = normalise(value)?;
    let value = value.trim().trim_start_matches('=').trim_matches(['"', '\'', '`', '$']);
    let mut tokens = Token::lexer(value);
    let is_word = matches!(tokens.next(), Some(Ok(Token::Word)));
    let joined = |c: char| if c.is_alphanumeric() { c } else { '_' };
    Ok(Cow::Owned(match value.split_once(',') {
        // `1,024`, and the decimal comma of `4,00`.
        Some((high, low)) if low.len() == 3 && is_number(high) && is_number(low) => {
            [high, low].concat()
        }
        Some((whole, zeros)) if is_number(whole) && zeros.parse() == Ok(0) => whole.into(),
        _ if is_word && tokens.slice() == value && value.len() < 40 => value.into(),
        _ => value.chars().take(40).map(joined).collect(),
    }))
}

fn is_number(word: &str) -> bool {
    word.trim().parse::<u32>().is_ok()
}

/// A key or a column's name as a label, with nothing in it that could be read as tiles.
fn name(text: &str) -> String {
    let is_column = text.ends_with(is_digit) && role(text) == Role::Column;
    let words =
        text.split(|c: char| !c.is_alphabetic() && c != '_').filter(|word| !word.is_empty());
    let words = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    if is_column { "column 1".into() } else { words.take(40).collect() }
}

/// Whether a value has enough numbers for a board.
fn is_board(value: &str) -> bool {
    let numbers = value.split(|c| !is_digit(c)).map(|number| number.trim_start_matches('0'));
    let has_low_tiles =
        || numbers.filter(|number| matches!(*number, "1" | "2" | "3")).nth(1).is_some();
    value.len() > 6 && (has_low_tiles() && numbers_in(value) > 3 || is_digit_board(value.trim()))
}

/// How many numbers a value starts with, unless they are fewer than its words or are one decimal.
fn numbers_in(value: &str) -> usize {
    let (mut numbers, mut words) = (0, 0);
    for (token, span) in Token::lexer(value).spanned().take(64) {
        match (token, &value[span]) {
            (Ok(Token::Word), word) if is_hyphenated(word) => numbers += word.split('-').count(),
            (Ok(Token::Word), word) if classify(word).0 == Kind::Word => words += 2,
            (Ok(Token::Word | Token::Boxed), _) => numbers += 1,
            _ => {}
        }
    }
    let is_decimal = numbers == 2 && value.split_once(',').is_some_and(|(_, part)| part.len() > 1);
    if numbers > words && !is_decimal { numbers } else { 0 }
}
