//! Calls neither recurse nor go too deep, in either language.

use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::tree::call_graph::{Call, CallGraph};
use crate::tree::{FunctionId, Module, Span};

/// Recursion and depth alone: HLSL may call what another library defines.
pub(crate) fn check_chains(module: &Module<'_>, graph: &CallGraph, limits: &Limits, sink: &mut Sink<Span>) {
    if let Some(cycle @ [.., last]) = graph.cycle() {
        let message = format!("recursion is not allowed: {}", chain(module, last.callee, cycle));
        let others = cycle[..cycle.len() - 1].iter().take(MOST_LABELS);
        let error = others.fold(Diagnostic::error(Code::Recursion, last.span, message), |error, call| {
            error.label(call.span, "by way of this call")
        });
        return sink.report(error);
    }
    let deepest = graph.callees_first().iter().copied().max_by_key(|&id| graph.depth(id));
    if let Some(start) = deepest.filter(|&id| graph.depth(id) > limits.max_call_depth) {
        let calls = graph.deepest_chain(start);
        let message = format!("calls go {} functions deep: {}", graph.depth(start), chain(module, start, &calls));
        let at =
            calls.get((limits.max_call_depth as usize).saturating_sub(1)).map_or(module[start].span, |call| call.span);
        sink.report(
            Diagnostic::error(Code::CallsTooDeep, at, message).limit("MaxCallStackDepth", limits.max_call_depth),
        );
    }
}

const MOST_LABELS: usize = 8;

/// `main -> a -> b`. Only a chain far past the default limit loses its middle.
fn chain(module: &Module<'_>, first: FunctionId, calls: &[Call]) -> String {
    const KEPT_AT_EACH_END: usize = 150;
    let mut names: Vec<&str> = [first]
        .into_iter()
        .chain(calls.iter().map(|call| call.callee))
        .map(|id| module.text(module[id].name))
        .collect();
    if names.len() > 2 * KEPT_AT_EACH_END {
        names.splice(KEPT_AT_EACH_END..names.len() - KEPT_AT_EACH_END, ["..."]);
    }
    names.join(" -> ")
}
