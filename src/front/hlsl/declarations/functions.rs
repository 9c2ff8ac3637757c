//! Prototypes, definitions and overloads.

use foldhash::HashMap;

use super::parameters::Declared;
use super::{Modifiers, Site};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::attributes::{Subject, Value};
use crate::front::hlsl::expressions::Parameter;
use crate::front::hlsl::facts::FunctionFacts;
use crate::front::hlsl::names::Wanted;
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, next_if, required, span_of};
use crate::tree::{Function, FunctionId, Name, Node, Precision, Span, Ty};

#[derive(Default)]
pub(in crate::front::hlsl) struct Functions<'a> {
    /// The overloads of each name.
    pub sets: Vec<Vec<FunctionId>>,
    /// By set, and by each parameter's type and whether it is copied out.
    pub by_parameters: HashMap<(usize, Vec<(Ty, bool)>), FunctionId>,
    /// Parameters compared so far in choosing among overloads.
    pub work: u64,
    /// By function and position.
    pub(super) defaults: HashMap<(FunctionId, usize), Node<'a>>,
}

impl<'a> Builder<'a, '_> {
    /// Declares a function, or a method of `owner`. Returns the body, if it has one that is to be read.
    #[inline(never)]
    pub(super) fn function<'i>(&mut self, declaration: Pair<'i>, owner: Option<Ty>) -> Option<(FunctionId, Pair<'i>)> {
        let attributes = self.take_attributes(Some(Subject::Function));
        let mut parts = declaration.into_inner();
        let specifiers = self.specifiers(required(&mut parts));
        let pair = required(&mut parts);
        let mut at = span_of(&pair).start;

        self.check_modifiers(&specifiers, Site::Function);
        let is_qualified = self.kind(at + 1) != b'(';
        if is_qualified {
            at = self.enter_scope_of(at)?;
        }
        let mut parts = pair.into_inner();
        let pairs: Vec<Pair<'i>> = std::iter::from_fn(|| next_if(&mut parts, Rule::parameter)).collect();
        let limit = self.options.limits.max_function_parameters;
        if pairs.len() > limit as usize {
            let message = format!("`{}` has {} parameters", self.text(at), pairs.len());
            self.sink.report(
                Diagnostic::error(Code::TooManyParameters, Span::token(at), message)
                    .limit("MaxFunctionParameters", limit),
            );
            self.declare_name(at, Symbol::Reported);
            return None;
        }
        let is_void = self.text(at + 2) == "void" && self.kind(at + 3) == b')';
        let parameters: Vec<Declared<'a>> =
            pairs.into_iter().filter(|_| !is_void).map(|pair| self.parameter(pair)).collect();
        let mut result = self.annotations(&mut parts, specifiers.modifiers, specifiers.ty, Site::Function);
        let body = parts.next();

        let known = self.facts.functions.len();
        let id = self.overload(at, specifiers.ty, &parameters);
        if is_qualified && id.index() == known {
            let message = format!("no `{}` with these parameters is declared in that scope", self.text(at));
            self.sink.error(Code::BadFunction, Span::token(at), message);
        }
        if body.is_some() && self.facts.function(id).is_defined {
            let error = Diagnostic::error(
                Code::Redefinition,
                Span::token(at),
                format!("`{}` has two bodies", self.module.signature(id)),
            );
            self.sink.report(error.label(self.module[id].span, "first defined here"));
            return None;
        }
        self.merge_attributes(id, attributes);
        self.merge_defaults(id, &parameters);
        let facts = &mut self.facts.functions[id.index()];
        if !facts.is_defined {
            result.semantic = result.semantic.or(facts.result.semantic);
            (facts.result, facts.is_defined) = (result, body.is_some());
            facts.object = facts.object.or(owner.filter(|_| !specifiers.modifiers.has(Modifiers::STATIC)));
            self.adopt_parameters(id, at, &parameters);
        }
        body.map(|body| (id, body))
    }

    /// For `A::f` from token `start` on: makes `A` the current scope, and returns the token of `f`.
    fn enter_scope_of(&mut self, start: u32) -> Option<u32> {
        let path = self.path(start);
        let (Some(Symbol::Functions(_)), Some(within)) = (path.symbol, path.within) else {
            self.report_name(path, Wanted::Function);
            return None;
        };
        self.scopes.namespace = within;
        Some(path.at)
    }

    /// The function that the name at token `at` and these parameters stand for, new or declared before.
    fn overload(&mut self, at: u32, result: Ty, parameters: &[Declared<'a>]) -> FunctionId {
        let set = match self.scopes.find_here(self.name(at)) {
            Some(Binding { symbol: Symbol::Functions(set), .. }) => set,
            _ => {
                self.functions.sets.push(Vec::new());
                self.declare_name(at, Symbol::Functions(self.functions.sets.len() - 1));
                self.functions.sets.len() - 1
            }
        };
        let passing: Vec<Parameter> = parameters.iter().map(|it| it.passing).collect();
        let key = (set, passing.iter().map(|it| (it.ty, it.is_copied_out())).collect());
        let is_sound = passing.iter().all(|it| !it.ty.is_error());
        if let Some(&id) = self.functions.by_parameters.get(&key).filter(|_| is_sound) {
            let (earlier, passed) = (&self.module[id], &self.facts.function(id).passing);
            let difference = match earlier.result {
                ty if ty != result && !ty.is_error() && !result.is_error() => "its result",
                _ if passed.iter().zip(&passing).any(|(a, b)| a.is_copied_in() != b.is_copied_in()) => {
                    "`out` and `inout`"
                }
                _ => return id,
            };
            let message =
                format!("`{}` differs from an earlier declaration only in {difference}", self.module.signature(id));
            self.sink.report(
                Diagnostic::error(Code::BadFunction, Span::token(at), message).label(earlier.span, "declared here"),
            );
            return id;
        }
        let id = self.module.add_function(Function::new(self.name(at), Vec::new(), result, Precision::None));
        self.facts.functions.push(FunctionFacts { required: passing.len(), passing, ..FunctionFacts::default() });
        self.functions.sets[set].push(id);
        self.functions.by_parameters.insert(key, id);
        id
    }

    /// Resolves the names that the host and `patchconstantfunc` give, now that every function is known.
    pub(in crate::front::hlsl) fn find_named_functions(&mut self) {
        if self.options.profile.stage().is_some() {
            let name = self.module.intern(&self.options.entry);
            let defined = self.global_overloads(name).iter().copied().filter(|&id| self.facts.function(id).is_defined);
            self.facts.named_entries = defined.collect();
        }
        for position in 0..self.facts.functions.len() {
            let values = self.facts.functions[position].attribute("patchconstantfunc").map(|it| &it.values[..]);
            if let Some(&[Value::Text(name)]) = values {
                self.facts.functions[position].patch_function = self.global_overloads(name).last().copied();
            }
        }
    }

    fn global_overloads(&self, name: Name) -> &[FunctionId] {
        match self.scopes.find_in(Namespace::GLOBAL, name) {
            Some(Binding { symbol: Symbol::Functions(set), .. }) => &self.functions.sets[set],
            _ => &[],
        }
    }
}
