//! A template's parameters, and binding arguments to them.

use super::Definition;
use crate::front::hlsl::declarations::Modifiers;
use crate::front::hlsl::expressions::is_type;
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::syntax::Pair;
use crate::front::hlsl::{Builder, required, span_of};
use crate::front::kinds;
use crate::tree::{Name, Node, Scalar, Span, Ty};

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub name: Name,
    pub span: Span,
    /// The type of its value. A parameter that stands for a type has none.
    ty: Option<Span>,
    pub default: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Type(Ty),
    Value(i64),
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(super) fn template_parameter(&self, pair: Pair<'b>) -> Parameter {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let ty = span_of(&required(&mut parts));
        Parameter {
            name: if self.kind(ty.end) == kinds::NAME { self.name(ty.end) } else { Name::NONE },
            span,
            ty: Some(ty).filter(|ty| self.text(ty.start) != "typename"),
            default: parts.next().map(|default| span_of(&default)),
        }
    }

    /// The angle brackets after the name at token `at`, if it has any.
    pub(in crate::front::hlsl) fn angles_after(&self, at: u32) -> Option<Span> {
        let (start, mut depth) = (at + 1, 0);
        if self.kind(start) != b'<' {
            return None;
        }
        let last = (start..self.kinds.len() as u32).find(|&at| {
            depth += i32::from(self.kind(at) == b'<') - i32::from(self.kind(at) == b'>');
            depth == 0
        })?;
        Some(Span { start, end: last + 1 })
    }

    /// Each argument between `angles`.
    pub(super) fn split_arguments(&self, angles: Span) -> Vec<Span> {
        let (mut arguments, mut start, mut depth) = (Vec::new(), angles.start + 1, 0);
        for at in angles.start..angles.end {
            match self.kind(at) {
                b'<' | b'(' | b'[' => depth += 1,
                b'>' | b')' | b']' => depth -= 1,
                _ => {}
            }
            if (depth == 0 || depth == 1 && self.kind(at) == b',') && at > start {
                arguments.push(Span { start, end: at });
                start = at + 1;
            }
        }
        arguments
    }

    pub(super) fn template_argument(&mut self, node: &Node<'a>) -> Option<Argument> {
        if is_type(node) {
            return Some(Argument::Type(node.ty()));
        }
        self.constant_integer(node, "this argument of a template").map(Argument::Value)
    }

    pub(super) fn template_argument_at(&mut self, span: Span) -> Option<Argument> {
        let node = self.type_or_value_at(span);
        self.template_argument(&node)
    }

    /// Enters a new namespace in which each parameter means its argument, or its default. Returns all the arguments.
    pub(super) fn bind_arguments(
        &mut self,
        definition: &Definition<'b>,
        given: &[Option<Argument>],
    ) -> Option<Vec<Argument>> {
        if given.len() > definition.parameters.len() {
            return None;
        }
        self.scopes.namespace = self.scopes.add_namespace();
        let mut arguments = Vec::new();
        for (position, parameter) in definition.parameters.iter().enumerate() {
            let given = given.get(position).copied().flatten();
            let (argument, symbol) =
                match (given.or_else(|| self.template_argument_at(parameter.default?))?, parameter.ty) {
                    (Argument::Type(ty), None) => (Argument::Type(ty), Symbol::Type(ty, Modifiers::empty())),
                    (Argument::Value(value), Some(ty)) => {
                        let ty = Some(self.type_name(ty).0)
                            .filter(|ty| ty.is_scalar() && (ty.is_integer() || *ty == Ty::BOOL))?;
                        let value = if value < 0 { Scalar::Int(value as i32) } else { Scalar::Uint(value as u32) };
                        let value = self.converted(self.module.scalar(value), ty);
                        let variable = self.constant_variable(parameter.name, value, parameter.span);
                        (Argument::Value(value.as_scalar()?.to_i64()), Symbol::Variable(variable))
                    }
                    _ => return None,
                };
            self.scopes.bind(parameter.name, Binding { symbol, span: parameter.span });
            arguments.push(argument);
        }
        Some(arguments)
    }
}
