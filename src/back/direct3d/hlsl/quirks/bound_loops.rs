//! Gives a way out to each loop that might have none.
//!
//! FXC (X3696) and DXC refuse a loop that they can prove endless, even one that never runs, and they see through more
//! than a validator can. A counter that takes 2³² turns to run out changes no program that a GPU would finish.
//!
//! ```glsl
//! while (x < y) { … }
//! // becomes
//! uint turns = 0u;
//! while (x < y) { turns += 1u; if (turns == 0xffffffffu) break; … }
//! ```

use foldhash::HashSet;

use crate::passes::analyze::CountedLoop;
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, Traverser, VariableId, rewrite};

/// Afterwards every loop provably ends.
pub(crate) fn bound_loops(module: &mut Module<'_>) {
    rewrite(module, &mut Bound { depth: 0, written: HashSet::default() });
}

struct Bound {
    depth: u32,
    /// The variables that the body of some loop writes.
    written: HashSet<VariableId>,
}

impl<'a> Traverser<'a, Edit> for Bound {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if !node.has(Has::LOOP) && (self.depth == 0 || !node.has(Has::EFFECT)) {
            return Flow::Skip;
        }
        let is_own_step = |id| cx.parent().and_then(CountedLoop::of).is_some_and(|header| header.index == id);
        let targets = node
            .children()
            .iter()
            .enumerate()
            .filter(|&(position, _)| node.is_effectful() && cx.module.writes_child(node, position));
        self.written.extend(targets.filter_map(|(_, target)| target.as_variable()).filter(|&id| !is_own_step(id)));
        self.depth += u32::from(node.is_loop());
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let (condition, body_position) = match node.kind() {
            Kind::For(_, [_, condition, ..]) => (condition, 3),
            Kind::While(_, [condition, _]) => (condition, 1),
            Kind::DoWhile(_, [_, condition]) => (condition, 0),
            _ => return,
        };
        self.depth -= 1;
        let is_counted =
            CountedLoop::of(node).is_some_and(|header| header.ends() && !self.written.contains(&header.index));
        if is_counted || condition.as_scalar() == Some(Scalar::Bool(false)) {
            return;
        }
        let turns = cx.temporary(cx.module.scalar(Scalar::Uint(0)));
        let module = &mut *cx.module;
        let count = module.update(Some(BinaryOp::Add), turns, module.scalar(Scalar::Uint(1)));
        let has_run_out = module.binary(BinaryOp::Equal, turns, module.scalar(Scalar::Uint(u32::MAX)));
        let exit = module.if_else(has_run_out, &[Node::statement(Kind::Break)], &[]);
        let mut parts = node.children().to_vec();
        parts[body_position] = module.block(&[&[count, exit], parts[body_position].children()].concat());
        cx.replace(node.with_children(cx.module.arena, &parts));
    }
}
