//! Finds where a name is used.

use crate::tree::{Cx, Flow, Kind, Module, Node, Span, Traverser, walk_node};

/// Each use of a variable called `name`, and each call of a function called so, within `node`. A constant scalar,
/// vector or matrix has no uses, since its value stands in their place.
pub fn search_symbol<'a>(module: &Module<'a>, node: &Node<'a>, name: &str) -> Vec<Span> {
    let mut search = Search { name, found: Vec::new() };
    walk_node(module, node, &mut search);
    search.found
}

struct Search<'n> {
    name: &'n str,
    found: Vec<Span>,
}

impl<'a> Traverser<'a> for Search<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let name = match node.kind() {
            Kind::Variable(id) => cx.module[id].name,
            Kind::Call(id, _) => cx.module[id].name,
            _ => return Flow::Children,
        };
        self.found.extend((cx.module.text(name) == self.name).then(|| node.span()));
        Flow::Children
    }
}
