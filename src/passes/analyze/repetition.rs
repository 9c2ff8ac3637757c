//! Finds the functions that run inside a loop.

use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Node, Traverser, walk};

#[derive(Default)]
pub(crate) struct Repetition {
    /// By function: whether a loop calls it, directly or not.
    is_repeated: Vec<bool>,
    /// The loops around the current node. A function that runs in one counts as one.
    loops: u32,
}

impl Repetition {
    /// Expects each function to follow those that it calls.
    pub fn new(module: &Module<'_>) -> Repetition {
        let mut found = Repetition { is_repeated: vec![false; module.functions().len()], loops: 0 };
        if module.root.has(Has::LOOP) {
            walk(module, &mut found);
        }
        found
    }

    pub fn includes(&self, function: FunctionId) -> bool {
        self.is_repeated.get(function.index()) == Some(&true)
    }
}

impl<'a> Traverser<'a> for Repetition {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            // Callers first.
            _ if cx.depth() == 0 => return Flow::RightToLeft,
            Kind::Function(id, _) => self.loops = u32::from(self.includes(id)),
            _ if !node.has(Has::CALL) || self.loops == 0 && !node.has(Has::LOOP) => return Flow::Skip,
            Kind::Call(id, _) => self.is_repeated[id.index()] |= self.loops > 0,
            _ => self.loops += u32::from(node.is_loop()),
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        self.loops -= u32::from(node.is_loop());
    }
}
