//! Prototypes, definitions and overloads.

use foldhash::{HashMap, HashSet};

use super::parameters::Declared;
use super::{Modifiers, Site};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::attributes::{Subject, Value};
use crate::front::hlsl::expressions::Parameter;
use crate::front::hlsl::facts::FunctionFacts;
use crate::front::hlsl::names::Wanted;
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, Stage, next_if, required, span_of};
use crate::front::kinds;
use crate::tree::{Function, FunctionId, Name, Node, Precision, Span, Ty, VariableId};

#[derive(Default)]
pub(in crate::front::hlsl) struct Functions<'a> {
    /// The overloads of each name.
    pub sets: Vec<Vec<FunctionId>>,
    /// By set, and by each parameter's type and whether it is copied out.
    pub by_parameters: HashMap<(usize, Vec<(Ty, bool)>), FunctionId>,
    /// By set and parameter types alone: the first such overload.
    by_types: HashMap<(usize, Vec<Ty>), FunctionId>,
    /// For a set: those that `using` has added to it.
    pub borrowed: HashMap<usize, Vec<usize>>,
    /// Parameters compared so far in choosing among overloads.
    pub work: u64,
    /// The `static` variables in their bodies.
    pub(super) statics: HashSet<VariableId>,
    /// By function and position.
    pub(super) defaults: HashMap<(FunctionId, usize), Node<'a>>,
}

impl Functions<'_> {
    pub fn add_set(&mut self) -> usize {
        self.sets.push(Vec::new());
        self.sets.len() - 1
    }
}

/// Which overloads a declaration joins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::front::hlsl) enum Naming {
    /// Those of its name.
    Plain,
    /// This set: it is a template, being read for some arguments.
    Instance(usize),
    /// Those of the instance that it replaces: it follows `template<>`.
    Specialisation,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(in crate::front::hlsl) fn function_with_body(&mut self, declaration: Pair<'b>, naming: Naming) {
        // A name such as `Light::shade` moves into that scope until the body ends.
        let outer = self.scopes.namespace;
        if let Some((id, Some(body))) = self.function(declaration, None, naming) {
            self.function_body(id, body);
        }
        self.scopes.namespace = outer;
    }

    /// The token of the last name in the path that starts at token `start`.
    pub(in crate::front::hlsl) fn last_name(&self, start: u32) -> u32 {
        let mut at = start + u32::from(self.kind(start) == kinds::SCOPE);
        loop {
            let next = self.angles_after(at).map_or(at + 1, |angles| angles.end);
            if self.kind(next) != kinds::SCOPE {
                return at;
            }
            at = next + 1;
        }
    }

    /// Declares a function, or a method of `owner`. With it comes the body, if it has one that is to be read.
    #[inline(never)]
    pub(in crate::front::hlsl) fn function(
        &mut self,
        declaration: Pair<'b>,
        owner: Option<Ty>,
        naming: Naming,
    ) -> Option<(FunctionId, Option<Pair<'b>>)> {
        let attributes = self.take_attributes(Some(Subject::Function));
        let mut parts = declaration.into_inner();
        let specifiers = self.specifiers(required(&mut parts));
        let pair = required(&mut parts);
        let start = span_of(&pair).start;
        let at = self.last_name(start);

        self.check_modifiers(&specifiers, Site::Function);
        let is_instance = matches!(naming, Naming::Instance(_));
        let is_qualified = at != start && !is_instance;
        if is_qualified {
            self.enter_scope_of(start, at)?;
        }
        let mut parts = pair.into_inner();
        let pairs: Vec<Pair<'b>> = std::iter::from_fn(|| next_if(&mut parts, Rule::parameter)).collect();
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
        let is_void =
            matches!(&pairs[..], [only] if only.as_str().len() == 1 && self.text(span_of(only).start) == "void");
        let parameters: Vec<Declared<'a>> =
            pairs.into_iter().filter(|_| !is_void).map(|pair| self.parameter(pair)).collect();
        let mut result = self.annotations(&mut parts, specifiers.modifiers, specifiers.ty, Site::Function);
        let body = parts.next();

        let set = match naming {
            Naming::Plain if self.angles_after(at).is_some() => {
                self.sink.error(Code::BadFunction, Span::token(at), "a specialisation needs `template<>` in front");
                return None;
            }
            Naming::Plain => self.overload_set(at),
            Naming::Instance(_) if self.has_substitution_failed() => return None,
            Naming::Instance(set) => set,
            Naming::Specialisation => {
                self.specialised_set(at, &parameters.iter().map(|it| it.passing.ty).collect::<Vec<_>>())?
            }
        };
        let known = self.facts.functions.len();
        let id = self.overload(set, at, specifiers.ty, &parameters);
        if (is_qualified || naming == Naming::Specialisation) && id.index() == known {
            let message = format!("no `{}` with these parameters is declared in that scope", self.text(at));
            self.sink.error(Code::BadFunction, Span::token(at), message);
        }
        if is_instance && self.facts.function(id).is_defined {
            return Some((id, None));
        }
        if !is_instance && (body.is_some() || naming == Naming::Specialisation) && self.forget_instance_body(id) {
            self.facts.functions[id.index()].is_defined = false;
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
        self.check_operator(id, at);
        if let Some(payload) = parameters.first().filter(|_| self.takes_payload(id)) {
            self.check_payload(payload.passing.ty, Span::token(at));
        }
        Some((id, body))
    }

    fn takes_payload(&self, id: FunctionId) -> bool {
        let stage = self.facts.function(id).attribute("shader").map(|attribute| &attribute.values[..]);
        matches!(stage, Some([Value::Stage(Stage::AnyHit | Stage::ClosestHit | Stage::Miss)]))
    }

    /// For `A::f`, from token `start` to token `at`: makes `A` the current scope, and returns the overloads of `f`.
    pub(in crate::front::hlsl) fn enter_scope_of(&mut self, start: u32, at: u32) -> Option<usize> {
        let mut path = self.path(start);
        if path.at != at {
            let outer = self.type_at(Span { start, end: at - 1 });
            path = self.path_in(Symbol::Type(outer, Modifiers::empty()), at);
        }
        let (Some(Symbol::Functions(set)), Some(within)) = (path.symbol, path.within) else {
            self.report_name(path, Wanted::Function);
            return None;
        };
        self.scopes.namespace = within;
        Some(set)
    }

    /// The current scope's overloads of the name at token `at`, which this declares if there are none.
    pub(in crate::front::hlsl) fn overload_set(&mut self, at: u32) -> usize {
        if let Some(Binding { symbol: Symbol::Functions(set), .. }) = self.scopes.find_here(self.name(at)) {
            return set;
        }
        let set = self.functions.add_set();
        self.declare_name(at, Symbol::Functions(set));
        set
    }

    /// The function of `set` that has these parameters, new or declared before. Its name is at token `at`.
    fn overload(&mut self, set: usize, at: u32, result: Ty, parameters: &[Declared<'a>]) -> FunctionId {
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
        let first = *self.functions.by_types.entry((set, passing.iter().map(|it| it.ty).collect())).or_insert(id);
        self.facts.functions.push(FunctionFacts { required: passing.len(), passing, ..FunctionFacts::default() });
        if first != id && is_sound {
            self.facts.functions[id.index()].twin = Some(first);
            self.facts.functions[first.index()].twin = Some(id);
        }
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
