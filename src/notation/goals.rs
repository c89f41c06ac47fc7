//! Which label belongs to which board, and so which boards are goals.

use super::error::{Cause, Result};
use super::layouts::{FoundBoard, Margins};
use super::limits::push;
use super::sheet::{Content, Row, Sheet};
use super::words::{Role, role};

#[derive(Default)]
pub struct Labels {
    /// What the next board is called, and the first label since the last board.
    pub role: Role,
    caption: Role,
    /// The indent of the label that names the goal. It holds over those further in, as in YAML.
    indent: usize,
    /// Whether a title other than a board's name has come since the last board.
    has_title: bool,
    /// What each board was called, and whether it stands under a title or in an indented entry.
    roles: Vec<Role>,
    are_entries: Vec<bool>,
}

impl Labels {
    /// Takes the label of a row.
    pub fn meet(&mut self, sheet: &Sheet, row: &Row) {
        if row.role != Role::Unsaid {
            let line = sheet.behind(&sheet.cells_of(row)[0]).unwrap_or_default();
            let indent = line.len() - line.trim_start_matches([' ', '\t', '-']).len();
            if self.role != Role::Goal || indent <= self.indent || row.role == Role::Start {
                (self.role, self.indent) = (row.role, indent);
            }
        }
    }

    /// Passes a row that is no board. A label with numbers of its own says nothing about the next.
    pub fn pass(&mut self, row: &Row) {
        self.has_title |= row.content == Content::Title && row.role != Role::Start;
        if row.content == Content::Cells && row.is_labelled && row.role == self.role {
            self.role = Role::Unsaid;
        } else if self.caption == Role::Unsaid {
            self.caption = row.role;
        }
    }

    /// Takes a board in `rows`, unless its label says that they mean something else.
    pub fn name(&mut self, sheet: &Sheet, rows: &[Row], found: &FoundBoard) -> Result<()> {
        let mut roles = rows.iter().map(|row| match found.form.margins {
            Margins::Index if row.role == Role::Unsaid => role(sheet.word(&sheet.cells_of(row)[0])),
            _ => row.role,
        });
        if rows.len() > 1 && roles.clone().all(|role| role == Role::Column) {
            return Err(Cause::ByColumns.at(found.at));
        }
        let own = roles.find(|role| matches!(role, Role::Goal | Role::Positions));
        let role = match own.unwrap_or(self.role) {
            Role::Positions => return Err(Cause::Positions("the label".into()).at(found.at)),
            Role::ByColumns if rows.len() == 1 || found.width == 1 => {
                return Err(Cause::ByColumns.at(found.at));
            }
            Role::End if self.roles.last() == Some(&Role::Start) => Role::Goal,
            role => role,
        };
        (self.role, self.caption) = (Role::Unsaid, Role::Unsaid);
        push(&mut self.are_entries, std::mem::take(&mut self.has_title) || self.indent > 0)?;
        push(&mut self.roles, role)
    }

    /// The places of the goals. If the first board has no name above it and the last has one below,
    /// the names are captions.
    pub fn goals(&mut self, text: &str, comment: Option<Role>) -> Vec<usize> {
        let caption = comment.unwrap_or(self.caption);
        if caption.names_board() && !self.roles[0].names_board() && !text.trim_end().ends_with(':')
        {
            self.roles[0] = caption;
            self.roles.rotate_left(1);
        }
        (0..self.roles.len()).filter(|&place| self.roles[place] == Role::Goal).collect()
    }

    /// For each board, how many times a puzzle with a goal of its own has begun or ended so far.
    /// That is a start with its goal below it, among other entries or other goals.
    pub fn pair_edges(&self, goals: usize) -> impl Iterator<Item = u32> {
        let roles = &self.roles;
        let may_pair = 2 * goals != roles.len() && roles[0] != Role::Goal;
        let begins = move |at: usize| {
            may_pair
                && roles[at..].starts_with(&[Role::Start, Role::Goal])
                && (goals > 1 || at > 0 && self.are_entries[at])
        };
        (0..roles.len()).scan(0, move |count, at| {
            *count += u32::from(begins(at) || at > 1 && begins(at - 2));
            Some(*count)
        })
    }
}
