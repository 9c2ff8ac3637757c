//! Where each value flows: through assignments, calls, `out` parameters and control flow.
//!
//! There is one vertex for a variable and one for a function's result, however often they are assigned or called.
//! That keeps the graph linear in the size of the tree, and errs on one side only: it may show a flow that no run has.

mod builder;

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::tree::{FunctionId, Module, Node, NodeKey, Span, VariableId};

/// What a condition decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// The side of an `if` or `?:`, or the label of a `switch`.
    Branch,
    /// When a loop ends.
    Loop,
    /// Whether the right of `&&` or `||` is evaluated.
    ShortCircuit,
}

/// Something that values flow into and out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vertex {
    /// A variable or parameter.
    Variable(VariableId),
    /// What a function returns.
    Result(FunctionId),
    /// A condition, with its expression.
    Test(Test, Span),
    /// The arguments of a lookup other than the sampler, with the call.
    Coordinates(Span),
    /// What a lookup gives, with the call.
    Sample(Span),
    /// Whether some code runs at all.
    Control,
}

/// Names a [`Vertex`] of one graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexId(u32);

impl VertexId {
    /// Its position among the graph's vertices.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: VertexId,
    to: VertexId,
    span: Span,
}

/// The flows of a whole module.
pub struct DependencyGraph {
    vertices: Vec<Vertex>,
    /// Grouped by origin, each pair of vertices once.
    edges: Vec<Edge>,
    /// By vertex, and one more: where its edges start.
    starts: Vec<u32>,
    tests: HashMap<NodeKey, VertexId>,
}

impl DependencyGraph {
    /// Builds the graph in one walk.
    pub fn new(module: &Module<'_>) -> DependencyGraph {
        DependencyGraph::build(module, builder::Calls::Together)
    }

    /// As [`new`](Self::new), but where a function's result depends only on its arguments and on uniforms, each call
    /// gets just the flows of its own arguments. What such a function reads itself is then left out of its result, so
    /// this serves only to follow inputs.
    pub(crate) fn of_inputs(module: &Module<'_>) -> DependencyGraph {
        DependencyGraph::build(module, builder::Calls::Apart)
    }

    fn build(module: &Module<'_>, calls: builder::Calls) -> DependencyGraph {
        let mut graph = builder::build(module, calls);
        graph.group_edges();
        graph
    }

    /// A counting sort, which is linear and keeps the first of each edge's places in front.
    fn group_edges(&mut self) {
        self.find_starts();
        let (mut grouped, mut next) = (self.edges.clone(), std::mem::take(&mut self.starts));
        for edge in &self.edges {
            grouped[next[edge.from.index()] as usize] = *edge;
            next[edge.from.index()] += 1;
        }
        let mut last_origins = vec![None; self.vertices.len()];
        grouped.retain(|edge| last_origins[edge.to.index()].replace(edge.from) != Some(edge.from));
        self.edges = grouped;
        self.find_starts();
    }

    fn find_starts(&mut self) {
        self.starts = vec![0; self.vertices.len() + 1];
        self.edges.iter().for_each(|edge| self.starts[edge.from.index() + 1] += 1);
        (1..self.starts.len()).for_each(|at| self.starts[at] += self.starts[at - 1]);
    }

    /// Every vertex.
    pub fn vertices(&self) -> impl Iterator<Item = (VertexId, Vertex)> {
        (0..).map(VertexId).zip(self.vertices.iter().copied())
    }

    /// What an id names.
    pub fn vertex(&self, id: VertexId) -> Vertex {
        self.vertices[id.index()]
    }

    /// What `from` flows into directly, each with the first place where it does.
    pub fn successors(&self, from: VertexId) -> impl Iterator<Item = (VertexId, Span)> {
        let [start, end] = [0, 1].map(|next| self.starts[from.index() + next] as usize);
        self.edges[start..end].iter().map(|edge| (edge.to, edge.span))
    }

    /// The condition of an `if`, loop, `switch`, `?:`, `&&` or `||` of the tree that the graph was built from.
    pub fn test_of(&self, node: &Node<'_>) -> Option<VertexId> {
        self.tests.get(&node.key()).copied()
    }

    /// Follows every flow from the vertices that `is_source` picks.
    pub fn flows_from(&self, is_source: impl Fn(Vertex) -> bool) -> Flows<'_> {
        self.flows_between(is_source, |_| false)
    }

    /// The same, but no flow goes on from a vertex that `is_end` picks.
    pub fn flows_between(&self, is_source: impl Fn(Vertex) -> bool, is_end: impl Fn(Vertex) -> bool) -> Flows<'_> {
        let mut steps = vec![None; self.vertices.len()];
        let mut pending: VecDeque<VertexId> =
            self.vertices().filter(|&(_, it)| is_source(it)).map(|(id, _)| id).collect();
        pending.iter().for_each(|&id| steps[id.index()] = Some((id, Span::NONE)));
        while let Some(from) = pending.pop_front() {
            for (to, span) in self.successors(from) {
                if steps[to.index()].is_none() {
                    steps[to.index()] = Some((from, span));
                    pending.extend((!is_end(self.vertex(to))).then_some(to));
                }
            }
        }
        Flows { graph: self, steps }
    }
}

/// What some vertices flow into, directly or not.
pub struct Flows<'g> {
    graph: &'g DependencyGraph,
    /// For each vertex reached: the one before it on a shortest way, which for a source is itself.
    steps: Vec<Option<(VertexId, Span)>>,
}

impl Flows<'_> {
    /// Whether `id` is a source, or a source flows into it.
    pub fn reaches(&self, id: VertexId) -> bool {
        self.steps[id.index()].is_some()
    }

    /// A shortest way from a source to `id`: each vertex, with the place where the value enters it.
    pub fn path_to(&self, id: VertexId) -> Vec<(Vertex, Span)> {
        let (mut path, mut current) = (Vec::new(), Some(id));
        while let Some((at, (before, span))) = current.and_then(|at| Some((at, self.steps[at.index()]?))) {
            path.push((self.graph.vertex(at), span));
            current = (before != at).then_some(before);
        }
        path.reverse();
        path
    }
}
