//! Stage 6: each piece of a line loses its label, and becomes rows of cells or a line of text.

use super::error::ReadError;
use super::labels::{
    announces_moves, game_id, is_digit_board, label_length, names_a_number, without_prose,
};
use super::sheet::{EMPTY_LINE, RULE, Row, Sheet, longest_run};
use super::sizes::{self, Claim, Says};
use super::tokens::{Kind, Separator, Token};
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
    /// The cells of the line of text that this is, if it is one.
    pub fn text(&self) -> Option<Row> {
        if let Self::Text(text) = self { Some(text.all) } else { None }
    }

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
        if is_alignment_row(text, tokens) {
            self.add_space(RULE);
            return Ok(());
        }
        let (label, body) = tokens.split_at(label_length(text, tokens));
        let count = Count::of(body);
        if count.cells > MAX_CELLS && count.numbers > count.words && !has_row_separator(body) {
            let cause = format!("no board is larger than {MAX_SIDE}x{MAX_SIDE}, and this list is");
            return Err(ReadError::at(text, body[0].at, cause));
        }
        let has_words =
            |tokens: &[Token]| tokens.iter().any(|t| t.is_cell() && t.value().is_none());
        let is_labelled = has_words(name) || has_words(label);
        let is_titled = is_labelled || label.iter().any(Token::is_cell);
        if count.cells == 0 || count.numbers == 0 && count.words == 0 && is_titled {
            if is_titled || !name.is_empty() {
                self.title(&[name, tokens].concat(), place);
            }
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
        let text = self.sheet.text;
        let is_dashes = |cell: &Token| cell.text(text).chars().all(|c| "-+=~".contains(c));
        let is_long = |cell: &Token| {
            cell.text(text).chars().count() > 2 && !cell.text(text).contains(char::is_alphanumeric)
        };
        let is_rule = marks > 2
            || is_long(&first)
            || cells.next().is_some_and(|second| is_dashes(&first) && is_dashes(second));
        let follows_board = self.items.last().and_then(Item::row).is_none_or(|row| row.len > 3);
        if count.numbers == 0 && is_rule {
            self.add_space(RULE);
        } else if is_banner {
            self.edge();
        } else if count.cells == 1
            && place.follows_list
            && follows_board
            && !place.is_list
            && first.kind == Kind::Number
        {
            // An argument or a length, after the list that it is about.
            let claim =
                Claim { looks_back: true, ..Claim::new(first.at, Says::Cols(first.number)) };
            self.items.push(if place.takes_cols { Item::Claim(claim) } else { Item::Edge });
        } else if count.cells == 1
            && first.kind != Kind::Number
            && !is_digit_string(first.text(text))
        {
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
        let bit = |separator: Separator| 1u8 << separator as u8;
        let present = tokens.iter().fold(0, |bits, token| bits | token.separator().map_or(0, bit));
        let divides = |&separator: &Separator| {
            present & bit(separator) != 0 && divides_rows(tokens, separator)
        };
        let index = separators.iter().position(divides);
        let Some(index) = index else {
            // In `1,2 3,0` the spaces stand between rows.
            let parts = || tokens.chunk_by(|a, b| !(a.is_cell() && b.is_cell()));
            let has_commas = present == bit(Separator::Comma);
            let first = has_commas.then(|| parts().next()).flatten().unwrap_or(tokens);
            let is_row = |part: &[Token]| {
                part.len() == first.len()
                    && part.get(1).is_some_and(Token::is_comma)
                    && part.len() > 2
            };
            if first.len() < tokens.len() && parts().all(is_row) {
                self.edge();
                parts().for_each(|part| self.row(part));
                return self.edge();
            }
            return self.row(tokens);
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

    fn row(&mut self, tokens: &[Token]) {
        let row = self.store(tokens);
        self.items.push(Item::Row(row));
        self.rows += 1;
    }

    /// Puts the cells among `tokens` on the sheet.
    fn store(&mut self, tokens: &[Token]) -> Row {
        // Tabs are only padding where there are other separators, or none between two cells.
        let firm =
            tokens.iter().filter_map(Token::separator).find(|&found| found != Separator::Tab);
        let start = self.sheet.cells.len();
        let mut row = Row { start: start as u32, separator: firm, ..Row::default() };
        for token in tokens {
            match token.separator() {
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
        let has_year = body.iter().any(|token| token.has_year(text));
        let is_named = body.iter().find(|token| token.is_cell()).is_some_and(|t| t.is_prose(text));
        let is_2x2_with_a_slip =
            !is_named && !body.iter().any(|t| t.is_prose(text)) || has_row_separator(body);
        longest_run(body) >= 4 + usize::from(has_year)
            || (numeric >= 4 && numeric > 2 * self.words && self.numbers > 2 && !has_year)
            || (is_labelled && self.words == 0 && self.cells >= 3 && self.numbers >= 2 && !has_year)
            || (numeric >= 3
                && self.numbers >= 2
                && self.words == 1
                && !has_year
                && is_2x2_with_a_slip)
            || (self.cells <= 4
                && body
                    .iter()
                    .any(|t| (t.len > 7 || self.cells == 1) && is_digit_board(t.text(text))))
    }
}

/// Whether digits with a mark among them are more likely tiles than a title such as `3.1` or `1-2`.
fn is_digit_string(word: &str) -> bool {
    let is_section = word.len() < 6 && word.trim_matches(['.', '-']).contains(['.', '-']);
    let is_short = word.len() < 4 && word.contains(['.', '-']);
    is_digit_board(word) || word.contains(|c: char| c.is_ascii_digit()) && !is_section && !is_short
}

/// Whether a piece is the `|:-:|--:|` below the first row of a Markdown table.
fn is_alignment_row(text: &str, tokens: &[Token]) -> bool {
    let is_part = |token: &Token| token.text(text).chars().all(|c| "|:-".contains(c));
    let has = |kind| tokens.iter().any(|token| token.kind == kind);
    tokens.iter().all(is_part) && has(Kind::Colon) && has(Kind::Separator(Separator::Bar))
}

/// A row without the stars that frame it.
fn unframed<'t>(text: &str, tokens: &'t [Token]) -> &'t [Token] {
    match tokens {
        [first, inside @ .., last]
            if [first, last].map(|end| end.text(text)) == ["*"; 2] && longest_run(inside) > 0 =>
        {
            inside
        }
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
        match part.iter().filter(|token| token.is_cell()).count() {
            0 => {}
            1 if separator == Separator::QuotedComma || !part.iter().any(Token::is_comma) => {
                singles += 1
            }
            _ => groups += 1,
        }
        if singles > 1 {
            return false;
        }
    }
    groups >= 2
}
