//! Moves a loop's condition and step into its body, where unfolding them needs statements in every iteration.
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
use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Traverser, Ty, UnaryOp, Visit, rewrite};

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
    body.has(Has::BREAK | Has::CONTINUE | Has::RETURN)
}

fn exit_unless<'a>(module: &Module<'a>, condition: Node<'a>) -> Node<'a> {
    module.if_else(module.unary(UnaryOp::Not, condition), &[Node::statement(Kind::Break)], &[])
}

/// A loop of any form, as a `for` without a condition.
struct Parts<'a> {
    start: Node<'a>,
    /// Is tested at the top of the body.
    condition: Option<Node<'a>>,
    body: Node<'a>,
    /// Stays in the header.
    simple_step: Node<'a>,
    /// Runs between iterations, and cannot stay in the header.
    between_iterations: Option<Node<'a>>,
}

impl<'a> Parts<'a> {
    /// `None` for a loop that can stay as it is.
    fn of(module: &Module<'a>, node: &Node<'a>) -> Option<Parts<'a>> {
        let empty = Node::statement(Kind::Empty);
        let endless =
            |body| Parts { start: empty, condition: None, body, simple_step: empty, between_iterations: None };
        Some(match node.kind() {
            Kind::For(_, &[start, condition, step, body]) if needs_statements(&condition) || !is_simple_step(&step) => {
                let (simple_step, between_iterations) =
                    if is_simple_step(&step) { (step, None) } else { (empty, Some(step)) };
                let condition = Some(condition).filter(Node::is_expression);
                Parts { start, condition, body, simple_step, between_iterations }
            }
            Kind::While(_, &[condition, body]) if needs_statements(&condition) => {
                Parts { condition: Some(condition), ..endless(body) }
            }
            Kind::DoWhile(_, &[body, condition]) if needs_statements(&condition) || has_jump(&body) => {
                Parts { between_iterations: Some(exit_unless(module, condition)), ..endless(body) }
            }
            _ => return None,
        })
    }

    fn into_loop(self, cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        let (module, empty) = (&mut *cx.module, Node::statement(Kind::Empty));
        let mut statements = Vec::from_iter(self.condition.map(|condition| exit_unless(module, condition)));
        statements.extend(self.body.children());
        // A `continue` would skip what stands at the end of the body.
        let Some(between) = self.between_iterations.filter(|_| self.body.has(Has::CONTINUE)) else {
            statements.extend(self.between_iterations);
            return module.for_loop([self.start, empty, self.simple_step], &statements);
        };
        let flag = module.temporary(Ty::BOOL, Precision::None);
        let is_first = module.variable(flag);
        statements.insert(0, module.if_else(module.unary(UnaryOp::Not, is_first), &[between], &[]));
        let header =
            [module.declare(flag, Some(module.bool(true))), empty, module.assign(is_first, module.bool(false))];
        if !matches!(self.start.kind(), Kind::Empty) {
            cx.insert_before(self.start);
        }
        cx.module.for_loop(header, &statements)
    }
}

impl<'a> Traverser<'a, Edit> for Simplify {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::LOOP))
    }

    fn visit_loop(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if visit == Visit::Post
            && let Some(parts) = Parts::of(cx.module, node)
        {
            let simplified = parts.into_loop(cx);
            cx.replace(simplified.at(node.span()));
        }
        Flow::Children
    }
}
