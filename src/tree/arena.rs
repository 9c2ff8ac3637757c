use super::{Node, Scalar};

/// Owns every node of one compile, and frees them all at once.
pub struct Arena<'a> {
    nodes: typed_arena::Arena<Node<'a>>,
    scalars: typed_arena::Arena<Scalar>,
    text: typed_arena::Arena<u8>,
}

impl Default for Arena<'_> {
    fn default() -> Self {
        Arena::new()
    }
}

impl<'a> Arena<'a> {
    /// An empty arena.
    pub fn new() -> Self {
        Arena {
            nodes: typed_arena::Arena::with_capacity(1024),
            scalars: typed_arena::Arena::with_capacity(256),
            text: typed_arena::Arena::with_capacity(16),
        }
    }

    /// Stores one node.
    #[inline]
    pub fn node(&'a self, node: Node<'a>) -> &'a Node<'a> {
        self.nodes.alloc(node)
    }

    /// Stores nodes side by side.
    #[inline]
    pub fn nodes(&'a self, nodes: &[Node<'a>]) -> &'a [Node<'a>] {
        self.nodes.alloc_extend(nodes.iter().copied())
    }

    /// Stores a fixed number of nodes side by side.
    #[inline]
    pub fn array<const N: usize>(&'a self, nodes: [Node<'a>; N]) -> &'a [Node<'a>; N] {
        self.nodes(&nodes).first_chunk().expect("the arena returns as many nodes as it is given")
    }

    #[inline]
    pub(crate) fn scalars(&'a self, scalars: impl IntoIterator<Item = Scalar>) -> &'a [Scalar] {
        self.scalars.alloc_extend(scalars)
    }

    pub(crate) fn text(&'a self, text: &str) -> &'a str {
        self.text.alloc_str(text)
    }
}
