//! Keeps FXC from taking a store at a variable index for a store at index 0.
//!
//! It does so when it compares `a[0]` with the other elements of an array that it is copied into, or lets the two
//! arrays share their memory. A store of what it cannot know puts that right. An array that is only ever read at
//! variable indices needs none. `fixtures/draw/first-elements.frag` has the forms.
//!
//! ```glsl
//! a[i] = x;  b = a;
//! // becomes
//! a[i] = x;  a[0] = a[hidden(0)];  b = a;
//! ```

use foldhash::HashSet;

use super::hidden;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Storage, Traverser, VariableId, rewrite, walk};

/// Expects [`simplify_stores`](super::simplify_stores) to have run, so that each store at a variable index is a statement,
/// and into an array.
pub(crate) fn guard_first_elements(module: &mut Module<'_>) {
    let mut stores = Stores::default();
    walk(module, &mut stores);
    if !stores.arrays.is_empty() {
        let mut reads = Reads { arrays: stores.arrays, copied: HashSet::default() };
        walk(module, &mut reads);
        rewrite(module, &mut Guard { copied: reads.copied });
    }
}

fn may_store(node: &Node<'_>) -> bool {
    node.has(Has::EFFECT) && node.has(Has::DYNAMIC_INDEX)
}

/// The place, if `node` stores at a variable index.
fn indexed_place<'a>(node: &Node<'a>) -> Option<&'a Node<'a>> {
    let is_store = matches!(node.kind(), Kind::Assign(..) | Kind::Unary(..)) && node.is_effectful();
    node.children().first().filter(|place| is_store && place.has(Has::DYNAMIC_INDEX))
}

/// Finds the variables that are stored into at a variable index.
#[derive(Default)]
struct Stores {
    arrays: HashSet<VariableId>,
}

impl<'a> Traverser<'a> for Stores {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        self.arrays.extend(indexed_place(node).and_then(Node::root_variable));
        Flow::enter_if(may_store(node))
    }
}

/// Finds those of `arrays` that are read whole or at a constant index, as a parameter may be by the caller.
struct Reads {
    arrays: HashSet<VariableId>,
    copied: HashSet<VariableId>,
}

impl<'a> Traverser<'a> for Reads {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if let Some(id) = node.as_variable().filter(|id| self.arrays.contains(id)) {
            let parent = cx.parent().map(Node::kind);
            let is_indexed = matches!(parent, Some(Kind::Index([_, index])) if !index.is_constant());
            let is_read = matches!(parent, Some(Kind::Call(..))) || !cx.is_written();
            if is_read && !is_indexed || matches!(cx.module[id].storage, Storage::Parameter(_)) {
                self.copied.insert(id);
            }
        }
        Flow::Children
    }
}

struct Guard {
    copied: HashSet<VariableId>,
}

/// `place` with `first` for each variable index.
fn with_index<'a>(module: &Module<'a>, place: &Node<'a>, first: Node<'a>) -> Node<'a> {
    let chain: Vec<_> = place.access_chain().collect();
    chain.iter().rev().fold(*place, |base, &access| match access.kind() {
        Kind::Variable(_) => *access,
        Kind::Index([_, index]) if !index.is_constant() => module.index(base, first),
        _ => module.rebase(access, base),
    })
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let Some(place) = indexed_place(node) else { return Flow::enter_if(may_store(node)) };
        if place.root_variable().is_some_and(|id| self.copied.contains(&id)) {
            let (module, zero) = (&*cx.module, cx.module.int(0));
            let guard = module.assign(with_index(module, place, zero), with_index(module, place, hidden(module, zero)));
            cx.insert_after(guard.at(node.span()));
        }
        Flow::Skip
    }
}
