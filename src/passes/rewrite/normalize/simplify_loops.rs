//! Moves a loop's condition and step into its body, where unfolding them needs statements that run every turn.
//!
//! ```glsl
//! for (start; next(); a++, b++) { … continue; … }
//! // becomes
//! start;
//! for (bool first = true; ; first = false) {
//!     if (!first) { a++, b++; }
//!     if (!next()) break;
//!     … continue; …
//! }
//! ```

use super::unfold::needs_statements;
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, rewrite};

/// Afterwards no condition needs statements, and a step is at most one plain assignment.
pub(super) fn simplify_loops(module: &mut Module<'_>) {
    rewrite(module, &mut Simplify);
}

struct Simplify;

fn is_simple_step(step: &Node<'_>) -> bool {
    match step.kind() {
        Kind::Assign(_, [target, value]) => {
            !needs_statements(target) && !needs_statements(value) && !target.has(Has::DYNAMIC_INDEX)
        }
        Kind::Unary(_, target) => !needs_statements(target) && !target.has(Has::DYNAMIC_INDEX),
        _ => !needs_statements(step),
    }
}

/// FXC puts a copy of a `do`'s body before the loop, and can take a jump in that copy for the enclosing loop's, or for
/// none: `fixtures/draw/do-left-at-once.frag`.
pub(crate) fn has_jump(body: &Node<'_>) -> bool {
    body.has(Has::BREAK) || body.has(Has::CONTINUE) || body.has(Has::RETURN)
}

impl<'a> Traverser<'a, Edit> for Simplify {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::LOOP))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let empty = Node::statement(Kind::Empty);
        let module = &mut *cx.module;
        let exit_unless = |module: &Module<'a>, condition: Node<'a>| {
            module.if_else(module.unary(UnaryOp::Not, condition), &[Node::statement(Kind::Break)], &[])
        };
        // What runs at the start of each turn, and what runs between turns.
        let (start, test, step, between, body) = match node.kind() {
            Kind::For(_, [start, condition, step, body]) if needs_statements(condition) || !is_simple_step(step) => {
                let (step, between) = if is_simple_step(step) { (*step, None) } else { (empty, Some(*step)) };
                (*start, Some(*condition).filter(|it| it.is_expression()), step, between, *body)
            }
            Kind::While(_, [condition, body]) if needs_statements(condition) => {
                (empty, Some(*condition), empty, None, *body)
            }
            Kind::DoWhile(_, [body, condition]) if needs_statements(condition) || has_jump(body) => {
                (empty, None, empty, Some(exit_unless(module, *condition)), *body)
            }
            _ => return,
        };
        let mut statements: Vec<_> =
            test.map(|test| exit_unless(module, test)).into_iter().chain(body.children().iter().copied()).collect();
        let Some(between) = between.filter(|_| body.has(Has::CONTINUE)) else {
            statements.extend(between);
            let simplified = module.for_loop([start, empty, step], &statements);
            return cx.replace(simplified.at(node.span()));
        };
        let flag = module.temporary(Ty::BOOL, Precision::None);
        let is_first = module.variable(flag);
        statements.insert(0, module.if_else(module.unary(UnaryOp::Not, is_first), &[between], &[]));
        let header =
            [module.declare(flag, Some(module.bool(true))), empty, module.assign(is_first, module.bool(false))];
        let simplified = module.for_loop(header, &statements);
        if !matches!(start.kind(), Kind::Empty) {
            cx.insert_before(start);
        }
        cx.replace(simplified.at(node.span()));
    }
}
