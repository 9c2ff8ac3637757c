//! A loop whose condition is always true has a way out. Without one it would hang the GPU.

use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::passes::analyze::CallGraph;
use crate::tree::{Cx, Flow, Has, Kind, Module, Node, Span, Traverser, walk};

pub(super) fn check(module: &Module<'_>, calls: &CallGraph, sink: &mut Sink<Span>) {
    walk(module, &mut EndlessLoops { calls, sink });
}

struct EndlessLoops<'s> {
    calls: &'s CallGraph,
    sink: &'s mut Sink<Span>,
}

impl<'a> Traverser<'a> for EndlessLoops<'_> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        match node.kind() {
            Kind::Function(id, _) if !self.calls.is_reachable(id) => return Flow::Skip,
            Kind::For(_, [_, condition, _, body])
            | Kind::While(_, [condition, body])
            | Kind::DoWhile(_, [body, condition]) => {
                let is_always_true =
                    matches!(condition.kind(), Kind::Empty) || condition.as_scalar().is_some_and(|it| it.is_true());
                let may_discard = body.has(Has::DISCARD) || body.has(Has::CALL) && cx.module.root.has(Has::DISCARD);
                if is_always_true && !body.has(Has::BREAK | Has::RETURN) && !may_discard {
                    let error =
                        Diagnostic::error(Code::EndlessLoop, Span::token(node.span().start), "this loop never ends");
                    self.sink.report(error.note("its condition is always true, and it has no `break` or `return`"));
                }
            }
            _ => {}
        }
        Flow::enter_if(node.has(Has::LOOP))
    }
}
