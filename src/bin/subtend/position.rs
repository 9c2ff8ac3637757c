//! Places as editors and code scanners name them: by a URI, a line, and a column in UTF-16 code units.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lsp_types::{Position, Range};
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use subtend::Location;

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The file that holds `at`. Standard input, `-D` and the built-in prelude are none, and have names in angle brackets.
pub fn file_of(at: &Location) -> Option<&Path> {
    let name = at.source_name();
    (!(name.starts_with('<') && name.ends_with('>'))).then(|| Path::new(name))
}

/// A `file:` URI, or for a relative path a relative one.
pub fn uri_of(path: &Path) -> String {
    let text = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(&text, ESCAPED_IN_PATH);
    match path.is_absolute() {
        true => format!("file://{}{encoded}", if text.starts_with('/') { "" } else { "/" }),
        false => encoded.to_string(),
    }
}

/// Some editors leave characters in a URI that RFC 3986 forbids in a path, as Helix does brackets.
pub fn strict_uri(uri: &str) -> String {
    const FORBIDDEN: &AsciiSet = &CONTROLS.add(b' ').add(b'[').add(b']').add(b'^').add(b'|').add(b'\\');
    utf8_percent_encode(uri, FORBIDDEN).to_string()
}

/// The path of a `file:` URI that names no host.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file:///")?).decode_utf8().ok()?;
    // On Windows, the drive comes next.
    Some(PathBuf::from(if cfg!(windows) { path.into_owned() } else { format!("/{path}") }))
}

/// The offset at which each line starts. Lines end in LF, CRLF or CR.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(breaks.map(|at| at + 1))
}

/// Lines and columns count from 0.
pub fn range_of(at: &Location) -> Range {
    let text = at.source_text();
    let position = |offset: usize| {
        let (line, start) = line_starts(&text[..offset]).enumerate().last().unwrap_or_default();
        Position::new(line as u32, text[start..offset].encode_utf16().count() as u32)
    };
    Range::new(position(at.range().start), position(at.range().end))
}

/// A column past the end of its line stands for that end.
pub fn offset_of(text: &str, position: Position) -> Option<usize> {
    let start = line_starts(text).nth(position.line as usize)?;
    let line = text[start..].split(['\n', '\r']).next()?;
    let mut units = 0;
    let found = line.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > position.character as usize
    });
    Some(start + found.map_or(line.len(), |(at, _)| at))
}
