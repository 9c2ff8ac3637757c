//! An entry point's parameters and result, flattened field by field to values that each have a semantic.

use foldhash::HashSet;

use super::Describer;
use super::points::Point;
use super::system_values::is_system_value;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::front::hlsl::attributes::Value;
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::facts::Decoration;
use crate::front::hlsl::{Element, Stage};
use crate::tree::{Direction, FunctionId, Span, Ty};

#[derive(Clone, Copy)]
pub(super) struct Semantic<'a> {
    pub name: &'a str,
    pub index: u32,
    pub span: Span,
}

/// A scalar, vector or matrix, or an array of them.
pub(super) struct Leaf<'a> {
    path: String,
    pub ty: Ty,
    pub declared: Span,
    pub point: Point,
    pub semantic: Semantic<'a>,
    pub rows: u32,
    pub modifiers: Modifiers,
    /// Which of a geometry shader's streams it is in. Each has semantics of its own.
    pub stream: usize,
}

/// A parameter, the result, or a part of one.
#[derive(Clone)]
pub(super) struct Part {
    path: String,
    pub ty: Ty,
    pub decoration: Decoration,
    pub declared: Span,
}

/// The state of flattening one parameter or result.
struct Walk<'a, 'w> {
    point: Point,
    stream: usize,
    /// The semantic of the outermost part that has one, which numbers every value within that part.
    semantic: Option<Semantic<'a>>,
    leaves: &'w mut Vec<Leaf<'a>>,
}

impl<'a> Describer<'a, '_> {
    /// The inputs and outputs of `id`, which is the entry point `entry` or its patch constant function.
    pub(super) fn signature(
        &mut self,
        entry: FunctionId,
        id: FunctionId,
        stage: Stage,
    ) -> Result<[Vec<Element>; 2], Halt> {
        let (module, function) = (self.module, &self.module[id]);
        let result = Part {
            path: "return".into(),
            ty: function.result,
            decoration: self.facts.function(id).result,
            declared: function.span,
        };
        let parameters = function.parameters.iter().map(|&it| {
            let (variable, decoration) = (&module[it], self.facts.variable(it));
            let part = Part {
                path: module.text(variable.name).to_owned(),
                ty: variable.ty,
                decoration,
                declared: variable.span,
            };
            (part, decoration.modifiers.direction())
        });
        let parts: Vec<(Part, Direction)> = parameters.chain([(result, Direction::Out)]).collect();
        let Some(plain) = Point::of(stage, id != entry) else {
            self.check_ray_parameters(id, stage);
            return Ok(Default::default());
        };
        let mut leaves = Vec::new();
        for (position, (part, direction)) in parts.into_iter().enumerate() {
            self.charge(&part.path, part.declared)?;
            for (point, ty) in self.points_of(&part, direction, stage, plain) {
                let stream = if point == Point::GeometryOut { position } else { 0 };
                self.flatten(
                    Part { ty, ..part.clone() },
                    &mut Walk { point, stream, semantic: None, leaves: &mut leaves },
                )?;
            }
        }
        let domain = self.facts.function(entry).attribute("domain").and_then(|attribute| match attribute.values[..] {
            [Value::Text(name)] => ["tri", "quad", "isoline"].iter().position(|it| *it == module.text(name)),
            _ => None,
        });
        // One semantic may stand for many values, and is reported once.
        let mut refused = HashSet::default();
        for leaf in &leaves {
            if !refused.contains(&leaf.semantic.span.start) && !self.check_semantic(leaf, domain) {
                refused.insert(leaf.semantic.span.start);
            }
        }
        if refused.is_empty() {
            self.check_factors(&leaves, id, plain.0, domain);
        }
        leaves.retain(|leaf| !refused.contains(&leaf.semantic.span.start));
        self.check_overlaps(&leaves);
        self.check_combinations(&leaves);
        self.check_signature_size(&leaves, entry);
        leaves.iter().for_each(|leaf| self.check_interpolation(leaf));
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for leaf in leaves {
            let elements = if leaf.point.is_output() { &mut outputs } else { &mut inputs };
            elements.push(Element {
                type_name: module.type_name(leaf.ty),
                semantic: leaf.semantic.name.to_owned(),
                index: leaf.semantic.index,
                rows: leaf.rows,
                is_system_value: is_system_value(leaf.semantic.name),
                interpolation: leaf.modifiers.intersection(Modifiers::INTERPOLATIONS).words().collect(),
                name: leaf.path,
            });
        }
        Ok([inputs, outputs])
    }

    /// The limit on nesting in types bounds the recursion.
    fn flatten(&mut self, part: Part, walk: &mut Walk<'a, '_>) -> Result<(), Halt> {
        self.charge(&part.path, part.declared)?;
        let types = &self.module.types;
        let is_outermost = walk.semantic.is_none();
        walk.semantic = walk.semantic.or(part.decoration.semantic.map(|span| self.semantic(span)));
        match types.as_array(part.ty) {
            _ if types.innermost(part.ty).is_numeric() => self.add_leaf(part, walk),
            Some((element, length)) => {
                for position in 0..length {
                    self.flatten(Part { path: format!("{}[{position}]", part.path), ty: element, ..part }, walk)?;
                }
            }
            None => {
                for (position, field) in types.fields(part.ty).iter().enumerate() {
                    let mut decoration = self.facts.field(part.ty, position);
                    if !decoration.modifiers.has(Modifiers::INTERPOLATIONS) {
                        decoration.modifiers = decoration
                            .modifiers
                            .union(part.decoration.modifiers.intersection(Modifiers::INTERPOLATIONS));
                    }
                    let path = format!("{}.{}", part.path, self.module.text(field.name));
                    self.flatten(Part { path, ty: field.ty, decoration, declared: field.span }, walk)?;
                }
            }
        }
        walk.semantic.take_if(|_| is_outermost);
        Ok(())
    }

    fn add_leaf(&mut self, Part { path, ty, decoration, declared }: Part, walk: &mut Walk<'a, '_>) {
        let Some(semantic) = &mut walk.semantic else {
            let subject = match &path[..] {
                "return" => "the result".to_owned(),
                "" => "this parameter".to_owned(),
                _ => format!("`{path}`"),
            };
            let message = format!("{subject} is {}, and so needs a semantic", walk.point.noun());
            return self.sink.error(Code::MissingSemantic, declared, message);
        };
        let (base, modifiers) = (self.module.types.innermost(ty), decoration.modifiers);
        let registers = super::layout::registers(base, modifiers.has(Modifiers::ROW_MAJOR));
        let rows = self.module.types.dimensions(ty).fold(registers, u32::saturating_mul);
        walk.leaves.push(Leaf {
            path,
            ty,
            declared,
            point: walk.point,
            semantic: *semantic,
            rows,
            modifiers,
            stream: walk.stream,
        });
        semantic.index = semantic.index.saturating_add(rows);
    }

    fn semantic(&self, span: Span) -> Semantic<'a> {
        let text = self.token_text(span);
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let index = if name == text { 0 } else { text[name.len()..].parse().unwrap_or(u32::MAX) };
        Semantic { name, index, span }
    }

    fn check_overlaps(&mut self, leaves: &[Leaf<'a>]) {
        // An input that comes from no signature can be read twice, and FXC lets any input be.
        let is_exclusive =
            |point: Point| point.is_output() || point.takes_any_semantic() && !self.options.profile.is_legacy();
        let keyed = leaves.iter().filter(|leaf| is_exclusive(leaf.point));
        let mut sorted: Vec<_> =
            keyed.map(|it| ((it.point, it.stream, it.semantic.name.to_ascii_uppercase()), it)).collect();
        sorted.sort_by(|(a, first), (b, second)| (a, first.semantic.index).cmp(&(b, second.semantic.index)));
        for pair in sorted.windows(2) {
            let [(a, first), (b, second)] = pair else { continue };
            if a == b && second.semantic.index < first.semantic.index.saturating_add(first.rows) {
                let Semantic { name, index, span } = second.semantic;
                let message = format!("`{}` and `{}` both have the semantic `{name}{index}`", first.path, second.path);
                self.sink.report(
                    Diagnostic::error(Code::SemanticOverlap, span, message).label(first.semantic.span, "taken here"),
                );
            }
        }
    }
}
