//! Copies a function's body, for a pass that specialises or inlines it.

use foldhash::HashMap;

use crate::tree::{Cx, Edit, Flow, Kind, Module, Node, Traverser, VariableId, Visit, rewrite_node};

/// What stands for each of some variables.
pub(crate) type Substitutes<'a> = HashMap<VariableId, Node<'a>>;

/// `body` with `substitutes` put in, and with locals of its own.
pub(crate) fn instantiate<'a>(module: &mut Module<'a>, body: &Node<'a>, substitutes: Substitutes<'a>) -> Node<'a> {
    rewrite_node(module, body, &mut Instantiate { substitutes })
}

struct Instantiate<'a> {
    substitutes: Substitutes<'a>,
}

impl<'a> Traverser<'a, Edit> for Instantiate<'a> {
    fn visit_symbol(&mut self, id: VariableId, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let Some(substitute) = self.substitutes.get(&id) {
            cx.replace(substitute.at(node.span()));
        }
        Flow::Skip
    }

    fn visit_declaration(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let (Visit::Post, Kind::Declare(id, value)) = (visit, node.kind()) {
            let copy = cx.module.add_variable(cx.module[id]);
            self.substitutes.insert(id, cx.module.variable(copy));
            cx.replace(node.with_kind(Kind::Declare(copy, value)));
        }
        Flow::Children
    }
}
