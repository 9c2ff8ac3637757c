//! Places as editors and code scanners name them: by a URI, a line, and a column in UTF-16 code units.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lsp_types::{Position, Range};
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use subtend::Location;
use subtend::report::position;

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

pub fn range_of(at: &Location) -> Range {
    let [start, end] = position::ends_of(at).map(|it| Position::new(it.line as u32, it.column as u32));
    Range::new(start, end)
}
