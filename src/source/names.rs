use foldhash::HashMap;

/// An interned spelling. Two names of one module are equal exactly when their text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    /// The empty name, which temporaries and nameless declarations have.
    pub const NONE: Name = Name(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) const WINDOW: usize = 16;

/// The first of `bytes`, and zeros where they run out.
#[inline(always)]
pub(crate) fn window(bytes: &[u8]) -> [u8; WINDOW] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; WINDOW];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    })
}

/// Up to 15 bytes and their count, as most names are. Hashing and comparing it takes no branch on the length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShortText(u64, u64);

impl ShortText {
    const LONGEST: usize = WINDOW - 1;

    /// The first `length` of `bytes`.
    #[inline]
    fn new(bytes: &[u8], length: usize) -> ShortText {
        let text = u128::from_le_bytes(window(bytes)) & !(u128::MAX << (8 * length));
        ShortText(text as u64, (text >> 64) as u64 | (length as u64) << 56)
    }
}

/// The hashes are seeded at random, so that a shader cannot be written to collide.
#[derive(Clone)]
pub(crate) struct Names<'a> {
    texts: Vec<&'a str>,
    short: HashMap<ShortText, Name>,
    long: HashMap<&'a str, Name>,
}

impl<'a> Names<'a> {
    pub fn with_capacity(capacity: usize) -> Names<'a> {
        let mut names = Names {
            texts: Vec::with_capacity(capacity),
            short: HashMap::with_capacity_and_hasher(capacity, Default::default()),
            long: HashMap::with_capacity_and_hasher(capacity / 64 * 16, Default::default()),
        };
        names.intern("");
        names
    }

    pub fn intern(&mut self, text: &'a str) -> Name {
        self.intern_prefix(text, text.len())
    }

    /// Interns the first `length` bytes of `text`. It is quickest if more text follows them.
    #[inline(always)]
    pub fn intern_prefix(&mut self, text: &'a str, length: usize) -> Name {
        self.find_prefix(text, length).unwrap_or_else(|| self.add(text, length))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_prefix(text, text.len())
    }

    #[inline(always)]
    fn find_prefix(&self, text: &str, length: usize) -> Option<Name> {
        if length <= ShortText::LONGEST {
            self.short.get(&ShortText::new(text.as_bytes(), length)).copied()
        } else {
            self.long.get(&text[..length]).copied()
        }
    }

    #[inline(never)]
    fn add(&mut self, text: &'a str, length: usize) -> Name {
        let name = Name(self.texts.len() as u32);
        self.texts.push(&text[..length]);
        if length <= ShortText::LONGEST {
            self.short.insert(ShortText::new(text.as_bytes(), length), name);
        } else {
            self.long.insert(&text[..length], name);
        }
        name
    }

    #[inline]
    pub fn text(&self, name: Name) -> &'a str {
        self.texts[name.index()]
    }

    pub fn text_at(&self, index: usize) -> &'a str {
        self.texts[index]
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_its_text_wherever_that_stands() {
        let text = "a\0\0cdefghijklmnopqrstuvwxyz";
        let mut names = Names::with_capacity(0);
        for length in 0..=text.len() {
            let name = names.intern_prefix(text, length);
            assert_eq!((name.index(), names.text(name)), (length, &text[..length]));
            assert_eq!(names.intern(&text[..length]), name);
        }
        assert_eq!(names.find("a\0\0cdefghijklmX"), None);
    }
}
