//! What replaces a jump out of the middle of a block: a flag that the rest of the block tests.

use crate::tree::{Has, Kind, Module, Node};

/// `block`, with all that follows a statement which had a `jump` put under `if (runs)`. `originals` are its statements
/// as they were before each such jump became `runs = false`.
pub(super) fn guard_rest<'a>(
    module: &Module<'a>,
    block: &Node<'a>,
    originals: &[Node<'a>],
    jump: Has,
    runs: Node<'a>,
) -> Node<'a> {
    // Last first: the statements since the latest jump, and the guarded runs after them.
    let (mut run, mut later) = (Vec::new(), Vec::new());
    for (statement, original) in block.children().iter().zip(originals).rev() {
        if original.has(jump) && !run.is_empty() {
            // What a run declares must stay in scope for the later ones. Otherwise they stand beside it, and nest no deeper.
            let declares = run.iter().any(|it: &Node<'a>| matches!(it.kind(), Kind::Declare(..)));
            let inside: Vec<_> =
                run.drain(..).rev().chain(later.drain(..if declares { later.len() } else { 0 }).rev()).collect();
            later.push(module.if_else(runs, &inside, &[]));
        }
        match statement.kind() {
            // What stands for the jump itself needs no braces.
            Kind::Block(parts) if !matches!(original.kind(), Kind::Block(_)) => run.extend(parts.iter().rev()),
            _ => run.push(*statement),
        }
    }
    module.block(&later.into_iter().chain(run).rev().collect::<Vec<_>>()).at(block.span())
}
