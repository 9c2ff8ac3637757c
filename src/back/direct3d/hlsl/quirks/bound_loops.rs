//! Gives a way out to each loop that might have none.
//!
//! FXC (X3696) and DXC refuse a loop that they can prove endless, even one that never runs, and they see through more
//! than a validator can: `fixtures/draw/loop-endless.frag`. A counter that takes 2³² iterations to run out changes no
//! program that a GPU would finish.
//!
//! DXC takes a signed overflow to be impossible, and would conclude the same of this counter if it knew its start.
//! An index that can only reach its bound by overflowing takes its steps unsigned: `fixtures/draw/loop-wraps.frag`.
//!
//! The counter's test is also a plain first exit. Without one, FXC takes the first `break` for the loop's condition. It
//! then loses what that arm stored in an array, and takes a copy of an indexed uniform before it for a gradient (X4014):
//! `fixtures/draw/store-before-first-exit.frag` and `read-before-first-exit.frag`.
//!
//! ```glsl
//! while (x < y) { … }
//! // becomes
//! uint count = hidden(0u);
//! while (x < y) { count += 1u; if (count == 0xffffffffu) break; … }
//! ```

use foldhash::HashSet;

use super::array_loops::ArrayLoops;
use super::hidden_zero;
use crate::passes::analyze::{CallGraph, CountedLoop};
use crate::tree::{
    BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, ScalarKind, Traverser, Ty, VariableId, rewrite,
};

/// Afterwards every loop provably ends.
pub(crate) fn bound_loops(module: &mut Module<'_>, calls: &CallGraph) {
    let (array_loops, callees_index) = (ArrayLoops::new(module), callees_index(module, calls));
    rewrite(module, &mut Bound { array_loops, callees_index, written: HashSet::default() });
}

/// By function: whether a call in it may lead to a variable index. Expects each function to follow those that it calls.
fn callees_index(module: &Module<'_>, calls: &CallGraph) -> Vec<bool> {
    let [mut itself, mut through_calls] = [(); 2].map(|()| vec![false; module.functions().len()]);
    for (id, body) in module.definitions() {
        let mut callees = calls.calls(id).iter().map(|call| call.callee.index());
        through_calls[id.index()] = callees.any(|callee| itself[callee] || through_calls[callee]);
        itself[id.index()] = body.has(Has::DYNAMIC_INDEX);
    }
    through_calls
}

struct Bound {
    array_loops: ArrayLoops,
    callees_index: Vec<bool>,
    /// The variables that the body of some loop writes.
    written: HashSet<VariableId>,
}

/// The step in unsigned arithmetic, if it takes an `int` index away from its bound.
fn wrapping_step<'a>(module: &mut Module<'a>, header: &CountedLoop<'a>) -> Option<Node<'a>> {
    let moves_away = match header.comparison {
        BinaryOp::Less | BinaryOp::LessEqual => header.step < 0.0,
        BinaryOp::Greater | BinaryOp::GreaterEqual => header.step > 0.0,
        _ => header.start.is_constant() && header.bound.is_constant(),
    };
    if !moves_away || header.start.ty() != Ty::INT {
        return None;
    }
    let (index, step) = (module.variable(header.index), module.scalar(Scalar::Uint(header.step as i64 as u32)));
    let next = module.binary(BinaryOp::Add, module.convert(index, ScalarKind::Uint), step);
    Some(module.assign(index, module.convert(next, ScalarKind::Int)))
}

impl<'a> Traverser<'a, Edit> for Bound {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if !node.has(Has::LOOP) && (self.array_loops.innermost().is_none() || !node.has(Has::EFFECT)) {
            return Flow::Skip;
        }
        let is_own_step = |id| cx.parent().and_then(CountedLoop::of).is_some_and(|header| header.index == id);
        let targets = node
            .children()
            .iter()
            .enumerate()
            .filter(|&(position, _)| node.is_effectful() && cx.module.writes_child(node, position));
        self.written.extend(targets.filter_map(|(_, target)| target.as_variable()).filter(|&id| !is_own_step(id)));
        self.array_loops.enter(node);
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let (condition, body_position) = match node.kind() {
            Kind::For(_, [_, condition, ..]) => (condition, 3),
            Kind::While(_, [condition, _]) => (condition, 1),
            Kind::DoWhile(_, [_, condition]) => (condition, 0),
            _ => return,
        };
        let stores_into_array = self.array_loops.leave(node);
        let is_counted =
            CountedLoop::of(node).is_some_and(|header| header.ends() && !self.written.contains(&header.index));
        if is_counted || condition.as_scalar() == Some(Scalar::Bool(false)) {
            return;
        }
        let zero = hidden_zero(cx.module, ScalarKind::Uint);
        let (iterations, function) = (cx.temporary(zero), cx.function());
        let module = &mut *cx.module;
        let count = module.update(Some(BinaryOp::Add), iterations, module.scalar(Scalar::Uint(1)));
        let has_run_out = module.binary(BinaryOp::Equal, iterations, module.scalar(Scalar::Uint(u32::MAX)));
        let exit = module.if_else(has_run_out, &[Node::statement(Kind::Break)], &[]);
        let mut parts = node.children().to_vec();
        if let Some(step) = CountedLoop::of(node).and_then(|header| wrapping_step(module, &header)) {
            parts[2] = step;
        }
        // A loop without a condition has its tests in the body. They stay first if they can, since Mesa, under Wine, may
        // unroll a loop wrongly whose first exit it cannot count.
        let body = parts[body_position];
        let exit_may_store = |statement: &Node<'a>| statement.has(Has::BREAK) && statement.has(Has::EFFECT);
        let callees_index = function.is_some_and(|id| self.callees_index[id.index()]);
        let may_index = |it: &Node<'a>| it.has(Has::DYNAMIC_INDEX) || callees_index && it.has(Has::CALL);
        let up_to_exit = body.children().split_inclusive(|it| it.has(Has::BREAK)).next().unwrap_or_default();
        let needs_plain_exit =
            stores_into_array && body.children().iter().any(exit_may_store) || up_to_exit.iter().any(may_index);
        let reaches_end = !body.has(Has::CONTINUE) && !body.always_jumps();
        let counts_last = !condition.is_expression() && reaches_end && !needs_plain_exit;
        let (own, counting) = (body.children(), &[count, exit][..]);
        parts[body_position] = module.block(&if counts_last { [own, counting] } else { [counting, own] }.concat());
        cx.replace(node.with_children(cx.module.arena, &parts));
    }
}
