//! The fragment shader's inputs are the vertex shader's outputs, and they fit (ESSL 1.00 §4.3.5, ESSL 3.00 §4.3.10).

use foldhash::HashMap;

use super::matching::{Difference, Matcher, Outcome};
use super::{Captured, Errors, Linkable};
use crate::config::{Limits, Version};
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::reflect::{Interface, ShaderVariable, packing};
use crate::tree::BuiltinVariable::{self, ClipDistance, CullDistance, FragCoord, PointCoord, PointSize, Position};

/// A varying that the fragment shader reads, and the vertex shader's declaration of it.
#[derive(Clone, Copy)]
pub(crate) struct Passed<'s> {
    pub input: Declared<'s>,
    pub output: Option<Declared<'s>>,
}

/// One stage's declaration of a varying.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'s> {
    pub variable: &'s ShaderVariable,
    /// In [`Interface::varyings`].
    pub position: usize,
}

pub(crate) fn declared_varyings(interface: &Interface) -> impl Iterator<Item = Declared<'_>> {
    interface.varyings.iter().enumerate().map(|(position, variable)| Declared { variable, position })
}

impl Interface {
    pub(crate) fn builtin(&self, builtin: BuiltinVariable) -> Option<&ShaderVariable> {
        let lists = [&self.varyings, &self.outputs, &self.attributes, &self.uniforms];
        lists.into_iter().flatten().find(|variable| variable.builtin == Some(builtin))
    }
}

/// Whether its value goes from one stage to the other under its own name.
pub(crate) fn is_passed_on(varying: &ShaderVariable) -> bool {
    varying.builtin.is_none() || is_distance(varying)
}

fn is_distance(varying: &ShaderVariable) -> bool {
    matches!(varying.builtin, Some(ClipDistance | CullDistance))
}

pub(super) fn check<'s>(
    vertex: Linkable<'s>,
    fragment: Linkable<'s>,
    captured: &[Captured],
    limits: &Limits,
    errors: &mut Errors,
) -> Vec<Passed<'s>> {
    let (writer, reader, version) = (vertex.interface, fragment.interface, vertex.version);
    let outputs: HashMap<&str, Declared<'s>> =
        declared_varyings(writer).map(|output| (output.variable.name.as_str(), output)).collect();
    let (mut matcher, mut passed) = (Matcher::default(), Vec::new());
    for declared in declared_varyings(reader).filter(|input| is_passed_on(input.variable)) {
        let input = declared.variable;
        let output = outputs.get(input.name.as_str()).copied();
        match output.map(|output| compare(&mut matcher, [output.variable, input], version)) {
            _ if errors.is_full() => break,
            Some(Err(difference)) => difference.report(Code::VaryingMismatch, "varying", &input.name, errors),
            None if input.is_statically_used => {
                let message =
                    format!("the fragment shader uses `{}`, which the vertex shader does not declare", input.name);
                let similar = closest(&input.name, writer.varyings.iter().map(|it| it.name.as_str()))
                    .and_then(|name| outputs.get(name));
                let error = Diagnostic::error(Code::MissingVarying, input.declared_at.clone(), message);
                errors.report(
                    similar.into_iter().fold(error, |error, it| {
                        error.label(it.variable.declared_at.clone(), "it has this similar name")
                    }),
                );
            }
            _ if input.is_statically_used || input.is_active => passed.push(Passed { input: declared, output }),
            _ => {}
        }
    }
    if version == Version::Es100 {
        check_builtin_invariance(writer, reader, errors);
    }
    let is_passed = |output: &&ShaderVariable| passed.iter().any(|it| it.input.variable.name == output.name);
    let only_captured = writer
        .varyings
        .iter()
        .enumerate()
        .filter(|(at, _)| captured.iter().any(|it| it.varying == *at))
        .map(|(_, it)| it);
    let inputs = passed.iter().map(|it| it.input.variable);
    let named = inputs.clone().chain(only_captured.filter(|it| !is_passed(it))).filter(|it| it.builtin.is_none());
    let all = named.chain(writer.varyings.iter().filter(|it| is_distance(it)));
    if version == Version::Es100 {
        check_fit(all, "MaxVaryingVectors", limits.max_varying_vectors, errors);
    } else if check_fit(inputs, "MaxFragmentInputVectors", limits.max_fragment_input_vectors, errors) {
        check_fit(all, "MaxVertexOutputVectors", limits.max_vertex_output_vectors, errors);
    }
    passed.retain(|it| it.input.variable.is_active);
    passed
}

fn compare(matcher: &mut Matcher, pair @ [output, input]: [&ShaderVariable; 2], version: Version) -> Outcome {
    matcher.compare(pair, false)?;
    if output.interpolation != input.interpolation {
        return Err(Difference::of("interpolation", pair, |it| format!("`{}`", it.interpolation.name())));
    }
    if version == Version::Es100 && output.is_invariant != input.is_invariant {
        return Err(Difference::of("invariance", pair, |it| {
            if it.is_invariant { "`invariant`" } else { "not invariant" }.into()
        }));
    }
    Ok(())
}

/// ESSL 1.00 §4.6.4.
fn check_builtin_invariance(vertex: &Interface, fragment: &Interface, errors: &mut Errors) {
    for (input, output) in [(FragCoord, Position), (PointCoord, PointSize)] {
        let is_output_invariant = vertex.builtin(output).is_some_and(|it| it.is_invariant);
        if let Some(input) = fragment.builtin(input).filter(|it| it.is_invariant && !is_output_invariant) {
            let message = format!("`{}` can be invariant only if `{}` is", input.name, output.name());
            errors.report(Diagnostic::error(Code::VaryingMismatch, input.declared_at.clone(), message));
        }
    }
}

fn check_fit<'s>(
    varyings: impl Iterator<Item = &'s ShaderVariable> + Clone,
    name: &str,
    rows: u32,
    errors: &mut Errors,
) -> bool {
    // Each clip or cull distance takes a component (`GL_EXT_clip_cull_distance`).
    let distances = varyings.clone().filter(|it| is_distance(it)).filter_map(|it| it.array_size);
    let named = varyings.clone().filter(|varying| varying.builtin.is_none());
    let fits = packing::fits(named, distances.fold(0, u32::saturating_add), rows);
    let largest = varyings.max_by_key(|varying| varying.unpacked_rows()).filter(|_| !fits);
    if let Some(largest) = largest {
        let message =
            format!("the varyings do not fit in {rows} rows of four components; `{}` is the largest", largest.name);
        errors.report(Diagnostic::error(Code::TooManyVaryings, largest.declared_at.clone(), message).limit(name, rows));
    }
    largest.is_none()
}
