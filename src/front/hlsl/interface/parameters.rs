//! The kinds of parameter that each stage takes: plain values, patches, streams, a mesh's arrays and ray payloads.

use super::Describer;
use super::entry_points::a_shader;
use super::points::Point;
use super::signature::Part;
use crate::diagnostic::Code;
use crate::front::hlsl::Stage;
use crate::front::hlsl::builtins::{Template, Traits};
use crate::front::hlsl::declarations::Modifiers;
use crate::tree::{Direction, FunctionId, ScalarKind, Ty};

impl Describer<'_, '_> {
    /// Where a parameter or result enters or leaves the stage, and the type of one vertex's or primitive's share.
    pub(super) fn points_of(
        &mut self,
        part: &Part,
        direction: Direction,
        stage: Stage,
        (input, output): (Point, Option<Point>),
    ) -> Vec<(Point, Ty)> {
        let (types, modifiers) = (&self.module.types, part.decoration.modifiers);
        let (object, template) = (types.as_object(part.ty), Template::of(types, part.ty));
        let (element, length) =
            (object.and_then(|it| it.element).unwrap_or(types.element(part.ty)), types.length(part.ty));
        let primitive = modifiers.intersection(Modifiers::GEOMETRY_INPUTS).words().next();
        let mesh_part = modifiers.intersection(Modifiers::MESH_PARTS).words().next();
        let fault = match (template, primitive, mesh_part, stage) {
            _ if part.ty == Ty::VOID && part.decoration.semantic.is_some() => {
                "a `void` result cannot have a semantic".to_owned()
            }
            _ if part.ty == Ty::VOID || modifiers.has(Modifiers::UNIFORM) && self.options.profile.is_legacy() => {
                return Vec::new();
            }
            (Some(it), .., Stage::Geometry) if it.has(Traits::STREAM) => match direction {
                Direction::InOut => return vec![(Point::GeometryOut, element)],
                _ => "a stream must be `inout`".to_owned(),
            },
            (Some(it), .., Stage::Geometry) if it.name == "InputPatch" => {
                return vec![(Point::GeometryVertexIn, element)];
            }
            (Some(it), .., Stage::Hull) if it.name == "InputPatch" => return vec![(Point::HullPointIn, element)],
            (Some(it), ..) if it.name == "OutputPatch" && matches!(input, Point::PatchIn | Point::DomainIn) => {
                return vec![(Point::DomainPointIn, element)];
            }
            // FXC takes a resource for a `uniform` parameter.
            (Some(it), ..) if it.class.is_some() && self.options.profile.is_legacy() => return Vec::new(),
            _ if part.ty.is_opaque() => format!("{} cannot take or give {}", a_shader(stage), self.quoted(part.ty)),
            (_, Some(word), _, Stage::Geometry) => {
                let counts = [("point", 1), ("line", 2), ("triangle", 3), ("lineadj", 4), ("triangleadj", 6)];
                match counts.iter().find(|&&(name, count)| name == word && (count != length || !part.ty.is_array())) {
                    Some((_, count)) => format!("a `{word}` input must be an array of {count}"),
                    None => return vec![(Point::GeometryVertexIn, element)],
                }
            }
            (_, None, None, Stage::Geometry) if part.ty.is_array() => {
                "the vertices need their kind of primitive in front, such as `triangle`".to_owned()
            }
            (_, _, Some("payload"), Stage::Mesh) => return Vec::new(),
            (_, _, Some(word), Stage::Mesh) => match word {
                _ if !part.ty.is_array() || direction != Direction::Out => format!("`{word}` must be an `out` array"),
                "vertices" => return vec![(Point::MeshVertexOut, element)],
                "primitives" => return vec![(Point::MeshPrimitiveOut, element)],
                _ if element.is_of(ScalarKind::Uint) && matches!(element.components(), 2 | 3) => return Vec::new(),
                _ => "`indices` must be an array of `uint2` or `uint3`".to_owned(),
            },
            (_, Some(word), ..) | (_, _, Some(word), _) => {
                format!("{} cannot have a `{word}` parameter", a_shader(stage))
            }
            _ => match (direction, output) {
                (Direction::In | Direction::ConstIn, _) => return vec![(input, part.ty)],
                (Direction::Out, Some(output)) => return vec![(output, part.ty)],
                (_, Some(output)) => return vec![(input, part.ty), (output, part.ty)],
                (_, None) => {
                    format!("{} gives nothing back through its result or a plain `out` parameter", a_shader(stage))
                }
            },
        };
        self.sink.error(Code::BadEntryPoint, part.declared, fault);
        Vec::new()
    }

    /// Payloads and attributes are structs of the author's, without semantics.
    pub(super) fn check_ray_parameters(&mut self, id: FunctionId, stage: Stage) {
        let (most, wanted) = match stage {
            Stage::AnyHit | Stage::ClosestHit => (2, "an `inout` struct for the payload, and a struct of attributes"),
            Stage::Miss | Stage::Callable => (1, "one `inout` struct"),
            _ => (0, "no parameters"),
        };
        let (function, passing) = (&self.module[id], &self.facts.function(id).passing);
        let fits = |position: usize| {
            let it = passing[position];
            position < most && it.ty.is_struct() && it.is_copied_in() && it.is_copied_out() == (position == 0)
        };
        if function.result != Ty::VOID || !(0..passing.len()).all(fits) {
            self.sink.error(
                Code::BadEntryPoint,
                function.span,
                format!("{} takes {wanted}, and returns `void`", a_shader(stage)),
            );
        } else if passing.len() < most {
            self.sink.error(Code::BadEntryPoint, function.span, format!("{} takes {wanted}", a_shader(stage)));
        }
    }
}
