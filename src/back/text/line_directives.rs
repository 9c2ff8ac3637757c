//! The `#line` directives that lead a compiler's messages back to the author's source.

use crate::source::Location;
use crate::tree::{Cx, Flow, Has, Kind, Module, Node, Span, Traverser, walk_node};

/// Goes before text that stands for no line of the author's.
pub(crate) const GENERATED: &str = "#line 1 \"generated\"\n";

/// The directive for `at`, with its line break.
pub(super) fn line_directive(at: &Location) -> String {
    // The name is the host's text, and must not end the string or the line.
    let safe = |c: char| match c {
        '\\' => '/',
        '"' | '?' => '_',
        _ if c.is_ascii_graphic() || c == ' ' => c,
        _ => '_',
    };
    let name: String = at.source_name().chars().map(safe).collect();
    format!("#line {} \"{}\"\n", at.line(), if name.is_empty() { "source" } else { &name })
}

/// By function: the earliest text of the author's that calls it, directly or through functions that passes made.
///
/// Expects each function to follow those that it calls.
pub(super) fn first_uses(module: &Module<'_>) -> Vec<Span> {
    let mut calls = Calls { first_uses: vec![Span::NONE; module.functions().len()], spans: Vec::new() };
    for (id, body) in module.definitions().rev() {
        calls.spans = vec![calls.first_uses[id.index()]];
        walk_node(module, body, &mut calls);
    }
    calls.first_uses
}

struct Calls {
    first_uses: Vec<Span>,
    /// For each open node: its span, or else that of the nearest thing around it that has one.
    spans: Vec<Span>,
}

impl<'a> Traverser<'a> for Calls {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        self.spans.truncate(cx.depth() + 1);
        let span = if node.span() == Span::NONE { self.spans[cx.depth()] } else { node.span() };
        self.spans.push(span);
        if let Kind::Call(callee, _) = node.kind() {
            let first = &mut self.first_uses[callee.index()];
            if *first == Span::NONE || span != Span::NONE && span.start < first.start {
                *first = span;
            }
        }
        Flow::enter_if(node.has(Has::CALL))
    }
}
