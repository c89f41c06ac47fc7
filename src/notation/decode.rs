//! Stage 1: bytes become text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_BYTES, ReadError};

const SAVE: &str = "save the board as CSV or plain text";
const TYPE: &str = "type its tiles into a text file";
const UNPACK: &str = "unpack it first";

/// How files that are not text start, what they are, and what to do about it.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"PK\x03\x04", "a workbook, a document or a zip archive", SAVE),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook or a Word document", SAVE),
    (b"%PDF-", "a PDF document", TYPE),
    (b"{\\rtf", "a rich text (RTF) document", SAVE),
    (b"\x89PNG", "a PNG picture", TYPE),
    (b"\xff\xd8\xff", "a JPEG picture", TYPE),
    (b"GIF87a", "a GIF picture", TYPE),
    (b"GIF89a", "a GIF picture", TYPE),
    (b"II*\0", "a TIFF picture", TYPE),
    (b"MM\0*", "a TIFF picture", TYPE),
    (b"<svg", "an SVG picture", TYPE),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"\x93NUMPY", "a NumPy file", "use Puzzle.from_rows(numpy.load(path))"),
    (b"\xff\xfe\0\0", "UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32", "save it as UTF-8"),
];

/// Refuses a length that is over the limit.
pub fn check_length(bytes: usize) -> Result<(), ReadError> {
    match bytes {
        ..=MAX_BYTES => Ok(()),
        _ => Err(ReadError(format!("it is larger than {} MiB, the limit", MAX_BYTES >> 20))),
    }
}

/// The text of a file.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    check_length(bytes.len())?;
    let refuse = |kind, advice| Err(ReadError(format!("it is {kind}, not plain text; {advice}")));
    if let Some((_, kind, advice)) = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start))
    {
        return refuse(*kind, *advice);
    }
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        // Windows code pages agree on digits and punctuation, and differ only in titles.
        None => std::str::from_utf8(bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed),
    };
    match text.contains('\0') {
        true if bytes.starts_with(b"BM") || bytes.get(8..12) == Some(b"WEBP") => {
            refuse("a picture", TYPE)
        }
        true => refuse("a binary file", SAVE),
        false => Ok(text),
    }
}

/// UTF-16 shows without its mark, because every other byte of a board is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, 0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
}
