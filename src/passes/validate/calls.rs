//! `main` exists, every function that is called has a body, and calls neither recurse nor go too deep.

use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::front::call_chains::check_chains;
use crate::passes::analyze::CallGraph;
use crate::tree::{Module, Span};

pub(super) fn check_main(module: &Module<'_>, sink: &mut Sink<Span>) {
    if module.main().is_none() {
        sink.report(
            Diagnostic::unplaced(Code::MissingMain, "the shader has no `main`").help("define `void main() { … }`"),
        );
    }
}

pub(crate) fn check(module: &Module<'_>, graph: &CallGraph, limits: &Limits, sink: &mut Sink<Span>) {
    let calls = module.definitions().flat_map(|(id, _)| graph.calls(id));
    for call in calls.filter(|call| !graph.is_defined(call.callee)) {
        let message = format!("`{}` is called but never defined", module.signature(call.callee));
        sink.report(
            Diagnostic::error(Code::UndefinedFunction, call.span, message)
                .label(module[call.callee].span, "declared here"),
        );
        if sink.is_full() {
            return;
        }
    }
    check_chains(module, graph, limits, sink);
}
