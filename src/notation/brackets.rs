//! Stage 5: lines are cut at their brackets into pieces, and lists that span lines are joined.

use std::collections::VecDeque;

use super::cells::{Item, Place, Splitter};
use super::error::ReadError;
use super::markup::ROW_END;
use super::sheet::{EMPTY_LINE, RULE, Row, Sheet, longest_run};
use super::tokens::{self, Kind, Separator, Token};

/// How many open brackets are remembered. Those further out say nothing about a board.
const DEPTH: usize = 64;

/// A line of a list that is this long was probably broken by the program that printed it.
const WRAPPED_LINE: u32 = 56;

/// A bracket that is open.
struct Group {
    at: u32,
    /// How many items and rows came before it.
    items: usize,
    rows: usize,
    /// Whether numbers or another bracket come straight after it.
    starts_list: bool,
    has_groups: bool,
    /// Whether a line inside it ended with a comma.
    has_trailing_comma: bool,
}

/// Splits `text` into cells, and into the items that they make up.
pub fn split(text: &str) -> Result<(Sheet<'_>, Vec<Item>), ReadError> {
    let mut cutter = Cutter { out: Splitter::new(text), open: VecDeque::new() };
    let mut tokens = Vec::new();
    let mut offset = 0;
    for line in text.split('\n') {
        let is_whole = !line.contains(char::from(ROW_END));
        for part in line.split(char::from(ROW_END)) {
            tokens::scan(part, offset, &mut tokens);
            offset += part.len() + 1;
            if tokens.is_empty() {
                cutter.out.add_space(if is_whole { EMPTY_LINE } else { 0 });
            } else {
                cutter.line(part, &mut tokens)?;
            }
        }
    }
    // A list that was cut short can look like a smaller board.
    let rows = cutter.out.rows;
    match cutter.open.iter().find(|group| group.starts_list && group.rows < rows) {
        Some(group) => {
            let cause = "this bracket is never closed, so part of the board may be missing";
            Err(ReadError::at(text, group.at, cause))
        }
        None => Ok((cutter.out.sheet, cutter.out.items)),
    }
}

fn is_bracket(token: &Token) -> bool {
    matches!(token.kind, Kind::Open | Kind::Close)
}

struct Cutter<'a> {
    out: Splitter<'a>,
    open: VecDeque<Group>,
}

impl Cutter<'_> {
    fn line(&mut self, line: &str, tokens: &mut Vec<Token>) -> Result<(), ReadError> {
        let mut place = Place { rows_before: self.out.rows, ..Place::default() };
        let has_brackets = tokens.iter().any(is_bracket);
        if has_brackets {
            fold(self.out.sheet.text, tokens);
            place.takes_cols = line.contains("from_tiles(") || line.contains("Grid2D(");
        }
        if !tokens.iter().any(|token| token.is_cell() || is_bracket(token)) {
            // A spreadsheet saves an empty row as separators alone.
            let is_ruled = line.contains(['|', '=']);
            self.out.add_space(if is_ruled { RULE } else { EMPTY_LINE });
            return Ok(());
        }
        let mut rest = &tokens[..];
        while has_brackets && let Some(index) = rest.iter().position(is_bracket) {
            let (before, bracket, after) = (&rest[..index], rest[index], &rest[index + 1..]);
            rest = after;
            let end = after.iter().position(is_bracket);
            if bracket.kind == Kind::Close {
                self.piece(&[], before, place)?;
                self.close();
            } else if let Some(end) = end.filter(|&end| after[end].kind == Kind::Close) {
                let name = self.name(before, place)?;
                self.piece(name, &after[..end], Place { is_list: true, ..place })?;
                rest = &after[end + 1..];
            } else {
                let name = self.name(before, place)?;
                self.out.title(name, self.located(place));
                self.begin(bracket, after);
                place.follows_list = false;
                continue;
            }
            place.follows_list = true;
        }
        if let Some(group) = self.open.back_mut() {
            let last = rest.last().map(|token| token.kind);
            group.has_trailing_comma |=
                matches!(last, Some(Kind::Separator(Separator::Comma | Separator::QuotedComma)));
        }
        self.piece(&[], rest, place)
    }

    /// `place`, with the rows counted from the bracket that it is in.
    fn located(&self, place: Place) -> Place {
        Place { rows_before: self.open.back().map_or(place.rows_before, |g| g.rows), ..place }
    }

    fn piece(&mut self, name: &[Token], tokens: &[Token], place: Place) -> Result<(), ReadError> {
        self.out.piece(name, tokens, self.located(place))
    }

    /// What stands before an opening bracket, if it is the name of the list.
    fn name<'t>(&mut self, before: &'t [Token], place: Place) -> Result<&'t [Token], ReadError> {
        let has = |kind| before.iter().any(|token| token.kind == kind);
        let is_nested = self.open.back_mut().map(|group| group.has_groups = true).is_some();
        if longest_run(before) > usize::from(has(Kind::Word)) + 1 {
            self.piece(&[], before, place)?;
        } else if has(Kind::Colon) || (has(Kind::Word) && !is_nested) {
            return Ok(before);
        }
        // A bullet, the list's number, or a constructor such as `List.of` around each row.
        Ok(&[])
    }

    fn begin(&mut self, bracket: Token, after: &[Token]) {
        if self.open.len() == DEPTH {
            self.open.pop_front();
        }
        let is_round = bracket.text(self.out.sheet.text) == "(";
        self.open.push_back(Group {
            at: bracket.at,
            items: self.out.items.len(),
            rows: self.out.rows,
            starts_list: after
                .first()
                .map_or(!is_round, |next| matches!(next.kind, Kind::Open | Kind::Number)),
            has_groups: false,
            has_trailing_comma: false,
        });
    }

    fn close(&mut self) {
        let Some(group) = self.open.pop_back() else { return };
        if self.out.rows - group.rows < 2 {
            return;
        }
        let inside = self.out.items.get(group.items..).unwrap_or_default();
        let lines: Option<Vec<Row>> = match group.has_groups {
            true => None,
            false => inside.iter().map(Item::row).collect(),
        };
        match lines.filter(|lines| self.is_one_list(&group, lines)) {
            Some(lines) => {
                self.out.items.truncate(group.items);
                self.out.items.push(Item::Row(join(&lines)));
                self.out.rows = group.rows + 1;
            }
            None => self.out.edge(),
        }
    }

    /// Whether the lines in a bracket are one list. In MATLAB they are rows.
    fn is_one_list(&self, group: &Group, lines: &[Row]) -> bool {
        let [first, _, ..] = lines else { return false };
        let cells = self.out.sheet.of(first);
        let is_long = cells[cells.len() - 1].end() - group.at >= WRAPPED_LINE;
        let has_empty_cell = |row: &Row| row.separators > row.len;
        lines.windows(2).all(|pair| pair[0].start + pair[0].len == pair[1].start)
            && !lines.iter().any(has_empty_cell)
            && (group.has_trailing_comma || is_long || lines.iter().all(|row| row.len == 1))
    }
}

/// One row from several lines.
fn join(lines: &[Row]) -> Row {
    let len: u32 = lines.iter().map(|row| row.len).sum();
    let widest = lines.iter().map(|row| row.len).max().unwrap_or(0);
    // With one cell missing, they may be the rows of a board that has lost a tile.
    let look_like_rows = widest > 1 && u64::from(widest) * lines.len() as u64 <= u64::from(len) + 1;
    let wrap = if look_like_rows { widest.try_into().unwrap_or(0) } else { 0 };
    Row { len, wrap, separator: None, separators: 0, ..lines[0] }
}

/// Takes out the brackets that hold no row: those of `Out[3]`, `[ 5]`, `[ ]` and `(9 moves)`.
fn fold(text: &str, tokens: &mut Vec<Token>) {
    let (mut kept, mut next) = (0, 0);
    let mut after_word = false;
    let mut depth = 0usize;
    while next < tokens.len() {
        let mut token = tokens[next];
        next += 1;
        let end = (token.kind == Kind::Open)
            .then(|| tokens[next..].iter().position(is_bracket).map(|length| next + length))
            .flatten()
            .filter(|&end| tokens[end].kind == Kind::Close);
        if let Some(end) = end {
            let count = |kind| tokens[next..end].iter().filter(|token| token.kind == kind).count();
            let cells = tokens[next..end].iter().filter(|token| token.is_cell()).count();
            let is_remark = tokens[next..end].iter().any(|token| token.is_prose(text))
                && count(Kind::Colon) == 0
                && longest_run(&tokens[next..end]) < 3
                && (depth == 0 || count(Kind::Number) == 0);
            // Among other lists, `[5]` is a row that has lost a tile; `(5)` is only a tile.
            let touches = |index: usize| tokens.get(index).is_some_and(Token::is_comma);
            let is_row = !after_word
                && (touches(end + 1) || kept > 0 && touches(kept - 1))
                && (token.text(text) != "(" || touches(end - 1));
            if cells == 0 && !after_word {
                token.kind = Kind::Mark;
                next = end + 1;
            } else if (cells <= 1 && count(Kind::Colon) == 0 && !is_row) || is_remark {
                for index in next..end {
                    let mut inner = tokens[index];
                    let is_tile_sized = inner.kind == Kind::Number && inner.len < 8;
                    if is_tile_sized && after_word
                        || is_remark && inner.kind != Kind::Digits && inner.is_numeric()
                    {
                        (inner.kind, inner.number) = (Kind::Word, 0);
                    }
                    tokens[kept] = inner;
                    kept += 1;
                }
                next = end + 1;
                continue;
            }
        }
        match token.kind {
            Kind::Open => depth += 1,
            // The bracket of `1)` ends a label.
            Kind::Close
                if depth == 0 && kept == 1 && tokens[0].is_cell() && next < tokens.len() =>
            {
                token.kind = Kind::Colon;
            }
            Kind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        after_word = token.kind == Kind::Word;
        tokens[kept] = token;
        kept += 1;
    }
    tokens.truncate(kept);
}
