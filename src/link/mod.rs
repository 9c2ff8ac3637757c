//! The link rules. They see two stages' interfaces, and neither trees nor code.

mod attributes;
mod feedback;
mod matching;
mod names;
mod outputs;
mod resources;
mod varyings;

pub use feedback::{Captured, FeedbackMode, FeedbackPiece};
pub(crate) use varyings::{Passed, declared_varyings, is_passed_on};

use crate::config::{Limits, Stage, Version};
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::reflect::{Binding, Interface};
use crate::source::Location;

/// What the host has set on a program before linking it.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    attribute_locations: Vec<(String, u32)>,
    feedback: Vec<String>,
    pub(crate) feedback_mode: FeedbackMode,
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

pub(crate) type Errors = Sink<Location>;

/// What the link rules see of a compiled stage.
#[derive(Clone, Copy)]
pub(crate) struct Linkable<'s> {
    pub stage: Stage,
    pub version: Version,
    pub interface: &'s Interface,
    pub sampler_count: u64,
}

/// What a link decides.
pub(crate) struct Linked<'s> {
    pub attributes: Vec<Binding>,
    pub captured: Vec<Captured>,
    pub passed: Vec<Passed<'s>>,
}

pub(crate) fn link<'s>(
    [vertex, fragment]: [Linkable<'s>; 2],
    options: &LinkOptions,
    limits: &Limits,
    errors: &mut Errors,
) -> Result<Linked<'s>, Halt> {
    check_pair(vertex, fragment).map_err(|message| errors.fatal(Diagnostic::unplaced(Code::StagesDiffer, message)))?;
    let attributes = attributes::locate(vertex, &options.attribute_locations, limits, errors);
    let captured = feedback::resolve(vertex.interface, &options.feedback, options.feedback_mode, limits, errors);
    let passed = varyings::check(vertex, fragment, &captured, limits, errors);
    matching::check_uniforms(vertex.interface, fragment.interface, errors);
    names::check(vertex.interface, fragment.interface, errors);
    outputs::check(fragment.interface, limits, errors);
    resources::check([vertex, fragment], limits, errors);
    errors.check().map(|()| Linked { attributes, captured, passed })
}

/// The attributes of a stage that is not linked with another.
pub(crate) fn locate_attributes(
    shader: Linkable<'_>,
    options: &LinkOptions,
    limits: &Limits,
    errors: &mut Errors,
) -> Result<Vec<Binding>, Halt> {
    let attributes = attributes::locate(shader, &options.attribute_locations, limits, errors);
    errors.check().map(|()| attributes)
}

fn check_pair(vertex: Linkable<'_>, fragment: Linkable<'_>) -> Result<(), String> {
    if (vertex.stage, fragment.stage) != (Stage::Vertex, Stage::Fragment) {
        return Err("a program needs a vertex shader and then a fragment shader".into());
    }
    if vertex.version != fragment.version {
        return Err(format!(
            "the vertex shader is {}, but the fragment shader is {}",
            vertex.version, fragment.version
        ));
    }
    Ok(())
}
