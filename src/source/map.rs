use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Source, Span, Token, TokenKind};

/// All the text of one compile, end to end, so that one offset names any byte of any file.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SourceMap {
    text: String,
    files: Vec<File>,
    #[cfg_attr(feature = "serde", serde(skip))]
    line_starts: OnceLock<Vec<u32>>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct File {
    name: String,
    range: Range<usize>,
    /// The file's own start, then each `#line` in it.
    marks: Vec<LineMark>,
    is_included: bool,
}

/// From `offset` on, lines count from `line` and belong to source string `string`.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct LineMark {
    offset: u32,
    line: i32,
    string: i32,
}

impl SourceMap {
    /// Appends the strings of a shader, numbered from 0, and returns the offset of their first byte.
    pub fn add_strings(&mut self, strings: &[Source<'_>]) -> u32 {
        let start = self.text.len() as u32;
        let strings = if strings.is_empty() { &[Source::from("")] } else { strings };
        for (number, string) in strings.iter().enumerate() {
            self.add(*string, number as i32);
        }
        start
    }

    /// Appends text that is no string of the shader, and returns the offset of its first byte.
    pub fn add_unnumbered(&mut self, name: &str, text: &str) -> u32 {
        // The spaces keep this text's first and last offsets apart from its neighbours'.
        if !self.files.is_empty() {
            self.text.push(' ');
        }
        let start = self.add(Source { name, text }, 0);
        self.text.push(' ');
        start
    }

    /// As `add_unnumbered`, for an included file or a prelude.
    pub fn add_included(&mut self, name: &str, text: &str) -> u32 {
        let start = self.add_unnumbered(name, text);
        self.files.last_mut().into_iter().for_each(|file| file.is_included = true);
        start
    }

    fn add(&mut self, Source { name, text }: Source<'_>, string: i32) -> u32 {
        let start = self.text.len();
        self.text.push_str(text);
        let marks = vec![LineMark { offset: start as u32, line: 1, string }];
        self.files.push(File { name: name.to_owned(), range: start..self.text.len(), marks, is_included: false });
        if let Some(starts) = self.line_starts.get_mut() {
            starts.extend(line_starts(text, start));
        }
        start as u32
    }

    /// Records a `#line` whose effect starts at `offset`.
    pub fn renumber(&mut self, offset: u32, line: i32, string: Option<i32>) {
        let string = string.unwrap_or_else(|| self.numbering(offset).0);
        let file = self.file_index(offset);
        self.files[file].marks.push(LineMark { offset, line, string });
    }

    /// The source string and line of `offset`, as `#line` has it.
    pub fn numbering(&self, offset: u32) -> (i32, i32) {
        let marks = &self.files[self.file_index(offset)].marks;
        let mark = &marks[marks.partition_point(|mark| mark.offset <= offset) - 1];
        (mark.string, mark.line.wrapping_add((self.line_index(offset) - self.line_index(mark.offset)) as i32))
    }

    fn file_index(&self, offset: u32) -> usize {
        self.files.partition_point(|file| file.range.start <= offset as usize) - 1
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| line_starts(&self.text, 0).collect())
    }

    fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes that the author wrote for `token`: the macro's name, if a macro produced it.
    fn written_range(&self, token: &Token) -> Range<u32> {
        if !token.is_from_macro() {
            return token.offset..token.offset + u32::from(token.len);
        }
        let rest = &self.text.as_bytes()[token.site as usize..];
        token.site..token.site + rest.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_').count() as u32
    }

    pub fn locate(self: &Arc<Self>, first: &Token, last: &Token) -> Location {
        let (head, tail) = (self.written_range(first), self.written_range(last));
        let one_macro = first.is_from_macro() && first.site == last.site;
        // Tokens far apart come from different definitions, and the text between them means nothing.
        let one_definition =
            one_macro && first.offset <= last.offset && self.line_index(first.offset) == self.line_index(last.offset);
        let defined_end = if one_definition { last } else { first };
        Location {
            map: Arc::clone(self),
            range: head.start.min(tail.start)..head.end.max(tail.end),
            definition: one_macro.then(|| first.offset..defined_end.offset + u32::from(defined_end.len)),
        }
    }
}

/// The offset after each `\n`, `\r\n` or lone `\r`.
fn line_starts(text: &str, base: usize) -> impl Iterator<Item = u32> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(move |&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .map(move |at| (base + at + 1) as u32)
}

/// The preprocessed tokens, which spans count in, and the text that they came from.
#[derive(Clone)]
pub(crate) struct Sources {
    pub map: Arc<SourceMap>,
    /// Never empty: it closes with an `End` token.
    pub tokens: Vec<Token>,
}

impl Sources {
    pub fn locate(&self, span: Span) -> Location {
        let token = |index: u32| &self.tokens[(index as usize).min(self.tokens.len() - 1)];
        self.map.locate(token(span.start), token(span.end.saturating_sub(1).max(span.start)))
    }

    /// The token at byte `offset` of the source called `name`, or all that a macro there expands to.
    /// A word that ends at `offset` goes before punctuation that starts there.
    pub fn span_at(&self, name: &str, offset: usize) -> Option<Span> {
        let file = self.map.files.iter().find(|file| file.name == name && offset <= file.range.len())?;
        let offset = (file.range.start + offset) as u32;
        // Only the nearest sites can hold the offset, and measuring a macro's name takes time.
        let nearest = |last: u32| {
            let site = self.tokens.iter().map(|token| token.site).filter(|&site| site <= last).max()?;
            self.tokens.iter().position(|token| token.site == site)
        };
        let is_word = |token: &Token| token.kind == TokenKind::Identifier || token.is_from_macro();
        let word = nearest(offset.saturating_sub(1))
            .filter(|&at| is_word(&self.tokens[at]) && self.map.written_range(&self.tokens[at]).end == offset);
        let holder = nearest(offset).filter(|&at| self.map.written_range(&self.tokens[at]).contains(&offset));
        let first = holder.filter(|&at| is_word(&self.tokens[at])).or(word).or(holder)?;
        let token = &self.tokens[first];
        let last = self.tokens.iter().rposition(|other| token.is_from_macro() && other.site == token.site);
        Some(Span::new(first, last.unwrap_or(first) + 1))
    }
}

/// A stretch of source text. It keeps the text alive, so it stays meaningful after the compile.
#[derive(Clone)]
pub struct Location {
    pub(super) map: Arc<SourceMap>,
    pub(super) range: Range<u32>,
    pub(super) definition: Option<Range<u32>>,
}

impl Location {
    fn file(&self) -> &File {
        &self.map.files[self.map.file_index(self.range.start)]
    }

    /// The name of the [`Source`](crate::Source) that holds it.
    pub fn source_name(&self) -> &str {
        &self.file().name
    }

    /// Whether that source is an included file or a prelude.
    pub fn is_included(&self) -> bool {
        self.file().is_included
    }

    /// The whole text of that source.
    pub fn source_text(&self) -> &str {
        &self.map.text[self.file().range.clone()]
    }

    /// Its bytes within [`Location::source_text`].
    pub fn range(&self) -> Range<usize> {
        let (file, text) = (&self.file().range, self.source_text());
        let within = |offset: u32| (0..=offset as usize - file.start).rfind(|&at| text.is_char_boundary(at));
        let end = self.range.end.min(file.end as u32);
        within(self.range.start).unwrap_or(0)..within(end).unwrap_or(0)
    }

    /// The line where it starts, from 1, whatever `#line` says.
    pub fn line(&self) -> usize {
        self.map.line_index(self.range.start) - self.map.line_index(self.file().range.start as u32) + 1
    }

    /// The column where it starts, from 1, in characters.
    pub fn column(&self) -> usize {
        let before = &self.source_text()[..self.range().start];
        let line_start = memchr::memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |at| at + 1);
        before[line_start..].chars().count() + 1
    }

    /// The source string number and line as `#line` has them, which is what the info log prints.
    pub fn numbering(&self) -> (i32, i32) {
        self.map.numbering(self.range.start)
    }

    /// If the text here is the use of a macro: the part of the macro's definition that is meant.
    pub fn macro_definition(&self) -> Option<Location> {
        self.definition.clone().map(|range| Location { map: Arc::clone(&self.map), range, definition: None })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source_name() {
            "" => write!(f, "{}:{}", self.line(), self.column()),
            name => write!(f, "{name}:{}:{}", self.line(), self.column()),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
