//! Keeps FXC from selecting a float that it has reduced to a change of sign.
//!
//! - It merges two selects with swapped operands into one instruction, which cannot negate an operand or take its
//!   absolute value, and then refuses its own bytecode (X8000): `fixtures/draw/swapped-selects.frag`.
//! - If it folds a component to a negative zero, it takes a later `if (c) v.y = 1.0` to happen always:
//!   `fixtures/draw/negative-zeros.frag`.
//!
//! An `if` becomes selects too. So each selected value is followed back, through copies, calls and arithmetic that may
//! fold away, to whatever may fold to `-x` or `abs(x)`. Adding a hidden zero there makes it an ordinary result, and costs a
//! product nothing.
//!
//! ```glsl
//! float s = -1.0;  x = c ? s * a : abs(b);
//! // becomes
//! float s = -1.0;  x = c ? s * a + hidden(0.0) : abs(b) + hidden(0.0);
//! ```

mod folding;
mod stores;

use foldhash::HashSet;

use super::hidden::hidden_zero;
use crate::tree::{BinaryOp, Cx, Edit, Flow, FunctionId, Kind, Module, Node, NodeKey, ScalarKind, Traverser, rewrite};
use folding::Folding;
use stores::{Slot, Stores, Value};

/// Expects [`simplify_stores`](super::super::simplify_stores) to have run, so that each store is a statement whose
/// target can be repeated.
pub(crate) fn guard_signs(module: &mut Module<'_>) {
    let (stores, mut pending) = Stores::new(module);
    let mut guard = Guard { signs: HashSet::default(), functions: HashSet::default(), open: Vec::new() };
    let mut folding = Folding::new(module, &stores);
    let mut is_followed = vec![false; stores.slots()];
    while let Some(Value { node, function }) = pending.pop() {
        if let Some(Slot(slot)) = stores.slot(&node) {
            if !std::mem::replace(&mut is_followed[slot], true) {
                pending.extend(stores.values(Slot(slot)));
            }
        } else if node.ty().is_of(ScalarKind::Float) && folding.may_be_sign_change(&node) {
            guard.signs.insert(node.key());
            guard.functions.extend(function);
        } else {
            folding.for_each_possible_result(&node, |node| pending.push(Value { node, function }));
        }
    }
    if !guard.signs.is_empty() {
        rewrite(module, &mut guard);
    }
}

struct Guard {
    signs: HashSet<NodeKey>,
    /// Those that hold any.
    functions: HashSet<FunctionId>,
    /// The depth of each one that is open.
    open: Vec<usize>,
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        match node.kind() {
            Kind::Function(id, _) => return Flow::enter_if(self.functions.contains(&id)),
            _ if node.children().is_empty() => return Flow::Skip,
            _ if node.ty().is_of(ScalarKind::Float) && self.signs.contains(&node.key()) => self.open.push(cx.depth()),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if self.open.pop_if(|depth| *depth == cx.depth()).is_none() {
            return;
        }
        let module = &mut *cx.module;
        let zero = hidden_zero(module, ScalarKind::Float);
        let guarded = match node.kind() {
            Kind::Assign(Some(op), &[target, operand]) => {
                let value = module.binary(op, target, operand);
                let value = module.binary(BinaryOp::Add, value, zero);
                module.assign(target, value)
            }
            _ => module.binary(BinaryOp::Add, *node, zero),
        };
        cx.replace(guarded.at(node.span()));
    }
}
