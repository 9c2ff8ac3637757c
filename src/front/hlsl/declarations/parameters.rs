//! Parameters and their defaults, and what carries over from one declaration of a function to the next.

use super::Site;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::expressions::Parameter;
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, next_if, required, span_of};
use crate::tree::{Direction, FunctionId, Name, Node, Precision, Span, Storage, Variable, VariableId};

/// One declaration's parameter.
pub(super) struct Declared<'a> {
    id: VariableId,
    pub passing: Parameter,
    default: Option<Node<'a>>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(super) fn parameter(&mut self, pair: Pair<'b>) -> Declared<'a> {
        let mut parts = pair.into_inner();
        self.read_attributes(&mut parts);
        self.take_attributes(None);
        let specifiers = self.specifiers(required(&mut parts));
        self.check_modifiers(&specifiers, Site::Parameter);
        let (at, rest) = next_if(&mut parts, Rule::declarator)
            .map_or((None, parts), |it| (Some(span_of(&it).start), it.into_inner()));
        let mut declarator = self.declarator(&specifiers, at.unwrap_or(0), rest, Site::Parameter);
        let (name, span) = at.map_or((Name::NONE, specifiers.type_span), |at| (self.name(at), Span::token(at)));
        if self.module.types.length(declarator.ty) == 0 && !declarator.ty.is_opaque() {
            declarator.ty = self.refuse(Code::BadArraySize, span, "this array needs a size").ty();
        }
        let (ty, direction) = (declarator.ty, specifiers.modifiers.direction());
        let default = declarator.value.map(|value| self.initialiser(value, ty));

        let storage = Storage::Parameter(direction);
        let id = self.module.add_variable(Variable { storage, span, ..Variable::new(name, ty, Precision::None) });
        self.facts.variables.insert(id, declarator.decoration);
        Declared { id, passing: Parameter { ty, direction }, default }
    }

    /// Each declaration may give defaults to the parameters in front of those that have one.
    pub(super) fn merge_defaults(&mut self, id: FunctionId, parameters: &[Declared<'a>]) {
        let Some(first) = parameters.iter().position(|it| it.default.is_some()) else { return };
        let required = self.facts.function(id).required;
        if let Some(gap) = parameters.iter().take(required).skip(first).find(|it| it.default.is_none()) {
            let error =
                Diagnostic::error(Code::BadFunction, self.module[gap.id].span, "this parameter needs a default too");
            self.sink.report(
                error.label(parameters[first].default.map_or(Span::NONE, |it| it.span()), "an earlier one has this"),
            );
        }
        self.facts.functions[id.index()].required = required.min(first);
        for (position, default) in
            parameters.iter().enumerate().filter_map(|(position, it)| Some((position, it.default?)))
        {
            if let Some(earlier) = self.functions.defaults.insert((id, position), default) {
                let error =
                    Diagnostic::error(Code::Redefinition, default.span(), "this parameter has a default already");
                self.sink.report(error.label(earlier.span(), "given here"));
            }
        }
    }

    /// Makes this declaration's parameters the function's. A semantic carries over from a prototype.
    pub(super) fn adopt_parameters(&mut self, id: FunctionId, at: u32, parameters: &[Declared<'a>]) {
        for (&earlier, now) in self.module[id].parameters.iter().rev().zip(parameters.iter().rev()) {
            let inherited = self.facts.variable(earlier).semantic;
            self.facts.variables.entry(now.id).and_modify(|it| it.semantic = it.semantic.or(inherited));
        }
        let this = self.facts.function(id).object.map(|ty| {
            let variable = Variable::new(self.module.intern("this"), ty, Precision::None);
            self.module.add_variable(Variable {
                storage: Storage::Parameter(Direction::InOut),
                span: Span::token(at),
                ..variable
            })
        });
        self.module[id].parameters = this.into_iter().chain(parameters.iter().map(|it| it.id)).collect();
        self.module[id].span = Span::token(at);
    }
}
