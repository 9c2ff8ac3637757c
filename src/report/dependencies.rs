//! The dependency graph, as text and for Graphviz.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use super::bounded::{Bounded, within};
use crate::config::Limits;
use crate::diagnostic::Diagnostics;
use crate::passes::analyze::{DependencyGraph, Test, Vertex, VertexId};
use crate::tree::{Module, Span};

/// Each value, with those that it flows into.
pub fn text(module: &Module<'_>, limits: &Limits) -> Result<String, Diagnostics> {
    within(limits, |out| write_text(out, module))
}

/// For Graphviz. Values are boxes, and tests are diamonds.
pub fn dot(module: &Module<'_>, limits: &Limits) -> Result<String, Diagnostics> {
    within(limits, |out| write_dot(out, module))
}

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
    let with_line = |what: &str, span: Span| format!("{what} (line {})", module.locate(span).line());
    match graph.vertex(id) {
        Vertex::Variable(id) if module[id].is_global => module.text(module[id].name).to_owned(),
        Vertex::Variable(id) => with_line(module.text(module[id].name), module[id].span),
        Vertex::Result(id) => format!("result of {}", module.signature(id)),
        Vertex::Test(Test::Branch, span) => with_line("condition", span),
        Vertex::Test(Test::Loop, span) => with_line("loop test", span),
        Vertex::Test(Test::ShortCircuit, span) => with_line("left of && or ||", span),
        Vertex::Coordinates(span) => with_line("lookup coordinates", span),
        Vertex::Sample(span) => with_line("lookup", span),
        _ => format!("control {}", id.index()),
    }
}

fn write_text(out: &mut Bounded, module: &Module<'_>) -> fmt::Result {
    let graph = DependencyGraph::new(module);
    for (from, targets) in flows(&graph) {
        writeln!(out, "{}", name(module, &graph, from))?;
        targets.into_iter().try_for_each(|to| writeln!(out, "  -> {}", name(module, &graph, to)))?;
    }
    Ok(())
}

fn write_dot(out: &mut Bounded, module: &Module<'_>) -> fmt::Result {
    let graph = DependencyGraph::new(module);
    out.write_str("digraph dependencies {\n")?;
    let flows = flows(&graph);
    for &id in flows.keys().chain(flows.values().flatten()).collect::<BTreeSet<_>>() {
        let shape = if let Vertex::Test(..) = graph.vertex(id) { "diamond" } else { "box" };
        writeln!(out, "    v{} [label={:?}, shape={shape}];", id.index(), name(module, &graph, id))?;
        for to in flows.get(&id).into_iter().flatten() {
            writeln!(out, "    v{} -> v{};", id.index(), to.index())?;
        }
    }
    writeln!(out, "}}")
}
