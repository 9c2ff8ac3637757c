//! Splits the input into lines.

use std::io::{self, BufRead, ErrorKind};

/// Gives `take` each line without its newline. One that is longer than `longest` is given as soon as that is known,
/// and may be cut short.
pub fn for_each_line(
    mut input: impl BufRead,
    longest: usize,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    // Only a line that is not whole in the input's buffer is copied.
    let mut gathered = Vec::new();
    loop {
        let buffered = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok([]) => return if gathered.is_empty() { Ok(()) } else { take(&gathered) },
            outcome => outcome?,
        };
        let newline = memchr::memchr(b'\n', buffered);
        if let Some(end) = newline.filter(|_| gathered.is_empty()) {
            take(&buffered[..end])?;
            input.consume(end + 1);
            continue;
        }
        let length = newline.unwrap_or(buffered.len()).min(longest + 1 - gathered.len());
        gathered.extend_from_slice(&buffered[..length]);
        input.consume(length);
        if newline.is_some() || gathered.len() > longest {
            take(&gathered)?;
            gathered.clear();
            input.skip_until(b'\n')?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn lines_are_the_same_for_any_size_of_buffer() {
        for capacity in 1..20 {
            let (input, mut lines) = (BufReader::with_capacity(capacity, &b"ab\n\nabcd\nabcdefg\nxyz"[..]), Vec::new());
            let take = |line: &[u8]| {
                lines.push(if line.len() > 4 { b"long".to_vec() } else { line.to_vec() });
                Ok(())
            };
            for_each_line(input, 4, take).unwrap();
            assert_eq!(lines, [&b"ab"[..], b"", b"abcd", b"long", b"xyz"], "{capacity}");
        }
    }
}
