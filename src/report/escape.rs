//! Keeps a terminal from obeying what came from a source or a file's name.

use std::fmt::Write;

/// Control characters, and those that break a line or change the direction of text.
fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// For a name or message, which stays on one line.
pub fn line(text: &str) -> String {
    escape(text, is_obeyed)
}

/// For text that keeps its line breaks and tabs. JSON keeps its meaning too, since the escapes are JSON's.
pub fn lines(text: &str) -> String {
    escape(text, |c| is_obeyed(c) && !matches!(c, '\n' | '\t'))
}

fn escape(mut text: &str, is_escaped: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    while let Some((at, c)) = text.char_indices().find(|&(_, c)| is_escaped(c)) {
        let _ = write!(shown, "{}\\u{:04x}", &text[..at], u32::from(c));
        text = &text[at + c.len_utf8()..];
    }
    shown + text
}
