//! What inlining every call makes of a tree, which can double at each level of calls. Every count saturates.

use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Node, Span, Traverser, walk, walk_node};

/// One call in the tree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CallSite {
    /// The function that it stands in.
    pub caller: FunctionId,
    /// The function that is called.
    pub callee: FunctionId,
    /// The call.
    pub span: Span,
}

/// The size of the whole tree, in nodes. If it is plainly within `limit`, this may be more than the true count.
///
/// Expects each function to follow those that it calls.
pub(crate) fn inlined_size<'a>(module: &Module<'a>, limit: u64) -> u64 {
    let copies = inlined_copies(module, module.main(), &call_sites(module));
    let most_copies = copies.iter().copied().max().unwrap_or(0);
    let estimate = most_copies.saturating_mul(module.arena.node_count() as u64);
    if estimate <= limit {
        return estimate;
    }
    let size_of_copies =
        |(id, body): (FunctionId, &Node<'a>)| copies[id.index()].saturating_mul(node_count(module, body));
    module.definitions().map(size_of_copies).fold(0, u64::saturating_add)
}

/// By function: how many copies of it `entry` holds. In `sites`, a function's calls must follow those of its callees.
pub fn inlined_copies(module: &Module<'_>, entry: Option<FunctionId>, sites: &[CallSite]) -> Vec<u64> {
    let mut copies = vec![0u64; module.functions().len()];
    entry.into_iter().for_each(|entry| copies[entry.index()] = 1);
    for CallSite { caller, callee, .. } in sites.iter().rev() {
        copies[callee.index()] = copies[callee.index()].saturating_add(copies[caller.index()]);
    }
    copies
}

/// Every call within a function, in the order of the tree.
pub fn call_sites(module: &Module<'_>) -> Vec<CallSite> {
    struct Sites(Vec<CallSite>);
    impl<'a> Traverser<'a> for Sites {
        fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
            if let Kind::Call(callee, _) = node.kind() {
                self.0.extend(cx.function().map(|caller| CallSite { caller, callee, span: node.span() }));
            }
            Flow::enter_if(node.has(Has::CALL))
        }
    }
    let mut sites = Sites(Vec::new());
    walk(module, &mut sites);
    sites.0
}

/// The nodes of `body`, with nothing inlined.
pub fn node_count<'a>(module: &Module<'a>, body: &Node<'a>) -> u64 {
    struct Count(u64);
    impl<'a> Traverser<'a> for Count {
        fn pre(&mut self, _: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
            self.0 += 1;
            Flow::Children
        }
    }
    let mut count = Count(0);
    walk_node(module, body, &mut count);
    count.0
}
