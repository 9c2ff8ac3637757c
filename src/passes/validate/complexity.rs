//! The tree is no deeper than the limit. Nothing here needs that: it protects the compiler that reads the output.

use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::tree::{Cx, Flow, Module, Node, Span, Traverser, walk};

pub(crate) fn check(module: &Module<'_>, limits: &Limits, sink: &mut Sink<Span>) {
    let limit = limits.max_expression_complexity as usize;
    let mut deepest = Deepest { limit, depth: 0, statement: Span::NONE };
    walk(module, &mut deepest);
    if deepest.depth > limit {
        let error = Diagnostic::error(
            Code::TooComplex,
            Span::token(deepest.statement.start),
            format!("this statement reaches {} levels deep", deepest.depth),
        );
        sink.report(
            error.limit("MaxExpressionComplexity", limit).help("split it, keeping the parts in variables or functions"),
        );
    }
}

/// Goes down the first path that is too long.
struct Deepest {
    limit: usize,
    depth: usize,
    statement: Span,
}

impl<'a> Traverser<'a> for Deepest {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let reach = cx.depth() + node.height() as usize - 1;
        if reach <= self.limit.max(self.depth.saturating_sub(1)) {
            return Flow::Skip;
        }
        if cx.is_statement() && cx.max_depth() <= self.limit && node.span() != Span::NONE {
            self.statement = node.span();
        }
        self.depth = reach;
        if node.children().is_empty() { Flow::Stop } else { Flow::Children }
    }
}
