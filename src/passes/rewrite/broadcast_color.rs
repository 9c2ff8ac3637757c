//! Copies `gl_FragColor` to every draw buffer, as `GL_EXT_draw_buffers` asks, where the target has only plain outputs.
//!
//! ```glsl
//! void main() { gl_FragColor = c; }
//! // becomes, with `gl_FragColor` an array,
//! vec4 color;
//! void shade() { color = c; }
//! void main() { shade(); gl_FragColor[0] = color; gl_FragColor[1] = color; }
//! ```

use super::rename_function;
use crate::tree::{
    BuiltinVariable, Cx, Edit, Flow, Function, Module, Name, Node, Precision, Traverser, Ty, Variable, VariableId,
    rewrite,
};

pub(crate) fn broadcast_color(module: &mut Module<'_>, draw_buffers: u32) {
    let (Some(output), Some(shade)) = (module.builtin_variable(BuiltinVariable::FragColor), module.main()) else {
        return;
    };
    let color = module
        .add_variable(Variable { is_global: true, ..Variable::new(Name::NONE, Ty::VEC4, module[output].precision) });
    rewrite(module, &mut Redirect { output, color });

    module[output].ty = module.types.array(Ty::VEC4, draw_buffers);
    let name = module[shade].name;
    rename_function(module, "main", "shade");
    let main = module.add_function(Function::new(name, Vec::new(), Ty::VOID, Precision::None));
    let copy = |buffer: u32| {
        module.assign(module.index(module.variable(output), module.int(buffer as i32)), module.variable(color))
    };
    let body: Vec<_> = [module.call(shade, &[])].into_iter().chain((0..draw_buffers).map(copy)).collect();
    let items = [&[module.declare(color, None)], module.root.children(), &[module.define(main, &body)]].concat();
    module.root = module.block(&items);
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
