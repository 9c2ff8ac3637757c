//! The system values: where each is allowed, and the types and numbers that it takes.

use super::Describer;
use super::points::Point::{self, *};
use super::signature::Leaf;
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::front::hlsl::ShaderModel;
use crate::front::hlsl::{listed, needs_model};
use crate::tree::ScalarKind;

#[derive(Clone, Copy)]
enum Holds {
    /// The least and the most components.
    Floats(u32, u32),
    /// The most components.
    Integers(u32),
    Unsigned,
    Flag,
    Colour,
    /// How many a triangle, a quad and an isoline have.
    Factors([u32; 3]),
}

struct SystemValue {
    name: &'static str,
    holds: Holds,
    /// Its numbers are below this.
    rows: u32,
    since: ShaderModel,
    points: &'static [Point],
    /// Where it is passed along like a semantic of the author's, with any type.
    plain_points: &'static [Point],
}

const fn value(name: &'static str, holds: Holds, points: &'static [Point]) -> SystemValue {
    SystemValue { name, holds, rows: 1, since: ShaderModel(4, 0), points, plain_points: &[] }
}

/// What goes on to the rasteriser, from a mesh shader by `mesh`.
macro_rules! rasterised {
    ($mesh:ident) => {
        &[VertexOut, HullPointIn, HullPointOut, DomainPointIn, DomainOut, GeometryVertexIn, GeometryOut, PixelIn, $mesh]
    };
}

const BETWEEN_STAGES: &[Point] =
    &[VertexOut, HullPointIn, HullPointOut, DomainPointIn, DomainOut, GeometryVertexIn, GeometryOut, PixelIn];
const UNRASTERISED: &[Point] = &[VertexIn, PatchOut, DomainIn];
const GROUPS: &[Point] = &[ComputeIn, AmplificationIn, MeshIn];
const INTEGER: Holds = Holds::Unsigned;
const FLOAT: Holds = Holds::Floats(1, 1);

#[rustfmt::skip]
const SYSTEM_VALUES: &[SystemValue] = &[
    value("SV_Position", Holds::Floats(4, 4), rasterised!(MeshVertexOut)).plain(UNRASTERISED),
    value("SV_ClipDistance", Holds::Floats(1, 4), rasterised!(MeshVertexOut)).plain(UNRASTERISED).rows(u32::MAX),
    value("SV_CullDistance", Holds::Floats(1, 4), rasterised!(MeshVertexOut)).plain(UNRASTERISED).rows(u32::MAX),
    value("SV_RenderTargetArrayIndex", INTEGER, rasterised!(MeshPrimitiveOut)).plain(UNRASTERISED),
    value("SV_ViewportArrayIndex", INTEGER, rasterised!(MeshPrimitiveOut)).plain(UNRASTERISED),
    value("SV_ShadingRate", INTEGER, rasterised!(MeshPrimitiveOut)).since(6, 4),
    value("SV_VertexID", INTEGER, &[VertexIn]),
    value("SV_InstanceID", INTEGER, &[VertexIn]).plain(BETWEEN_STAGES),
    value("SV_StartVertexLocation", Holds::Integers(1), &[VertexIn]).since(6, 8),
    value("SV_StartInstanceLocation", Holds::Integers(1), &[VertexIn]).since(6, 8),
    value("SV_ViewID", INTEGER, &[VertexIn, HullIn, PatchIn, DomainIn, GeometryIn, PixelIn, MeshIn]).since(6, 1),
    value("SV_PrimitiveID", INTEGER, &[HullIn, PatchIn, DomainIn, GeometryIn, GeometryOut, PixelIn, MeshPrimitiveOut]),
    value("SV_OutputControlPointID", INTEGER, &[HullIn]),
    value("SV_TessFactor", Holds::Factors([3, 4, 2]), &[PatchOut, DomainIn]).rows(4),
    value("SV_InsideTessFactor", Holds::Factors([1, 2, 0]), &[PatchOut, DomainIn]).rows(2),
    value("SV_DomainLocation", Holds::Floats(1, 3), &[DomainIn]),
    value("SV_GSInstanceID", INTEGER, &[GeometryIn]),
    value("SV_IsFrontFace", Holds::Flag, &[GeometryOut, PixelIn]),
    value("SV_SampleIndex", INTEGER, &[PixelIn]),
    value("SV_Coverage", INTEGER, &[PixelIn, PixelOut]),
    value("SV_InnerCoverage", INTEGER, &[PixelIn]),
    value("SV_Barycentrics", Holds::Floats(3, 3), &[PixelIn]).rows(2).since(6, 1),
    value("SV_Target", Holds::Colour, &[PixelOut]).rows(8),
    value("SV_Depth", FLOAT, &[PixelOut]),
    value("SV_DepthGreaterEqual", FLOAT, &[PixelOut]),
    value("SV_DepthLessEqual", FLOAT, &[PixelOut]),
    value("SV_StencilRef", INTEGER, &[PixelOut]),
    value("SV_DispatchThreadID", Holds::Integers(3), GROUPS),
    value("SV_GroupID", Holds::Integers(3), GROUPS),
    value("SV_GroupThreadID", Holds::Integers(3), GROUPS),
    value("SV_GroupIndex", Holds::Integers(1), GROUPS),
    value("SV_CullPrimitive", Holds::Flag, &[MeshPrimitiveOut, PixelIn]).since(6, 5),
];

/// A signature may have only one of each group.
const EXCLUSIVE: [(&[&str], Point); 2] = [
    (&["SV_Depth", "SV_DepthGreaterEqual", "SV_DepthLessEqual"], PixelOut),
    (&["SV_Coverage", "SV_InnerCoverage"], PixelIn),
];
const MOST_DISTANCES: u64 = 8;

impl SystemValue {
    const fn plain(self, plain_points: &'static [Point]) -> SystemValue {
        SystemValue { plain_points, ..self }
    }

    const fn rows(self, rows: u32) -> SystemValue {
        SystemValue { rows, ..self }
    }

    const fn since(self, major: u8, minor: u8) -> SystemValue {
        SystemValue { since: ShaderModel(major, minor), ..self }
    }
}

pub(super) fn is_system_value(semantic: &str) -> bool {
    semantic.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_"))
}

impl Describer<'_, '_> {
    /// Whether the leaf's semantic is allowed where it stands, and suits its type. `domain` is 0, 1 or 2 for the
    /// tessellation of triangles, quads or isolines.
    pub(super) fn check_semantic(&mut self, leaf: &Leaf<'_>, domain: Option<usize>) -> bool {
        let (name, point, at) = (leaf.semantic.name, leaf.point, leaf.semantic.span);
        let base = self.module.types.innermost(leaf.ty);
        let error = |message: String| Diagnostic::error(Code::BadSemantic, at, message);
        let error = match SYSTEM_VALUES.iter().find(|value| value.name.eq_ignore_ascii_case(name)) {
            None if is_system_value(name) => {
                let known = closest(name, SYSTEM_VALUES.iter().map(|value| value.name));
                error(format!("there is no system value called `{name}`"))
                    .maybe_help(known.map(|it| format!("did you mean `{it}`?")))
            }
            None if point.takes_any_semantic() && base.scalar_kind().is_some_and(|kind| kind.bytes() == 8) => {
                Diagnostic::error(
                    Code::BadInterfaceType,
                    leaf.declared,
                    format!("{} cannot have 64-bit components", point.noun()),
                )
            }
            None if point.takes_any_semantic() => return true,
            None => {
                let allowed = SYSTEM_VALUES
                    .iter()
                    .filter(|value| value.points.contains(&point))
                    .map(|it| format!("`{}`", it.name));
                error(format!("{} must be a system value, and `{name}` is none", point.noun()))
                    .note(format!("it can be {}", listed(allowed, "or")))
            }
            Some(value) if value.plain_points.contains(&point) => return true,
            Some(value) if !value.points.contains(&point) => {
                error(format!("`{}` cannot be {}", value.name, point.noun()))
                    .note(format!("it can be {}", listed(value.points.iter().map(|point| point.noun()), "or")))
            }
            Some(value) => match self.misfit(value, leaf, domain) {
                Some(message) => error(message).label(leaf.declared, format!("this is {}", self.quoted(leaf.ty))),
                None => match needs_model(self.options.profile, value.since, at, value.name) {
                    Some(error) => error,
                    None => return true,
                },
            },
        };
        self.sink.report(error);
        false
    }

    /// The rules that tie several system values of one signature together.
    pub(super) fn check_combinations(&mut self, leaves: &[Leaf<'_>]) {
        let among = |names: &'static [&str], point: Point| {
            leaves.iter().filter(move |leaf| {
                leaf.point == point && names.iter().any(|it| it.eq_ignore_ascii_case(leaf.semantic.name))
            })
        };
        for (names, point) in EXCLUSIVE {
            let mut found = among(names, point).map(|leaf| leaf.semantic);
            if let Some(first) = found.next()
                && let Some(second) = found.find(|it| !it.name.eq_ignore_ascii_case(first.name))
            {
                let message = format!("`{}` cannot go with `{}`", second.name, first.name);
                self.sink.report(
                    Diagnostic::error(Code::SemanticOverlap, second.span, message).label(first.span, "given here"),
                );
            }
        }
        for point in [VertexOut, DomainOut, MeshVertexOut, PixelIn] {
            let mut total = 0;
            let beyond = among(&["SV_ClipDistance", "SV_CullDistance"], point).find(|leaf| {
                total += self.module.types.components(leaf.ty);
                total > MOST_DISTANCES
            });
            if let Some(leaf) = beyond {
                let message =
                    format!("this makes {total} clip and cull distances, and at most {MOST_DISTANCES} are allowed");
                self.sink.error(Code::BadSemantic, leaf.semantic.span, message);
            }
        }
    }

    fn misfit(&self, value: &SystemValue, leaf: &Leaf<'_>, domain: Option<usize>) -> Option<String> {
        use ScalarKind::*;
        let base = self.module.types.innermost(leaf.ty);
        let (kind, size) =
            (base.scalar_kind().filter(|kind| !matches!(kind, Double | Int64 | Uint64)), base.components());
        let is_float = kind.is_some_and(|kind| kind.carrier() == Float);
        let is_integer = kind.is_some_and(ScalarKind::is_integer);
        let range = |scalar: &str, least: u32, most: u32| match (least, most) {
            (_, 1) => format!("a `{scalar}`"),
            _ if least == most => format!("a `{scalar}{most}`"),
            _ => format!("a `{scalar}`, or a vector of up to {most}"),
        };
        let (fits, wanted) = match value.holds {
            Holds::Floats(least, most) => (is_float && (least..=most).contains(&size), range("float", least, most)),
            Holds::Integers(most) => (is_integer && size <= most, range("uint", 1, most)),
            Holds::Unsigned => (kind.is_some_and(|kind| kind.carrier() == Uint) && size == 1, "a `uint`".to_owned()),
            Holds::Flag => ((is_integer || kind == Some(Bool)) && size == 1, "a `bool`".to_owned()),
            Holds::Colour => (kind.is_some() && !base.is_matrix(), "a scalar or vector of 32 bits or fewer".to_owned()),
            Holds::Factors(counts) => {
                let (end, count) = (leaf.semantic.index.saturating_add(leaf.rows), domain.map(|domain| counts[domain]));
                let fits = count.is_none_or(|count| end == count || end < count && !leaf.ty.is_array());
                let wanted = match count {
                    Some(0) => "left out in this domain".to_owned(),
                    Some(count) => format!("a `float[{count}]` in this domain"),
                    None => "an array of `float`".to_owned(),
                };
                (is_float && size == 1 && fits, wanted)
            }
        };
        match leaf.semantic.index.saturating_add(leaf.rows) {
            _ if !fits => Some(format!("`{}` must be {wanted}", value.name)),
            end if end > value.rows && value.rows == 1 => {
                Some(format!("there is only one `{}`, whose number is 0", value.name))
            }
            end if end > value.rows => {
                Some(format!("the numbers of `{}` end at {}, and this reaches {}", value.name, value.rows - 1, end - 1))
            }
            _ => None,
        }
    }
}
