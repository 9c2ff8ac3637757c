//! The call graph, as text, for Graphviz and as JSON.

use std::collections::HashSet;
use std::fmt::{self, Write};

use serde_json::json;

use super::bounded::{Bounded, within};
use super::escape;
use super::sizes::{Size, sizes};
use crate::config::Limits;
use crate::diagnostic::{Diagnostics, counted};
use crate::passes::analyze::{Call, CallGraph, CallSite};
use crate::tree::{FunctionId, Module};

/// Each function with its size, callers and callees, and then the deepest chain from `entry`.
pub fn text(module: &Module<'_>, entry: Option<FunctionId>, limits: &Limits) -> Result<String, Diagnostics> {
    within(limits, |out| write_text(out, module, entry))
}

/// For Graphviz. The chain is bold, and what is not used is grey.
pub fn dot(module: &Module<'_>, entry: Option<FunctionId>, limits: &Limits) -> Result<String, Diagnostics> {
    within(limits, |out| write_dot(out, module, entry))
}

/// An object with `functions`, callers first; the `chain`, as positions among them; and whether that is `recursive`.
pub fn json(module: &Module<'_>, entry: Option<FunctionId>, limits: &Limits) -> Result<String, Diagnostics> {
    within(limits, |out| write_json(out, module, entry))
}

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

fn write_text(out: &mut Bounded, module: &Module<'_>, entry: Option<FunctionId>) -> fmt::Result {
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
        for &CallSite { caller, span, .. } in &size.call_sites {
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

fn write_dot(out: &mut Bounded, module: &Module<'_>, entry: Option<FunctionId>) -> fmt::Result {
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

fn write_json(out: &mut Bounded, module: &Module<'_>, entry: Option<FunctionId>) -> fmt::Result {
    let graph = CallGraph::from_entry(module, entry);
    let (sizes, is_recursive) = (sizes(module, &graph, entry), graph.cycle().is_some());
    let listed = || graph.callees_first().iter().rev().copied().enumerate();
    let mut positions = vec![0; sizes.len()];
    listed().for_each(|(position, id)| positions[id.index()] = position);
    let chain: Vec<usize> = chain(&graph, entry).iter().map(|id| positions[id.index()]).collect();
    write!(out, r#"{{"recursive":{is_recursive},"chain":{},"functions":["#, json!(chain))?;
    for (position, id) in listed() {
        let size = &sizes[id.index()];
        let function = json!({
            "name": module.text(module[id].name),
            "signature": module.signature(id),
            "defined": graph.is_defined(id),
            "used": graph.is_reachable(id),
            "nodes": size.own,
            "inlined": (!is_recursive).then_some(size.inlined),
            "copies": (!is_recursive).then_some(size.copies),
            "calls": graph.calls(id).iter().map(|call| positions[call.callee.index()]).collect::<Vec<_>>(),
        });
        write!(out, "{}{function}", if position == 0 { "" } else { "," })?;
    }
    out.write_str("]}")
}
