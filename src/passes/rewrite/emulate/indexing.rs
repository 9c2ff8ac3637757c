//! Reads a vector or matrix at a variable index by comparing the index.
//!
//! ```glsl
//! v[i]    // return b == 1 ? a[1] : b == 2 ? a[2] : a[0];
//! ```

use super::Functions;
use crate::tree::{BinaryOp, Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, Visit, rewrite};

/// Expects indices to be clamped. The new functions follow their callers.
pub(crate) fn emulate_indexing(module: &mut Module<'_>) {
    let mut pass = Indexing(Functions::default());
    rewrite(module, &mut pass);
    pass.0.add_to(module);
}

struct Indexing<'a>(Functions<'a>);

/// A component of a vector, or a column of a matrix, chosen by comparing the index.
fn pick<'a>(functions: &mut Functions<'a>, module: &mut Module<'a>, access: &Node<'a>) -> Node<'a> {
    functions.build(module, "pick", access.ty(), access.children(), |_, module, parameters| {
        let (whole, index) = (parameters[0], parameters[1]);
        let count = if whole.ty().is_matrix() { whole.ty().columns() } else { whole.ty().rows() };
        let chosen = (1..count as i32).rfold(module.index(whole, module.int(0)), |otherwise, at| {
            let is_chosen = module.binary(BinaryOp::Equal, index, module.construct(index.ty(), &[module.int(at)]));
            module.ternary(is_chosen, module.index(whole, module.int(at)), otherwise)
        });
        vec![module.return_value(chosen)]
    })
}

impl<'a> Traverser<'a, Edit> for Indexing<'a> {
    #[inline]
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn visit_access(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let (Visit::Post, Kind::Index([whole, index])) = (visit, node.kind())
            && !whole.ty().is_array()
            && !index.is_constant()
            && !cx.is_written()
        {
            let picked = pick(&mut self.0, cx.module, node);
            cx.replace(picked.at(node.span()));
        }
        Flow::Children
    }
}
