//! Moves the initialisers of globals into `main`, unless they are constant. Only WebGL's ESSL 1.00 has such.
//!
//! ```glsl
//! float size = scale * 2.0;  void main() { … }
//! // becomes
//! float size;  void main() { size = scale * 2.0; … }
//! ```

use crate::passes::rewrite::prepend_to_main;
use crate::tree::{Cx, Edit, Flow, Kind, Module, Node, Traverser, Variable, rewrite};

/// Afterwards every global's initialiser is constant. The assignments keep the order of the source.
pub(crate) fn defer_initialisers(module: &mut Module<'_>) {
    defer_initialisers_where(module, |_, value| !value.is_constant());
}

/// Moves the initialisers that `applies` picks.
pub(crate) fn defer_initialisers_where(module: &mut Module<'_>, applies: fn(&Variable, &Node<'_>) -> bool) {
    let mut pass = Defer { applies, assignments: Vec::new() };
    rewrite(module, &mut pass);
    prepend_to_main(module, &pass.assignments);
}

struct Defer<'a> {
    applies: fn(&Variable, &Node<'_>) -> bool,
    assignments: Vec<Node<'a>>,
}

impl<'a> Traverser<'a, Edit> for Defer<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let Kind::Declare(id, Some(value)) = node.kind()
            && (self.applies)(&cx.module[id], value)
        {
            self.assignments.push(cx.module.assign(cx.module.variable(id), *value).at(node.span()));
            cx.replace(cx.module.declare(id, None).at(node.span()));
        }
        Flow::enter_if(cx.depth() == 0)
    }
}
