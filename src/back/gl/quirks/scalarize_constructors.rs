//! Gives only scalars to a constructor that makes a vector of a matrix, or a matrix of vectors. Drivers for Mali and
//! NVIDIA GPUs get those wrong. A function does it, so that each argument is still evaluated once and in its place.
//!
//! ```glsl
//! mat2(u, v)    // return mat2(a[0], a[1], b[0], b[1]);
//! ```

use crate::passes::rewrite::emulate::Functions;
use crate::tree::{Cx, Edit, Flow, Kind, Module, Node, Traverser, Visit, rewrite};

/// Expects globals to have constant initialisers. The new functions follow their callers.
pub(crate) fn scalarize_constructors(module: &mut Module<'_>) {
    let mut pass = Scalarize(Functions::default());
    rewrite(module, &mut pass);
    pass.0.add_to(module);
}

struct Scalarize<'a>(Functions<'a>);

/// The parts of a vector or matrix; a scalar is its own.
fn parts<'a>(module: &Module<'a>, whole: Node<'a>) -> Vec<Node<'a>> {
    let Some((_, count)) = module.types.indexed(whole.ty()) else { return vec![whole] };
    (0..count as i32).map(|at| module.index(whole, module.int(at))).collect()
}

impl<'a> Traverser<'a, Edit> for Scalarize<'a> {
    fn visit_call(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let ty = node.ty();
        let is_of_other_shape =
            |it: &Node<'a>| ty.is_vector() && it.ty().is_matrix() || ty.is_matrix() && it.ty().is_vector();
        if let (Visit::Post, Kind::Construct(arguments)) = (visit, node.kind())
            && arguments.iter().any(is_of_other_shape)
            && cx.function().is_some()
        {
            let call = self.0.build(cx.module, &format!("{ty}_of"), ty, arguments, |_, module, parameters| {
                let columns = parameters.iter().flat_map(|&parameter| parts(module, parameter));
                let scalars = columns.flat_map(|column| parts(module, column)).take(ty.components() as usize);
                vec![module.return_value(module.construct(ty, &scalars.collect::<Vec<_>>()))]
            });
            cx.replace(call.at(node.span()));
        }
        Flow::Children
    }
}
