//! Places as editors and JavaScript count them: in UTF-16 code units, and from 0.

use crate::source::Location;

/// A place between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The lines before it.
    pub line: usize,
    /// The code units before it on its line.
    pub column: usize,
    /// The code units before it in the whole text.
    pub offset: usize,
}

/// Where `at` starts, and where it ends.
pub fn ends_of(at: &Location) -> [Position; 2] {
    let (text, range) = (at.source_text(), at.range());
    let column = |offset: usize| {
        let line_start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |at| at + 1);
        utf16_length(&text[line_start..offset])
    };
    let start =
        Position { line: at.line() - 1, column: column(range.start), offset: utf16_length(&text[..range.start]) };
    let marked = &text[range.clone()];
    let line = start.line + line_starts(marked).count() - 1;
    [start, Position { line, column: column(range.end), offset: start.offset + utf16_length(marked) }]
}

/// The offset in bytes of a line and column. A column past the end of its line stands for that end.
pub fn offset_of(text: &str, line: usize, column: usize) -> Option<usize> {
    let start = line_starts(text).nth(line)?;
    let line = text[start..].split(['\n', '\r']).next()?;
    let mut units = 0;
    let found = line.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > column
    });
    Some(start + found.map_or(line.len(), |(at, _)| at))
}

/// The offset at which each line starts. Lines end in LF, CRLF or CR.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(breaks.map(|at| at + 1))
}

/// Much faster than encoding it: only a character of four bytes takes a second unit.
fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() + text.bytes().filter(|&byte| byte >= 0xF0).count() }
}
