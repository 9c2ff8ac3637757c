//! Operands that are l-values, and the arguments of calls that have effects.

use super::{Context, Unfold};
use crate::tree::{Direction, Has, Kind, Module, Node, Storage, VariableId};

/// Comparing each argument with each other one is not worth it past this many.
const MOST_COMPARED: usize = 16;

/// Whether no statement that is moved ahead of `value` can change it.
pub(super) fn is_immutable<'a>(value: &Node<'a>, module: &Module<'a>) -> bool {
    let is_read_only = |id: VariableId| !module[id].storage.is_writable();
    value.is_constant() || !value.has(Has::DYNAMIC_INDEX) && value.root_variable().is_some_and(is_read_only)
}

/// The same l-value, with each variable index in a temporary, so that later effects cannot move it.
pub(crate) fn pin<'a>(lvalue: Node<'a>, cx: &mut Context<'_, 'a>) -> Node<'a> {
    if !lvalue.has(Has::DYNAMIC_INDEX) {
        return lvalue;
    }
    let mut chain: Vec<&Node<'a>> = lvalue.access_chain().collect();
    let root = chain.pop().copied().unwrap_or(lvalue);
    let pinned = chain.into_iter().rev().fold(root, |base, access| match access.kind() {
        Kind::Index([_, index]) if !index.is_constant() => {
            let index = cx.temporary(*index);
            cx.module.index(base, index)
        }
        _ => cx.module.rebase(access, base),
    });
    pinned.at(lvalue.span())
}

impl<'a> Unfold<'a> {
    /// What stands for an argument of a call that has effects.
    ///
    /// GLSL evaluates an `out` argument's l-value before the call and copies to it afterwards. FXC evaluates it after the
    /// call, and DXC passes a global array or struct by reference, so both get a temporary unless it cannot matter.
    pub(super) fn argument(&mut self, value: Node<'a>, cx: &mut Context<'_, 'a>) -> Option<Node<'a>> {
        let (call, position) = (cx.parent()?, cx.position());
        let root = value.root_variable();
        let is_global = root.is_some_and(|id| cx.module[id].is_global && cx.module[id].storage.is_writable());
        if !cx.module.writes_child(call, position) {
            return if is_global && value.ty().is_aggregate() {
                Some(cx.temporary(value))
            } else {
                self.operand(value, cx)
            };
        }
        let others = call.children().iter().enumerate().filter(|&(at, _)| at != position).map(|(_, other)| other);
        let is_unaliased = call.children().len() <= MOST_COMPARED
            && others.into_iter().all(|other| other.root_variable() != root && !other.has(Has::EFFECT | Has::COMMA));
        let is_plain = value.access_chain().all(|part| matches!(part.kind(), Kind::Variable(_) | Kind::Field(..)));
        if is_plain && is_unaliased && !is_global {
            return None;
        }
        let lvalue = pin(value, cx);
        let is_inout = |id: VariableId| cx.module[id].storage == Storage::Parameter(Direction::InOut);
        let is_copied_in = matches!(call.kind(), Kind::Call(id, _) if is_inout(cx.module[id].parameters[position]));
        let temporary = cx.declare_temporary(lvalue.ty(), lvalue.precision(), is_copied_in.then_some(lvalue));
        self.copies_back.push((cx.depth() - 1, cx.module.assign(lvalue, temporary)));
        Some(temporary)
    }
}
