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
            scalars: typed_arena::Arena::with_capacity(128),
            text: typed_arena::Arena::with_capacity(16),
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
    #[inline]
    pub fn nodes(&'a self, nodes: &[Node<'a>]) -> &'a [Node<'a>] {
        self.node_count.set(self.node_count.get() + nodes.len());
        self.nodes.alloc_extend(nodes.iter().copied())
    }

    /// Stores a fixed number of nodes side by side.
    #[inline]
    pub fn array<const N: usize>(&'a self, nodes: [Node<'a>; N]) -> &'a [Node<'a>; N] {
        let stored = match nodes[..] {
            [first, second] => {
                self.node_count.set(self.node_count.get() + 2);
                &self.pairs.alloc([first, second])[..]
            }
            _ => self.nodes(&nodes),
        };
        stored.first_chunk().expect("the arena returns as many nodes as it is given")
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
    pub(crate) fn scalars(&'a self, scalars: impl IntoIterator<Item = Scalar>) -> &'a [Scalar] {
        self.scalars.alloc_extend(scalars)
    }

    pub(crate) fn text(&'a self, text: &str) -> &'a str {
        self.text.alloc_str(text)
    }
}
