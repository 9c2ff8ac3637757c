//! Hides what is read from a constant array at a variable index, if some loop stores into an array.
//!
//! Once such a value has been stored in an array and is copied from there, FXC can take it for a constant, and writes
//! minus infinity: `fixtures/draw/copied-table-entries.frag`.
//!
//! ```glsl
//! for (…) { a[1] = TABLE[i];  a[0] = a[1]; }
//! // becomes
//! for (…) { a[1] = hidden(TABLE[i]);  a[0] = a[1]; }
//! ```

use super::array_loops::ArrayLoops;
use super::hidden::{ALL_PARTS, hidden, hide};
use super::large_arrays::is_large;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Storage, Traverser, Variable, rewrite};

/// Expects [`fill_arrays`](super::fill_arrays) to have run, which finds more constants, and only arrays to have
/// variable indices.
pub(crate) fn hide_table_reads(module: &mut Module<'_>) {
    let is_table = |it: &Variable<'_>| it.storage == Storage::Const && module.types.has_array(it.ty);
    if module.variables().any(|(_, it)| is_table(it)) && !ArrayLoops::new(module).is_empty() {
        rewrite(module, &mut Hide);
    }
}

struct Hide;

impl<'a> Traverser<'a, Edit> for Hide {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let is_selected_from = cx.position() == 0 && cx.parent().is_some_and(|it| it.base().is_some());
        if is_selected_from || node.root_variable().is_none_or(|id| cx.module[id].storage != Storage::Const) {
            return;
        }
        if node.ty().is_scalar() || node.ty().is_vector() {
            let value = hidden(cx.module, *node);
            return cx.replace(value.at(node.span()));
        }
        // No statement can go in a loop's header.
        let around = cx.ancestors().find(|it| it.is_loop() || matches!(it.kind(), Kind::Block(_)));
        if around.is_some_and(Node::is_loop) || is_large(cx.module, node.ty()) || cx.module.is_too_large(0) {
            return;
        }
        let copy = cx.declare_temporary(node.ty(), node.precision(), None);
        let mut statements = vec![cx.module.assign(copy, *node)];
        hide(cx.module, copy, ALL_PARTS, &mut statements);
        statements.into_iter().for_each(|statement| cx.insert_before(statement));
        cx.replace(copy);
    }
}
