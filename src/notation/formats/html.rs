//! HTML. A table's rows are records, and what stands outside tables is plain text.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::{Values, names_goal};
use crate::notation::error::{Cause, Result};
use crate::notation::limits::check_room;
use crate::puzzle::MAX_SIDE;

/// Whether `text` has a tag that only markup has.
pub fn is_html(text: &str) -> bool {
    memchr::memchr_iter(b'<', text.as_bytes()).any(|at| {
        let tag = &text.as_bytes()[at + 1..];
        let is_named = |name: &[u8]| tag.get(..3).is_some_and(|tag| tag.eq_ignore_ascii_case(name));
        matches!(tag, [b'/', letter, ..] if letter.is_ascii_alphabetic())
            || [&b"td>"[..], b"br>", b"br/", b"br ", b"!--"].into_iter().any(is_named)
    })
}

pub fn read(values: &mut Values) -> Result<()> {
    // The parser holds each tag and each stretch of text whole.
    check_room(5 * values.source.len())?;
    let (mut page, source) = (Page::default(), values.source);
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let line = values.line(span.start.min(source.len()));
        page.take(values, event, line).err()
    });
    let error = Tokenizer::new_with_emitter(source, emitter).flatten().next();
    error.map_or_else(|| page.end_line(values), Err)
}

#[derive(Default)]
struct Page {
    /// The text outside any table since the last line ended.
    text: String,
    /// Where that text starts, or else the row's first field.
    line: u32,
    fields: Vec<String>,
    is_style: bool,
}

impl Page {
    fn take(&mut self, values: &mut Values, event: CallbackEvent, line: u32) -> Result<()> {
        values.watchdog.add(1)?;
        if self.text.is_empty() && self.fields.is_empty() {
            self.line = line;
        }
        let opens = matches!(event, CallbackEvent::OpenStartTag { .. });
        // `<goal>` and `<board id="goal">` are labels.
        let is_goal = |name| names_goal(&String::from_utf8_lossy(name));
        let text = match event {
            CallbackEvent::String { value } if !self.is_style => value,
            CallbackEvent::AttributeValue { value } if is_goal(value) && self.fields.is_empty() => {
                b"\ngoal:\n"
            }
            CallbackEvent::OpenStartTag { name } | CallbackEvent::EndTag { name } => match name {
                b"td" if self.fields.len() > 16 * MAX_SIDE => return Err(Cause::TooLarge.at(line)),
                b"td" | b"th" if opens && self.fields.len() <= 16 * MAX_SIDE => {
                    if self.fields.is_empty() {
                        self.end_line(values)?;
                        self.line = line;
                    }
                    self.fields.push(String::new());
                    b""
                }
                b"br" | b"p" | b"div" if !self.fields.is_empty() => &b"\n"[..],
                b"table" => {
                    self.end_line(values)?;
                    values.is_apart = true;
                    values.columns.clear();
                    b""
                }
                b"tr" | b"br" | b"p" | b"div" | b"li" | b"row" | b"pre" | b"caption" => {
                    return self.end_line(values);
                }
                [b'h', b'1'..=b'6'] | b"board" | b"puzzle" | b"state" => {
                    return self.end_line(values);
                }
                _ if opens && is_goal(name) => b"\ngoal:\n",
                _ => {
                    self.is_style = opens && name == b"style";
                    b" "
                }
            },
            _ => b"",
        };
        let to = self.fields.last_mut().unwrap_or(&mut self.text);
        to.try_reserve(text.len())?;
        to.push_str(&String::from_utf8_lossy(text));
        Ok(())
    }

    fn end_line(&mut self, values: &mut Values) -> Result<()> {
        let (text, fields) = (std::mem::take(&mut self.text), std::mem::take(&mut self.fields));
        if !fields.is_empty() {
            return values
                .record(&fields.iter().map(String::as_str).collect::<Vec<_>>(), self.line);
        }
        // The line end after a tag is the same break as the tag.
        let rest = text.strip_prefix('\n').unwrap_or(&text).trim_end();
        values.text(rest, self.line + u32::from(text.starts_with('\n')), true)
    }
}
