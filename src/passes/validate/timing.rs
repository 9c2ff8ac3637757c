//! Keeps a shader's running time apart from its texels, for hosts that shade content which the page may not read.

use crate::config::Stage;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::passes::analyze::{DependencyGraph, Test, Vertex};
use crate::tree::{Module, Span};

const MOST_LABELS: usize = 8;

pub(super) fn check(module: &Module<'_>, sink: &mut Sink<Span>) {
    let graph = DependencyGraph::new(module);
    // A flow ends at the first place that it may not reach, so that one fault is one error.
    let flows = graph.flows_between(|vertex| matches!(vertex, Vertex::Sample(_)), |vertex| forbidden(vertex).is_some());
    for (id, vertex) in graph.vertices() {
        match (module.stage, vertex, forbidden(vertex)) {
            _ if sink.is_full() => return,
            (Some(Stage::Vertex), Vertex::Sample(span), _) => {
                sink.error(Code::Timing, span, "with timing restricted, a vertex shader cannot look up a texture");
            }
            (Some(Stage::Fragment), _, Some((place, span))) if flows.reaches(id) => {
                sink.report(report(module, place, span, &flows.path_to(id)))
            }
            _ => {}
        }
    }
}

fn forbidden(vertex: Vertex) -> Option<(&'static str, Span)> {
    match vertex {
        Vertex::Test(Test::Branch, span) => Some(("a condition", span)),
        Vertex::Test(Test::Loop, span) => Some(("a loop's bound", span)),
        Vertex::Test(Test::ShortCircuit, span) => Some(("the left of `&&` or `||`", span)),
        Vertex::Coordinates(span) => Some(("a lookup's coordinates", span)),
        _ => None,
    }
}

fn report(module: &Module<'_>, place: &str, span: Span, path: &[(Vertex, Span)]) -> Diagnostic<Span> {
    let mut error =
        Diagnostic::error(Code::Timing, span, format!("with timing restricted, a sampled value cannot reach {place}"));
    let mut stops = Vec::new();
    for &(vertex, entry) in path {
        let (stop, at, label) = match vertex {
            Vertex::Sample(at) => {
                (format!("the lookup on line {}", module.locate(at).line()), at, "sampled here".to_owned())
            }
            Vertex::Variable(id) => {
                let name = format!("`{}`", module.text(module[id].name));
                (name.clone(), entry, format!("flows into {name}"))
            }
            Vertex::Result(id) => {
                let name = module.text(module[id].name);
                (format!("the result of `{name}`"), entry, format!("is returned from `{name}`"))
            }
            _ => continue,
        };
        if stops.len() < MOST_LABELS {
            error = error.label(at, label);
        }
        stops.push(stop);
    }
    if stops.len() > 4 * MOST_LABELS {
        stops.splice(2 * MOST_LABELS..stops.len() - 2 * MOST_LABELS, ["...".to_owned()]);
    }
    error.note(format!("it goes from {} -> {place}", stops.join(" -> ")))
}
