//! Which variables the code that can run writes: by assignment, `++` or `--`, or as an `out` argument.

use super::CallGraph;
use crate::tree::{BuiltinVariable, Cx, Flow, Has, Kind, Module, Node, Span, Traverser, VariableId, walk};

/// The first write of each variable, in `main` or a function that it reaches. An initialiser is not a write.
pub struct Writes {
    first: Vec<Option<Span>>,
}

impl Writes {
    /// Looks at every effect once.
    pub fn new(module: &Module<'_>, calls: &CallGraph) -> Writes {
        let mut search = Search { first: vec![None; module.variables().len()], calls };
        walk(module, &mut search);
        Writes { first: search.first }
    }

    /// Where the variable, or a part of it, is first written.
    pub fn of(&self, id: VariableId) -> Option<Span> {
        self.first.get(id.index()).copied().flatten()
    }

    /// Where a built-in variable such as `gl_PointSize` is first written.
    pub fn of_builtin(&self, module: &Module<'_>, builtin: BuiltinVariable) -> Option<Span> {
        self.of(module.builtin_variable(builtin)?)
    }
}

struct Search<'g> {
    first: Vec<Option<Span>>,
    calls: &'g CallGraph,
}

impl<'a> Traverser<'a> for Search<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        for (position, child) in node.children().iter().enumerate().filter(|_| node.is_effectful()) {
            if let Some(id) = child.root_variable().filter(|_| cx.module.writes_child(node, position)) {
                self.first[id.index()].get_or_insert(child.span());
            }
        }
        let is_dead = matches!(node.kind(), Kind::Function(id, _) if !self.calls.is_reachable(id));
        Flow::enter_if(node.has(Has::EFFECT) && !is_dead)
    }
}
