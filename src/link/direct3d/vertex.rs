//! The vertex shader's entry point.

use std::fmt::Write;

use super::signature::Signature;
use super::{Entry, line};
use crate::back::hlsl::numeric_name;
use crate::naming::push_number;
use crate::reflect::Interface;
use crate::shader::Translation;
use crate::tree::BuiltinVariable::{InstanceId, Position, VertexId};

/// Direct3D's y points down, and its depth runs from 0 to w. `EXT_clip_control` can ask for either as it is.
const PROJECT: &str = "output.position = float4(
        clip_control.x ? gl_Position.xy : float2(gl_Position.x, -gl_Position.y),
        clip_control.y ? gl_Position.z : (gl_Position.z + gl_Position.w) * 0.5f, gl_Position.w)";

pub(super) fn write_entry(translation: &mut Translation, interface: &Interface, signature: &Signature) {
    let mut entry = Entry::new(interface);
    for attribute in &translation.attributes {
        let (name, order) = (attribute.mapped_name.as_str(), if attribute.ty.is_matrix() { "row_major " } else { "" });
        entry.inputs.extend(["    ", order, numeric_name(attribute.ty), " ", name, " : TEXCOORD"]);
        push_number(&mut entry.inputs, attribute.slot);
        entry.inputs.push_str(";\n");
        line(&mut entry.before, &[name, " = input.", name]);
    }
    if interface.active(VertexId).is_some() {
        entry.input("uint vertex_id : SV_VertexID", "gl_VertexID", "int(input.vertex_id) + first_vertex");
    }
    if interface.active(InstanceId).is_some() {
        entry.input("uint instance_id : SV_InstanceID", "gl_InstanceID", "int(input.instance_id)");
    }

    let position = interface.active(Position);
    signature.declare_shared(&mut entry.outputs, position.is_some_and(|position| position.is_invariant));
    if position.is_some() {
        line(&mut entry.after, &[PROJECT]);
    }
    signature.copy(&mut entry.after, true);
    for (name, which, elements) in signature.declare_distances(&mut entry.outputs) {
        for (component, at) in "xyzw".chars().zip(elements) {
            // Direct3D always clips, where GL does so only for the distances that are turned on.
            let value = if which == 0 {
                format!("(clip_distances & {}u) != 0u ? gl_ClipDistance[{at}] : 0.0f", 1u64 << at.min(31))
            } else {
                format!("gl_CullDistance[{at}]")
            };
            let _ = writeln!(entry.after, "    output.{name}.{component} = {value};");
        }
    }
    if signature.has_point_size {
        line(&mut entry.outputs, &["float point_size : POINTSIZE"]);
        line(&mut entry.after, &["output.point_size = gl_PointSize"]);
    }
    signature.declare_captured(&mut entry.outputs);
    entry.write(&mut translation.code);
}
