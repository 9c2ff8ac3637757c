//! Warnings for authors, about what is valid and yet differs between GPUs. They run only if the host asks.
//!
//! Those about constant arguments are in the front end, since folding leaves no trace of them in the tree.

mod split_variables;
mod unwritten;
mod varying_gradients;

use super::analyze::CallGraph;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::front::flow::can_complete;
use crate::tree::{FunctionId, Module, Node, Span, Ty};

/// Expects a valid tree. Looks only at the functions that `main` reaches.
pub(crate) fn lint(module: &mut Module<'_>, calls: &CallGraph, sink: &mut Sink<Span>) {
    let functions: Vec<_> = module.definitions().filter(|&(id, _)| calls.is_reachable(id)).collect();
    let mut warnings: Vec<_> = functions.iter().filter_map(|&(id, body)| missing_return(module, id, body)).collect();
    let undefined = unwritten::check(module, &functions, &mut warnings);
    let nodes_before = module.arena.node_count();
    varying_gradients::check(module, calls, &undefined, &mut warnings);
    // What a search builds for itself must not change the verdict.
    module.last_node += module.arena.node_count() - nodes_before;
    warnings.sort_by_key(|warning| warning.at.map(|span| span.start));
    warnings.into_iter().for_each(|warning| sink.report(warning));
}

type Definition<'a> = (FunctionId, &'a Node<'a>);

fn missing_return<'a>(module: &Module<'a>, id: FunctionId, body: &'a Node<'a>) -> Option<Diagnostic<Span>> {
    let function = &module[id];
    (function.result != Ty::VOID && can_complete(module, body)).then(|| {
        let message = format!("`{}` can reach its end without a `return`", module.text(function.name));
        Diagnostic::warning(Code::MissingReturn, function.span, message).help("end it with a `return`")
    })
}
