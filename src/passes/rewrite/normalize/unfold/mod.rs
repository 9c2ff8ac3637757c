//! Gives each side effect a statement of its own, in GLSL's order.
//!
//! FXC evaluates both sides of `&&`, `||` and `?:`, and the two compilers differ on the order of arguments. Once
//! every expression is pure, neither matters.
//!
//! ```glsl
//! x = f(a, a++) + (c && g() ? 1.0 : 2.0);
//! // becomes
//! float t0 = a;  float t1 = a;  a++;  float t2 = f(t0, t1);
//! bool t3 = c;  if (t3) { t3 = g(); }
//! x = t2 + (t3 ? 1.0 : 2.0);
//! ```
//!
//! Three more things get statements here, since this is the pass that knows where one can go: an array or struct
//! constructor, which HLSL allows only as an initialiser; a `?:` on such values, which it does not allow; and the
//! lower part of a very deep expression, because DXC takes exponential time over nested intrinsics and refuses 256
//! nested brackets.

mod lvalues;

pub(crate) use lvalues::pin;

use super::mark_effects;
use super::simplify_loops::simplify_loops;
use crate::passes::analyze::{CallGraph, Usage};
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Ty, UnaryOp, rewrite};

/// The heights at which a built-in call, and any other expression, is cut off into a temporary.
const DEEPEST_BUILTIN: u32 = 14;
const DEEPEST_EXPRESSION: u32 = 40;

/// Gives each side effect in a function a statement of its own, in GLSL's order.
///
/// Afterwards an effect is a whole statement, a loop's step, or a call whose result is only stored or returned; no
/// call is behind `&&`, `||` or `?:`; an `out` argument is a local that no other argument names; and there is no `,`.
pub fn unfold(module: &mut Module<'_>) {
    mark_effects(module, &Usage::new(module, &CallGraph::new(module)));
    unfold_marked(module);
}

/// [`unfold`], for a tree on which [`mark_effects`] has run.
pub(crate) fn unfold_marked(module: &mut Module<'_>) {
    if module.root.has(Has::LOOP) {
        simplify_loops(module);
    }
    rewrite(module, &mut Unfold::default());
}

/// Whether unfolding may put statements before this expression.
#[inline]
pub(super) fn needs_statements(node: &Node<'_>) -> bool {
    node.has(Has::EFFECT.or(Has::NEW_AGGREGATE).or(Has::COMMA))
        || node.has(Has::SHORT_CIRCUIT) && node.has(Has::CALL)
        || node.height() >= DEEPEST_BUILTIN
}

/// Whether it declares, assigns or returns, and its operands can stay as they are.
#[inline]
fn is_plain_statement(node: &Node<'_>) -> bool {
    match node.kind() {
        Kind::Assign(_, [target, value]) => !needs_statements(target) && !needs_statements(value),
        Kind::Declare(_, value) | Kind::Return(value) => !value.is_some_and(needs_statements),
        _ => false,
    }
}

#[derive(Default)]
struct Unfold<'a> {
    /// By depth: the position of the last child with an effect.
    last_effects: Vec<usize>,
    /// For each open `?:`: the statements of its first value.
    then_statements: Vec<Vec<Node<'a>>>,
    /// Assignments from temporaries back to `out` arguments, each with the depth of its call.
    copies_back: Vec<(usize, Node<'a>)>,
}

type Context<'c, 'a> = Cx<'c, 'a, Edit>;

/// Whether nothing uses the current expression's value.
fn is_unused(cx: &Context<'_, '_>) -> bool {
    let is_comma = |node: &Node<'_>| matches!(node.kind(), Kind::Binary(BinaryOp::Comma, _));
    cx.is_statement() || cx.position() == 0 && cx.parent().is_some_and(is_comma)
}

/// Whether the current node is the whole value of a declaration, `return`, or assignment statement to a variable.
fn is_whole_value(cx: &Context<'_, '_>) -> bool {
    let mut above = cx.ancestors().map(Node::kind);
    match (above.next(), above.next()) {
        (Some(Kind::Declare(..) | Kind::Return(_)), _) => true,
        (Some(Kind::Assign(None, [target, _])), Some(Kind::Block(_))) => target.as_variable().is_some(),
        _ => false,
    }
}

impl<'a> Unfold<'a> {
    /// Whether a later operand of the same parent has an effect, which will be moved ahead of the current one.
    fn precedes_effect(&self, cx: &Context<'_, 'a>) -> bool {
        self.last_effects.get(cx.depth().wrapping_sub(1)).is_some_and(|&last| cx.position() < last)
    }

    /// Ends the visit of an expression, whose effects have moved out and left `value`.
    fn finish(&mut self, value: Node<'a>, is_changed: bool, cx: &mut Context<'_, 'a>) {
        if cx.is_statement() {
            return cx.remove();
        }
        let replacement = match cx.parent().map(Node::kind) {
            Some(Kind::Call(..) | Kind::Builtin(..)) if cx.parent().is_some_and(Node::is_effectful) => {
                self.argument(value, cx)
            }
            _ => self.operand(value, cx),
        };
        if let Some(value) = replacement.or(is_changed.then_some(value)) {
            cx.replace(value);
        }
    }

    /// What stands for an operand, if a later one could change it.
    fn operand(&mut self, value: Node<'a>, cx: &mut Context<'_, 'a>) -> Option<Node<'a>> {
        if !self.precedes_effect(cx) || lvalues::is_immutable(&value, cx.module) {
            return None;
        }
        let is_selected_from =
            value.root_variable().is_some() && cx.parent().is_some_and(|parent| parent.base().is_some());
        let is_lvalue = is_selected_from || value.ty().is_opaque() || cx.is_written();
        Some(if is_lvalue { pin(value, cx) } else { cx.temporary(value) })
    }

    /// Gives a call or assignment its own statement, and returns its value.
    fn effect(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Option<Node<'a>> {
        let first_copy = self.copies_back.partition_point(|&(depth, _)| depth < cx.depth());
        let has_copies = first_copy < self.copies_back.len();
        let is_call = matches!(node.kind(), Kind::Call(..) | Kind::Builtin(..));
        // FXC's inliner fails (X3531, or an internal error) on a function whose result one call keeps and another drops.
        let has_result = is_call && node.ty() != Ty::VOID;
        let stands_alone = if has_result { is_whole_value(cx) } else { cx.is_statement() };
        if stands_alone && !has_copies {
            return None;
        }
        let value = match node.kind() {
            _ if is_unused(cx) && !has_result || node.ty() == Ty::VOID => {
                cx.insert_before(*node);
                Node::statement(Kind::Empty)
            }
            Kind::Assign(op, [target, value]) => {
                let target = pin(*target, cx);
                cx.insert_before(cx.module.update(op, target, *value).at(node.span()));
                target
            }
            Kind::Unary(op, target) => {
                let target = pin(*target, cx);
                let value = if op.is_postfix() { cx.temporary(target) } else { target };
                cx.insert_before(cx.module.unary(op, target));
                value
            }
            _ => cx.temporary(*node),
        };
        self.copies_back.drain(first_copy..).for_each(|(_, copy)| cx.insert_before(copy));
        Some(value)
    }

    fn short_circuit(op: BinaryOp, [left, right]: &[Node<'a>; 2], cx: &mut Context<'_, 'a>) -> Option<Node<'a>> {
        let mut guarded = cx.take_inserted();
        if guarded.is_empty() && !right.has(Has::CALL) {
            return None;
        }
        let result = cx.temporary(*left);
        guarded.push(cx.module.assign(result, *right));
        let is_undecided = if op == BinaryOp::And { result } else { cx.module.unary(UnaryOp::Not, result) };
        cx.insert_before(cx.module.if_else(is_undecided, &guarded, &[]));
        Some(result)
    }

    fn ternary(
        &mut self,
        node: &Node<'a>,
        [condition, yes, no]: &[Node<'a>; 3],
        cx: &mut Context<'_, 'a>,
    ) -> Option<Node<'a>> {
        let (mut first, mut second) = (self.then_statements.pop().unwrap_or_default(), cx.take_inserted());
        let can_evaluate_both = first.is_empty() && second.is_empty() && !yes.has(Has::CALL) && !no.has(Has::CALL);
        if can_evaluate_both && node.ty().is_numeric() {
            return None;
        }
        let mut result = Node::statement(Kind::Empty);
        if node.ty() != Ty::VOID && !is_unused(cx) {
            result = cx.declare_temporary(node.ty(), node.precision(), None);
            first.push(cx.module.assign(result, *yes));
            second.push(cx.module.assign(result, *no));
        }
        cx.insert_before(cx.module.if_else(*condition, &first, &second));
        Some(result)
    }
}

impl<'a> Traverser<'a, Edit> for Unfold<'a> {
    #[inline]
    fn pre(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Flow {
        if is_plain_statement(node) && cx.is_statement() {
            return Flow::Skip;
        }
        let is_expression = node.is_expression();
        if is_expression && (!needs_statements(node) || cx.is_statement() && !node.has(Has::EFFECT)) {
            self.finish(*node, false, cx);
            return Flow::Skip;
        }
        let evaluates_all =
            !matches!(node.kind(), Kind::Ternary(_) | Kind::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Comma, _));
        let last_effect = if is_expression && evaluates_all {
            node.children().iter().rposition(|it| it.has(Has::EFFECT))
        } else {
            None
        };
        self.last_effects.truncate(cx.depth());
        self.last_effects.push(last_effect.unwrap_or(0));
        // A global's initialiser is constant, and there is nowhere before it for a statement.
        Flow::enter_if(cx.depth() != 1 || matches!(node.kind(), Kind::Function(..)))
    }

    fn between(&mut self, node: &Node<'a>, next: usize, cx: &mut Context<'_, 'a>) -> Flow {
        if let (Kind::Ternary(_), 2) = (node.kind(), next) {
            self.then_statements.push(cx.take_inserted());
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) {
        let is_initialiser = |parent: &Node<'a>| matches!(parent.kind(), Kind::Declare(..) | Kind::Construct(_));
        let value = match node.kind() {
            _ if !node.is_expression() => return,
            _ if node.is_effectful() => match self.effect(node, cx) {
                None => return,
                value => value,
            },
            Kind::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) => Unfold::short_circuit(op, operands, cx),
            Kind::Binary(BinaryOp::Comma, [_, right]) => Some(*right),
            Kind::Ternary(parts) => self.ternary(node, parts, cx),
            Kind::Construct([_, ..]) if node.ty().is_aggregate() => {
                (!cx.parent().is_some_and(is_initialiser)).then(|| cx.temporary(*node))
            }
            _ => None,
        };
        let result = value.unwrap_or(*node);
        let deepest = if matches!(result.kind(), Kind::Builtin(..)) { DEEPEST_BUILTIN } else { DEEPEST_EXPRESSION };
        let is_plain_value = result.ty().is_numeric() && result.base().is_none();
        if result.height() >= deepest && is_plain_value && !is_whole_value(cx) {
            let result = cx.temporary(result);
            return self.finish(result, true, cx);
        }
        self.finish(result, value.is_some(), cx);
    }
}
