//! CSV or Markdown with a header or with quotes. Without either, its lines are rows like any others.

use csv::{ReaderBuilder, StringRecord};

use super::{Values, is_board, is_number, numbers_in};
use crate::notation::error::Result;
use crate::notation::lex::{is_digit, is_digit_board};

/// The most bytes in a line of a table, and the most lines above one.
const LONGEST: usize = 1 << 16;
const ABOVE: usize = 20;

/// The records at the start of `text`, for as long as they have one length, and where each ends.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (StringRecord, usize)> {
    // Half of a pair of brackets, or a comment, shows a list in a program.
    let is_field = |field: &str| {
        let is_balanced = field.contains(['[', '(', '{']) == field.contains([']', ')', '}']);
        is_balanced && (field.len() < 3 || !field.contains(" # ") && !field.contains(" //"))
    };
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let (mut records, mut length) = (builder.from_reader(text.as_bytes()).into_records(), None);
    std::iter::from_fn(move || {
        let is_blank = |record: &StringRecord| record.len() == 1 && record[0].trim().is_empty();
        let record = records.find(|record| !record.as_ref().is_ok_and(is_blank))?.ok()?;
        (*length.get_or_insert(record.len()) == record.len() && record.iter().all(is_field))
            .then(|| (record, records.reader().position().byte() as usize))
    })
}

/// Where a table starts, and its delimiter. Only one that holds whole boards is sought below a
/// title, or between bars.
pub fn find(text: &str) -> Option<(usize, u8)> {
    let lines = || text.split_inclusive('\n');
    let mut heads = lines().take(ABOVE).filter(|line| {
        !line.contains(['[', '{', '=', ':']) && !line.starts_with(['#', '%', '/'])
            || line.starts_with('"')
    });
    heads.find_map(|head| {
        let start = head.as_ptr() as usize - text.as_ptr() as usize;
        let is_table = |&delimiter: &u8| {
            let fields = || head.split(char::from(delimiter));
            let is_name =
                |field: &str| field.contains(char::is_alphabetic) && numbers_in(field) < 2;
            // Below a row with a board, `hard,` and `hard,8672q43l0` are damaged rows.
            let is_row = || {
                let above = text[..start].lines().next_back().unwrap_or_default();
                let is_value = |field: &str| !is_name(field) || field.matches(is_digit).count() > 4;
                let mut pairs = above.split(char::from(delimiter)).zip(fields()).skip(1);
                pairs.any(|(above, field)| {
                    is_digit_board(above) && is_value(field) && !is_board(field)
                })
            };
            let has_header = || fields().any(is_name) && !fields().any(is_number) && !is_row();
            let top = || records(&text[start..], delimiter).take(3);
            let has_boards = || top().any(|(record, _)| record.iter().any(is_board));
            head.contains(char::from(delimiter))
                && (fields().any(|field| field.starts_with('"')) || has_header())
                && lines().all(|line| line.len() < LONGEST)
                && top().count() > 1
                && (start == 0 && delimiter != b'|' || has_boards())
        };
        Some((start, b"\t;,|".iter().copied().find(is_table)?))
    })
}

pub fn read(values: &mut Values, start: usize, delimiter: u8) -> Result<()> {
    let (source, mut done) = (values.source, 0);
    let mut records = records(&source[start..], delimiter).peekable();
    while let Some((record, end)) = records.next() {
        let has_boards = values.columns.iter().any(|column| column.has_boards);
        if let Some((next, _)) = records.peek().filter(|_| !has_boards) {
            expect_boards(values, &record, next);
        }
        // Empty lines are no records, but they divide boards.
        let at = source.len() - source[done.max(start)..].trim_start_matches([' ', '\n']).len();
        if source[done..at].contains('\n') {
            values.out.vacancies.end_run();
            let line = values.line(done);
            values.text(&source[done..at], line, true)?;
        }
        let line = values.line(at);
        values.record(&record.iter().collect::<Vec<_>>(), line)?;
        done = start + end;
    }
    let line = values.line(done);
    values.text(&source[done..], line, true)
}

/// Marks a column as one of boards if its `next` field is one, so that a damaged first is not lost.
fn expect_boards(values: &mut Values, record: &StringRecord, next: &StringRecord) {
    for (column, (field, next)) in values.columns.iter_mut().zip(record.iter().zip(next)) {
        let is_numbers =
            || field.matches(is_digit).count() > field.matches(char::is_alphabetic).count().max(2);
        column.has_boards = is_board(next) && is_numbers();
    }
}
