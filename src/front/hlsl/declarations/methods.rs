//! Methods, and the operators that a struct overloads.

use super::Naming;
use crate::diagnostic::{Code, counted};
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, LanguageVersion, not_covered, span_of};
use crate::front::kinds;
use crate::tree::{FunctionId, Span, Ty, VariableId};

/// What is left to read of a struct's methods. Each may use any member, and those of the structs around it.
pub(super) struct Methods<'b> {
    owner: Ty,
    namespace: Namespace,
    /// Those whose signatures name a struct that is still open.
    undeclared: Vec<Pair<'b>>,
    bodies: Vec<(FunctionId, Pair<'b>)>,
}

impl<'b> Builder<'_, 'b> {
    #[inline(never)]
    pub(super) fn methods(&mut self, owner: Ty, namespace: Namespace, items: Vec<Pair<'b>>) {
        let Some(first) = items.first() else { return };
        if !self.scopes.is_global() {
            let at = Span::token(span_of(first).start);
            return self.sink.report(not_covered(at, "methods of a struct inside a function"));
        }
        for (field, position) in self.module.types.fields(owner).iter().zip(0..) {
            let binding = Binding { symbol: Symbol::Field(owner, position), span: field.span };
            self.scopes.bind_in(namespace, field.name, binding);
        }
        let (undeclared, ready) = items.into_iter().partition(|item| self.names_open_struct(span_of(item)));
        let mut methods = Methods { owner, namespace, undeclared, bodies: Vec::new() };
        self.declare_methods(ready, &mut methods);
        self.structures.open.methods.push(methods);
    }

    fn names_open_struct(&self, method: Span) -> bool {
        let mut signature = (method.start..method.end).take_while(|&at| self.kind(at) != b'{');
        signature.any(|at| self.kind(at) == kinds::NAME && self.structures.open.names.contains(&self.name(at)))
    }

    fn declare_methods(&mut self, items: Vec<Pair<'b>>, methods: &mut Methods<'b>) {
        let outer = std::mem::replace(&mut self.scopes.namespace, methods.namespace);
        for item in items {
            if item.as_rule() == Rule::template {
                self.template(item, Some(methods.owner));
                continue;
            }
            let declaration = if item.as_rule() == Rule::attributed_item { self.attributed(item) } else { item };
            match self.function(declaration, Some(methods.owner), Naming::Plain) {
                Some((id, body)) if self.templates.is_instantiating => self.defer_method(id, body),
                Some((id, Some(body))) => methods.bodies.push((id, body)),
                _ => {}
            }
        }
        self.scopes.namespace = outer;
    }

    /// Reads what has waited, unless a struct is still open.
    #[inline(never)]
    pub(super) fn finish_methods(&mut self) {
        if !self.structures.open.names.is_empty() {
            return;
        }
        let (mut waiting, outer) = (std::mem::take(&mut self.structures.open.methods), self.scopes.namespace);
        for methods in &mut waiting {
            self.declare_methods(std::mem::take(&mut methods.undeclared), methods);
        }
        for methods in waiting {
            self.scopes.namespace = methods.namespace;
            for (id, body) in methods.bodies {
                self.function_body(id, body);
            }
        }
        self.scopes.namespace = outer;
    }

    /// Checks the function whose name is at token `at`, if that is an operator's.
    pub(super) fn check_operator(&mut self, id: FunctionId, at: u32) {
        let is_symbol = |rest: &&str| rest.starts_with(|it: char| it != '_' && it.is_ascii_punctuation());
        let Some(symbol) = self.text(at).strip_prefix("operator").filter(is_symbol) else { return };
        self.require_version(LanguageVersion::Hlsl2021, Span::token(at), "overloaded operators");
        let facts = self.facts.function(id);
        let parameters = match symbol {
            "()" => Some(0..=usize::MAX),
            "!" | "~" => Some(0..=0),
            "+" | "-" => Some(0..=1),
            "[]" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>" | "&&" | "||" | "," => Some(1..=1),
            "==" | "!=" | "<" | ">" | "<=" | ">=" => Some(1..=1),
            _ => None,
        };
        let message = match parameters {
            None => format!("`{symbol}` cannot be overloaded"),
            _ if facts.object.is_none() => "an operator must be a method that is not `static`".to_owned(),
            Some(counts) if counts.contains(&facts.passing.len()) => return,
            Some(_) => format!("`operator{symbol}` cannot have {}", counted(facts.passing.len(), "parameter")),
        };
        self.sink.error(Code::BadFunction, Span::token(at), message);
    }

    /// The object of the method being read, if it is of type `ty`. The member at token `at` needs it.
    pub(in crate::front::hlsl) fn this(&mut self, ty: Ty, at: u32) -> Option<VariableId> {
        let has_it = |object: Ty| self.facts.ancestry(object).any(|it| it == ty);
        let method = self.enclosing.function.filter(|&id| self.facts.function(id).object.is_some_and(has_it));
        if method.is_none() {
            let message =
                format!("`{}` is a member of {}, and there is no such object here", self.text(at), self.quoted(ty));
            self.sink.error(Code::WrongKindOfName, Span::token(at), message);
        }
        method.map(|id| self.module[id].parameters[0])
    }
}
