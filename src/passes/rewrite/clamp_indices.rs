//! Keeps every index within its array, matrix or vector (WebGL 1.0 §4.5).
//!
//! ```glsl
//! lights[i]
//! // becomes
//! lights[clamp(i, 0, 3)]
//! ```

use crate::tree::{Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Scalar, Traverser, Ty, rewrite};

/// Afterwards every index that is not constant is a call of `clamp`, or for a `uint` of `min`.
pub fn clamp_indices(module: &mut Module<'_>) {
    rewrite(module, &mut Clamp);
}

struct Clamp;

impl<'a> Traverser<'a, Edit> for Clamp {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::DYNAMIC_INDEX))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        let Kind::Index([base, index]) = node.kind() else { return };
        let module = &*cx.module;
        let Some((_, count)) = module.types.indexed(base.ty()).filter(|_| !index.is_constant()) else { return };
        let clamped = match index.ty() {
            Ty::UINT => module.builtin(Builtin::Min, Ty::UINT, &[*index, module.scalar(Scalar::Uint(count - 1))]),
            _ => module.builtin(Builtin::Clamp, Ty::INT, &[*index, module.int(0), module.int(count as i32 - 1)]),
        };
        cx.replace(module.index(*base, clamped).at(node.span()));
    }
}
