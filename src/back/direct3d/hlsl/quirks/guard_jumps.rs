//! Keeps FXC from proving that a `break` or `continue` is always taken, within two `if`s or in a loop that stores
//! into an array.
//!
//! It finds that out late, from a condition that reads an array, or that repeats or contradicts an earlier one, even a
//! caller's. It then stops with an internal error, or refuses its own bytecode (X8000). Each guard has a number of its
//! own, so that no two are the same test.
//!
//! Likewise, if two arms of an `if` with such a jump store at the same variable index, it merges the stores into
//! something that it cannot write (X4532). So each of those indices gets a zero of its own.
//! `fixtures/draw/decided-jumps.frag` has the forms.
//!
//! ```glsl
//! if (a) f(); else if (b) break;
//! // becomes
//! if (a) f(); else if (b && hidden(0) != 1) break;
//! ```

use super::array_loops::ArrayLoops;
use super::hidden_zero;
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, ScalarKind, Traverser, rewrite};

/// Expects [`drop_else`](super::drop_else) to have run, which leaves fewer jumps nested.
pub(crate) fn guard_jumps(module: &mut Module<'_>) {
    let array_loops = ArrayLoops::new(module);
    rewrite(module, &mut Guard { array_loops, guards: 0, forks: 0 });
}

struct Guard {
    array_loops: ArrayLoops,
    guards: i32,
    /// How many open `if`s have both an `else` and a jump.
    forks: u32,
}

fn is_fork(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::If(_, [_, _, otherwise]) if !otherwise.children().is_empty())
        && node.has(Has::BREAK | Has::CONTINUE)
}

/// Whether `arm` has a `break` or `continue` that is under no `if` of its own.
fn has_plain_jump(arm: &Node<'_>) -> bool {
    let mut pending = vec![arm];
    while let Some(statement) = pending.pop() {
        match statement.kind() {
            Kind::Break | Kind::Continue => return true,
            Kind::Block(statements) => {
                pending.extend(statements.iter().filter(|it| it.has(Has::BREAK | Has::CONTINUE)))
            }
            _ => {}
        }
    }
    false
}

impl<'a> Traverser<'a, Edit> for Guard {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        self.array_loops.enter(node);
        self.forks += u32::from(is_fork(node));
        Flow::enter_if(
            node.has(Has::LOOP | Has::BREAK | Has::CONTINUE) || self.forks > 0 && node.has(Has::DYNAMIC_INDEX),
        )
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        self.array_loops.leave(node);
        self.forks -= u32::from(is_fork(node));
        if let Kind::Index(&[array, index]) = node.kind()
            && array.ty().is_array()
            && !index.is_constant()
            && cx.is_written()
        {
            self.guards += 1;
            let (module, kind) = (&mut *cx.module, index.ty().scalar_kind().unwrap_or(ScalarKind::Int));
            let (zero, number) = (hidden_zero(module, kind), module.convert(module.int(self.guards + 1), kind));
            let own_zero = module.binary(BinaryOp::Multiply, zero, number);
            let index = module.binary(BinaryOp::Add, index, own_zero);
            return cx.replace(cx.module.index(array, index).at(node.span()));
        }
        let Kind::If(_, &[mut condition, then, otherwise]) = node.kind() else { return };
        let enclosing = cx.ancestors().map(Node::kind).find(|kind| !matches!(kind, Kind::Block(_)));
        let is_at_risk = matches!(enclosing, Some(Kind::If(..))) || self.array_loops.innermost() == Some(true);
        if !is_at_risk || !has_plain_jump(&then) && !has_plain_jump(&otherwise) {
            return;
        }
        let module = &mut *cx.module;
        for (arm, test, join) in [(then, BinaryOp::NotEqual, BinaryOp::And), (otherwise, BinaryOp::Equal, BinaryOp::Or)]
        {
            if has_plain_jump(&arm) {
                self.guards += 1;
                let zero = hidden_zero(module, ScalarKind::Int);
                let unknown = module.binary(test, zero, module.int(self.guards));
                condition = module.binary(join, condition, unknown);
            }
        }
        cx.replace(node.with_children(cx.module.arena, &[condition, then, otherwise]));
    }
}
