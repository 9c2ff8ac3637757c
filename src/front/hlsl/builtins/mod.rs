//! What every HLSL shader can name without declaring it. All of it is tables.

mod intrinsics;
mod methods;
mod predeclared;
mod signature;
mod templates;
mod types;

pub(super) use intrinsics::{intrinsic_names, intrinsics};
pub(super) use methods::{method_names, methods};
pub(super) use predeclared::{is_subobject, respelt, uncovered};
pub(super) use signature::{Class, Component, Pattern, Signature, Size, Slot};
pub(super) use templates::{HEAP_RESOURCE, HEAP_SAMPLER, SLICES, Template, Traits, buffer_contents};
pub(super) use types::type_names;
