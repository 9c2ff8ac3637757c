//! The dependency graph, as text and for Graphviz.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use subtend::passes::analyze::{DependencyGraph, Test, Vertex, VertexId};
use subtend::tree::{Module, Span};

/// What each vertex flows into. Control that only one thing decides is shown as that thing.
fn flows(graph: &DependencyGraph) -> BTreeMap<VertexId, BTreeSet<VertexId>> {
    let is_control = |id: VertexId| graph.vertex(id) == Vertex::Control;
    let decided = graph.flows_from(|vertex| vertex != Vertex::Control);
    let edges = || {
        graph
            .vertices()
            .filter(|&(id, _)| decided.reaches(id))
            .flat_map(|(from, _)| graph.successors(from).map(move |(to, _)| (from, to)))
    };
    let mut causes = vec![0; graph.vertices().count()];
    edges().for_each(|(_, to)| causes[to.index()] += 1);
    let is_hidden = |id: VertexId| is_control(id) && (causes[id.index()] <= 1 || graph.successors(id).next().is_none());

    let mut shown = BTreeMap::new();
    for (from, _) in graph.vertices().filter(|&(id, _)| !is_hidden(id)) {
        let (mut targets, mut pending) = (BTreeSet::new(), vec![from]);
        while let Some(at) = pending.pop() {
            for (to, _) in graph.successors(at) {
                if is_hidden(to) { pending.push(to) } else { targets.extend((to != from).then_some(to)) }
            }
        }
        shown.extend((!targets.is_empty()).then_some((from, targets)));
    }
    shown
}

fn name(module: &Module<'_>, graph: &DependencyGraph, id: VertexId) -> String {
    let placed = |what: &str, span: Span| format!("{what} (line {})", module.locate(span).line());
    match graph.vertex(id) {
        Vertex::Variable(id) if module[id].is_global => module.text(module[id].name).to_owned(),
        Vertex::Variable(id) => placed(module.text(module[id].name), module[id].span),
        Vertex::Result(id) => format!("result of {}", module.signature(id)),
        Vertex::Test(Test::Branch, span) => placed("condition", span),
        Vertex::Test(Test::Loop, span) => placed("loop test", span),
        Vertex::Test(Test::ShortCircuit, span) => placed("left of && or ||", span),
        Vertex::Coordinates(span) => placed("lookup coordinates", span),
        Vertex::Sample(span) => placed("lookup", span),
        _ => format!("control {}", id.index()),
    }
}

pub fn text(module: &Module<'_>) -> String {
    let (graph, mut out) = (DependencyGraph::new(module), String::new());
    for (from, targets) in flows(&graph) {
        let _ = writeln!(out, "{}", name(module, &graph, from));
        out.extend(targets.into_iter().map(|to| format!("  -> {}\n", name(module, &graph, to))));
    }
    out
}

/// Values are boxes, and tests are diamonds.
pub fn dot(module: &Module<'_>) -> String {
    let (graph, mut out) = (DependencyGraph::new(module), String::from("digraph dependencies {\n"));
    let flows = flows(&graph);
    for &id in flows.keys().chain(flows.values().flatten()).collect::<BTreeSet<_>>() {
        let shape = if let Vertex::Test(..) = graph.vertex(id) { "diamond" } else { "box" };
        let _ = writeln!(out, "    v{} [label={:?}, shape={shape}];", id.index(), name(module, &graph, id));
        out.extend(flows.get(&id).into_iter().flatten().map(|to| format!("    v{} -> v{};\n", id.index(), to.index())));
    }
    out + "}\n"
}
