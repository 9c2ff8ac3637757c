//! Compiled stages to complete code: the link rules first, then what the target does at link time.

use std::sync::{Arc, OnceLock};

use super::{Program, Shader, Translation};
use crate::back::{Compiled, Finished, direct3d};
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, too_much_text};
use crate::link::{self, Errors, LinkOptions, Linkable};
use crate::reflect::{Binding, Reflection};

pub(super) fn link(
    vertex: &Shader,
    fragment: &Shader,
    options: &LinkOptions,
    limits: &Limits,
) -> Result<Program, Diagnostics> {
    collecting(limits, |errors| {
        if vertex.target != fragment.target {
            let message = "the two shaders were compiled for different targets";
            return Err(errors.fatal(Diagnostic::unplaced(Code::StagesDiffer, message)));
        }
        let mut linked = link::link([vertex, fragment].map(Shader::linkable), options, limits, errors)?;
        let ([vertex_code, fragment_code], geometry) = match (vertex.for_direct3d(), fragment.for_direct3d()) {
            (Some(vertex), Some(fragment)) => direct3d::link([vertex, fragment], &mut linked, errors)?,
            _ => ([vertex, fragment].map(|shader| Finished::Text(shader.linked_text())), None),
        };
        [&vertex_code, &fragment_code].into_iter().try_for_each(|code| check_length(code, limits, errors))?;
        Ok(Program {
            vertex: vertex.translation(vertex_code, linked.attributes),
            fragment: fragment.translation(fragment_code, Vec::new()),
            geometry: geometry.map(|(code, bindings)| Translation {
                code,
                attributes: Vec::new(),
                reflection: Arc::new(Reflection { bindings, ..Reflection::default() }),
            }),
            feedback: linked.captured,
            feedback_mode: options.feedback_mode,
            interface: OnceLock::new(),
        })
    })
}

/// The translation of a stage that is not linked with another.
pub(super) fn alone(shader: &Shader, options: &LinkOptions, limits: &Limits) -> Result<Translation, Diagnostics> {
    collecting(limits, |errors| {
        let attributes = link::locate_attributes(shader.linkable(), options, limits, errors)?;
        let code = match shader.for_direct3d() {
            Some(stage) => direct3d::alone(stage, &attributes, errors)?,
            None => Finished::Text(shader.code().unwrap_or_default().to_owned()),
        };
        check_length(&code, limits, errors)?;
        Ok(shader.translation(code, attributes))
    })
}

/// A link adds to the code that a compile has counted.
fn check_length(code: &Finished, limits: &Limits, errors: &mut Errors) -> Result<(), Halt> {
    let largest = limits.max_output_size;
    let length = match code {
        Finished::Text(text) => text.len(),
        Finished::Bytecode(bytes) => bytes.len(),
    };
    if length > largest as usize { Err(errors.fatal(too_much_text("the translation", largest))) } else { Ok(()) }
}

fn collecting<T>(limits: &Limits, work: impl FnOnce(&mut Errors) -> Result<T, Halt>) -> Result<T, Diagnostics> {
    let (mut errors, mut diagnostics) = (Errors::new(limits), Diagnostics::default());
    work(&mut errors).map_err(|Halt| {
        errors.resolve_into(&mut diagnostics, |at| at);
        diagnostics
    })
}

impl Shader {
    fn linkable(&self) -> Linkable<'_> {
        let sampler_count = self.reflection.bindings.sampler_count;
        Linkable { stage: self.stage, version: self.version, interface: self.interface(), sampler_count }
    }

    fn for_direct3d(&self) -> Option<direct3d::Unlinked<'_>> {
        let Compiled::Direct3d(compiled) = &self.compiled else { return None };
        let Reflection { interface, bindings } = &*self.reflection;
        Some(direct3d::Unlinked { stage: self.stage, interface, bindings, compiled })
    }

    /// Its ESSL or GLSL, without the declarations that only a driver's link would have needed.
    fn linked_text(&self) -> String {
        match &self.compiled {
            Compiled::Gl(written) => written.code[..written.needed_length].to_owned(),
            Compiled::Nothing | Compiled::Direct3d(_) => String::new(),
        }
    }

    fn translation(&self, code: Finished, attributes: Vec<Binding>) -> Translation {
        Translation { code, attributes, reflection: Arc::clone(&self.reflection) }
    }
}
