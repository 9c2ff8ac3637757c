use std::cell::Cell;

use super::{Node, Scalar};

/// Owns every node of one compile, and frees them all at once.
pub struct Arena<'a> {
    nodes: typed_arena::Arena<Node<'a>>,
    /// Most nodes have two children, and one item is quicker to store than a slice.
    pairs: typed_arena::Arena<[Node<'a>; 2]>,
    scalars: typed_arena::Arena<Scalar>,
    text: typed_arena::Arena<u8>,
    node_count: Cell<usize>,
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
            pairs: typed_arena::Arena::with_capacity(256),
            scalars: typed_arena::Arena::with_capacity(64),
            text: typed_arena::Arena::with_capacity(256),
            node_count: Cell::new(0),
        }
    }

    /// Stores one node.
    #[inline]
    pub fn node(&'a self, node: Node<'a>) -> &'a Node<'a> {
        self.node_count.set(self.node_count.get() + 1);
        self.nodes.alloc(node)
    }

    /// Stores nodes side by side.
    #[inline(always)]
    pub fn nodes(&'a self, nodes: &[Node<'a>]) -> &'a [Node<'a>] {
        self.node_count.set(self.node_count.get() + nodes.len());
        match nodes {
            [only] => std::slice::from_ref(self.nodes.alloc(*only)),
            [first, second] => self.pairs.alloc([*first, *second]),
            _ => self.nodes.alloc_extend(nodes.iter().copied()),
        }
    }

    /// Stores a fixed number of nodes side by side.
    #[inline(always)]
    pub fn array<const N: usize>(&'a self, nodes: [Node<'a>; N]) -> &'a [Node<'a>; N] {
        self.nodes(&nodes).first_chunk().expect("the arena returns as many nodes as it is given")
    }

    /// Marks it as past any limit, so that a rewrite which gave up is never taken for one with nothing to do.
    pub(crate) fn exhaust(&self) {
        self.node_count.set(usize::MAX / 2);
    }

    /// The nodes that it has stored.
    pub(crate) fn node_count(&self) -> usize {
        self.node_count.get()
    }

    #[inline]
    pub(crate) fn scalar(&'a self, scalar: Scalar) -> &'a [Scalar] {
        std::slice::from_ref(self.scalars.alloc(scalar))
    }

    #[inline]
    pub(crate) fn scalars(&'a self, scalars: impl IntoIterator<Item = Scalar>) -> &'a [Scalar] {
        self.scalars.alloc_extend(scalars)
    }

    pub(crate) fn text(&'a self, text: &str) -> &'a str {
        self.text.alloc_str(text)
    }
}
