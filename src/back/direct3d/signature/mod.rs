//! Signatures: the registers through which values enter and leave a stage, and which port is in which.

mod between_stages;
mod ends;
mod varyings;

use std::borrow::Cow;

pub(super) use between_stages::BetweenStages;
pub(super) use ends::{fragment_outputs, vertex_inputs};

use super::entry::Port;
use crate::tree::{DepthLayout, Interpolation, Sampling, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Semantic {
    TexCoord,
    Position,
    PointCoord,
    PointSize,
    ClipDistance,
    CullDistance,
    VertexId,
    InstanceId,
    IsFrontFace,
    SampleIndex,
    Coverage,
    Target,
    Depth(DepthLayout),
}

impl Semantic {
    pub fn name(self) -> &'static str {
        match self {
            Semantic::TexCoord => "TEXCOORD",
            Semantic::Position => "SV_Position",
            Semantic::PointCoord => "POINTCOORD",
            Semantic::PointSize => "POINTSIZE",
            Semantic::ClipDistance => "SV_ClipDistance",
            Semantic::CullDistance => "SV_CullDistance",
            Semantic::VertexId => "SV_VertexID",
            Semantic::InstanceId => "SV_InstanceID",
            Semantic::IsFrontFace => "SV_IsFrontFace",
            Semantic::SampleIndex => "SV_SampleIndex",
            Semantic::Coverage => "SV_Coverage",
            Semantic::Target => "SV_Target",
            Semantic::Depth(DepthLayout::Greater) => "SV_DepthGreaterEqual",
            Semantic::Depth(DepthLayout::Less) => "SV_DepthLessEqual",
            Semantic::Depth(DepthLayout::Any | DepthLayout::Unchanged) => "SV_Depth",
        }
    }
}

/// How a register is interpolated. All its components share that.
pub(super) type Mode = (Interpolation, Sampling);

const SMOOTH: Mode = (Interpolation::Smooth, Sampling::Center);
const FLAT: Mode = (Interpolation::Flat, Sampling::Center);

/// A scalar or vector in a register, or an array of them in a row of registers.
#[derive(Clone, Debug)]
pub(super) struct Element {
    /// What people see it called.
    pub name: Cow<'static, str>,
    pub semantic: Semantic,
    /// The first index of the semantic, if it has any.
    pub index: Option<u32>,
    pub ty: Ty,
    pub array_size: Option<u32>,
    /// Coverage and depth have registers of their own, without a number.
    pub register: Option<u32>,
    pub first_component: u32,
    pub mode: Mode,
    pub is_invariant: bool,
    /// Whether only transform feedback reads it.
    pub is_only_captured: bool,
}

impl Element {
    fn new(
        name: impl Into<Cow<'static, str>>,
        semantic: Semantic,
        ty: Ty,
        register: impl Into<Option<u32>>,
    ) -> Element {
        Element {
            name: name.into(),
            semantic,
            index: None,
            ty,
            array_size: None,
            register: register.into(),
            first_component: 0,
            mode: SMOOTH,
            is_invariant: false,
            is_only_captured: false,
        }
    }
}

/// Components of a port that lie side by side in an element.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wire {
    /// Its position among the stage's inputs or outputs. Without one, the stage writes zeros or reads nothing.
    pub port: Option<usize>,
    /// The first of the port's components.
    pub from: u32,
    pub count: u32,
    pub element: usize,
    /// Which of an array.
    pub row: u32,
    /// The first of the element's components.
    pub component: u32,
    /// Whether the pixel shader evaluates it at the centroid itself, since the element is interpolated at the centre.
    pub is_at_centroid: bool,
}

impl Wire {
    /// A port of `count` components, at the start of an element.
    fn whole(port: Option<usize>, count: u32, element: usize) -> Wire {
        Wire { port, from: 0, count, element, row: 0, component: 0, is_at_centroid: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Signature {
    pub elements: Vec<Element>,
    pub wires: Vec<Wire>,
}

pub(super) struct Signatures {
    pub inputs: Signature,
    pub outputs: Signature,
}

impl Signature {
    /// Adds an element that holds one port, whole.
    fn add(&mut self, element: Element, port: Option<usize>) {
        let (count, position) = (element.ty.rows(), self.elements.len());
        self.wires.push(Wire::whole(port, count, position));
        self.elements.push(element);
    }
}

fn find(ports: &[(Port, Ty)], wanted: Port) -> Option<usize> {
    ports.iter().position(|&(port, _)| port == wanted)
}
