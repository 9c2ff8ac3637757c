//! What a whole signature must hold and may not exceed, and how its values may be interpolated.

use super::Describer;
use super::points::Point;
use super::signature::Leaf;
use super::system_values::is_system_value;
use crate::diagnostic::Code;
use crate::front::hlsl::ShaderModel;
use crate::front::hlsl::declarations::Modifiers;
use crate::tree::{FunctionId, ScalarKind};

/// The components that one run of a geometry shader may give.
const MOST_EMITTED: u64 = 1024;

impl Leaf<'_> {
    fn is(&self, semantic: &str) -> bool {
        self.semantic.name.eq_ignore_ascii_case(semantic)
    }
}

impl Describer<'_, '_> {
    /// `input` is where the plain parameters of the function `id` come from, and `domain` is as for `check_semantic`.
    pub(super) fn check_factors(&mut self, leaves: &[Leaf<'_>], id: FunctionId, input: Point, domain: Option<usize>) {
        let point = match input {
            Point::PatchIn => Point::PatchOut,
            Point::DomainIn if self.options.profile.is_legacy() => Point::DomainIn,
            _ => return,
        };
        let Some(domain) = domain else { return };
        for (semantic, counts) in [("SV_TessFactor", [3, 4, 2]), ("SV_InsideTessFactor", [1, 2, 0])] {
            let given: u32 =
                leaves.iter().filter(|leaf| leaf.point == point && leaf.is(semantic)).map(|it| it.rows).sum();
            if given < counts[domain] {
                let message = format!(
                    "{} needs {} of `{semantic}` in this domain, and has {given}",
                    point.noun(),
                    counts[domain]
                );
                return self.sink.error(Code::MissingSemantic, self.module[id].span, message);
            }
        }
    }

    /// Counts the fewest registers that any packing needs, so it never refuses what a compiler fits in.
    pub(super) fn check_signature_size(&mut self, leaves: &[Leaf<'_>], entry: FunctionId) {
        let takes_room = |leaf: &&Leaf<'_>| !is_system_value(leaf.semantic.name) || leaf.is("SV_Position");
        let mut leaves: Vec<&Leaf<'_>> = leaves.iter().filter(takes_room).collect();
        leaves.sort_by_key(|leaf| (leaf.point, leaf.stream));
        for signature in leaves.chunk_by(|a, b| (a.point, a.stream) == (b.point, b.stream)) {
            let (point, last) = (signature[0].point, signature[signature.len() - 1].declared);
            let (mut components, mut halves, mut longest) = (0, 0, 0);
            for leaf in signature {
                let (own, rows) = (self.module.types.components(leaf.ty), u64::from(leaf.rows));
                components += own;
                longest = longest.max(rows);
                // The inputs of a vertex shader are not packed.
                halves +=
                    rows * if point == Point::VertexIn { 2 } else { (own / rows.max(1)).saturating_sub(1).min(2) };
            }
            let registers = components.div_ceil(4).max(halves.div_ceil(2)).max(longest);
            let is_vertex = matches!(point, Point::VertexIn | Point::VertexOut);
            let most = if is_vertex && self.options.profile.model() == ShaderModel(4, 0) { 16 } else { 32 };
            if registers > most {
                let message = format!("{} takes at least {registers} registers, and there are {most}", point.noun());
                self.sink.error(Code::TooManyVaryings, last, message);
            }
            let count = self.integer_attribute(entry, "maxvertexcount").filter(|_| point == Point::GeometryOut);
            if let Some((count @ 1..=1024, at)) = count
                && count as u64 * components > MOST_EMITTED
            {
                let message =
                    format!("{count} vertices of {components} components are more than {MOST_EMITTED} in all");
                self.sink.error(Code::BadAttribute, at, message);
            }
        }
    }

    pub(super) fn check_interpolation(&mut self, leaf: &Leaf<'_>) {
        use Modifiers as M;
        let is_legacy = self.options.profile.is_legacy();
        let is_float =
            self.module.types.innermost(leaf.ty).scalar_kind().is_some_and(|it| it.carrier() == ScalarKind::Float);
        let varying = M::CENTROID | M::SAMPLE | M::NO_PERSPECTIVE | if is_legacy { M::empty() } else { M::LINEAR };
        let is_pixel_input = leaf.point == Point::PixelIn;
        let is_interpolated = is_pixel_input || leaf.point == Point::VertexOut && !is_legacy;
        let must_vary = leaf.is("SV_Position") || is_legacy && leaf.is("SV_ClipDistance");
        let message = match leaf.modifiers.intersection(varying).words().next() {
            Some(word) if is_interpolated && !is_float && !is_system_value(leaf.semantic.name) => {
                format!("{} is not interpolated, and so cannot be `{word}`", self.quoted(leaf.ty))
            }
            _ if is_pixel_input && must_vary && leaf.modifiers.has(M::NO_INTERPOLATION) => {
                format!("`{}` cannot be `nointerpolation`", leaf.semantic.name)
            }
            _ => return,
        };
        self.sink.error(Code::BadQualifier, leaf.declared, message);
    }
}
