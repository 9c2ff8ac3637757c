//! Which function calls which, and how deep the calls go.

use std::ops::Range;

use crate::tree::{Cx, Flow, FunctionId, Has, Kind, Module, Node, Span, Traverser, walk};

/// The first call of one function by another.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The function that is called.
    pub callee: FunctionId,
    /// The call.
    pub span: Span,
}

#[derive(Clone, Default)]
struct Entry {
    /// Its calls in `CallGraph::calls`. Absent if it has no definition.
    calls: Option<Range<usize>>,
    /// Functions on the longest chain that starts with it; 0 until that is known.
    depth: u32,
    is_reachable: bool,
    /// While the graph is made: the last function that was found to call it, and whether the search is within it.
    last_caller: Option<FunctionId>,
    is_open: bool,
}

/// The calls among a module's functions.
pub struct CallGraph {
    entries: Vec<Entry>,
    calls: Vec<Call>,
    order: Vec<FunctionId>,
    cycle: Option<Vec<Call>>,
}

impl CallGraph {
    /// Finds the calls in `module`, and what `main` reaches.
    pub fn new(module: &Module<'_>) -> CallGraph {
        CallGraph::from_entry(module, module.main())
    }

    /// Finds the calls in `module`, and what `entry` reaches.
    pub fn from_entry(module: &Module<'_>, entry: Option<FunctionId>) -> CallGraph {
        let count = module.functions().len();
        let mut graph = CallGraph {
            entries: vec![Entry::default(); count],
            calls: vec![],
            order: Vec::with_capacity(count),
            cycle: None,
        };
        walk(module, &mut Collector(&mut graph));
        let mut path = Vec::new();
        for (id, _) in module.definitions() {
            graph.explore(id, &mut path);
        }
        let (mut next, mut pending) = (entry, Vec::new());
        while let Some(id) = next.take().or_else(|| pending.pop()) {
            if !std::mem::replace(&mut graph.entries[id.index()].is_reachable, true) {
                pending.extend(graph.calls(id).iter().map(|call| call.callee));
            }
        }
        graph
    }

    /// A depth-first search that orders, measures and looks for a cycle.
    fn explore(&mut self, start: FunctionId, path: &mut Vec<(Call, usize)>) {
        let mut next = Some(Call { callee: start, span: Span::NONE });
        loop {
            match next {
                Some(call) if self.entries[call.callee.index()].is_open && self.cycle.is_none() => {
                    let within = path.iter().skip_while(|(step, _)| step.callee != call.callee).skip(1);
                    self.cycle = Some(within.map(|&(step, _)| step).chain([call]).collect());
                }
                Some(call) if self.entries[call.callee.index()].is_open || self.depth(call.callee) > 0 => {}
                Some(call) => {
                    self.entries[call.callee.index()].is_open = true;
                    path.push((call, 0));
                }
                None => {
                    let Some((Call { callee: id, .. }, _)) = path.pop() else { return };
                    self.entries[id.index()].is_open = false;
                    self.entries[id.index()].depth =
                        1 + self.calls(id).iter().map(|it| self.depth(it.callee)).max().unwrap_or(0);
                    self.order.push(id);
                }
            }
            let Some((top, position)) = path.last_mut() else { return };
            next = self.calls(top.callee).get(*position).copied();
            *position += 1;
        }
    }

    /// How many functions the module had when the graph was made.
    pub(crate) fn functions(&self) -> usize {
        self.entries.len()
    }

    /// What `caller` calls, each function once, in the order of the source.
    pub fn calls(&self, caller: FunctionId) -> &[Call] {
        self.entries[caller.index()].calls.clone().map_or(&[], |range| &self.calls[range])
    }

    /// Whether the function has a body.
    pub fn is_defined(&self, id: FunctionId) -> bool {
        self.entries[id.index()].calls.is_some()
    }

    /// Whether the entry point is this function, or leads to it.
    pub fn is_reachable(&self, id: FunctionId) -> bool {
        self.entries[id.index()].is_reachable
    }

    /// Every function that is defined or called. Without recursion, each comes after all that it calls.
    pub fn callees_first(&self) -> &[FunctionId] {
        &self.order
    }

    /// A chain of calls whose last callee makes its first call, if the module has recursion.
    pub fn cycle(&self) -> Option<&[Call]> {
        self.cycle.as_deref()
    }

    /// The number of functions on the longest chain that starts with `id`.
    pub fn depth(&self, id: FunctionId) -> u32 {
        self.entries[id.index()].depth
    }

    /// The calls of the longest chain that starts with `id`.
    pub fn deepest_chain(&self, id: FunctionId) -> Vec<Call> {
        let next = |caller: FunctionId| {
            self.calls(caller).iter().copied().find(|it| self.depth(it.callee) + 1 == self.depth(caller))
        };
        std::iter::successors(next(id), |call| next(call.callee)).collect()
    }
}

struct Collector<'g>(&'g mut CallGraph);

impl<'a> Traverser<'a> for Collector<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let CallGraph { entries, calls, .. } = self.0;
        match node.kind() {
            Kind::Function(id, _) => entries[id.index()].calls = Some(calls.len()..calls.len()),
            Kind::Call(callee, _) => {
                if let Some(caller) = cx.function()
                    && entries[callee.index()].last_caller.replace(caller) != Some(caller)
                    && let Some(range) = &mut entries[caller.index()].calls
                {
                    calls.push(Call { callee, span: node.span() });
                    range.end = calls.len();
                }
            }
            _ => {}
        }
        Flow::enter_if(node.has(Has::CALL) || cx.depth() == 0)
    }
}
