//! The entry point, which a link appends once the signatures are known.

use super::numeric_name;
use crate::back::direct3d::entry::{Port, Ports};
use crate::back::direct3d::signature::{Element, Semantic, Signature, Signatures, Wire};
use crate::reflect::naming::push_number;
use crate::tree::{Interpolation, Sampling, ScalarKind, Ty};

/// A stage's HLSL without its entry point, and the parts that the entry point is put together from.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::back::direct3d) struct Code {
    pub(super) text: String,
    /// By port: the l-value that it is copied to, or the expression that it gets.
    pub(super) inputs: Vec<String>,
    pub(super) outputs: Vec<String>,
    /// The statements between those copies.
    pub(super) body: String,
}

impl Code {
    pub fn with_entry_point(&self, ports: &Ports, Signatures { inputs, outputs }: &Signatures) -> String {
        let mut out =
            String::with_capacity(self.text.len() + 128 * (2 + inputs.wires.len() + outputs.wires.len())) + &self.text;
        declare_struct(&mut out, "Input", inputs);
        declare_struct(&mut out, "Output", outputs);
        let result = if outputs.elements.is_empty() { "void" } else { "Output" };
        out.extend(["\n", result, " main(", if inputs.elements.is_empty() { "" } else { "Input input" }, ") {\n"]);
        for (wire, port) in connected(inputs) {
            let (element, ty) = (&inputs.elements[wire.element], ports.inputs[port].1);
            out.extend(["    ", &self.inputs[port]]);
            push_components(&mut out, wire.from, wire.count, ty);
            push_assigned(&mut out, ty, element.ty, |out| {
                out.push_str(if wire.is_at_centroid { "EvaluateAttributeCentroid(" } else { "" });
                push_member(out, "input.", element, wire);
                out.push_str(if wire.is_at_centroid { ")" } else { "" });
            });
        }
        if let Some(port) = ports.inputs.iter().position(|&(port, _)| port == Port::SampleOffset) {
            out.extend(["    ", &self.inputs[port], " = GetRenderTargetSamplePosition(int(input.sample_index));\n"]);
        }
        out.push_str(&self.body);
        if !outputs.elements.is_empty() {
            out.push_str("    Output output = (Output)0;\n");
            for (wire, port) in connected(outputs) {
                let (element, ty) = (&outputs.elements[wire.element], ports.outputs[port].1);
                push_member(&mut out, "    output.", element, wire);
                push_assigned(&mut out, element.ty, ty, |out| {
                    out.push_str(&self.outputs[port]);
                    push_components(out, wire.from, wire.count, ty);
                });
            }
            out.push_str("    return output;\n");
        }
        out + "}\n"
    }
}

fn connected(signature: &Signature) -> impl Iterator<Item = (&Wire, usize)> {
    signature.wires.iter().filter_map(|wire| Some((wire, wire.port?)))
}

pub(super) fn declare_struct(out: &mut String, name: &str, signature: &Signature) {
    if signature.elements.is_empty() {
        return;
    }
    out.extend(["\nstruct ", name, " {\n"]);
    for element in &signature.elements {
        let interpolation = match element.mode.0 {
            _ if matches!(element.semantic, Semantic::SampleIndex | Semantic::IsFrontFace) => "",
            Interpolation::Smooth => "",
            Interpolation::NoPerspective => "noperspective ",
            Interpolation::Flat => "nointerpolation ",
        };
        let sampling = match element.mode.1 {
            Sampling::Center => "",
            Sampling::Centroid => "centroid ",
            Sampling::Sample => "sample ",
        };
        let precise = if element.is_invariant && name == "Output" { "precise " } else { "" };
        out.extend(["    ", precise, interpolation, sampling, numeric_name(element.ty), " ", &element.name]);
        element.array_size.into_iter().for_each(|size| push_subscript(out, size));
        out.extend([" : ", element.semantic.name()]);
        element.index.into_iter().for_each(|index| push_number(out, index));
        out.push_str(";\n");
    }
    out.push_str("};\n");
}

fn push_subscript(out: &mut String, number: u32) {
    out.push('[');
    push_number(out, number);
    out.push(']');
}

fn push_member(out: &mut String, owner: &str, element: &Element, wire: &Wire) {
    out.extend([owner, &element.name]);
    if element.array_size.is_some() {
        push_subscript(out, wire.row);
    }
    push_components(out, wire.component, wire.count, element.ty);
}

/// The swizzle for `count` components from the `first`, unless that is the whole of a `ty`.
fn push_components(out: &mut String, first: u32, count: u32, ty: Ty) {
    if count < ty.rows() {
        out.extend([".", &"xyzw"[first as usize..][..count as usize]]);
    }
}

/// The rest of an assignment to a `target` of the bits of a `source`, which `value` writes.
fn push_assigned(out: &mut String, target: Ty, source: Ty, value: impl FnOnce(&mut String)) {
    let cast = match target.scalar_kind() {
        kind if kind == source.scalar_kind() => "",
        Some(ScalarKind::Float) => "asfloat(",
        Some(ScalarKind::Int) => "asint(",
        _ => "asuint(",
    };
    out.extend([" = ", cast]);
    value(out);
    out.push_str(if cast.is_empty() { ";\n" } else { ");\n" });
}
