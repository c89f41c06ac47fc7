//! Stage 6: each piece of a line loses its label, and becomes rows of cells or a line of text.

use std::ops::Range;

use super::error::ReadError;
use super::sheet::{EMPTY_LINE, RULE, Row, Sheet, longest_run};
use super::sizes::{self, Claim, Says};
use super::tokens::{Kind, Separator, Token, dimensions};
use crate::puzzle::MAX_SIDE;

/// The separators that can stand between rows, the strongest first.
const BETWEEN_ROWS: [Separator; 5] = [
    Separator::Bar,
    Separator::Slash,
    Separator::Semicolon,
    Separator::QuotedComma,
    Separator::Comma,
];

/// The most cells in a flat list: the largest board, and a few columns beside it.
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE + 8;

/// One thing that the text holds.
pub enum Item {
    /// Cells that have to be part of a board, or a size line.
    Row(Row),
    /// Words with a few numbers: a title, a note, a labelled row or a damaged one.
    Text(Text),
    /// A size in words.
    Claim(Claim),
    /// A place that no board reaches across, such as a title.
    Edge,
    /// An edge that announces a list of moves.
    Moves,
}

/// A line whose neighbours must show what it is.
#[derive(Clone, Copy)]
pub struct Text {
    /// Its cells, less any label that ends in a colon.
    pub all: Row,
    /// The cells that would be left as a row without the words at either end.
    pub numbers: Option<Row>,
    /// Whether it had a label that ends in a colon.
    pub is_labelled: bool,
}

impl Item {
    /// The row that this is, if it is one.
    pub fn row(&self) -> Option<Row> {
        if let Self::Row(row) = self { Some(*row) } else { None }
    }
}

/// Where a piece stands.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// How many rows came before its line, or before the bracket that it is in.
    pub rows_before: usize,
    /// Whether it has brackets of its own.
    pub is_list: bool,
    /// Whether it comes straight after a closing bracket.
    pub follows_list: bool,
    /// Whether its line calls something whose second argument is `cols`.
    pub takes_cols: bool,
}

/// Collects cells and items.
pub struct Splitter<'a> {
    pub sheet: Sheet<'a>,
    pub items: Vec<Item>,
    /// How many of the items are rows.
    pub rows: usize,
    /// The space since the last row.
    space: u8,
}

impl<'a> Splitter<'a> {
    /// Starts on `text`.
    pub fn new(text: &'a str) -> Self {
        Self { sheet: Sheet { text, cells: Vec::new() }, items: Vec::new(), rows: 0, space: 0 }
    }

    /// Sets the next row further apart.
    pub fn add_space(&mut self, space: u8) {
        self.space = self.space.saturating_add(space);
    }

    /// Ends the board, if one has begun.
    pub fn edge(&mut self) {
        if !matches!(self.items.last(), Some(Item::Edge)) {
            self.items.push(Item::Edge);
        }
    }

    /// Takes words that hold no row.
    pub fn title(&mut self, tokens: &[Token], place: Place) {
        if !tokens.is_empty() && !self.claims(tokens, place) {
            self.edge();
        }
        if announces_moves(self.sheet.text, tokens) {
            self.items.push(Item::Moves);
        }
    }

    /// Takes the sizes that some words give, and says whether they give any.
    fn claims(&mut self, tokens: &[Token], place: Place) -> bool {
        let before = self.items.len();
        let looks_back = self.rows > place.rows_before;
        let claims = sizes::in_words(self.sheet.text, tokens);
        self.items
            .extend(claims.into_iter().map(|claim| Item::Claim(Claim { looks_back, ..claim })));
        self.items.len() > before
    }

    /// Takes a piece that has no brackets in it. `name` is what stood before its own brackets.
    pub fn piece(
        &mut self,
        name: &[Token],
        tokens: &[Token],
        place: Place,
    ) -> Result<(), ReadError> {
        let text = self.sheet.text;
        let (label, body) = tokens.split_at(label_length(text, tokens));
        let count = Count::of(body);
        if count.cells > MAX_CELLS && count.numbers > count.words && !has_row_separator(body) {
            let cause = format!("no board is larger than {MAX_SIDE}x{MAX_SIDE}, and this list is");
            return Err(ReadError::at(text, body[0].at, cause));
        }
        let has_words =
            |tokens: &[Token]| tokens.iter().any(|t| t.is_cell() && t.value().is_none());
        let is_labelled = has_words(name) || has_words(label);
        if count.numbers == 0 && (count.words > 0 || !label.is_empty()) && count.cells != 1 {
            match is_labelled || count.words > 0 || label.iter().any(Token::is_cell) {
                true => self.title(&[name, tokens].concat(), place),
                false => self.add_space(RULE),
            }
        } else if count.cells == 0 {
            self.title(name, place);
        } else if !is_labelled && count.words == 0 {
            self.bare(body, &count, place);
        } else if count.is_row(text, body, is_labelled) && !names_a_number(text, label) {
            self.labelled_rows(&[name, label].concat(), body, place);
        } else {
            self.text(&[name, tokens].concat(), body, is_labelled, place);
        }
        Ok(())
    }

    /// Takes numbers and marks that have no words beside them.
    fn bare(&mut self, body: &[Token], count: &Count, place: Place) {
        let mut cells = body.iter().filter(|token| token.is_cell());
        let first = *cells.next().expect("the piece has cells");
        let marks = count.cells - count.numbers;
        let is_banner =
            count.numbers == 1 && marks == 2 && first.kind == Kind::Mark && first.len > 1;
        if count.numbers == 0
            && (marks > 1 || first.len > 2 && !starts_with_letter(self.sheet.text, &first))
        {
            self.add_space(RULE);
        } else if is_banner {
            self.edge();
        } else if count.cells == 1
            && place.follows_list
            && !place.is_list
            && first.kind == Kind::Number
        {
            // An argument or a length, after the list that it is about.
            let claim = Claim { at: first.at, says: Says::Cols(first.number), looks_back: true };
            self.items.push(if place.takes_cols { Item::Claim(claim) } else { Item::Edge });
        } else if count.cells == 1 && first.kind != Kind::Number {
            self.text(&[], body, false, place);
        } else {
            self.rows(unframed(self.sheet.text, body), &BETWEEN_ROWS);
        }
    }

    fn labelled_rows(&mut self, label: &[Token], body: &[Token], place: Place) {
        let text = self.sheet.text;
        let numbers = without_prose(text, body);
        let label = [label, &body[..numbers.start]].concat();
        let is_apart = if let Some(claim) = game_id(text, &label, body) {
            self.items.push(Item::Claim(claim));
            true
        } else if announces_moves(text, &label) {
            self.title(&label, place);
            true
        } else {
            self.claims(&label, place);
            false
        };
        self.rows(&body[numbers.clone()], &BETWEEN_ROWS);
        self.claims(&body[numbers.end..], Place { rows_before: 0, ..place });
        if is_apart {
            self.edge();
        }
    }

    /// Takes a piece that is mostly words. `whole` is `body` with its labels.
    fn text(&mut self, whole: &[Token], body: &[Token], is_labelled: bool, place: Place) {
        let text = self.sheet.text;
        let first_number = whole.iter().position(|token| token.kind == Kind::Number);
        let words = &whole[..first_number.unwrap_or(whole.len())];
        if announces_moves(text, words) {
            return if first_number.is_some() { self.edge() } else { self.title(words, place) };
        }
        let is_plain_title = Count::of(body).numbers == 0 && body.iter().any(|t| t.is_prose(text));
        if self.claims(whole, place) {
            return;
        } else if is_plain_title {
            return self.edge();
        }
        let all = self.store(body);
        let cells = self.sheet.of(&all);
        let numbers = without_prose(text, cells);
        let is_row = numbers.len() >= 2 && cells[numbers.clone()].iter().all(Token::is_numeric);
        let numbers = is_row.then(|| all.part(numbers));
        self.items.push(Item::Text(Text { all, numbers, is_labelled }));
    }

    /// Takes one row, or several if one of `separators` stands between groups of cells.
    fn rows(&mut self, tokens: &[Token], separators: &[Separator]) {
        let has_separator = tokens.iter().any(|token| matches!(token.kind, Kind::Separator(_)));
        let index = separators.iter().position(|&s| has_separator && divides_rows(tokens, s));
        let Some(index) = index else {
            let row = self.store(tokens);
            self.items.push(Item::Row(row));
            self.rows += 1;
            return;
        };
        // Bars and commas also group the cells of one row, so their rows may join no others.
        let separator = separators[index];
        let is_whole = !matches!(separator, Separator::Slash | Separator::Semicolon);
        let fence = |out: &mut Self| if is_whole { out.edge() } else { out.add_space(EMPTY_LINE) };
        fence(self);
        for part in tokens.split(|token| token.kind == Kind::Separator(separator)) {
            if part.iter().any(Token::is_cell) {
                self.rows(part, &separators[index + 1..]);
            }
        }
        fence(self);
    }

    /// Puts the cells among `tokens` on the sheet.
    fn store(&mut self, tokens: &[Token]) -> Row {
        let separator_of = |token: &Token| match token.kind {
            Kind::Separator(separator) => Some(separator),
            _ => None,
        };
        // Tabs are only padding where there are other separators, or none between two cells.
        let firm = tokens.iter().filter_map(separator_of).find(|&found| found != Separator::Tab);
        let start = self.sheet.cells.len();
        let mut row = Row { start: start as u32, separator: firm, ..Row::default() };
        for token in tokens {
            match separator_of(token) {
                Some(Separator::Tab) if firm.is_some() => {}
                Some(separator) => {
                    row.separators += 1;
                    row.separator.get_or_insert(separator);
                }
                None if token.is_cell() => {
                    self.sheet.cells.push(Token { field: row.separators, ..*token });
                }
                None => {}
            }
        }
        row.len = (self.sheet.cells.len() - start) as u32;
        row.space = std::mem::take(&mut self.space);
        row
    }
}

/// How many cells of each kind a piece has.
#[derive(Default)]
struct Count {
    cells: usize,
    numbers: usize,
    words: usize,
}

impl Count {
    fn of(tokens: &[Token]) -> Self {
        let mut count = Self::default();
        for token in tokens {
            count.cells += usize::from(token.is_cell());
            count.numbers += usize::from(matches!(token.kind, Kind::Number | Kind::Digits));
            count.words += usize::from(token.kind == Kind::Word);
        }
        count
    }

    /// Whether there are too many numbers for a title, whatever stands around it.
    fn is_row(&self, text: &str, body: &[Token], is_labelled: bool) -> bool {
        let numeric = self.cells - self.words;
        let has_year = body.iter().any(|token| (1900..2100).contains(&token.number));
        longest_run(body) >= 4 + usize::from(has_year)
            || (numeric >= 4 && numeric > 2 * self.words && self.numbers > 2 && !has_year)
            || (is_labelled && self.words == 0 && self.cells >= 3 && self.numbers >= 2 && !has_year)
            || (self.cells <= 4 && body.iter().any(|token| is_digit_board(token.text(text))))
    }
}

/// Whether `word` is a board written as digits, give or take one slip in a long one.
fn is_digit_board(word: &str) -> bool {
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

fn starts_with_letter(text: &str, token: &Token) -> bool {
    token.text(text).starts_with(char::is_alphabetic)
}

/// How many tokens are a label: up to the last colon that has no row before it.
fn label_length(text: &str, tokens: &[Token]) -> usize {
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

/// The last word of a label, in lower case.
fn last_word(text: &str, label: &[Token]) -> String {
    let last = label.iter().rfind(|token| token.is_cell());
    last.map_or_else(String::new, |token| token.text(text).to_lowercase())
}

fn announces_moves(text: &str, label: &[Token]) -> bool {
    let words = ["moves", "solution", "path", "steps", "sequence"];
    let last = label.iter().rposition(|token| token.is_cell());
    let follows_number = last.is_some_and(|last| last > 0 && label[last - 1].kind == Kind::Number);
    !follows_number && words.contains(&last_word(text, label).as_str())
}

/// Whether a label says that its number, such as the seed 123456789, is no digit string.
fn names_a_number(text: &str, label: &[Token]) -> bool {
    ["seed", "nodes", "student", "phone"].contains(&last_word(text, label).as_str())
}

/// The size in a label such as `3x2:`. Tatham's game IDs, which have no spaces, put width first.
fn game_id(text: &str, label: &[Token], body: &[Token]) -> Option<Claim> {
    let [.., size, colon] = label else { return None };
    let (first, second) = dimensions(size.text(text)).filter(|_| colon.text(text) == ":")?;
    let is_id =
        body.first()?.at == colon.end() && body.get(1)?.kind == Kind::Separator(Separator::Comma);
    let says = if is_id { Says::Shape(second, first) } else { Says::Sides(first, second) };
    Some(Claim { at: size.at, says, looks_back: false })
}

/// What is left of a row without a name in front or a remark behind.
fn without_prose(text: &str, tokens: &[Token]) -> Range<usize> {
    let first = tokens.iter().position(|t| t.is_numeric()).unwrap_or(tokens.len());
    let is_named = tokens[..first].iter().any(|token| token.is_prose(text));
    let start = if is_named { first } else { 0 };
    let end = tokens[first..].iter().position(|t| matches!(t.kind, Kind::Word | Kind::Colon));
    let end = end.map_or(tokens.len(), |length| first + length);
    let tail = &tokens[end..];
    // In a short list, numbers after a word are more likely tiles than part of a remark.
    let is_long = Count::of(&tokens[start..end]).cells >= 9;
    let is_remark = tail.iter().any(|token| token.is_prose(text))
        && (longest_run(tail) == 0 || is_long && longest_run(tail) < 3);
    start..if is_remark { end } else { tokens.len() }
}

/// A row without the stars that frame it.
fn unframed<'t>(text: &str, tokens: &'t [Token]) -> &'t [Token] {
    match tokens {
        [first, inside @ .., last] if [first, last].map(|end| end.text(text)) == ["*"; 2] => inside,
        _ => tokens,
    }
}

fn has_row_separator(tokens: &[Token]) -> bool {
    BETWEEN_ROWS.iter().any(|&separator| divides_rows(tokens, separator))
}

/// Whether `separator` stands between groups of cells rather than between cells.
fn divides_rows(tokens: &[Token], separator: Separator) -> bool {
    let (mut groups, mut singles) = (0, 0);
    for part in tokens.split(|token| token.kind == Kind::Separator(separator)) {
        let is_comma = |token: &Token| token.kind == Kind::Separator(Separator::Comma);
        match part.iter().filter(|token| token.is_cell()).count() {
            0 => {}
            1 if separator == Separator::QuotedComma || !part.iter().any(is_comma) => singles += 1,
            _ => groups += 1,
        }
        if singles > 1 {
            return false;
        }
    }
    groups >= 2
}
