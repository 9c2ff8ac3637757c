//! Direct3D 11's own limits. A context may have higher ones, so a link checks these too.
//!
//! They are left to the link, as they are in a browser: a compile must give WebGL's verdict.

use std::borrow::Cow;

use super::Unlinked;
use super::entry::Port;
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::link::Errors;
use crate::reflect::Binding;
use crate::tree::{Cx, Flow, Kind, Module, Node, Traverser, Visit, walk};

/// For a stage's inputs, and between two stages.
pub(super) const SIGNATURE_REGISTERS: u32 = 32;
pub(super) const RENDER_TARGETS: u64 = 8;
pub(super) const SAMPLERS: u64 = 16;
/// In a constant buffer, in the immediate one, and for temporaries and arrays together.
pub(super) const REGISTERS: u64 = 4096;
pub(super) const NESTING: u64 = 64;
const DISTANCES: u64 = 8;
pub(super) const BUFFERS: u64 = 14;
/// Two of the constant buffers are for plain uniforms and driver constants.
const BLOCKS: u64 = BUFFERS - 2;

/// A lookup has four bits for each axis of its offset.
const TEXEL_OFFSETS: [i64; 2] = [-8, 7];

/// No varying with more could fit the registers, however it were packed.
pub(super) const MOST_VECTORS_IN_VARYING: u64 = 8 * SIGNATURE_REGISTERS as u64;
/// Those that the other stage does not read count too.
pub(super) const MOST_VECTORS_IN_STAGE: u64 = 4096;

/// How much a stage needs of something that Direct3D has only so much of.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Need {
    pub what: Cow<'static, str>,
    pub count: u64,
    pub limit: u64,
    /// The host's limit that this is, if it is not Direct3D's.
    pub setting: Option<Cow<'static, str>>,
}

impl Need {
    pub fn new(what: &'static str, count: u64, limit: u64) -> Need {
        Need { what: what.into(), count, limit, setting: None }
    }

    /// For work that was given up at the limit, so that the whole count is not known.
    pub fn past(what: &'static str, limit: u64) -> Need {
        Need::new(what, u64::MAX, limit)
    }

    pub fn set_by(self, setting: &'static str) -> Need {
        Need { setting: Some(setting.into()), ..self }
    }
}

/// How far the lookups' offsets reach each way, if the context lets them go beyond Direct3D's.
pub(super) fn texel_offsets(module: &Module<'_>, limits: &Limits) -> Vec<Need> {
    struct Extremes([i64; 2]);

    impl<'a> Traverser<'a> for Extremes {
        fn visit_call(&mut self, _: Visit, node: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
            if let Kind::Builtin(op, arguments) = node.kind()
                && let Some(Kind::Constant(axes)) = op.offset_argument().map(|position| arguments[position].kind())
            {
                let [lowest, highest] = &mut self.0;
                axes.iter()
                    .for_each(|axis| (*lowest, *highest) = (axis.to_i64().min(*lowest), axis.to_i64().max(*highest)));
            }
            Flow::Children
        }
    }

    let [lowest, highest] = TEXEL_OFFSETS;
    if lowest <= limits.min_program_texel_offset.into() && highest >= limits.max_program_texel_offset.into() {
        return Vec::new();
    }
    let mut found = Extremes([0; 2]);
    walk(module, &mut found);
    vec![
        Need::new("texels of negative offset in a lookup", found.0[0].unsigned_abs(), lowest.unsigned_abs()),
        Need::new("texels of positive offset in a lookup", found.0[1].unsigned_abs(), highest.unsigned_abs()),
    ]
}

/// Checks what the stage's interface needs.
pub(super) fn check_interface(stage: Unlinked<'_>, attributes: &[Binding], errors: &mut Errors) -> Result<(), Halt> {
    let (bindings, ports) = (stage.bindings, &stage.compiled.ports);
    let end = |slot: u32, count: u32| u64::from(slot) + u64::from(count);
    let ids = ports.inputs.iter().filter(|(port, _)| matches!(port, Port::VertexId | Port::InstanceId)).count();
    let locations = attributes.iter().map(|it| end(it.slot, it.ty.columns())).max().unwrap_or(0);
    let targets = bindings.outputs.iter().map(|it| end(it.slot + it.blend_index, it.size())).max().unwrap_or(0);
    let is_dual_source = bindings.outputs.iter().any(|it| it.blend_index == 1);
    let blended = bindings.outputs.iter().filter(|_| is_dual_source).map(|it| end(it.slot, it.size())).max();
    let distances =
        ports.outputs.iter().filter(|(port, _)| matches!(port, Port::ClipDistance(_) | Port::CullDistance(_)));
    let needs = [
        Need::new("samplers", bindings.sampler_count, SAMPLERS),
        Need::new("constants for uniforms", bindings.uniform_bytes.div_ceil(16), REGISTERS),
        Need::new("constant buffers for uniform blocks", bindings.blocks.len() as u64, BLOCKS),
        Need::new(
            "constants for a uniform block",
            bindings.blocks.iter().map(|it| it.bytes / 16).max().unwrap_or(0),
            REGISTERS,
        ),
        Need::new("input registers", locations + ids as u64, SIGNATURE_REGISTERS.into()),
        Need::new("render targets", targets, RENDER_TARGETS),
        Need::new("draw buffers with dual-source blending", blended.unwrap_or(0), 1),
        Need::new("clip and cull distances", distances.count() as u64, DISTANCES),
        Need::new("vectors of varyings", stage.compiled.varying_vectors, MOST_VECTORS_IN_STAGE),
    ];
    check(stage, &needs, errors)
}

pub(super) fn check(stage: Unlinked<'_>, needs: &[Need], errors: &mut Errors) -> Result<(), Halt> {
    needs.iter().find(|need| need.count > need.limit).map_or(Ok(()), |need| Err(refuse(stage, need.clone(), errors)))
}

pub(super) fn refuse(stage: Unlinked<'_>, Need { what, count, limit, setting }: Need, errors: &mut Errors) -> Halt {
    let count = if count == u64::MAX { format!("more than {limit}") } else { count.to_string() };
    let allowed = setting.map_or("Direct3D 11 has".to_owned(), |name| format!("{name} is"));
    let message = format!("the {} shader needs {count} {what}, and {allowed} {limit}", stage.stage);
    errors.fatal(Diagnostic::unplaced(Code::BeyondTarget, message))
}

pub(super) fn too_many_registers(errors: &mut Errors) -> Halt {
    let message = format!("the varyings need more than the {SIGNATURE_REGISTERS} registers that Direct3D 11 has");
    errors.fatal(Diagnostic::unplaced(Code::BeyondTarget, message))
}
