//! Two compiled stages to a program. It sees their interfaces and their text, and never a tree.

mod attributes;
mod direct3d;
mod feedback;
mod matching;
mod names;
mod resources;
mod varyings;

use std::sync::Arc;

pub use feedback::{Captured, FeedbackMode, FeedbackPiece};

use crate::config::{Limits, Stage, Target};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::shader::{Program, Shader, Translation};
use crate::source::Location;

/// What the host has set on a program before linking it.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    attribute_locations: Vec<(String, u32)>,
    feedback: Vec<String>,
    feedback_mode: FeedbackMode,
}

impl LinkOptions {
    /// As `bindAttribLocation`. A `layout(location = …)` in the shader overrides it.
    pub fn bind_attribute(mut self, name: impl Into<String>, location: u32) -> LinkOptions {
        self.attribute_locations.push((name.into(), location));
        self
    }

    /// As `transformFeedbackVaryings`.
    pub fn capture(mut self, varyings: impl IntoIterator<Item = impl Into<String>>, mode: FeedbackMode) -> LinkOptions {
        (self.feedback, self.feedback_mode) = (varyings.into_iter().map(Into::into).collect(), mode);
        self
    }
}

type Errors = Sink<Location>;

fn collecting<T>(limits: &Limits, work: impl FnOnce(&mut Errors) -> Result<T, Halt>) -> Result<T, Diagnostics> {
    let (mut errors, mut diagnostics) = (Errors::new(limits), Diagnostics::default());
    work(&mut errors).map_err(|Halt| {
        errors.resolve_into(&mut diagnostics, |at| at);
        diagnostics
    })
}

pub(crate) fn link(
    vertex: &Shader,
    fragment: &Shader,
    options: &LinkOptions,
    limits: &Limits,
) -> Result<Program, Diagnostics> {
    collecting(limits, |errors| {
        check_pair(vertex, fragment)
            .map_err(|message| errors.fatal(Diagnostic::unplaced(Code::StagesDiffer, message)))?;
        let (writer, reader) = (vertex.interface(), fragment.interface());
        let attributes = attributes::locate(vertex, &options.attribute_locations, limits, errors);
        let captured = feedback::resolve(writer, &options.feedback, options.feedback_mode, limits, errors);
        let passed = varyings::check(vertex, fragment, &captured, limits, errors);
        matching::check_uniforms(writer, reader, errors);
        names::check(writer, reader, errors);
        resources::check([vertex, fragment], limits, errors);
        errors.check()?;
        let mut program = Program {
            vertex: Translation { attributes, ..unfinished(vertex, vertex.needed_length) },
            fragment: unfinished(fragment, fragment.needed_length),
            geometry: None,
            feedback: captured,
        };
        if vertex.target == Some(Target::Hlsl) {
            direct3d::finish_program(&mut program, [vertex, fragment], &passed, errors)?;
        }
        Ok(program)
    })
}

/// The translation of a stage that is not linked with another.
pub(crate) fn alone(shader: &Shader, options: &LinkOptions, limits: &Limits) -> Result<Translation, Diagnostics> {
    collecting(limits, |errors| {
        let attributes = attributes::locate(shader, &options.attribute_locations, limits, errors);
        errors.check()?;
        let mut translation = Translation { attributes, ..unfinished(shader, shader.code.len()) };
        if shader.target == Some(Target::Hlsl) {
            direct3d::finish_alone(&mut translation, shader, errors)?;
        }
        Ok(translation)
    })
}

fn unfinished(shader: &Shader, length: usize) -> Translation {
    // Room for an entry point, so that adding one does not copy the text again.
    let code = String::with_capacity(length + if length == 0 { 0 } else { 2048 }) + &shader.code[..length];
    Translation { code, attributes: Vec::new(), bindings: Arc::clone(&shader.bindings) }
}

fn check_pair(vertex: &Shader, fragment: &Shader) -> Result<(), String> {
    if (vertex.stage(), fragment.stage()) != (Stage::Vertex, Stage::Fragment) {
        return Err("a program needs a vertex shader and then a fragment shader".into());
    }
    if vertex.target != fragment.target {
        return Err("the two shaders were compiled for different targets".into());
    }
    if vertex.version() != fragment.version() {
        return Err(format!(
            "the vertex shader is {}, but the fragment shader is {}",
            vertex.version(),
            fragment.version()
        ));
    }
    Ok(())
}
