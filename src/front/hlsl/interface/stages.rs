//! The ranges of each stage's attributes, and how its attributes and parameters must agree.

use std::ops::RangeInclusive;

use super::Describer;
use super::entry_points::a_shader;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::attributes::Value;
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::{ShaderModel, Stage, needs_model};
use crate::tree::{FunctionId, Object, Span, Ty, Variable};

const MOST_MESH_THREADS: i64 = 128;
const MOST_MESH_ELEMENTS: u32 = 256;

impl<'a> Describer<'a, '_> {
    pub(super) fn check_stage(&mut self, id: FunctionId, stage: Stage) {
        match stage {
            Stage::Hull => self.check_hull(id),
            Stage::Geometry => self.check_geometry(id),
            Stage::Compute => self.check_wave_size(id),
            Stage::Amplification => self.check_mesh_threads(id, stage),
            Stage::Mesh => {
                self.check_mesh_threads(id, stage);
                self.check_mesh_arrays(id);
            }
            _ => {}
        }
    }

    pub(super) fn integer_attribute(&self, id: FunctionId, name: &str) -> Option<(i64, Span)> {
        let attribute = self.facts.function(id).attribute(name)?;
        Some((*attribute.integers().first()?, attribute.span))
    }

    fn text_attribute(&self, id: FunctionId, name: &str) -> Option<(&'a str, Span)> {
        let attribute = self.facts.function(id).attribute(name)?;
        Some((self.module.text(attribute.text()?), attribute.span))
    }

    fn check_range(&mut self, id: FunctionId, name: &str, range: RangeInclusive<f64>) {
        if let Some(attribute) = self.facts.function(id).attribute(name)
            && let [Value::Number(value)] = attribute.values[..]
            && !range.contains(&value)
        {
            let message = format!("`{name}` must be {} to {}, not {value}", range.start(), range.end());
            self.sink.error(Code::BadAttribute, attribute.span, message);
        }
    }

    /// The parameters of `id` that are objects whose name ends in `suffix`.
    fn object_parameters(&self, id: FunctionId, suffix: &str) -> Vec<(Object, Span)> {
        let parameters = self.module[id].parameters.iter().map(|&it| &self.module[it]);
        let objects = parameters.filter_map(|it| Some((self.module.types.as_object(it.ty)?, it.span)));
        objects.filter(|(object, _)| object.template.ends_with(suffix)).collect()
    }

    /// The parameters of `id` that have any of `modifiers`.
    fn marked_parameters(&self, id: FunctionId, modifiers: Modifiers) -> Vec<Variable<'a>> {
        let marked = self.module[id].parameters.iter().filter(|&&it| self.facts.variable(it).modifiers.has(modifiers));
        marked.map(|&it| self.module[it]).collect()
    }

    fn report_disagreement(&mut self, at: Span, other: Span, message: impl Into<String>) {
        self.sink.report(Diagnostic::error(Code::BadEntryPoint, at, message).label(other, "because of this"));
    }

    fn check_hull(&mut self, id: FunctionId) {
        let is_legacy = self.options.profile.is_legacy();
        let needs_points = !is_legacy && self.module[id].result != Ty::VOID;
        self.check_range(id, "outputcontrolpoints", f64::from(needs_points)..=32.0);
        if !is_legacy {
            self.check_range(id, "maxtessfactor", 1.0..=64.0);
        }
        if let (Some((domain, _)), Some((topology, at))) =
            (self.text_attribute(id, "domain"), self.text_attribute(id, "outputtopology"))
        {
            let fitting: &[&str] =
                if domain == "isoline" { &["point", "line"] } else { &["point", "triangle_cw", "triangle_ccw"] };
            if !fitting.contains(&topology) {
                self.sink.error(
                    Code::BadAttribute,
                    at,
                    format!("the domain `{domain}` cannot give the topology `{topology}`"),
                );
            }
        }
        let inputs = self.object_parameters(id, "InputPatch");
        if let [(_, first), (_, second), ..] = inputs[..] {
            self.report_disagreement(second, first, "a hull shader takes only one `InputPatch`");
        }
        let Some(patch_function) = self.facts.function(id).patch_function else { return };
        let input_count = inputs.first().and_then(|&(patch, at)| Some((patch.count?.into(), at)));
        for (patch, at) in self.object_parameters(patch_function, "Patch") {
            let wanted = if patch.template == "InputPatch" {
                input_count
            } else {
                self.integer_attribute(id, "outputcontrolpoints")
            };
            if let Some((count, other)) = wanted.filter(|&(count, _)| Some(count) != patch.count.map(i64::from)) {
                self.report_disagreement(at, other, format!("this patch must have {count} control points"));
            }
        }
    }

    fn check_geometry(&mut self, id: FunctionId) {
        let (is_legacy, name) = (self.options.profile.is_legacy(), self.module[id].span);
        self.check_range(id, "maxvertexcount", f64::from(is_legacy)..=1024.0);
        self.check_range(id, "instance", 1.0..=32.0);
        let inputs = self.marked_parameters(id, Modifiers::GEOMETRY_INPUTS);
        let length = |input: &Variable<'a>| self.module.types.length(input.ty);
        if let Some(other) = inputs.iter().find(|input| length(input) != length(&inputs[0])) {
            self.report_disagreement(other.span, inputs[0].span, "all inputs must be of one kind of primitive");
        }
        let streams = self.object_parameters(id, "Stream");
        if is_legacy && inputs.is_empty() && self.object_parameters(id, "InputPatch").is_empty() {
            self.sink.error(Code::BadEntryPoint, name, "a geometry shader needs an input such as `triangle`");
        } else if !is_legacy && streams.is_empty() {
            self.sink.error(Code::BadEntryPoint, name, "a geometry shader needs a stream");
        } else if let Some(&(_, at)) = streams.iter().find(|(stream, _)| stream.template != "PointStream")
            && streams.len() > 1
            && !is_legacy
        {
            self.sink.error(Code::BadEntryPoint, at, "where there are several streams, each must be a `PointStream`");
        }
    }

    fn check_wave_size(&mut self, id: FunctionId) {
        let Some(attribute) = self.facts.function(id).attribute("WaveSize") else { return };
        let (sizes, at) = (attribute.integers(), attribute.span);
        let (since, what) = if sizes.len() > 1 {
            (ShaderModel(6, 8), "WaveSize(least, most)")
        } else {
            (ShaderModel(6, 6), "WaveSize")
        };
        if let Some(error) =
            needs_model(self.options.profile, since, at, what).filter(|_| !self.options.profile.is_legacy())
        {
            return self.sink.report(error);
        }
        let message = match sizes[..] {
            _ if sizes.iter().any(|size| ![4, 8, 16, 32, 64, 128].contains(size)) => {
                "a wave's size is a power of two from 4 to 128"
            }
            [least, most, ..] if least >= most => "the least size of a wave must be below the most",
            [least, most, preferred] if !(least..=most).contains(&preferred) => {
                "the preferred size must be within the range"
            }
            _ => return,
        };
        self.sink.error(Code::BadAttribute, at, message);
    }

    fn check_mesh_threads(&mut self, id: FunctionId, stage: Stage) {
        let Some(attribute) = self.facts.function(id).attribute("numthreads") else { return };
        let threads: i64 = attribute.integers().iter().product();
        if threads > MOST_MESH_THREADS {
            let message =
                format!("the group has {threads} threads, and {} has at most {MOST_MESH_THREADS}", a_shader(stage));
            self.sink.error(Code::BadThreadCount, attribute.span, message);
        }
    }

    fn check_mesh_arrays(&mut self, id: FunctionId) {
        let types = &self.module.types;
        for array in self.marked_parameters(id, Modifiers::VERTICES | Modifiers::INDICES | Modifiers::PRIMITIVES) {
            if types.length(array.ty) > MOST_MESH_ELEMENTS {
                let message = format!("a mesh has at most {MOST_MESH_ELEMENTS} vertices, and as many primitives");
                self.sink.error(Code::BadEntryPoint, array.span, message);
            }
        }
        let Some(&indices) = self.marked_parameters(id, Modifiers::INDICES).first() else { return };
        let (count, corners) = (types.length(indices.ty), types.element(indices.ty).components());
        if let Some(other) =
            self.marked_parameters(id, Modifiers::PRIMITIVES).iter().find(|it| types.length(it.ty) != count)
        {
            self.report_disagreement(other.span, indices.span, format!("there must be {count} primitives"));
        }
        match self.text_attribute(id, "outputtopology") {
            Some(("line", at)) if corners == 3 => {
                self.report_disagreement(indices.span, at, "a line's indices are a `uint2`")
            }
            Some(("triangle", at)) if corners == 2 => {
                self.report_disagreement(indices.span, at, "a triangle's indices are a `uint3`")
            }
            _ => {}
        }
    }
}
