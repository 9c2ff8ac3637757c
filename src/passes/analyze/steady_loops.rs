//! Finds the counted loops whose header tells the truth, because nothing but their step writes the index.

use foldhash::HashSet;

use super::CountedLoop;
use crate::tree::{Cx, Flow, Has, Module, Node, Traverser, VariableId, walk};

pub(crate) struct SteadyLoops {
    /// The variables that something in a loop writes, other than the step of their own loop.
    disturbed: HashSet<VariableId>,
    open_loops: u32,
}

impl SteadyLoops {
    pub fn new(module: &Module<'_>) -> SteadyLoops {
        let mut loops = SteadyLoops { disturbed: HashSet::default(), open_loops: 0 };
        walk(module, &mut loops);
        loops
    }

    /// The header of `node`, if it is such a loop. It may still leave early.
    pub fn header<'a>(&self, node: &Node<'a>) -> Option<CountedLoop<'a>> {
        CountedLoop::of(node).filter(|header| !self.disturbed.contains(&header.index))
    }
}

impl<'a> Traverser<'a> for SteadyLoops {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let may_write_in_loop = node.has(Has::LOOP) || self.open_loops > 0 && node.has(Has::EFFECT);
        let is_own_step = || cx.position() == CountedLoop::STEP && cx.parent().and_then(CountedLoop::of).is_some();
        if !may_write_in_loop || is_own_step() {
            return Flow::Skip;
        }
        for (position, child) in node.children().iter().enumerate().filter(|_| node.is_effectful()) {
            self.disturbed.extend(child.as_variable().filter(|_| cx.module.writes_child(node, position)));
        }
        self.open_loops += u32::from(node.is_loop());
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        self.open_loops -= u32::from(node.is_loop());
    }
}
