//! Keeps every index within its array, matrix or vector (WebGL 1.0 §4.5).
//!
//! ```glsl
//! lights[i]
//! // becomes
//! lights[clamp(i, 0, 3)]
//! ```

use crate::tree::{
    Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Scalar, ScalarKind, Traverser, Ty, rewrite,
};

/// What the target language can clamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clamping {
    /// Integers.
    Integers,
    /// Only floats, as in ESSL 1.00 and GLSL 1.20: `int(clamp(float(i), 0.0, 3.0))`.
    Floats,
}

/// Afterwards every index that is not constant is the result of `clamp`, or for a `uint` of `min`.
pub(crate) fn clamp_indices(module: &mut Module<'_>, clamping: Clamping) {
    rewrite(module, &mut Clamp(clamping));
}

struct Clamp(Clamping);

/// The last index as a float that is no greater, at a precision that holds it.
fn last_as_float<'a>(module: &Module<'a>, count: u32) -> Node<'a> {
    let (last, rounded) = (count - 1, (count - 1) as f32);
    let bound = module.float(if rounded as u32 > last { rounded.next_down() } else { rounded });
    bound.with_precision(if last > 1024 { Precision::High } else { Precision::Medium })
}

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
            _ if self.0 == Clamping::Floats => {
                let arguments =
                    [module.convert(*index, ScalarKind::Float), module.float(0.0), last_as_float(module, count)];
                module.convert(module.builtin(Builtin::Clamp, Ty::FLOAT, &arguments), ScalarKind::Int)
            }
            _ => module.builtin(Builtin::Clamp, Ty::INT, &[*index, module.int(0), module.int(count as i32 - 1)]),
        };
        cx.replace(module.index(*base, clamped).at(node.span()));
    }
}
