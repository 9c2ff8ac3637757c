//! A lint: finds the texture lookups that stand inside a loop.

use subtend::tree::{Arena, Cx, Flow, Kind, Module, Node, Span, Traverser, Visit, walk};
use subtend::{Compiler, Diagnostics, Spec, Stage};

struct LookupsInLoops(Vec<Span>);

impl<'a> Traverser<'a> for LookupsInLoops {
    fn visit_call(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let is_lookup = matches!(node.kind(), Kind::Builtin(op, _) if op.reads_texels());
        if visit == Visit::Pre && is_lookup && cx.ancestors().any(Node::is_loop) {
            self.0.push(node.span());
        }
        Flow::Children
    }
}

pub fn lint(module: &Module<'_>) -> Vec<Span> {
    let mut found = LookupsInLoops(Vec::new());
    walk(module, &mut found);
    found.0
}

pub const SHADER: &str = "precision mediump float;
uniform sampler2D map;
void main() {
    gl_FragColor = texture2D(map, vec2(0.0));
    for (float x = 0.0; x < 1.0; x += 0.25) gl_FragColor += texture2D(map, vec2(x));
}";

pub fn main() -> Result<(), Diagnostics> {
    let arena = Arena::new();
    let (module, _warnings) = Compiler::new(Spec::WebGl1).parse(&arena, Stage::Fragment, SHADER)?;
    lint(&module).into_iter().for_each(|span| println!("{}: a lookup in a loop", module.locate(span)));
    Ok(())
}
