//! The operations that only some stages have.

use crate::front::hlsl::{ShaderModel, Stage};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Needs {
    Pixels,
    Derivatives,
    Group,
    Only(Stage),
}

impl Needs {
    /// For an intrinsic or a method.
    pub fn of(name: &str) -> Option<Needs> {
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        Some(match name {
            "clip" | "GetAttributeAtVertex" => Needs::Pixels,
            _ if starts(&["EvaluateAttribute", "GetRenderTargetSample"]) => Needs::Pixels,
            "fwidth" | "Sample" | "SampleBias" | "SampleCmp" | "SampleCmpBias" => Needs::Derivatives,
            _ if starts(&["ddx", "ddy", "CalculateLevelOfDetail"]) => Needs::Derivatives,
            _ if starts(&["GroupMemoryBarrier", "AllMemoryBarrier", "DeviceMemoryBarrierWith"]) => Needs::Group,
            "SetMeshOutputCounts" => Needs::Only(Stage::Mesh),
            "DispatchMesh" => Needs::Only(Stage::Amplification),
            "ReportHit" => Needs::Only(Stage::Intersection),
            "IgnoreHit" | "AcceptHitAndEndSearch" => Needs::Only(Stage::AnyHit),
            _ => return None,
        })
    }

    pub fn is_met_by(self, stage: Stage, model: ShaderModel) -> bool {
        match self {
            Needs::Pixels => stage == Stage::Pixel,
            Needs::Derivatives => stage == Stage::Pixel || stage.has_threads() && model >= ShaderModel(6, 6),
            Needs::Group => stage.has_threads(),
            Needs::Only(only) => stage == only,
        }
    }
}
