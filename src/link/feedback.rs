//! The varyings that transform feedback captures (OpenGL ES 3.0 §2.12.8).

use std::ops::Range;

use super::Errors;
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, excerpt};
use crate::reflect::Interface;
use crate::tree::Ty;

/// How captured varyings are spread over buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FeedbackMode {
    /// All go into one.
    #[default]
    Interleaved,
    /// Each has its own.
    Separate,
}

impl FeedbackMode {
    /// GL's `INTERLEAVED_ATTRIBS` or `SEPARATE_ATTRIBS`.
    pub fn gl_enum(self) -> u32 {
        match self {
            FeedbackMode::Interleaved => 0x8C8C,
            FeedbackMode::Separate => 0x8C8D,
        }
    }
}

/// A varying, or one element of one, that transform feedback captures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Captured {
    /// The name that the host gave.
    pub name: String,
    /// That name in the translated code.
    pub mapped_name: String,
    /// Its type; for an array, that of an element.
    pub ty: Ty,
    /// The elements that are captured; `0..1` if it is no array.
    pub elements: Range<u32>,
    /// Its position in the vertex shader's [`Interface::varyings`].
    pub varying: usize,
    /// For Direct3D: the outputs that hold its components, in order.
    pub pieces: Vec<FeedbackPiece>,
}

impl Captured {
    /// The number of elements that are captured.
    pub fn size(&self) -> u32 {
        self.elements.end - self.elements.start
    }
}

/// Components of one vertex shader output: what a `D3D11_SO_DECLARATION_ENTRY` needs, with the semantic `TEXCOORD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FeedbackPiece {
    /// The semantic's index.
    pub index: u32,
    /// The first component.
    pub component: u32,
    /// The number of components.
    pub count: u32,
}

pub(super) fn resolve(
    vertex: &Interface,
    names: &[String],
    mode: FeedbackMode,
    limits: &Limits,
    errors: &mut Errors,
) -> Vec<Captured> {
    let (mut captured, mut total): (Vec<Captured>, u64) = (Vec::new(), 0);
    for name in names {
        let error = |fault: &str| {
            Diagnostic::unplaced(Code::BadFeedback, format!("cannot capture `{}`: {fault}", excerpt(name)))
        };
        let next = match find(vertex, name) {
            Ok(next) => next,
            Err(fault) => {
                errors.report(error(fault));
                break;
            }
        };
        let components = u64::from(next.ty.components()) * next.elements.len() as u64;
        total += components;
        let overlaps = |earlier: &Captured| {
            earlier.varying == next.varying
                && earlier.elements.start < next.elements.end
                && next.elements.start < earlier.elements.end
        };
        let beyond = |count: u64, fault: &str, name: &str, limit: u32| {
            (count > limit.into()).then(|| error(fault).limit(name, limit))
        };
        let fault = match mode {
            _ if captured.iter().any(overlaps) => Some(error("it is captured twice")),
            FeedbackMode::Interleaved => beyond(
                total,
                "there are too many components",
                "MaxTransformFeedbackInterleavedComponents",
                limits.max_feedback_interleaved_components,
            ),
            FeedbackMode::Separate => beyond(
                components,
                "it has too many components",
                "MaxTransformFeedbackSeparateComponents",
                limits.max_feedback_separate_components,
            )
            .or_else(|| {
                beyond(
                    captured.len() as u64 + 1,
                    "there are too many varyings",
                    "MaxTransformFeedbackSeparateAttribs",
                    limits.max_feedback_separate_attribs,
                )
            }),
        };
        if let Some(fault) = fault {
            errors.report(fault.label(vertex.varyings[next.varying].declared_at.clone(), "declared here"));
            break;
        }
        captured.push(next);
    }
    captured
}

fn find(vertex: &Interface, name: &str) -> Result<Captured, &'static str> {
    let (base, subscript) = name.split_at(name.find('[').unwrap_or(name.len()));
    let varying =
        vertex.varyings.iter().position(|it| it.name == base).ok_or("the vertex shader has no such output")?;
    let declared = &vertex.varyings[varying];
    let ty = declared.basic_type().ok_or("it is a struct")?;
    let digits = subscript
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    let elements = match (digits.and_then(|digits| digits.parse::<u32>().ok()), declared.array_size) {
        (_, size) if subscript.is_empty() => 0..size.unwrap_or(1),
        (Some(element), Some(size)) if element < size => element..element + 1,
        _ => return Err("there is no such element"),
    };
    Ok(Captured {
        name: name.to_owned(),
        mapped_name: declared.mapped_name.clone() + subscript,
        ty,
        elements,
        varying,
        pieces: Vec::new(),
    })
}
