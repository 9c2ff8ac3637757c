//! Keeps FXC from taking a store at a variable index for a store at index 0.
//!
//! It does so when it compares `a[0]` with the other elements of an array that it is copied into, or lets the two
//! arrays share their memory. A store at index 0 puts that right. None is needed if the array is only ever read at
//! variable indices, or if a loop's end lies between the store and the copy. `fixtures/draw/first-elements.frag` has
//! the forms.
//!
//! ```glsl
//! a[i] = x;  b = a;
//! // becomes
//! float t = a[0];  a[i] = x;  a[0] = i == 0 ? a[i] : t;  b = a;
//! ```

use foldhash::{HashMap, HashSet};

use crate::passes::rewrite::normalize::pin;
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Storage, Traverser, VariableId, rewrite, walk};

/// Expects `simplify_stores` to have run, so that each store at a variable index is a statement,
/// and into an array.
pub(crate) fn guard_first_elements(module: &mut Module<'_>) {
    let mut stores = Stores::default();
    walk(module, &mut stores);
    if !stores.arrays.is_empty() {
        let mut reads = Reads { arrays: stores.arrays, copied: HashMap::default() };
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
    /// With whether that may be within a loop.
    copied: HashMap<VariableId, bool>,
}

impl<'a> Traverser<'a> for Reads {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if let Some(id) = node.as_variable().filter(|id| self.arrays.contains(id)) {
            let parent = cx.parent().map(Node::kind);
            let is_indexed = matches!(parent, Some(Kind::Index([_, index])) if !index.is_constant());
            let is_read = matches!(parent, Some(Kind::Call(..))) || !cx.is_written();
            if is_read && !is_indexed || matches!(cx.module[id].storage, Storage::Parameter(_)) {
                *self.copied.entry(id).or_default() |= cx.module[id].is_global || cx.ancestors().any(Node::is_loop);
            }
        }
        Flow::Children
    }
}

struct Guard {
    copied: HashMap<VariableId, bool>,
}

/// `place` with 0 for each variable index, and the condition under which the two are the same.
fn first_element<'a>(module: &mut Module<'a>, place: &Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let mut chain: Vec<_> = place.access_chain().collect();
    let (mut first, mut tests) = (*chain.pop()?, Vec::new());
    for access in chain.into_iter().rev() {
        first = match access.kind() {
            Kind::Index([_, index]) if !index.is_constant() => {
                tests.push(module.binary(BinaryOp::Equal, *index, module.zero(index.ty())));
                module.index(first, module.int(0))
            }
            _ => module.rebase(access, first),
        };
    }
    Some((first, tests.into_iter().reduce(|all, test| module.binary(BinaryOp::And, all, test))?))
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let Some(&place) = indexed_place(node) else { return Flow::enter_if(may_store(node)) };
        let in_loop = cx.ancestors().any(Node::is_loop);
        let copied_in_loop = place.root_variable().and_then(|id| self.copied.get(&id));
        if place.ty().is_aggregate() || copied_in_loop.is_none_or(|&it| in_loop && !it) {
            return Flow::Skip;
        }
        let place = pin(place, cx);
        let Some((first, is_first)) = first_element(cx.module, &place) else { return Flow::Skip };
        let store = match node.kind() {
            Kind::Assign(op, &[_, value]) => {
                // A call may store at index 0 itself.
                let value = if value.has(Has::EFFECT) { cx.temporary(value) } else { value };
                Kind::Assign(op, cx.module.arena.array([place, value]))
            }
            Kind::Unary(op, _) => Kind::Unary(op, cx.module.arena.node(place)),
            other => other,
        };
        let before = cx.temporary(first);
        cx.insert_before(node.with_kind(store));
        cx.replace(cx.module.assign(first, cx.module.ternary(is_first, place, before)).at(node.span()));
        Flow::Skip
    }
}
