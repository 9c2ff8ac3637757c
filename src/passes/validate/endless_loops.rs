//! A loop whose condition is always true has a `break` or a `return`. Without one it would hang the GPU.
//!
//! As in Chromium, `discard` does not count, since a discarded pixel may run on for its neighbours' derivatives.

use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::tree::{Cx, Flow, Has, Kind, Module, Node, Span, Traverser, walk};

pub(super) fn check(module: &Module<'_>, sink: &mut Sink<Span>) {
    if module.root.has(Has::LOOP) {
        walk(module, &mut EndlessLoops { sink });
    }
}

struct EndlessLoops<'s> {
    sink: &'s mut Sink<Span>,
}

impl<'a> Traverser<'a> for EndlessLoops<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
        if let Kind::For(_, [_, condition, _, body])
        | Kind::While(_, [condition, body])
        | Kind::DoWhile(_, [body, condition]) = node.kind()
            && (matches!(condition.kind(), Kind::Empty) || condition.as_scalar().is_some_and(|it| it.is_true()))
            && !body.has(Has::BREAK | Has::RETURN)
        {
            let error = Diagnostic::error(Code::EndlessLoop, Span::token(node.span().start), "this loop never ends");
            self.sink.report(error.note("its condition is always true, and it has no `break` or `return`"));
        }
        Flow::enter_if(node.has(Has::LOOP))
    }
}
