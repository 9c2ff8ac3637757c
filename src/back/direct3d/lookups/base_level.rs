//! Measures a texture at its base level, for NVIDIA's drivers, which count levels from the start of the resource and
//! not from that of the view.
//!
//! ```glsl
//! textureSize(map, lod)    // max(textureSize(map, sampler_base_level[3]) >> ivec2(lod), 1), in register 3
//! ```

use super::registers::Registers;
use crate::back::direct3d::driver;
use crate::back::direct3d::limits::SAMPLERS;
use crate::reflect::Bindings;
use crate::tree::{
    BinaryOp, Builtin, Cx, Edit, Flow, Has, Kind, Module, Node, Precision, Scalar, Shape, Traverser, Visit, rewrite,
};

/// Expects `simplify_lookups` to have run, since its functions measure too, and each function to follow those that
/// it calls.
pub(in crate::back::direct3d) fn measure_from_base_level(module: &mut Module<'_>, bindings: &Bindings) {
    rewrite(module, &mut Measure(Registers::new(bindings)));
}

struct Measure<'p>(Registers<'p>);

impl Measure<'_> {
    fn size<'a>(&mut self, node: &Node<'a>, [sampler, lod]: [Node<'a>; 2], cx: &mut Cx<'_, 'a, Edit>) -> Node<'a> {
        let register = self.0.of(&sampler, cx);
        // A stage with more is refused, but each of its registers must be in range until then.
        let length = self.0.bindings.sampler_count.max(SAMPLERS) as u32;
        let (module, ty) = (&mut *cx.module, node.ty());
        let base_levels = driver::SAMPLER_BASE_LEVEL.read_array(module, length);
        let base_size = module.builtin(Builtin::TextureSize, ty, &[sampler, module.index(base_levels, register)]);
        if lod.as_scalar() == Some(Scalar::Int(0)) {
            return base_size;
        }
        // Every level has all the layers.
        let shifts = match sampler.ty().as_sampler().is_some_and(|it| it.shape == Shape::Layers) {
            true => module.construct(ty, &[module.construct(ty.with_size(2), &[lod]), module.int(0)]),
            false => module.construct(ty, &[lod]),
        };
        let halved = module.binary(BinaryOp::ShiftRight, base_size, shifts);
        module.builtin(Builtin::Max, ty, &[halved, module.int(1)]).with_precision(Precision::High)
    }
}

impl<'a> Traverser<'a, Edit> for Measure<'_> {
    fn pre(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a, Edit>) -> Flow {
        Flow::enter_if(node.has(Has::SAMPLER))
    }

    fn visit_call(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        let replacement = match (visit, node.kind()) {
            (Visit::Post, Kind::Call(function, arguments)) => self.0.pass_on(function, arguments, cx),
            (Visit::Post, Kind::Builtin(Builtin::TextureSize, &[sampler, lod])) => {
                Some(self.size(node, [sampler, lod], cx))
            }
            _ => None,
        };
        if let Some(replacement) = replacement {
            cx.replace(replacement.at(node.span()));
        }
        Flow::Children
    }
}
