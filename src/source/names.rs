use foldhash::fast::RandomState;
use indexmap::IndexSet;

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

/// The hash is seeded at random, so that a shader cannot be written to collide.
#[derive(Clone)]
pub(crate) struct Names<'a>(IndexSet<&'a str, RandomState>);

impl<'a> Names<'a> {
    pub fn with_capacity(capacity: usize) -> Names<'a> {
        let mut set = IndexSet::with_capacity_and_hasher(capacity, RandomState::default());
        set.insert("");
        Names(set)
    }

    #[inline]
    pub fn intern(&mut self, text: &'a str) -> Name {
        Name(self.0.insert_full(text).0 as u32)
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.0.get_index_of(text).map(|index| Name(index as u32))
    }

    #[inline]
    pub fn text(&self, name: Name) -> &'a str {
        self.0[name.index()]
    }

    pub fn text_at(&self, index: usize) -> &'a str {
        self.0[index]
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
