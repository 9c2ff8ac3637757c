//! Copies `gl_FragColor` to every draw buffer, as `GL_EXT_draw_buffers` asks, where the target has only plain outputs.
//!
//! ```glsl
//! void main() { gl_FragColor = c; }
//! // becomes, with `gl_FragColor` an array,
//! vec4 color;
//! void shade() { color = c; }
//! void main() { shade(); gl_FragColor[0] = color; gl_FragColor[1] = color; }
//! ```

use crate::passes::rewrite::append_to_main;
use crate::tree::{Cx, Edit, Flow, Module, Name, Node, Traverser, Ty, Variable, VariableId, rewrite};

pub(crate) fn broadcast_color(module: &mut Module<'_>, output: VariableId, draw_buffers: u32) {
    let color = module
        .add_variable(Variable { is_global: true, ..Variable::new(Name::NONE, Ty::VEC4, module[output].precision) });
    rewrite(module, &mut Redirect { output, color });

    module[output].ty = module.types.array(Ty::VEC4, draw_buffers);
    let copy = |buffer: u32| {
        module.assign(module.index(module.variable(output), module.int(buffer as i32)), module.variable(color))
    };
    let copies: Vec<_> = (0..draw_buffers).map(copy).collect();
    module.root = module.block(&[&[module.declare(color, None)], module.root.children()].concat());
    append_to_main(module, &copies);
}

struct Redirect {
    output: VariableId,
    color: VariableId,
}

impl<'a> Traverser<'a, Edit> for Redirect {
    fn visit_symbol(&mut self, id: VariableId, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if id == self.output {
            cx.replace(cx.module.variable(self.color).at(node.span()));
        }
        Flow::Skip
    }
}
