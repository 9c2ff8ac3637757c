//! The call graph, as text and for Graphviz.

use std::collections::HashSet;
use std::fmt::{self, Write};

use subtend::passes::analyze::{Call, CallGraph};
use subtend::tree::{FunctionId, Module};

use super::bounded::Bounded;
use super::sizes::{Size, sizes};
use crate::escape;
use crate::render::counted;

/// The functions of the cycle if there is one, else of the deepest chain from the entry point.
fn chain(graph: &CallGraph, entry: Option<FunctionId>) -> Vec<FunctionId> {
    let from =
        |first: FunctionId, calls: &[Call]| [first].into_iter().chain(calls.iter().map(|call| call.callee)).collect();
    let deepest = entry.or_else(|| graph.callees_first().iter().copied().max_by_key(|&id| graph.depth(id)));
    match (graph.cycle(), deepest) {
        (Some(cycle @ [.., last]), _) => from(last.callee, cycle),
        (_, Some(first)) => from(first, &graph.deepest_chain(first)),
        _ => Vec::new(),
    }
}

pub fn text(out: &mut Bounded, module: &Module<'_>, entry: Option<FunctionId>) -> fmt::Result {
    let graph = CallGraph::from_entry(module, entry);
    let sizes = sizes(module, &graph, entry);
    for &id in graph.callees_first().iter().rev() {
        let size = &sizes[id.index()];
        write!(out, "{}: ", module.signature(id))?;
        if graph.is_defined(id) {
            write_size(out, size, &graph)?;
        } else {
            out.write_str("not defined")?;
        }
        writeln!(out, "{}", if entry.is_some() && !graph.is_reachable(id) { "; not used" } else { "" })?;
        for &(caller, span) in &size.call_sites {
            let at = module.locate(span);
            writeln!(out, "  <- {}, {}:{}", module.signature(caller), escape::line(at.source_name()), at.line())?;
        }
        for call in graph.calls(id) {
            writeln!(out, "  -> {}", module.signature(call.callee))?;
        }
    }
    let names: Vec<&str> = chain(&graph, entry).iter().map(|&id| module.text(module[id].name)).collect();
    let title =
        if graph.cycle().is_some() { "recursion".to_owned() } else { format!("deepest chain ({})", names.len()) };
    writeln!(out, "\n{title}: {}", names.join(" -> "))
}

fn write_size(out: &mut Bounded, size: &Size, graph: &CallGraph) -> fmt::Result {
    out.write_str(&counted(size.own, "node"))?;
    if graph.cycle().is_some() {
        return Ok(());
    }
    let number = |count: u64| format!("{}{count}", if count == u64::MAX { "at least " } else { "" });
    write!(out, ", {} with its calls inlined", number(size.inlined))?;
    if size.copies > 1 {
        write!(out, "; copied {} times", number(size.copies))?;
    }
    Ok(())
}

/// The chain is bold, and what is not used is grey.
pub fn dot(out: &mut Bounded, module: &Module<'_>, entry: Option<FunctionId>) -> fmt::Result {
    let graph = CallGraph::from_entry(module, entry);
    out.write_str("digraph calls {\n    node [shape=box];\n")?;
    let bold: HashSet<[FunctionId; 2]> = chain(&graph, entry).windows(2).map(|pair| [pair[0], pair[1]]).collect();
    for &id in graph.callees_first().iter().rev() {
        let colour = if graph.is_reachable(id) { "" } else { ", color=gray, fontcolor=gray" };
        writeln!(out, "    f{} [label={:?}{colour}];", id.index(), module.signature(id))?;
        for call in graph.calls(id) {
            let style = if bold.contains(&[id, call.callee]) { " [style=bold]" } else { "" };
            writeln!(out, "    f{} -> f{}{style};", id.index(), call.callee.index())?;
        }
    }
    writeln!(out, "}}")
}
