//! Indexes a vector in the place of its swizzle, where the index is variable. Several drivers ignore the swizzle,
//! above all in an l-value.
//!
//! ```glsl
//! v.zyx[i] = 1.0;    // v[ivec3(2, 1, 0)[i]] = 1.0;
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, ScalarKind, Traverser, Visit, rewrite};

/// Expects indices to be clamped.
pub(crate) fn unswizzle_dynamic_indices(module: &mut Module<'_>) {
    rewrite(module, &mut Unswizzle);
}

struct Unswizzle;

impl<'a> Traverser<'a, Edit> for Unswizzle {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn visit_access(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        if let (Visit::Post, Kind::Index([swizzled, index])) = (visit, node.kind())
            && let Kind::Swizzle(swizzle, vector) = swizzled.kind()
            && !index.is_constant()
        {
            let positions = swizzle.components().iter().map(|&it| Scalar::Int(it.into()));
            let positions = cx.module.constant(swizzled.ty().with_scalar(ScalarKind::Int), positions);
            cx.replace(cx.module.index(*vector, cx.module.index(positions, *index)).at(node.span()));
        }
        Flow::Children
    }
}
