//! Turns a long chain of `else if` into a row. Each arm is a level of nesting, of which Direct3D has 64, and FXC
//! refuses a loop below that (X3531).
//!
//! ```glsl
//! if (a) { x(); } else if (b) { y(); } else { z(); }
//! // becomes
//! bool open = true;  if (open && a) { open = false; x(); }  if (open && b) { open = false; y(); }  if (open) { z(); }
//! ```

use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Visit, rewrite};

/// A chain that is longer than this takes too many of the levels.
const LONGEST_CHAIN: usize = 16;

/// Which chains count against the target's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chains {
    /// Every one.
    All,
    /// Those that may hold a loop, since the next compiler flattens the rest.
    AroundLoops,
}

/// Expects [`unfold`](super::unfold) to have run, so that a condition can be evaluated where it is not needed.
pub(crate) fn flatten_chains(module: &mut Module<'_>, chains: Chains) {
    rewrite(module, &mut Flatten { chains });
}

struct Flatten {
    chains: Chains,
}

/// The `if` that is the whole of this one's `else`.
fn next_arm<'a>(arm: &Node<'a>) -> Option<&'a Node<'a>> {
    let Kind::If(_, [_, _, otherwise]) = arm.kind() else { return None };
    if let [next] = otherwise.children()
        && let Kind::If(..) = next.kind()
    {
        Some(next)
    } else {
        None
    }
}

impl<'a> Traverser<'a, Edit> for Flatten {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        let counts = self.chains == Chains::All || node.has(Has::LOOP | Has::CALL);
        // Each arm is an `if` and a block.
        let is_deep_enough = node.height() as usize > 2 * LONGEST_CHAIN;
        Flow::enter_if(counts && is_deep_enough && node.has(Has::SELECTION))
    }

    fn visit_selection(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if visit == Visit::Post && !is_later_arm(cx) && arms(node).nth(LONGEST_CHAIN).is_some() {
            flatten(node, cx);
        }
        Flow::Children
    }
}

fn is_later_arm(cx: &Cx<'_, '_, Edit>) -> bool {
    const ELSE: usize = 2;
    cx.steps().nth(1).is_some_and(|(outer, position)| position == ELSE && next_arm(outer).is_some())
}

fn arms<'n, 'a>(first: &'n Node<'a>) -> impl Iterator<Item = &'n Node<'a>> {
    std::iter::successors(Some(first), |arm| next_arm(arm))
}

fn flatten<'a>(first: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
    let is_open = cx.temporary(cx.module.bool(true));
    let mut last_else: &[Node<'a>] = &[];
    for arm in arms(first) {
        let Kind::If(_, [condition, then, otherwise]) = arm.kind() else { continue };
        let body = [&[cx.module.assign(is_open, cx.module.bool(false))], then.children()].concat();
        let is_taken = cx.module.binary(BinaryOp::And, is_open, *condition);
        cx.insert_before(cx.module.if_else(is_taken, &body, &[]).at(arm.span()));
        last_else = otherwise.children();
    }
    cx.replace(cx.module.if_else(is_open, last_else, &[]));
}
