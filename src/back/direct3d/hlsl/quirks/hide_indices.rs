//! Keeps FXC from reasoning about two kinds of variable index.
//!
//! - If a loop branches on an integer that it reads from a uniform array, FXC turns the read into a row of selects,
//!   one for each element: `fixtures/draw/slow-tested-elements.frag`.
//! - If it finds out late that a store's index is a constant, it can lose other stores to the array:
//!   `fixtures/draw/late-constant-indices.frag`.
//!
//! ```glsl
//! for (…) if (kinds[i] == 1) a[k & 1] = x;
//! // becomes
//! for (…) if (kinds[i + hidden(0)] == 1) a[(k & 1) + hidden(0)] = x;
//! ```

use super::hidden_zero;
use crate::passes::analyze::CountedLoop;
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, FunctionId, Has, Kind, Module, Node, ScalarKind, Storage, Traverser, VariableId,
    rewrite,
};

/// A row of this many selects costs little.
const MOST_SELECTED: u32 = 4;

/// Without a loop, FXC finds every constant at once.
pub(crate) fn hide_indices(module: &mut Module<'_>) {
    if module.root.has(Has::LOOP) {
        rewrite(module, &mut Hide { main: module.main(), loops: Vec::new() });
    }
}

struct Hide {
    main: Option<FunctionId>,
    /// For each open loop, its index if it has one.
    loops: Vec<Option<VariableId>>,
}

/// Whether it is a clamp or sum with a hidden zero already.
fn is_hidden(index: &Node<'_>, module: &Module<'_>) -> bool {
    let is_zero = |node: &Node<'_>| node.as_variable().is_some_and(|id| module[id].storage == Storage::Driver);
    let has_zero = |node: &Node<'_>| is_zero(node) || node.children().iter().any(is_zero);
    std::iter::successors(Some(index), |node| node.children().first())
        .take(4)
        .any(|node| node.children().iter().any(has_zero))
}

/// Whether what is read from the current element may be an integer or a `bool`.
fn may_read_integer<'a>(element: &Node<'a>, cx: &Cx<'_, 'a, Edit>) -> bool {
    let mut ty = element.ty();
    for (parent, position) in cx.steps() {
        match parent.kind() {
            Kind::Builtin(Builtin::UintBitsToFloat, _) => return false,
            _ if position == 0 && parent.base().is_some() => ty = parent.ty(),
            _ => break,
        }
    }
    !ty.is_of(ScalarKind::Float) && !ty.is_opaque()
}

impl Hide {
    fn needs_hiding<'a>(&self, node: &Node<'a>, [array, index]: &[Node<'a>; 2], cx: &Cx<'_, 'a, Edit>) -> bool {
        let Some(storage) = array.root_variable().map(|id| cx.module[id].storage) else { return false };
        if storage == Storage::Uniform || storage.block().is_some() {
            let may_repeat = !self.loops.is_empty() || cx.function() != self.main;
            return may_repeat && cx.module.types.length(array.ty()) > MOST_SELECTED && may_read_integer(node, cx);
        }
        let is_loop_index = index.as_variable().is_some() && self.loops.contains(&index.as_variable());
        !is_loop_index && cx.is_written()
    }
}

impl<'a> Traverser<'a, Edit> for Hide {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        if node.is_loop() && node.has(Has::DYNAMIC_INDEX) {
            self.loops.push(CountedLoop::of(node).map(|header| header.index));
        }
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        self.loops.pop_if(|_| node.is_loop());
        let Kind::Index(parts @ &[array, index]) = node.kind() else { return };
        if !array.ty().is_array() || index.is_constant() || is_hidden(&index, cx.module) {
            return;
        }
        if self.needs_hiding(node, parts, cx) {
            let zero = hidden_zero(cx.module, index.ty().scalar_kind().unwrap_or(ScalarKind::Int));
            let index = cx.module.binary(BinaryOp::Add, index, zero);
            cx.replace(cx.module.index(array, index).at(node.span()));
        }
    }
}
