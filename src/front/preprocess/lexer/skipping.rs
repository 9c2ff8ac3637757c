//! Passes over text that is not to be read, without making tokens.

use memchr::{memchr2, memchr3};

use super::Lexer;

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

impl Lexer<'_> {
    /// From the start of a line, moves to the next `#` that starts a directive.
    /// It stops early at a comment that never ends, so that `next` reports it.
    pub fn skip_to_directive(&mut self) {
        if self.has_strings {
            return self.skip_among_strings(false);
        }
        let bytes = self.text.as_bytes();
        // Whether only blanks and comments stand between the start of the line and `from`.
        let (mut from, mut blank_so_far) = (self.position, true);
        while let Some(found) = memchr2(b'#', b'/', &bytes[from..]) {
            let at = from + found;
            let starts_line = match bytes[from..at].iter().rfind(|&&byte| !is_blank(byte)) {
                Some(byte) => matches!(byte, b'\n' | b'\r'),
                None => blank_so_far,
            };
            self.position = at;
            (from, blank_so_far) = match (bytes[at], self.byte(at + 1)) {
                (b'#', _) if starts_line => return,
                (b'/', b'/') => (self.line_end(at), false),
                (b'/', b'*') => match self.block_comment_end(at) {
                    Some(end) => (end, starts_line),
                    None => return,
                },
                _ => (at + 1, false),
            };
        }
        self.position = bytes.len();
    }

    /// Moves past the end of the line.
    pub fn skip_line(&mut self) {
        if self.has_strings {
            return self.skip_among_strings(true);
        }
        while let Some(found) = memchr3(b'\n', b'\r', b'/', &self.text.as_bytes()[self.position..]) {
            let at = self.position + found;
            self.position = match (self.byte(at), self.byte(at + 1)) {
                (b'/', b'/') => self.line_end(at),
                (b'/', b'*') => match self.block_comment_end(at) {
                    Some(end) => end,
                    None => return self.position = at,
                },
                (b'/', _) => at + 1,
                _ => return self.position = at + 1,
            };
        }
        self.position = self.text.len();
    }

    /// Either kind of skipping, where a string may hold what looks like a comment.
    fn skip_among_strings(&mut self, stops_after_line: bool) {
        let mut starts_line = !stops_after_line;
        loop {
            let at = self.position;
            (self.position, starts_line) = match self.text.as_bytes()[at..] {
                [] => return,
                [b'#', ..] if starts_line => return,
                [b'\n' | b'\r', ..] if stops_after_line => return self.position = at + 1,
                [b'\n' | b'\r', ..] => (at + 1, true),
                [b'"', ..] => (self.string(at).1, false),
                [b'/', b'/', ..] => (self.line_end(at), false),
                [b'/', b'*', ..] => match self.block_comment_end(at) {
                    Some(end) => (end, starts_line),
                    None => return,
                },
                [byte, ..] => (at + 1, starts_line && is_blank(byte)),
            };
        }
    }
}
