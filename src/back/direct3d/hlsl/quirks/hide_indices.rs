//! Hides the index of an integer or `bool` that a loop may read from a uniform array.
//!
//! If the loop branches on that value, FXC turns the read into a row of selects, one for each element:
//! `fixtures/draw/slow-tested-elements.frag`.
//!
//! ```glsl
//! for (…) if (kinds[i] == 1) …
//! // becomes
//! for (…) if (kinds[i + hidden(0)] == 1) …
//! ```

use super::hidden_zero;
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, FunctionId, Has, Kind, Module, Node, ScalarKind, Storage, Traverser, rewrite,
};

/// A row of this many selects costs little.
const MOST_SELECTED: u32 = 4;

pub(crate) fn hide_indices(module: &mut Module<'_>) {
    rewrite(module, &mut Hide { main: module.main(), loops: 0 });
}

struct Hide {
    main: Option<FunctionId>,
    loops: u32,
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

impl<'a> Traverser<'a, Edit> for Hide {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        self.loops += u32::from(node.is_loop() && node.has(Has::DYNAMIC_INDEX));
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        self.loops -= u32::from(node.is_loop());
        let Kind::Index(&[array, index]) = node.kind() else { return };
        let storage = array.root_variable().map(|id| cx.module[id].storage);
        let is_uniform = storage.is_some_and(|it| it == Storage::Uniform || it.block().is_some());
        let is_long = cx.module.types.length(array.ty()) > MOST_SELECTED;
        let may_repeat = self.loops > 0 || cx.function() != self.main;
        let is_plain = !index.is_constant() && !is_hidden(&index, cx.module);
        if is_uniform && is_long && may_repeat && is_plain && may_read_integer(node, cx) {
            let zero = hidden_zero(cx.module, index.ty().scalar_kind().unwrap_or(ScalarKind::Int));
            let index = cx.module.binary(BinaryOp::Add, index, zero);
            cx.replace(cx.module.index(array, index).at(node.span()));
        }
    }
}
