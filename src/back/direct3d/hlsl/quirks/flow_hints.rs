//! Tells FXC what to do with each loop and branch, where its own choice fails, is slow, or loses derivatives.
//!
//! - Left alone, it unrolls a loop that takes gradients unless it can prove that all pixels stay together. That fails
//!   (X3511) or takes seconds, so every loop is `[loop]`, which costs nothing elsewhere.
//! - It simulates a loop's turns, and can lose track of an array that they store into (X4000), so such a loop is also
//!   `[fastopt]`. Other loops are not: FXC then finds constants later, and folds `c ? constant : 0` wrongly.
//! - A loop of at most one turn is `[unroll]`, since FXC warns (X3557) otherwise; but not with a jump, which it misplaces.
//! - An `if` around a loop that takes gradients is `[branch]`. Flattened, it would run the loop although its condition
//!   is false, and that condition may be what makes the loop end: `fixtures/draw/guarded-loop.frag`.
//! - If it flattens an `if` in which an array is passed or compared, it keeps the parameter's value from before the call,
//!   which does not exist (X8000). So that `if` is `[branch]`, unless it takes a gradient.
//! - An `if` on constants alone has no hint, which FXC would hand on to the statement inside (X3524).

use crate::passes::analyze::{CallGraph, CountedLoop, Gradients};
use crate::passes::rewrite::normalize::has_jump;
use crate::tree::{Cx, Edit, Flow, Has, Hint, Kind, Module, Node, Scalar, Storage, Traverser, rewrite, walk_node};

/// Sets the [`Hint`] of loops and `if`s.
pub(crate) fn add_flow_hints(module: &mut Module<'_>, calls: &CallGraph) {
    let gradients = Gradients::new(module, calls);
    let follows_calls = gradients.in_loop_under_if();
    let functions = vec![Found::default(); module.functions().len()];
    rewrite(module, &mut Hints { gradients, functions, follows_calls, open: Vec::new() });
}

/// What a node is, holds or calls.
#[derive(Clone, Copy, Default)]
struct Found {
    array_argument: bool,
    /// Not through calls.
    array_store: bool,
}

struct Hints {
    gradients: Gradients,
    functions: Vec<Found>,
    /// Whether there may be anything to find through a call.
    follows_calls: bool,
    /// For each node on the path: its hint so far, and what has been found in it.
    open: Vec<(Hint, Found)>,
}

fn passes_array(node: &Node<'_>, module: &Module<'_>) -> bool {
    matches!(node.kind(), Kind::Call(..) | Kind::Binary(..))
        && node.children().iter().any(|operand| module.types.has_array(operand.ty()))
}

/// Unlike [`Has::RUNTIME_VALUE`], this knows of the arrays that an earlier pass has made `const`.
fn has_runtime_value<'a>(value: &Node<'a>, module: &Module<'a>) -> bool {
    struct Search(bool);
    impl<'a> Traverser<'a> for Search {
        fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
            self.0 |=
                node.has(Has::CALL) || node.as_variable().is_some_and(|id| cx.module[id].storage != Storage::Const);
            Flow::enter_if(!self.0)
        }
    }
    let mut search = Search(false);
    walk_node(module, value, &mut search);
    search.0
}

impl<'a> Traverser<'a, Edit> for Hints {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let may_store = node.has(Has::DYNAMIC_INDEX) && node.has(Has::EFFECT);
        if !(node.has(Has::LOOP | Has::AGGREGATE_OPERAND) || may_store || self.follows_calls && node.has(Has::CALL)) {
            return Flow::Skip;
        }
        let hint = match node.kind() {
            Kind::DoWhile(_, [_, condition]) | Kind::While(_, [condition, _])
                if condition.as_scalar() == Some(Scalar::Bool(false)) =>
            {
                Hint::Unroll
            }
            Kind::For(..)
                if CountedLoop::of(node).and_then(|header| header.iterations()).is_some_and(|turns| turns <= 1)
                    && !node.children().last().is_some_and(has_jump) =>
            {
                Hint::Unroll
            }
            _ if node.is_loop() => Hint::Loop,
            Kind::If(..) if self.gradients.in_loop_within(node) => Hint::Branch,
            _ => Hint::None,
        };
        let called = if let Kind::Call(id, _) = node.kind() { self.functions[id.index()] } else { Found::default() };
        let found = Found {
            array_argument: called.array_argument || passes_array(node, cx.module),
            array_store: node.is_effectful() && node.children().first().is_some_and(|it| it.has(Has::DYNAMIC_INDEX)),
        };
        self.follows_calls |= found.array_argument;
        self.open.push((hint, found));
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Some((hint, found)) = self.open.pop() else { return };
        if let Some((_, outer)) = self.open.last_mut() {
            outer.array_argument |= found.array_argument;
            outer.array_store |= found.array_store;
        }
        let hint = if hint == Hint::Loop && found.array_store { Hint::FastLoop } else { hint };
        let kind = match node.kind() {
            Kind::Function(id, _) => return self.functions[id.index()] = found,
            Kind::For(_, parts) => Kind::For(hint, parts),
            Kind::While(_, parts) => Kind::While(hint, parts),
            Kind::DoWhile(_, parts) => Kind::DoWhile(hint, parts),
            Kind::If(_, parts @ [condition, ..]) => {
                let hint = match hint {
                    Hint::None if found.array_argument && !self.gradients.in_statement(node) => Hint::Branch,
                    _ => hint,
                };
                if hint == Hint::None || !has_runtime_value(condition, cx.module) {
                    return;
                }
                Kind::If(hint, parts)
            }
            _ => return,
        };
        cx.replace(node.with_kind(kind));
    }
}
