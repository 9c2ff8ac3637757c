//! Rewrites `switch` as a row of `if`s.
//!
//! FXC's own `switch` has no fall-through (X3533) and no `continue` (X3708), skips a lone `default`, and ends in an
//! internal error for many a case that holds a loop or a call. Copying the bodies that a case falls into would grow
//! quadratically, so a flag carries control from one to the next.
//!
//! ```glsl
//! switch (k) { case 1: a(); case 2: b(); break; default: c(); }
//! // becomes
//! bool known = k == 1 || k == 2;
//! bool is_running = k == 1;            if (is_running) { a(); }
//! is_running = is_running || k == 2;   if (is_running) { b(); }
//! is_running = !known;                 if (is_running) { c(); }
//! ```
//!
//! A `break` in the middle of a case clears the flag, and what follows it tests the flag again. FXC gets a `return`
//! wrong in the `do { … } while (false)` that would be the other way.

use super::replace_jumps;
use crate::tree::{
    BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Scalar, Traverser, Ty, UnaryOp, Visit, rewrite,
};

/// Expects a pure selector, and no variable that is shared between cases. Afterwards there is no `switch`.
pub(crate) fn lower_switches(module: &mut Module<'_>) {
    rewrite(module, &mut Lower);
}

/// More in one statement would make a deep expression.
const LABELS_AT_ONCE: usize = 8;

struct Lower;

/// A run of labels, and the statements up to the next label.
struct Arm<'a> {
    labels: &'a [Node<'a>],
    /// Without the `break` at its end.
    body: Vec<Node<'a>>,
    falls_through: bool,
}

fn label_values<'a>(items: &'a [Node<'a>]) -> Vec<Scalar> {
    items.iter().filter_map(|item| if let Kind::Case(value) = item.kind() { value } else { None }).collect()
}

fn arms<'a>(mut items: &'a [Node<'a>]) -> Vec<Arm<'a>> {
    let is_label = |item: &Node<'a>| matches!(item.kind(), Kind::Case(_));
    let mut arms = Vec::new();
    while !items.is_empty() {
        let (labels, rest) = items.split_at(items.iter().take_while(|item| is_label(item)).count());
        let (body, rest) = rest.split_at(rest.iter().take_while(|item| !is_label(item)).count());
        let mut body = body.to_vec();
        // Names are unique, so a last block needs no braces.
        while let Some(block) = body.pop_if(|last| matches!(last.kind(), Kind::Block(_))) {
            body.extend(block.children());
        }
        let falls_through = !body.last().is_some_and(Node::always_jumps);
        body.pop_if(|last| matches!(last.kind(), Kind::Break));
        arms.push(Arm { labels, body, falls_through });
        items = rest;
    }
    arms
}

/// Sets `flag` to whether `earlier` holds or `selector` is one of `values`.
fn assign_match<'a>(
    module: &mut Module<'a>,
    [flag, selector]: [Node<'a>; 2],
    mut earlier: Option<Node<'a>>,
    values: &[Scalar],
    row: &mut Vec<Node<'a>>,
) {
    for (position, &value) in values.iter().enumerate() {
        if let Some(so_far) = earlier.filter(|_| position > 0 && position % LABELS_AT_ONCE == 0) {
            row.push(module.assign(flag, so_far));
            earlier = Some(flag);
        }
        let is_equal = module.binary(BinaryOp::Equal, selector, module.scalar(value));
        earlier = Some(earlier.map_or(is_equal, |so_far| module.binary(BinaryOp::Or, so_far, is_equal)));
    }
    row.push(module.assign(flag, earlier.unwrap_or(module.bool(false))));
}

fn lower<'a>(selector: Node<'a>, items: &'a [Node<'a>], cx: &mut Cx<'_, 'a, Edit>) -> Vec<Node<'a>> {
    let (selector, is_running) = (cx.temporary(selector), cx.declare_temporary(Ty::BOOL, Precision::None, None));
    let (mut row, mut is_fallen_into) = (Vec::new(), false);
    for Arm { labels, body, falls_through } in arms(items) {
        let mut earlier = is_fallen_into.then_some(is_running);
        if labels.iter().any(|label| matches!(label.kind(), Kind::Case(None))) {
            let is_known = cx.declare_temporary(Ty::BOOL, Precision::None, None);
            assign_match(cx.module, [is_known, selector], None, &label_values(items), &mut row);
            let is_other = cx.module.unary(UnaryOp::Not, is_known);
            earlier = Some(earlier.map_or(is_other, |is_running| cx.module.binary(BinaryOp::Or, is_running, is_other)));
        }
        assign_match(cx.module, [is_running, selector], earlier, &label_values(labels), &mut row);
        if !body.is_empty() {
            let guarded = cx.module.if_else(is_running, &body, &[]);
            row.push(replace_jumps(cx.module, &guarded, Has::BREAK, is_running));
        }
        is_fallen_into = falls_through;
    }
    row
}

impl<'a> Traverser<'a, Edit> for Lower {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::SWITCH))
    }

    fn visit_switch(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let (Visit::Post, Kind::Switch([selector, block])) = (visit, node.kind()) {
            let row = lower(*selector, block.children(), cx);
            cx.replace(cx.module.block(&row).at(node.span()));
        }
        Flow::Children
    }
}
