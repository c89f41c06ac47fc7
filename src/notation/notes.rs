//! Stage 7: titles and notes are set aside, and the rows between them become sections.
//!
//! This is where a damaged row could be lost, so a line is set aside only if it is unlike the
//! nearest rows on both sides.

use super::cells::{Item, Text};
use super::error::{ReadError, quote};
use super::sheet::{EMPTY_LINE, RULE, Row, Sheet};
use super::sizes::{self, Claim, Says};
use super::tokens::{Kind, Separator, Token, is_digit_mark, passes_for_digit};
use crate::puzzle::MAX_SIDE;

/// Rows that no title divides. They hold whole boards, and perhaps size lines.
#[derive(Default)]
pub struct Section {
    pub rows: Vec<Row>,
    /// What the words around it say about its size.
    pub claims: Vec<Claim>,
    /// Whether its title announces a list of moves.
    pub may_be_moves: bool,
    /// The lines of text just above and below it. If it is no board, one may be its missing row.
    pub beside: [Option<Row>; 2],
}

/// Sorts the items into sections, none of them empty.
pub fn sections(sheet: &Sheet, mut items: Vec<Item>) -> Result<Vec<Section>, ReadError> {
    promote_labelled_rows(sheet, &mut items);
    promote_lone_lines(sheet, &mut items);
    if items.iter().any(|item| matches!(item, Item::Text(_))) {
        refuse_damaged_rows(sheet, items.iter())?;
        refuse_damaged_rows(sheet, items.iter().rev())?;
    }

    refuse_lone_damaged_board(sheet, &items)?;

    let mut sections: Vec<Section> = Vec::new();
    let mut next = Section::default();
    let mut space = 0u8;
    for item in items {
        match item {
            Item::Row(row) => {
                let space = row.space.saturating_add(std::mem::take(&mut space));
                next.rows.push(Row { space, ..row });
                continue;
            }
            Item::Text(text) if is_lone_mark(sheet, &text) => {
                space = text.all.space.saturating_add(RULE);
                continue;
            }
            _ if next.rows.is_empty() => {}
            _ => {
                next.beside[1] = item.text();
                sections.push(std::mem::take(&mut next));
            }
        }
        next.beside[0] = item.text();
        next.may_be_moves = matches!(item, Item::Moves);
        match (item, sections.last_mut()) {
            (Item::Claim(claim), Some(last)) if claim.looks_back => last.claims.push(claim),
            (Item::Claim(claim), _) => next.claims.push(claim),
            _ => {}
        }
    }
    match sections.last_mut() {
        Some(last) if next.rows.is_empty() => last.claims.extend(next.claims),
        _ if next.rows.is_empty() => {}
        _ => sections.push(next),
    }
    Ok(sections)
}

/// Where there are no rows at all, a line of digits with a slip in it is the likely cause.
fn refuse_lone_damaged_board(sheet: &Sheet, items: &[Item]) -> Result<(), ReadError> {
    if items.iter().any(|item| item.row().is_some()) {
        return Ok(());
    }
    let is_damaged = |row: &Row| {
        let cells = sheet.of(row);
        let chars = || cells.iter().flat_map(|cell| cell.text(sheet.text).chars());
        let digits = chars().filter(char::is_ascii_digit).count();
        digits > 0
            && 2 * digits >= chars().count()
            && !cells.iter().any(|cell| cell.is_prose(sheet.text))
            && cells.iter().any(|cell| matches!(cell.kind, Kind::Word | Kind::Digits))
    };
    items
        .iter()
        .filter_map(Item::text)
        .find(is_damaged)
        .map_or(Ok(()), |row| Err(damaged(sheet, &row)))
}

fn is_lone_mark(sheet: &Sheet, text: &Text) -> bool {
    !text.is_labelled && matches!(sheet.of(&text.all), [cell] if cell.kind == Kind::Mark)
}

/// Makes rows of neighbouring lines such as `top: 1 2` and `bottom: 3 0`.
fn promote_labelled_rows(sheet: &Sheet, items: &mut [Item]) {
    let numbers = |item: &Item| if let Item::Text(text) = item { text.numbers } else { None };
    for group in items.chunk_by_mut(|a, b| numbers(a).is_some() && numbers(b).is_some()) {
        if group.len() < 2 {
            continue;
        }
        let rows: Vec<Row> = group.iter().filter_map(numbers).collect();
        let cells = || rows.iter().flat_map(|row| sheet.of(row));
        let count = cells().count();
        let too_large = cells().filter(|cell| cell.number as usize > count + 2).count();
        let low = (1..=3).filter(|&tile| cells().any(|cell| cell.number == tile)).count();
        let has_gap = cells().any(|cell| cell.is_gap() || cell.number as usize >= count);
        if too_large <= 1 && low >= 2 && has_gap {
            group.iter_mut().zip(rows).for_each(|(item, row)| *item = Item::Row(row));
        }
    }
}

/// Makes a row of each line that belongs with the line next to it.
fn promote_lone_lines(sheet: &Sheet, items: &mut [Item]) {
    for index in 0..items.len() {
        let Item::Text(text) = items[index] else { continue };
        let beside = [index.wrapping_sub(1), index + 1].map(|index| items.get(index));
        let row = beside.into_iter().flatten().find_map(|item| as_row(sheet, &text, item));
        if let Some(row) = row {
            items[index] = Item::Row(row);
        }
    }
}

/// The row that `text` is, if `neighbour` shows that it is one.
fn as_row(sheet: &Sheet, text: &Text, neighbour: &Item) -> Option<Row> {
    let (other, is_row) = match neighbour {
        Item::Row(row) => (sheet.of(row), true),
        Item::Text(other) if !other.is_labelled => (sheet.of(&other.all), false),
        _ => return None,
    };
    let cells = sheet.of(&text.all);
    if let Some(numbers) = text.numbers {
        // `Start: 1 2` or `1 2 <- top`, but not `Week 1 2`.
        let is_set_off = text.is_labelled || cells[0].is_numeric();
        let is_new =
            |cell: &Token| cell.number < 1900 && other.iter().all(|o| o.number != cell.number);
        let fits = is_row && is_set_off && numbers.len() == other.len();
        return (fits && sheet.of(&numbers).iter().all(is_new)).then_some(numbers);
    }
    let has_index = |cells: &[Token]| {
        cells.len() > 2 && cells[0].kind != Kind::Number && cells[1..].iter().all(Token::is_numeric)
    };
    let belongs = match (cells, other) {
        _ if text.is_labelled => false,
        // The gap of a board with one cell on each line, or what is left of a row of two.
        ([cell], [_] | [_, _]) if cell.kind == Kind::Mark => is_row,
        // One row of a board in digit strings.
        ([cell], [other]) => {
            cell.kind == Kind::Digits && other.is_numeric() && other.len == cell.len
        }
        _ => has_index(cells) && has_index(other),
    };
    belongs.then_some(text.all)
}

/// Refuses a line of text that is like the last row before it among `items`.
fn refuse_damaged_rows<'i>(
    sheet: &Sheet,
    items: impl Iterator<Item = &'i Item>,
) -> Result<(), ReadError> {
    let mut nearest: Option<Nearest> = None;
    let mut is_apart = true;
    for item in items {
        match (item, &nearest) {
            // A size line shows nothing about the rows beyond it.
            (Item::Row(row), _) if is_size_line(sheet, row, nearest.as_ref()) => {}
            (Item::Row(row), _) => {
                let largest = sheet.of(row).iter().map(|cell| cell.number).max().unwrap_or(0);
                let has_gap = sheet.of(row).iter().any(Token::is_gap);
                let mut next = Nearest { row: *row, width: row.len(), largest, has_gap };
                if let Some(last) = nearest.filter(|_| !is_apart) {
                    // The nearest row may be the short one, whose gap is spaces.
                    next.width = next.width.max(last.row.len().min(row.len() + 1));
                    if last.row.space.max(row.space) < EMPTY_LINE {
                        next.largest = largest.max(last.largest);
                        next.has_gap |= last.has_gap;
                    }
                }
                nearest = Some(next);
            }
            (Item::Text(text), Some(nearest)) if nearest.is_like(sheet, text) => {
                return Err(damaged(sheet, &text.all));
            }
            _ => {}
        }
        is_apart = !matches!(item, Item::Row(_));
    }
    Ok(())
}

fn is_size_line(sheet: &Sheet, row: &Row, nearest: Option<&Nearest>) -> bool {
    match sizes::in_row(sheet, row).map(|claim| claim.says) {
        Some(Says::Shape(..)) => {
            row.len == 1 && sheet.of(row)[0].len <= 5 && nearest.is_none_or(|n| n.row.len > 1)
        }
        Some(Says::Number(_)) => nearest.is_some_and(|n| {
            n.width > 2 || sheet.of(&n.row)[0].len > 2 && sheet.of(row)[0].len == 1
        }),
        _ => false,
    }
}

/// The row nearest to a line of text, and the rows that it stands with.
struct Nearest {
    row: Row,
    width: usize,
    largest: u32,
    has_gap: bool,
}

impl Nearest {
    /// Whether `text` is shaped like one more of these rows, and mostly digits.
    fn is_like(&self, sheet: &Sheet, text: &Text) -> bool {
        let cells = sheet.of(&text.all);
        if let [cell] = cells {
            return cell.kind != Kind::Mark && self.is_like_word(sheet, cell, text.is_labelled);
        }
        if self.is_like_digits(sheet, cells) {
            return true;
        } else if cells.len().abs_diff(self.width) > 1 {
            return false;
        }
        let count = |test: &dyn Fn(&Token) -> bool| cells.iter().filter(|cell| test(cell)).count();
        // The `x` of a header such as `x,y` is no gap, if the rows have one already.
        let is_letter = |cell: &Token| cell.text(sheet.text).chars().all(char::is_alphabetic);
        let is_header =
            cells.iter().all(is_letter) && matches!(cells[0].text(sheet.text), "a" | "A");
        let numeric =
            count(&|cell| cell.is_numeric() && !(is_letter(cell) && (self.has_gap || is_header)));
        let numbers = count(&|cell| cell.kind == Kind::Number);
        let prose = count(&|cell| cell.is_prose(sheet.text));
        let slips = count(&|cell| {
            cell.kind == Kind::Word && !cell.is_prose(sheet.text) && is_slip(cell.text(sheet.text))
        });
        let chars = || cells.iter().flat_map(|cell| cell.text(sheet.text).chars());
        let is_mostly_digits = 2 * chars().filter(char::is_ascii_digit).count() > chars().count();
        let continues = cells.iter().filter_map(Token::value).all(|number| self.lacks(number));
        if text.is_labelled {
            cells.len() > 2 && numeric + 1 == cells.len() && prose == 0
        } else if cells[0].is_prose(sheet.text) && text.all.separator == Some(Separator::Slash) {
            // A date or a mark, as in `Due 12/05`, unless these rows have slashes between cells.
            self.row.separator == Some(Separator::Slash)
        } else if prose > 0 {
            // Over two columns, `HW 3` and `Board 4` have as many numbers as a damaged row.
            let has_year = cells.iter().any(|cell| cell.has_year(sheet.text));
            let is_full = cells.len() == self.width && numbers > 1 && !has_year;
            numeric > 1 && numeric + slips + 1 >= cells.len() && numbers > 0 && continues
                || is_full && is_mostly_digits
        } else {
            2 * (count(&Token::is_numeric) + slips) > cells.len()
                && slips + numbers > 0
                && (numeric > 0 || slips > 1 || cells.iter().any(|c| !is_letter(c)))
                || numeric > 0 && 2 * numeric >= cells.len() && continues
                || numbers > 0 && cells.len() == self.width && is_mostly_digits
        }
    }

    /// Whether one more row could hold `number`.
    fn lacks(&self, number: u32) -> bool {
        if number == 0 {
            !self.has_gap
        } else {
            number > self.largest && number < 1900.max(self.largest.saturating_add(MAX_SIDE as u32))
        }
    }

    /// Whether a lone word is a damaged digit string, or the only tile in its row.
    fn is_like_word(&self, sheet: &Sheet, cell: &Token, is_labelled: bool) -> bool {
        let word = cell.text(sheet.text);
        if self.is_like_digits(sheet, std::slice::from_ref(cell)) {
            return true;
        } else if is_labelled || cell.is_prose(sheet.text) {
            return false;
        }
        let number = word.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        match self.width {
            1 => is_slip(word) && cell.kind == Kind::Word,
            2 => !self.has_gap && number.is_none_or(|number| self.lacks(number) || is_slip(word)),
            _ => false,
        }
    }

    /// Whether some cell is a digit string like that of the row, but for one slip.
    fn is_like_digits(&self, sheet: &Sheet, cells: &[Token]) -> bool {
        let others = sheet.of(&self.row);
        if others.len() > 5 {
            return false;
        }
        let longest = others.iter().map(|cell| cell.len).max().unwrap_or(0);
        let is_string = longest > 3 && others.len() < 4
            || longest > 1
                && (others.len() == 1
                    || others.iter().all(|c| c.len == longest && c.kind != Kind::Mark)
                        && cells.iter().all(|c| c.len > 1 && !c.is_prose(sheet.text)));
        let is_similar = |cell: &Token| {
            let word = cell.text(sheet.text);
            let length = word.chars().count();
            let digits = word.chars().filter(char::is_ascii_digit).count();
            let slips = word.chars().filter(|&c| !passes_for_digit(c) && !is_digit_mark(c)).count();
            // `Q1` is a title, even over rows of two digits.
            let is_title = length < 3 && slips > 0 && word.starts_with(char::is_uppercase);
            (longest.max(3) - 1..=longest.saturating_add(2)).contains(&(length as u16))
                && slips <= 1
                && digits + 2 >= usize::from(longest)
                && !is_title
                && !cell.is_prose(sheet.text)
                && cell.kind != Kind::Mark
        };
        is_string && longest <= 10 && cells.len() <= others.len() && cells.iter().any(is_similar)
    }
}

/// Whether a word is what a slip of the finger makes of a number, such as `4a` or `lO`.
fn is_slip(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) || word.chars().all(passes_for_digit)
}

/// The error for a row with a cell that is no tile.
pub fn damaged(sheet: &Sheet, row: &Row) -> ReadError {
    let cells = sheet.of(row);
    let is_bad = |cell: &&Token| matches!(cell.kind, Kind::Word | Kind::Digits);
    let cell = cells.iter().find(is_bad).unwrap_or(&cells[0]);
    let cause = format!(
        "{} is not a tile; write a whole number there, or put # before the line if it is a note",
        quote(cell.text(sheet.text))
    );
    ReadError::at(sheet.text, cell.at, cause)
}
