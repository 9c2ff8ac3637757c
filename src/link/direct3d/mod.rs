//! Completes HLSL at link time: the registers between the stages, the entry points, and the shader that draws points.

mod fragment;
mod points;
mod signature;
mod vertex;

use std::fmt::Write;

use super::Errors;
use super::varyings::{Passed, is_passed_on};
use crate::config::Stage;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::reflect::{Interface, ShaderVariable};
use crate::shader::{Program, Shader, Translation};
use crate::tree::BuiltinVariable;
use signature::Signature;

pub(super) fn finish_program(
    program: &mut Program,
    [vertex, fragment]: [&Shader; 2],
    passed: &[Passed<'_>],
    errors: &mut Errors,
) -> Result<(), Halt> {
    check_limits(vertex, &program.vertex, errors)?;
    check_limits(fragment, &program.fragment, errors)?;
    [vertex, fragment].into_iter().try_for_each(|shader| check_demands(shader, errors))?;
    let has_point_coord = fragment.interface().active(BuiltinVariable::PointCoord).is_some();
    let signature = Signature::new(passed, &mut program.feedback, Some(vertex.interface()), has_point_coord)
        .ok_or_else(|| too_many_registers(errors))?;
    vertex::write_entry(&mut program.vertex, vertex.interface(), &signature);
    fragment::write_entry(&mut program.fragment, fragment, &signature);
    program.geometry = signature.has_point_size.then(|| points::geometry_shader(&signature));
    Ok(())
}

/// A lone stage has every varying that it declares, by name, so that two which declare the same ones fit together.
/// If those are too many, it has the active ones.
pub(super) fn finish_alone(translation: &mut Translation, shader: &Shader, errors: &mut Errors) -> Result<(), Halt> {
    check_limits(shader, translation, errors)?;
    let (interface, is_vertex) = (shader.interface(), shader.stage() == Stage::Vertex);
    let is_wanted =
        |varying: &&ShaderVariable| if is_vertex { varying.builtin.is_none() } else { is_passed_on(varying) };
    let mut passed: Vec<Passed<'_>> =
        interface.varyings.iter().filter(is_wanted).map(|it| Passed { input: it, output: Some(it) }).collect();
    passed.sort_by_key(|it| &it.input.name);
    let has_point_coord = interface.active(BuiltinVariable::PointCoord).is_some();
    let lay_out =
        |passed: &[Passed<'_>]| Signature::new(passed, &mut [], is_vertex.then_some(interface), has_point_coord);
    let signature = lay_out(&passed).or_else(|| {
        passed.retain(|it| it.input.is_active);
        lay_out(&passed)
    });
    let signature = signature.ok_or_else(|| too_many_registers(errors))?;
    if is_vertex {
        vertex::write_entry(translation, interface, &signature)
    } else {
        fragment::write_entry(translation, shader, &signature)
    }
    Ok(())
}

fn too_many_registers(errors: &mut Errors) -> Halt {
    errors.fatal(Diagnostic::unplaced(
        Code::BeyondTarget,
        "the varyings need more than the 32 registers that Direct3D 11 has",
    ))
}

/// A context may have higher limits than Direct3D 11's own.
fn check_limits(shader: &Shader, translation: &Translation, errors: &mut Errors) -> Result<(), Halt> {
    let bindings = &shader.bindings;
    let end = |slot: u32, count: u32| u64::from(slot) + u64::from(count);
    let ids = [BuiltinVariable::VertexId, BuiltinVariable::InstanceId]
        .into_iter()
        .filter(|&it| shader.interface().active(it).is_some());
    let inputs =
        translation.attributes.iter().map(|it| end(it.slot, it.ty.columns())).max().unwrap_or(0) + ids.count() as u64;
    let needs = [
        ("samplers", bindings.sampler_count, 16),
        ("constants for uniforms", bindings.uniform_bytes.div_ceil(16), 4096),
        ("constant buffers for uniform blocks", bindings.blocks.len() as u64, 12),
        ("input registers", inputs, 32),
        (
            "render targets",
            bindings.outputs.iter().map(|it| end(it.slot + it.blend_index, it.size())).max().unwrap_or(0),
            8,
        ),
    ];
    check_needs(shader, &needs, errors)
}

/// FXC would refuse these. It is left to the link, as it is in a browser: a compile must give WebGL's verdict.
fn check_demands(shader: &Shader, errors: &mut Errors) -> Result<(), Halt> {
    let demands = shader.bindings.demands;
    let needs = [
        ("levels of nested branches and loops", demands.loop_nesting, 64),
        ("registers for arrays that it indexes at run time", demands.array_registers, 4096),
        ("registers for a constant array that it indexes at run time", demands.constant_registers, 4096),
    ];
    check_needs(shader, &needs, errors)
}

/// Each need is a noun, a count and a limit.
fn check_needs(shader: &Shader, needs: &[(&str, u64, u64)], errors: &mut Errors) -> Result<(), Halt> {
    let Some((noun, count, limit)) = needs.iter().find(|(_, count, limit)| count > limit) else { return Ok(()) };
    let message = format!("the {} shader needs {count} {noun}, and Direct3D 11 has {limit}", shader.stage());
    Err(errors.fatal(Diagnostic::unplaced(Code::BeyondTarget, message)))
}

impl Interface {
    fn active(&self, builtin: BuiltinVariable) -> Option<&ShaderVariable> {
        self.builtin(builtin).filter(|variable| variable.is_active)
    }
}

/// The parts of an entry point, which copies inputs to `static` variables, calls the author's `main`, and copies
/// outputs back. So a `return` in `main` skips nothing, and the shader reads back what it wrote.
#[derive(Default)]
struct Entry {
    inputs: String,
    outputs: String,
    before: String,
    after: String,
}

/// Appends an indented line.
fn line(out: &mut String, parts: &[&str]) {
    out.push_str("    ");
    parts.iter().for_each(|part| out.push_str(part));
    out.push_str(";\n");
}

impl Entry {
    /// The built-in variables that come from driver constants.
    fn new(interface: &Interface) -> Entry {
        let mut entry = Entry::default();
        for uniform in interface.uniforms.iter().filter(|uniform| uniform.is_active) {
            let assignments: &[&str] = match uniform.builtin {
                Some(BuiltinVariable::DepthRange) => &[
                    "gl_DepthRange.m_near = depth_range.x",
                    "gl_DepthRange.m_far = depth_range.y",
                    "gl_DepthRange.m_diff = depth_range.z",
                ],
                Some(BuiltinVariable::DrawId) => &["gl_DrawID = draw_id"],
                Some(BuiltinVariable::ViewId) => &["gl_ViewID_OVR = view_id"],
                Some(BuiltinVariable::NumSamples) => &["gl_NumSamples = max(sample_count, 1)"],
                _ => &[],
            };
            assignments.iter().for_each(|assignment| line(&mut entry.before, &[assignment]));
        }
        entry
    }

    /// Declares the input `declaration`, and gives `variable` the `value` made of it.
    fn input(&mut self, declaration: &str, variable: &str, value: &str) {
        line(&mut self.inputs, &[declaration]);
        line(&mut self.before, &[variable, " = ", value]);
    }

    fn write(self, out: &mut String) {
        for (name, members) in [("Input", &self.inputs), ("Output", &self.outputs)] {
            if !members.is_empty() {
                out.extend(["\nstruct ", name, " {\n", members, "};\n"]);
            }
        }
        let result = if self.outputs.is_empty() { "void" } else { "Output" };
        let _ = write!(out, "\n{result} main({}) {{\n", if self.inputs.is_empty() { "" } else { "Input input" });
        out.extend([&self.before, "    f_main();\n"]);
        if !self.outputs.is_empty() {
            out.extend(["    Output output = (Output)0;\n", &self.after, "    return output;\n"]);
        }
        out.push_str("}\n");
    }
}
