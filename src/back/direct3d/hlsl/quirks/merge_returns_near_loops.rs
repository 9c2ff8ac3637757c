//! Leaves one `return` in each function that returns from in or beside a loop, or has a result and runs inside one.
//!
//! FXC keeps such a result in a register that it does not initialise, and then refuses its own bytecode (X8000) if an
//! early `return` is under a real branch. `fixtures/draw/returns-in-loops.frag` has the forms.

use crate::passes::analyze::{CallGraph, Repetition};
use crate::passes::rewrite::normalize::merge_returns;
use crate::tree::{Has, Module, Ty};

/// Expects no `switch`. Without a loop FXC flattens every branch, so that nesting does not matter either.
pub(crate) fn merge_returns_near_loops(module: &mut Module<'_>, calls: &CallGraph, repetition: &Repetition) {
    if !module.root.has(Has::LOOP) {
        return;
    }
    merge_returns(module, calls, |module, id, body| {
        let returns_near_loop = body.children().iter().any(|it| it.has(Has::RETURN) && it.has(Has::LOOP));
        returns_near_loop || module[id].result != Ty::VOID && repetition.includes(id)
    });
}
