//! Hides from FXC each value that a loop may either keep or set to zero.
//!
//! If a variable enters a loop as a constant, and each turn makes it `c ? itself : 0`, FXC concludes that it never
//! changes, and silently drops the loop. `c && itself`, `itself * float(c)` and `if (c) … else itself = 0` are
//! the same to it.
//! `fixtures/draw/carried-values.frag` has the forms.
//!
//! ```glsl
//! for (…) { all = c && all;  if (d) f(); else lit = 0.0; }
//! // becomes
//! for (…) { all = hidden(c && all);  lit = hidden(lit);  if (d) f(); else lit = 0.0; }
//! ```

use foldhash::{HashMap, HashSet};

use super::hidden::{hidden, is_copied};
use crate::passes::analyze::Repetition;
use crate::tree::{
    BinaryOp, Builtin, Cx, Direction, Edit, Flow, Has, Kind, Module, Node, ScalarKind, Storage, Traverser, VariableId,
    rewrite,
};

/// Expects `unfold` to have run, so that each assignment is a statement.
pub(crate) fn guard_carried_values(module: &mut Module<'_>, repetition: &Repetition) {
    if module.root.has(Has::LOOP) {
        let (declared_in, copied) = Default::default();
        rewrite(module, &mut Guard { repetition, in_repeated_function: false, loops: 0, declared_in, copied });
    }
}

struct Guard<'r> {
    repetition: &'r Repetition,
    in_repeated_function: bool,
    loops: u32,
    /// How many loops are round each local that has any.
    declared_in: HashMap<VariableId, u32>,
    /// The carried variables whose value has been copied somewhere, from where it may come back.
    copied: HashSet<VariableId>,
}

impl Guard<'_> {
    /// Whether the variable outlives a turn of some loop that runs the current code.
    fn is_carried(&self, module: &Module<'_>, id: VariableId) -> bool {
        let variable = &module[id];
        let outlives_call = variable.is_global || variable.storage == Storage::Parameter(Direction::InOut);
        variable.storage.is_writable()
            && (self.in_repeated_function && outlives_call
                || self.declared_in.get(&id).copied().unwrap_or(0) < self.loops)
    }
}

/// An array that is indexed at run time lives in memory, which FXC does not follow.
fn is_in_registers(place: &Node<'_>) -> bool {
    !place.ty().is_aggregate() && !place.has(Has::DYNAMIC_INDEX)
}

/// The place and the value of each plain assignment that `block` always carries out.
fn stores<'a>(block: &Node<'a>) -> impl Iterator<Item = &'a [Node<'a>; 2]> + use<'a> {
    block.children().iter().filter_map(|statement| match statement.kind() {
        Kind::Assign(None, parts) => Some(parts),
        _ => None,
    })
}

/// Whether it may be a variable's value, or zero.
fn may_be_copy(value: &Node<'_>) -> bool {
    let source = value.access_chain().last().unwrap_or(value);
    matches!(
        source.kind(),
        Kind::Variable(_)
            | Kind::Ternary(_)
            | Kind::Binary(BinaryOp::And | BinaryOp::Multiply | BinaryOp::BitAnd, _)
            | Kind::Call(..)
            | Kind::Construct(_)
            | Kind::Builtin(Builtin::Select, _)
    )
}

/// Whether `op` with this operand may give either the other operand or zero.
fn may_mask(op: BinaryOp, operand: &Node<'_>) -> bool {
    matches!(op, BinaryOp::Multiply | BinaryOp::BitAnd) && (!operand.is_constant() || may_hold_zero(operand))
}

/// Whether the operand is plainly zero, or a condition. That also goes wrong outside a loop, near a branch round one.
fn is_plain_mask(op: BinaryOp, operand: &Node<'_>) -> bool {
    may_mask(op, operand)
        && (operand.is_constant()
            || matches!(operand.kind(), Kind::Construct([part]) if part.ty().is_of(ScalarKind::Bool)))
}

fn is_masked(cx: &Cx<'_, '_, Edit>) -> bool {
    match cx.steps().find(|(parent, _)| parent.base().is_none()).map(|(parent, position)| (parent.kind(), position)) {
        Some((Kind::Binary(op, operands), position)) => may_mask(op, &operands[1 - position]),
        _ => false,
    }
}

fn may_hold_zero(value: &Node<'_>) -> bool {
    match value.kind() {
        Kind::Constant(parts) => parts.iter().any(|part| !part.is_true()),
        kind => matches!(kind, Kind::Variable(_) | Kind::Construct(_)),
    }
}

impl<'a> Traverser<'a, Edit> for Guard<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        match node.kind() {
            Kind::Function(id, _) => {
                self.in_repeated_function = self.repetition.includes(id);
                self.copied = HashSet::default();
            }
            Kind::Assign(Some(op), [_, operand]) if is_plain_mask(op, operand) => {}
            _ if self.loops == 0
                && !self.in_repeated_function
                && (node.is_expression() || !node.has(Has::EFFECT) && !node.has(Has::LOOP)) =>
            {
                return Flow::Skip;
            }
            Kind::Declare(id, _) if self.loops > 0 => drop(self.declared_in.insert(id, self.loops)),
            Kind::Variable(id)
                if self.is_carried(cx.module, id) && !cx.is_written() && (is_copied(cx) || is_masked(cx)) =>
            {
                self.copied.insert(id);
            }
            Kind::If(_, [_, then, otherwise]) if !otherwise.children().is_empty() => {
                let mut replaced: HashSet<_> = stores(then).filter_map(|[place, _]| place.as_variable()).collect();
                replaced.extend(otherwise.children().iter().filter_map(|it| match it.kind() {
                    Kind::Declare(id, _) => Some(id),
                    _ => None,
                }));
                for &[place, value] in stores(otherwise) {
                    let is_kept = |id| self.is_carried(cx.module, id) && !replaced.contains(&id);
                    if is_in_registers(&place) && may_hold_zero(&value) && place.root_variable().is_some_and(is_kept) {
                        let value = hidden(cx.module, place);
                        cx.insert_before(cx.module.assign(place, value).at(node.span()));
                    }
                }
            }
            _ => self.loops += u32::from(node.is_loop()),
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        self.loops -= u32::from(node.is_loop());
        let Kind::Assign(op, &[place, value]) = node.kind() else { return };
        let Some(id) = place.root_variable().filter(|_| is_in_registers(&place)) else { return };
        let value = match op {
            None if may_be_copy(&value) && self.copied.contains(&id) => value,
            // FXC can also take the masked value for the old one, before it is hidden.
            Some(op) if is_plain_mask(op, &value) => {
                let old = hidden(cx.module, place);
                cx.module.binary(op, old, value)
            }
            Some(op) if may_mask(op, &value) && self.is_carried(cx.module, id) => cx.module.binary(op, place, value),
            _ => return,
        };
        let value = hidden(cx.module, value);
        cx.replace(cx.module.assign(place, value).at(node.span()));
    }
}
