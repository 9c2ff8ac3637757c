//! What inlining makes of each function. Compilers for Direct3D inline every call, so this is what they spend time on.

use subtend::passes::analyze::CallGraph;
use subtend::tree::{Cx, Flow, FunctionId, Kind, Module, Node, Span, Traverser, walk_node};

/// Sizes are in nodes of the tree, and every count saturates.
#[derive(Clone, Default)]
pub struct Size {
    pub own: u64,
    /// With a copy of the callee for each call.
    pub inlined: u64,
    /// How many copies of the function the entry point then holds.
    pub copies: u64,
    /// Each call of the function, with its caller.
    pub call_sites: Vec<(FunctionId, Span)>,
}

/// By function. If the graph has a cycle, `inlined` and `copies` mean nothing.
pub fn sizes(module: &Module<'_>, graph: &CallGraph, entry: Option<FunctionId>) -> Vec<Size> {
    let mut sizes = vec![Size::default(); module.functions().len()];
    for (id, body) in module.definitions() {
        walk_node(module, body, &mut Counter { function: id, sizes: &mut sizes });
    }
    for &id in graph.callees_first() {
        let size = &mut sizes[id.index()];
        size.inlined = size.inlined.saturating_add(size.own);
        let inlined = size.inlined;
        for (caller, _) in size.call_sites.clone() {
            sizes[caller.index()].inlined = sizes[caller.index()].inlined.saturating_add(inlined);
        }
    }
    for &id in graph.callees_first().iter().rev() {
        let from_callers = sizes[id.index()].call_sites.iter().map(|(caller, _)| sizes[caller.index()].copies);
        sizes[id.index()].copies = from_callers.fold(u64::from(entry == Some(id)), u64::saturating_add);
    }
    sizes
}

struct Counter<'s> {
    function: FunctionId,
    sizes: &'s mut [Size],
}

impl<'a> Traverser<'a> for Counter<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        self.sizes[self.function.index()].own += 1;
        if let Kind::Call(callee, _) = node.kind() {
            self.sizes[callee.index()].call_sites.push((self.function, node.span()));
        }
        Flow::Children
    }
}
