//! Finds the loops that store into an array, themselves or through a call.
//!
//! FXC keeps such an array in memory, even if each index is constant, and follows memory round a loop badly.

use foldhash::HashSet;

use crate::tree::{Cx, Flow, Has, Kind, Module, Node, NodeKey, Traverser, walk};

/// Those loops, for a traversal that tells it of each node that it enters and leaves.
pub(super) struct ArrayLoops {
    keys: HashSet<NodeKey>,
    /// For each open loop: whether it is one of them. A loop that has been rewritten has lost its key.
    open: Vec<bool>,
}

impl ArrayLoops {
    /// Expects each function to follow those that it calls.
    pub fn new(module: &Module<'_>) -> ArrayLoops {
        let has_arrays = || module.variables().any(|(_, it)| it.storage.is_writable() && module.types.has_array(it.ty));
        let mut search = Search::default();
        if module.root.has(Has::LOOP) && has_arrays() {
            search.stores_globally = vec![false; module.functions().len()];
            walk(module, &mut search);
        }
        ArrayLoops { keys: search.found, open: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn enter(&mut self, node: &Node<'_>) {
        self.open.extend(node.is_loop().then(|| self.keys.contains(&node.key())));
    }

    /// Returns whether `node` is one of them.
    pub fn leave(&mut self, node: &Node<'_>) -> bool {
        self.open.pop_if(|_| node.is_loop()) == Some(true)
    }

    /// Whether the innermost open loop is one of them, if there is any.
    pub fn innermost(&self) -> Option<bool> {
        self.open.last().copied()
    }
}

#[derive(Default)]
struct Search {
    /// By function: whether it stores into a global array.
    stores_globally: Vec<bool>,
    stores: u32,
    /// How many stores came before each open loop.
    open: Vec<u32>,
    found: HashSet<NodeKey>,
}

impl Search {
    fn store(&mut self, is_global: bool, cx: &Cx<'_, '_>) {
        self.stores += 1;
        if let Some(function) = cx.function() {
            self.stores_globally[function.index()] |= is_global;
        }
    }
}

impl<'a> Traverser<'a> for Search {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if !node.has(Has::EFFECT | Has::CALL) {
            return Flow::Skip;
        }
        let module = cx.module;
        self.open.extend(node.is_loop().then_some(self.stores));
        if matches!(node.kind(), Kind::Call(id, _) if self.stores_globally[id.index()]) {
            self.store(true, cx);
        }
        for (position, target) in node.children().iter().enumerate().filter(|_| node.is_effectful()) {
            if let Some(id) = target.root_variable()
                && module.writes_child(node, position)
                && module.types.has_array(module[id].ty)
            {
                self.store(module[id].is_global, cx);
            }
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        if self.open.pop_if(|_| node.is_loop()).is_some_and(|before| before < self.stores) {
            self.found.insert(node.key());
        }
    }
}
