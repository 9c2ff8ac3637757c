//! The constants that the host supplies in `b1`. Each has a fixed offset, and zero stands for GL's default state.

use super::numeric_name;
use super::resources::push_packoffset;
use crate::config::Stage;
use crate::passes::analyze::Usage;
use crate::reflect::{Binding, Bindings};
use crate::tree::{BuiltinVariable, Module, ScalarKind, Ty};

/// A name, type and offset.
type Constant = (&'static str, Ty, u32);

pub(crate) const VIEWPORT: Constant = ("viewport", Ty::VEC4, 16);
const CLIP_CONTROL: Constant = ("clip_control", Ty::vector(ScalarKind::Bool, 2), 32);
const ZERO: Constant = ("zero", Ty::INT, 60);
const SAMPLER_WRAP: Constant = ("sampler_wrap", Ty::vector(ScalarKind::Int, 3), 64);

const FOR_BUILTINS: [(BuiltinVariable, Constant); 6] = [
    (BuiltinVariable::DepthRange, ("depth_range", Ty::VEC3, 0)),
    (BuiltinVariable::VertexId, ("first_vertex", Ty::INT, 40)),
    (BuiltinVariable::DrawId, ("draw_id", Ty::INT, 44)),
    (BuiltinVariable::ViewId, ("view_id", Ty::UINT, 48)),
    (BuiltinVariable::ClipDistance, ("clip_distances", Ty::UINT, 52)),
    (BuiltinVariable::NumSamples, ("sample_count", Ty::INT, 56)),
];

pub(crate) fn binding((name, ty, offset): Constant) -> Binding {
    Binding { offset, ..Binding::new(name.to_owned(), name.to_owned(), ty, None) }
}

/// Those that a stage and its entry point read.
pub(super) fn constants(module: &Module<'_>, usage: &Usage, bindings: &Bindings, needs_zero: bool) -> Vec<Binding> {
    let is_vertex = module.stage == Stage::Vertex;
    let is_needed = |builtin| {
        (is_vertex || builtin != BuiltinVariable::ClipDistance)
            && module.builtin_variable(builtin).is_some_and(|id| usage.is_active(id))
    };
    let for_builtins =
        FOR_BUILTINS.into_iter().filter(|&(builtin, _)| is_needed(builtin)).map(|(_, constant)| constant);
    let mut constants: Vec<Binding> =
        for_builtins.chain(is_vertex.then_some(CLIP_CONTROL)).chain(needs_zero.then_some(ZERO)).map(binding).collect();
    constants.sort_by_key(|constant| constant.offset);
    if let Some(last) =
        bindings.samplers.iter().rfind(|it| it.ty.as_sampler().is_some_and(|sampler| sampler.texel.is_integer()))
    {
        constants.push(Binding {
            array_size: Some(last.slot + last.size()),
            array_stride: 16,
            ..binding(SAMPLER_WRAP)
        });
    }
    constants
}

pub(crate) fn declare(out: &mut String, constants: &[Binding]) {
    if constants.is_empty() {
        return;
    }
    out.push_str("\ncbuffer Driver : register(b1) {\n");
    for constant in constants {
        out.extend(["    ", numeric_name(constant.ty), " ", &constant.name]);
        out.extend(constant.array_size.map(|size| format!("[{size}]")));
        push_packoffset(out, constant.offset.into());
    }
    out.push_str("};\n");
}
