//! Direct3D 11 draws a point as one pixel, so a geometry shader turns each into a square.
//!
//! For each corner it copies the point's values, gives `POINTCOORD` that corner, and moves the position by
//! `(corner * 2 - 1) * clamp(size) / viewport.zw * position.w`.

use super::driver;
use super::signature::{Semantic, Signature, Signatures};
use crate::reflect::Bindings;

pub(super) const SMALLEST: f32 = 1.0;
pub(super) const LARGEST: f32 = 1024.0;

/// A strip that goes clockwise, so that a point faces the front. The y axis is flipped, so t is 0 at GL's top.
pub(super) const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];

pub(super) fn bindings() -> Bindings {
    Bindings { driver: vec![driver::VIEWPORT.binding(None)], ..Bindings::default() }
}

/// It takes all that the vertex shader gives but what only transform feedback wants, and passes on all but the size.
pub(super) fn signatures(vertex_outputs: &Signature) -> Signatures {
    let mut inputs = vertex_outputs.clone();
    inputs.elements.truncate(inputs.elements.iter().position(|it| it.is_only_captured).unwrap_or(usize::MAX));
    inputs.wires.retain(|wire| wire.element < inputs.elements.len());
    let mut outputs = inputs.clone();
    outputs.elements.pop_if(|element| element.semantic == Semantic::PointSize);
    outputs.wires.retain(|wire| wire.element < outputs.elements.len());
    Signatures { inputs, outputs }
}
