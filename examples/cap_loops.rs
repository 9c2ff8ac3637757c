//! A rewrite that runs inside a normal compile: every loop ends after at most so many turns.

use subtend::tree::{BinaryOp, Cx, Edit, Kind, Node, Precision, Traverser, UnaryOp, rewrite};
use subtend::{Compiler, Diagnostics, Spec, Stage, Target};

struct CapLoops(i32);

impl<'a> Traverser<'a, Edit> for CapLoops {
    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if !node.is_loop() {
            return;
        }
        // int turns = 0;  …  if (++turns > cap) break;
        let turns = cx.temporary(cx.module.int(0).with_precision(Precision::High));
        let is_past =
            cx.module.binary(BinaryOp::Greater, cx.module.unary(UnaryOp::PreIncrement, turns), cx.module.int(self.0));
        let exit = cx.module.if_else(is_past, &[Node::statement(Kind::Break)], &[]);

        let mut parts = node.children().to_vec();
        let body = if let Kind::DoWhile(..) = node.kind() { 0 } else { parts.len() - 1 };
        parts[body] = cx.module.block(&[&[exit], parts[body].children()].concat());
        cx.replace(node.with_children(cx.module.arena, &parts));
    }
}

pub fn register(compiler: Compiler, cap: i32) -> Compiler {
    compiler.pass("cap_loops", move |module, _| rewrite(module, &mut CapLoops(cap)))
}

const SHADER: &str = "#version 300 es
uniform float limit;
void main() { while (gl_PointSize < limit) gl_PointSize += 1.0; }";

pub fn main() -> Result<(), Diagnostics> {
    let compiler = register(Compiler::new(Spec::WebGl2).target(Target::Essl), 1000);
    print!("{}", compiler.compile(Stage::Vertex, SHADER)?.code().unwrap_or_default());
    Ok(())
}
