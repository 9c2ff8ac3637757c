//! The size of a tree once every call is inlined, which can double at each level of calls.

use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Node, Traverser, walk, walk_node};

/// In nodes. If it is plainly within `limit`, this may be more than the true count.
///
/// Expects each function to follow those that it calls.
pub(super) fn inlined_size<'a>(module: &Module<'a>, limit: u64) -> u64 {
    let mut calls = Calls(Vec::new());
    walk(module, &mut calls);
    let mut copies = vec![0u64; module.functions().len()];
    module.main().into_iter().for_each(|main| copies[main.index()] = 1);
    for (caller, callee) in calls.0.into_iter().rev() {
        copies[callee.index()] = copies[callee.index()].saturating_add(copies[caller.index()]);
    }
    let most_copies = copies.iter().copied().max().unwrap_or(0);
    let estimate = most_copies.saturating_mul(module.arena.node_count() as u64);
    if estimate <= limit {
        return estimate;
    }
    let size_of_copies = |(id, body): (FunctionId, &Node<'a>)| copies[id.index()].saturating_mul(size(module, body));
    module.definitions().map(size_of_copies).fold(0, u64::saturating_add)
}

/// Each call's caller and callee.
struct Calls(Vec<(FunctionId, FunctionId)>);

impl<'a> Traverser<'a> for Calls {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if let Kind::Call(callee, _) = node.kind() {
            self.0.extend(cx.function().map(|caller| (caller, callee)));
        }
        Flow::enter_if(node.has(Has::CALL))
    }
}

fn size<'a>(module: &Module<'a>, body: &Node<'a>) -> u64 {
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
