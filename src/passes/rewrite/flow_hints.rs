//! Tells FXC what to do with each loop and branch, where its own choice fails, is slow, or loses derivatives.
//!
//! - Left alone, it unrolls a loop that takes gradients unless it can prove that all pixels stay together. That fails
//!   (X3511) or takes seconds, so every loop is `[loop]`, which costs nothing elsewhere.
//! - It simulates a loop's turns, and can lose track of an array that they store into (X4000), so such a loop is also
//!   `[fastopt]`. Other loops are not: FXC then finds constants later, and folds `c ? constant : 0` wrongly.
//! - A loop of at most one turn is `[unroll]`, since FXC warns (X3557) otherwise; but not with a jump, which it misplaces.
//! - An `if` around a loop that takes gradients is `[flatten]` if its condition varies by pixel and the loop's own
//!   exit does not: all pixels then run the loop together, and its gradients are exact. If the condition is the same
//!   for all pixels they are exact anyway, and `[branch]` skips the work.

use super::simplify_loops::has_jump;
use crate::passes::analyze::{CallGraph, CountedLoop, DependencyGraph, Divergence, Gradients};
use crate::tree::{Cx, Edit, Flow, Has, Hint, Kind, Module, Node, Scalar, Traverser, rewrite};

/// Sets the [`Hint`] of loops and `if`s. The dependency graph is built only if a loop takes a gradient under an `if`.
pub fn add_flow_hints(module: &mut Module<'_>, calls: &CallGraph) {
    if !module.root.has(Has::LOOP) {
        return;
    }
    let gradients = Gradients::new(module, calls);
    let graph = gradients.in_loop_under_if().then(|| DependencyGraph::new(module));
    let divergence = graph.as_ref().map(|graph| Divergence::new(module, graph));
    let is_discontinuous = vec![false; module.functions().len()];
    rewrite(module, &mut Hints { gradients, divergence, is_discontinuous, open: Vec::new(), array_stores: 0 });
}

struct Hints<'g> {
    gradients: Gradients,
    divergence: Option<Divergence<'g>>,
    /// By function: whether it holds or calls a discontinuous loop.
    is_discontinuous: Vec<bool>,
    /// For each node on the path: its hint so far, whether a discontinuous loop has been met within it, and the array
    /// stores before it.
    open: Vec<(Hint, bool, usize)>,
    array_stores: usize,
}

impl<'a> Traverser<'a, Edit> for Hints<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        let may_store = node.has(Has::DYNAMIC_INDEX) && node.has(Has::EFFECT);
        if !node.has(Has::LOOP) && !may_store && (self.divergence.is_none() || !node.has(Has::CALL)) {
            return Flow::Skip;
        }
        let divergence = self.divergence.as_ref();
        let hint = match node.kind() {
            Kind::DoWhile(_, [_, condition]) | Kind::While(_, [condition, _])
                if condition.as_scalar() == Some(Scalar::Bool(false)) =>
            {
                Hint::Unroll
            }
            Kind::For(..)
                if CountedLoop::of(node).and_then(|header| header.turns()).is_some_and(|turns| turns <= 1)
                    && !node.children().last().is_some_and(has_jump) =>
            {
                Hint::Unroll
            }
            _ if node.is_loop() => Hint::Loop,
            Kind::If(..) if self.gradients.in_loop_within(node) => {
                if divergence.is_some_and(|it| it.varies(node)) {
                    Hint::Flatten
                } else {
                    Hint::Branch
                }
            }
            _ => Hint::None,
        };
        let is_discontinuous = match node.kind() {
            Kind::Call(id, _) => self.is_discontinuous[id.index()],
            _ => hint == Hint::Loop && divergence.is_some_and(|it| it.is_discontinuous(node)),
        };
        self.open.push((hint, is_discontinuous, self.array_stores));
        let is_array_store = |place: &Node<'a>| place.has(Has::DYNAMIC_INDEX);
        self.array_stores += usize::from(node.is_effectful() && node.children().first().is_some_and(is_array_store));
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Some((hint, is_discontinuous, earlier_stores)) = self.open.pop() else { return };
        let hint = if hint == Hint::Loop && self.array_stores > earlier_stores { Hint::FastLoop } else { hint };
        if let Some((_, outer, _)) = self.open.last_mut() {
            *outer |= is_discontinuous;
        }
        let kind = match node.kind() {
            Kind::Function(id, _) => return self.is_discontinuous[id.index()] = is_discontinuous,
            Kind::For(_, parts) => Kind::For(hint, parts),
            Kind::While(_, parts) => Kind::While(hint, parts),
            Kind::DoWhile(_, parts) => Kind::DoWhile(hint, parts),
            Kind::If(_, parts) if hint == Hint::Branch || hint == Hint::Flatten && !is_discontinuous => {
                Kind::If(hint, parts)
            }
            _ => return,
        };
        cx.replace(node.with_kind(kind));
    }
}
