//! Leaves one `return` in each function that has a result, or that returns from in or beside a loop.
//!
//! FXC keeps a result in a register that it does not initialise, and then refuses its own bytecode (X8000) if an early
//! `return` is under a real branch. Which branches it flattens cannot be foreseen: `fixtures/draw/returns-in-loops.frag`
//! and `fixtures/draw/returns-under-branches.frag` have the forms.

use crate::passes::analyze::CallGraph;
use crate::passes::rewrite::normalize::merge_returns;
use crate::tree::{Has, Module, Ty};

/// Expects no `switch`.
pub(crate) fn merge_early_returns(module: &mut Module<'_>, calls: &CallGraph) {
    merge_returns(module, calls, |module, id, body| {
        module[id].result != Ty::VOID || body.children().iter().any(|it| it.has(Has::RETURN) && it.has(Has::LOOP))
    });
}
