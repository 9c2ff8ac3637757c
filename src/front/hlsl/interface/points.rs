//! The places where values enter and leave a stage. A system value is allowed at some of them.

use crate::front::hlsl::Stage;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Point {
    VertexIn,
    VertexOut,
    HullIn,
    HullPointIn,
    HullPointOut,
    PatchIn,
    PatchOut,
    DomainIn,
    DomainPointIn,
    DomainOut,
    GeometryIn,
    GeometryVertexIn,
    GeometryOut,
    PixelIn,
    PixelOut,
    ComputeIn,
    AmplificationIn,
    MeshIn,
    MeshVertexOut,
    MeshPrimitiveOut,
}

impl Point {
    /// Where a stage's plain parameters come from, and where its results go if it can have any.
    pub fn of(stage: Stage, is_patch_function: bool) -> Option<(Point, Option<Point>)> {
        use Point::*;
        Some(match stage {
            Stage::Vertex => (VertexIn, Some(VertexOut)),
            Stage::Hull if is_patch_function => (PatchIn, Some(PatchOut)),
            Stage::Hull => (HullIn, Some(HullPointOut)),
            Stage::Domain => (DomainIn, Some(DomainOut)),
            Stage::Geometry => (GeometryIn, None),
            Stage::Pixel => (PixelIn, Some(PixelOut)),
            Stage::Compute => (ComputeIn, None),
            Stage::Amplification => (AmplificationIn, None),
            Stage::Mesh => (MeshIn, None),
            _ => return None,
        })
    }

    pub fn is_output(self) -> bool {
        self.noun().ends_with("output")
    }

    /// Whether the author's own semantics are allowed, and not only system values.
    pub fn takes_any_semantic(self) -> bool {
        use Point::*;
        !matches!(self, HullIn | PatchIn | GeometryIn | PixelOut | ComputeIn | AmplificationIn | MeshIn)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Point::VertexIn => "a vertex shader's input",
            Point::VertexOut => "a vertex shader's output",
            Point::HullIn => "a hull shader's input",
            Point::HullPointIn => "a hull shader's control point input",
            Point::HullPointOut => "a hull shader's output",
            Point::PatchIn => "a patch constant function's input",
            Point::PatchOut => "a patch constant function's output",
            Point::DomainIn => "a domain shader's input",
            Point::DomainPointIn => "a domain shader's control point input",
            Point::DomainOut => "a domain shader's output",
            Point::GeometryIn => "a geometry shader's per-primitive input",
            Point::GeometryVertexIn => "a geometry shader's per-vertex input",
            Point::GeometryOut => "a geometry shader's output",
            Point::PixelIn => "a pixel shader's input",
            Point::PixelOut => "a pixel shader's output",
            Point::ComputeIn => "a compute shader's input",
            Point::AmplificationIn => "an amplification shader's input",
            Point::MeshIn => "a mesh shader's input",
            Point::MeshVertexOut => "a mesh shader's per-vertex output",
            Point::MeshPrimitiveOut => "a mesh shader's per-primitive output",
        }
    }
}
