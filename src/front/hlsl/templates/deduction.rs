//! Deduces a template's arguments, by matching types as they are written, such as `vector<T, N>`, with real ones.
//!
//! Nothing here checks what a pattern says apart from the parameters: the caller reads it with what was deduced.

use super::Definition;
use super::arguments::Argument;
use crate::front::hlsl::Builder;
use crate::front::kinds;
use crate::tree::{Span, Ty};

/// How many of a template's patterns are a parameter alone, and how many parameters it has. Of two templates that fit
/// equally well, the less general one wins.
pub(super) type Generality = (usize, usize);

/// What is known of each parameter of a template.
pub(super) struct Deduction<'d, 'b> {
    definition: &'d Definition<'b>,
    pub arguments: Vec<Option<Argument>>,
    /// Whether what is known already stays, whatever a further match says.
    settled: Vec<bool>,
    bare_patterns: usize,
}

impl<'d, 'b> Deduction<'d, 'b> {
    pub fn new(definition: &'d Definition<'b>, explicit: &[Argument]) -> Option<Self> {
        let count = definition.parameters.len();
        let arguments = (0..count).map(|position| explicit.get(position).copied()).collect();
        let mut deduction = Deduction { definition, arguments, settled: Vec::new(), bare_patterns: 0 };
        deduction.settle();
        (explicit.len() <= count).then_some(deduction)
    }

    pub fn settle(&mut self) {
        self.settled = self.arguments.iter().map(Option::is_some).collect();
    }

    pub fn generality(&self) -> Generality {
        (self.bare_patterns, self.arguments.len())
    }
}

impl<'b> Builder<'_, 'b> {
    /// Matches `pattern` with `actual`. Gives nothing if that contradicts an earlier match.
    pub(super) fn deduce(&self, deduction: &mut Deduction<'_, 'b>, pattern: Span, actual: Argument) -> Option<()> {
        let mut pending = vec![(pattern, actual, true)];
        while let Some((pattern, actual, is_outermost)) = pending.pop() {
            let start = (pattern.start..pattern.end).find(|&at| self.kind(at) != kinds::QUALIFIER)?;
            if !matches!(self.kind(start), kinds::NAME | kinds::SCOPE) {
                continue;
            }
            let parameter = deduction.definition.parameters.iter().position(|it| it.name == self.name(start));
            let (at, is_alone) = (self.last_name(start), start + 1 == pattern.end);
            match (parameter, self.angles_after(at), actual) {
                (Some(position), ..) if is_alone => {
                    deduction.bare_patterns += usize::from(is_outermost);
                    if *deduction.arguments[position].get_or_insert(actual) != actual && !deduction.settled[position] {
                        return None;
                    }
                }
                (_, Some(angles), Argument::Type(ty)) if angles.end == pattern.end => {
                    let parts = self.split_arguments(angles).into_iter().zip(self.arguments_of(ty, at));
                    pending.extend(parts.map(|(pattern, actual)| (pattern, actual, false)));
                }
                (Some(_), _, Argument::Type(ty))
                    if self.kind(start + 1) == b'[' && self.kind(pattern.end - 1) == b']' =>
                {
                    let (element, length) = self.module.types.as_array(ty)?;
                    pending.push((Span::token(start), Argument::Type(element), false));
                    pending.push((
                        Span { start: start + 2, end: pattern.end - 1 },
                        Argument::Value(length.into()),
                        false,
                    ));
                }
                _ => {}
            }
        }
        Some(())
    }

    /// The arguments that make `ty` of the template whose name is at token `at`; none if it is not of that template.
    fn arguments_of(&self, ty: Ty, at: u32) -> Vec<Argument> {
        let (name, size) = (self.text(at), |size: u32| Argument::Value(size.into()));
        let component = ty.scalar_kind().map(|kind| Argument::Type(Ty::scalar(kind)));
        match (component, self.module.types.as_object(ty)) {
            (Some(component), _) if name == "vector" && ty.is_vector() => vec![component, size(ty.rows())],
            (Some(component), _) if name == "matrix" && ty.is_matrix() => {
                vec![component, size(ty.columns()), size(ty.rows())]
            }
            (_, Some(object)) if object.template == name => {
                object.element.map(Argument::Type).into_iter().chain(object.count.map(size)).collect()
            }
            _ => {
                let mut namespaces = self.facts.ancestry(ty).filter_map(|ty| self.scopes.of_structs.get(&ty));
                let instance = namespaces.find_map(|inner| {
                    self.templates.families.origins.get(inner).filter(|it| self.family_name(it.family) == self.name(at))
                });
                instance.map_or(Vec::new(), |instance| instance.arguments.clone())
            }
        }
    }
}
