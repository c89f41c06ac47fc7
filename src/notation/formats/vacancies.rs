//! Rows of a table of boards that have no board. One that lacks nothing else, among rows that are
//! whole, has lost its board. The others are titles, totals or more about the row above.

use super::Column;
use crate::notation::error::{Cause, Result, quote};
use crate::notation::words::{Role, role};
use crate::notation::{MAX_NOTES, Reading};

#[derive(Default)]
pub struct Vacancies {
    /// The line and the text of the first such rows, and how many there are.
    notes: Vec<(u32, String)>,
    count: usize,
    /// How many rows have a board, and how many other fields the last row fills if it has one.
    whole: usize,
    others: Option<usize>,
    /// Whether one stands above the first board, as a table's first title does.
    has_titles: bool,
    /// The line and the fields of the last row, if some are empty and no column has boards yet.
    top: Option<(u32, Vec<String>)>,
    /// The line of the last row if it lacks only its board, and of the first such above a whole row.
    suspect: Option<u32>,
    lost: Option<u32>,
}

impl Vacancies {
    /// Takes any row of a table.
    pub(super) fn take(&mut self, columns: &[Column], fields: &[&str], line: u32) {
        let top = self.top.take();
        let is_empty = |field: &str| field.trim().is_empty();
        if !columns.iter().any(|column| column.has_boards) {
            let is_short = fields.iter().any(|field| is_empty(field));
            self.top = is_short.then(|| (line, fields.iter().map(|&field| field.into()).collect()));
            return self.end_run();
        } else if let Some((line, top)) = top
            && columns.iter().zip(&top).all(|(column, field)| !column.has_boards || is_empty(field))
        {
            self.has_titles = true;
            self.take_vacant(&top.iter().map(String::as_str).collect::<Vec<_>>(), line);
        }
        let (mut boards, mut others) = (0, 0);
        for (column, _) in columns.iter().zip(fields).filter(|(_, field)| !is_empty(field)) {
            *if column.has_boards { &mut boards } else { &mut others } += 1;
        }
        if boards == 0 {
            return self.take_vacant(fields, line);
        }
        (self.whole, self.others) = (self.whole + 1, Some(others));
        self.lost = self.lost.or(self.suspect.take());
    }

    fn take_vacant(&mut self, fields: &[&str], line: u32) {
        let filled: Vec<_> =
            fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty()).collect();
        let is_text = filled.iter().any(|field| field.contains(char::is_alphanumeric));
        let Some(first) = filled.first().filter(|first| is_text && !first.starts_with(['#', '%']))
        else {
            return self.end_run();
        };
        let is_title = first.ends_with(':') || role(first) == Role::Count;
        let is_suspect = self.others == Some(filled.len()) && !is_title;
        self.suspect = self.suspect.or(is_suspect.then_some(line));
        self.notes.extend((self.count < MAX_NOTES).then(|| (line, quote(&filled.join(", ")))));
        self.count += 1;
    }

    /// Takes an empty line or a header, which the rows of a run do not reach across.
    pub fn end_run(&mut self) {
        (self.others, self.suspect) = (None, None);
    }

    /// Refuses a row that has lost its board, unless it is the custom of the table to have none.
    pub fn check(&self) -> Result<()> {
        let lost = self.lost.filter(|_| !self.has_titles && self.count < self.whole);
        lost.map_or(Ok(()), |line| Err(Cause::EmptyField.at(line)))
    }

    /// Adds the rows to the notes of a reading.
    pub fn list(self, reading: &mut Reading) {
        let listed = reading.notes.len() + self.notes.len();
        let new = |note: &(u32, String)| reading.notes.iter().all(|other| other.0 != note.0);
        let notes: Vec<_> = self.notes.into_iter().filter(new).collect();
        reading.notes.extend(notes);
        reading.note_count += self.count - (listed - reading.notes.len());
        reading.notes.sort_by_key(|note| note.0);
        reading.notes.truncate(MAX_NOTES);
    }
}
