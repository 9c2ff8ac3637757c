//! The pixel shader's entry point.

use std::fmt::Write;

use super::signature::Signature;
use super::{Entry, line};
use crate::back::hlsl::numeric_name;
use crate::shader::{Shader, Translation};
use crate::tree::BuiltinVariable::*;

pub(super) fn write_entry(translation: &mut Translation, shader: &Shader, signature: &Signature) {
    let interface = shader.interface();
    let uses = |builtin| interface.active(builtin).is_some();
    let mut entry = Entry::new(interface);
    signature.declare_shared(&mut entry.inputs, false);
    signature.copy(&mut entry.before, false);
    if uses(FragCoord) {
        line(&mut entry.before, &["gl_FragCoord = float4(input.position.xyz, 1.0f / input.position.w)"]);
    }
    if uses(PointCoord) {
        line(&mut entry.before, &["gl_PointCoord = input.point_coord"]);
    }
    if uses(FrontFacing) {
        entry.input("bool is_front : SV_IsFrontFace", "gl_FrontFacing", "input.is_front");
    }
    if uses(SampleId) || uses(SamplePosition) {
        line(&mut entry.inputs, &["uint sample_id : SV_SampleIndex"]);
    }
    if uses(SampleId) {
        line(&mut entry.before, &["gl_SampleID = int(input.sample_id)"]);
    }
    if uses(SamplePosition) {
        line(&mut entry.before, &["gl_SamplePosition = GetRenderTargetSamplePosition(int(input.sample_id)) + 0.5f"]);
    }
    if uses(SampleMaskIn) {
        // When it runs for each sample, GL gives only that sample's bit.
        let own = if uses(SampleId) || uses(SamplePosition) {
            "int(input.coverage & 1u << input.sample_id)"
        } else {
            "int(input.coverage)"
        };
        entry.input("uint coverage : SV_Coverage", "gl_SampleMaskIn[0]", own);
    }

    for output in &shader.bindings.outputs {
        let copies = if output.name == FragColor.name() { shader.color_copies } else { output.size() };
        for element in 0..copies {
            let target = output.slot + output.blend_index + element;
            let _ = writeln!(entry.outputs, "    {} target{target} : SV_Target{target};", numeric_name(output.ty));
            let _ = write!(entry.after, "    output.target{target} = {}", output.mapped_name);
            entry.after.extend([output.array_size.map_or(String::new(), |_| format!("[{element}]")).as_str(), ";\n"]);
        }
    }
    if uses(FragDepth) {
        line(&mut entry.outputs, &["float depth : SV_Depth"]);
        line(&mut entry.after, &["output.depth = saturate(gl_FragDepth)"]);
    }
    if uses(SampleMask) {
        line(&mut entry.outputs, &["uint coverage : SV_Coverage"]);
        line(&mut entry.after, &["output.coverage = uint(gl_SampleMask[0])"]);
    }
    entry.write(&mut translation.code);
}
