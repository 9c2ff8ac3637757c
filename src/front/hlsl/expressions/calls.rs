//! Calls of functions and methods: finding what is meant, and saying why nothing fits.

use std::ops::RangeInclusive;

use super::{Choice, is_type};
use crate::diagnostic::{Code, Diagnostic, closest, counted};
use crate::front::hlsl::builtins::{self, Template};
use crate::front::hlsl::names::{Path, Wanted};
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::{Builder, LanguageVersion, invalid};
use crate::tree::{FunctionId, Kind, Name, Node, Span, Ty};

const MOST_CANDIDATES: usize = 8;

fn has_errors(arguments: &[Node<'_>]) -> bool {
    arguments.iter().any(|argument| argument.ty().is_error())
}

/// `` `f` takes 2 to 3 arguments, but is given 1``.
pub(super) fn wrong_count(name: &str, wanted: RangeInclusive<usize>, given: usize) -> String {
    let least = if wanted.start() < wanted.end() { format!("{} to ", wanted.start()) } else { String::new() };
    format!("`{name}` takes {least}{}, but is given {given}", counted(*wanted.end(), "argument"))
}

/// What a call of the author's functions may mean.
struct Candidates<'a, 'c> {
    /// At least one set of overloads.
    sets: Vec<usize>,
    /// What stands between the angle brackets.
    explicit: Option<&'c [Node<'a>]>,
    object: Option<Node<'a>>,
    /// Whether an intrinsic has the name too.
    is_intrinsic: bool,
    /// The token of the name or operator.
    at: u32,
}

impl<'a> Builder<'a, '_> {
    pub(super) fn call(
        &mut self,
        path: Path,
        explicit: Option<&[Node<'a>]>,
        arguments: Vec<Node<'a>>,
        span: Span,
    ) -> Node<'a> {
        let intrinsics = builtins::intrinsics(self.text(path.at));
        let is_intrinsic = !intrinsics.is_empty() && path.is_global() && explicit.is_none();
        let sets = self.visible_sets(path, &arguments);
        match path.symbol {
            _ if !sets.is_empty() => self.call_overloaded(
                Candidates { sets, explicit, object: None, is_intrinsic, at: path.at },
                arguments,
                span,
            ),
            None if is_intrinsic && has_errors(&arguments) => invalid(span),
            None if is_intrinsic => self.builtin_call(intrinsics, None, path.at, arguments, span),
            symbol => {
                if matches!(symbol, Some(Symbol::Variable(_) | Symbol::Field(..))) {
                    let object = self.named(path, Span { start: span.start, end: path.at + 1 });
                    if let Some(call) = self.operator_call("()", object, &arguments, path.at, span) {
                        return call;
                    }
                }
                self.report_name(path, Wanted::Function);
                invalid(span)
            }
        }
    }

    /// The overloads that `path` names, with those that `using` and the namespaces of the arguments' structs add.
    fn visible_sets(&mut self, path: Path, arguments: &[Node<'a>]) -> Vec<usize> {
        let mut sets = match path.symbol {
            Some(Symbol::Functions(set)) => vec![set],
            None => Vec::new(),
            Some(_) => return Vec::new(),
        };
        let mut bindings = self.imported_bindings(path.at, path.within);
        if path.within.is_none() && !self.options.profile.is_legacy() && !self.scopes.names.is_empty() {
            let structs = arguments.iter().filter_map(|argument| self.scopes.of_structs.get(&argument.ty()).copied());
            let homes = structs.filter_map(|inner| {
                std::iter::successors(Some(inner), |&it| self.scopes.parent(it))
                    .find(|it| self.scopes.names.contains_key(it))
            });
            bindings.extend(homes.filter_map(|home| self.scopes.find_in(home, self.name(path.at))));
        }
        let mut others: Vec<usize> = bindings
            .into_iter()
            .filter_map(|binding| if let Symbol::Functions(set) = binding.symbol { Some(set) } else { None })
            .collect();
        let borrowed = sets.iter().chain(&others).filter_map(|set| self.functions.borrowed.get(set));
        others.extend(borrowed.flatten().copied().collect::<Vec<_>>());
        if self.charge_search(others.len(), Span::token(path.at)) {
            others.sort_unstable();
            others.dedup();
            others.retain(|set| !sets.contains(set));
            sets.extend(others);
        }
        sets
    }

    fn method_sets(&self, ty: Ty, name: Name) -> Option<Vec<usize>> {
        let Binding { symbol: Symbol::Functions(set), .. } =
            self.scopes.find_in(*self.scopes.of_structs.get(&ty)?, name)?
        else {
            return None;
        };
        Some([set].iter().chain(self.functions.borrowed.get(&set).into_iter().flatten()).copied().collect())
    }

    /// The call of the operator `symbol`, which is at token `at`, if `object` is a struct that overloads it.
    pub(super) fn operator_call(
        &mut self,
        symbol: &str,
        object: Node<'a>,
        arguments: &[Node<'a>],
        at: u32,
        span: Span,
    ) -> Option<Node<'a>> {
        let object = Some(object).filter(|it| it.ty().is_struct())?;
        let sets = self.method_sets(object.ty(), self.module.names.find(&format!("operator{symbol}"))?)?;
        let candidates = Candidates { sets, explicit: None, object: Some(object), is_intrinsic: false, at };
        Some(self.call_overloaded(candidates, arguments.to_vec(), span).at(span))
    }

    /// `object.name<explicit>(arguments)`, where the name is at token `at`.
    pub(super) fn method_call(
        &mut self,
        object: Node<'a>,
        at: u32,
        explicit: Option<&[Node<'a>]>,
        arguments: Vec<Node<'a>>,
        span: Span,
    ) -> Node<'a> {
        let object = self.buffer_contents(object.ty()).map_or(object, |contents| self.converted(object, contents));
        let (ty, text) = (object.ty(), self.text(at));
        if let Some(sets) = self.method_sets(ty, self.name(at)) {
            let candidates = Candidates { sets, explicit, object: Some(object), is_intrinsic: false, at };
            return self.call_overloaded(candidates, arguments, span);
        }
        let field = self.module.types.find_field(ty, self.name(at)).map(|position| self.field(object, position));
        if let Some(call) = field.and_then(|field| self.operator_call("()", field, &arguments, at, span)) {
            return call;
        }
        let type_argument = explicit.map(|explicit| self.loaded_type(explicit, at));
        let template = Template::of(&self.module.types, ty);
        let methods: Vec<_> = template.iter().flat_map(|template| builtins::methods(template, text)).collect();
        if methods.is_empty() && !ty.is_error() {
            let known = closest(text, template.into_iter().flat_map(builtins::method_names));
            let error = Diagnostic::error(
                Code::NoSuchField,
                Span::token(at),
                format!("{} has no method called `{text}`", self.quoted(ty)),
            );
            self.sink.report(error.maybe_help(known.map(|known| format!("did you mean `{known}`?"))));
        }
        if methods.is_empty() || has_errors(&arguments) || type_argument == Some(Ty::ERROR) {
            return invalid(span);
        }
        let node = self.builtin_call(&methods, Some(object), at, arguments, span);
        match type_argument {
            Some(_) if !template.is_some_and(|it| it.has(builtins::Traits::BYTES)) => {
                self.refuse(Code::BadType, Span::token(at), "only a byte address buffer's methods take a type")
            }
            Some(loaded) if node.ty() == Ty::UINT => Node::new(node.kind(), loaded),
            _ => node,
        }
    }

    /// What stands between the angle brackets of the built-in method at token `at`.
    fn loaded_type(&mut self, explicit: &[Node<'a>], at: u32) -> Ty {
        self.require_version(LanguageVersion::Hlsl2016, Span::token(at), "loads and stores of a chosen type");
        match explicit {
            _ if has_errors(explicit) => Ty::ERROR,
            [only] if is_type(only) && !only.ty().is_opaque() && only.ty() != Ty::VOID => only.ty(),
            _ => {
                let message = "this method takes one type of plain data in its angle brackets";
                self.refuse(Code::BadType, Span::token(at), message).ty()
            }
        }
    }

    fn call_overloaded(
        &mut self,
        candidates: Candidates<'a, '_>,
        mut arguments: Vec<Node<'a>>,
        span: Span,
    ) -> Node<'a> {
        let Candidates { sets, explicit, object, is_intrinsic, at } = candidates;
        if has_errors(&arguments) || explicit.is_some_and(has_errors) || self.sink.is_full() {
            return invalid(span);
        }
        let plain = if explicit.is_some() { Some(Choice::NONE) } else { self.choose(&sets, &arguments, span) };
        let Some(mut choice) = plain else { return invalid(span) };
        let has_templates = sets.iter().any(|&set| self.templates.has_functions_in(set));
        if has_templates && choice.cost > 0 {
            let Some(instances) = self.choose_instance(&sets, explicit.unwrap_or(&[]), &arguments, span) else {
                return invalid(span);
            };
            // A plain function wins a tie.
            if instances.cost < choice.cost {
                choice = instances;
            }
        }
        if let [only] = choice.best[..] {
            choice.best.extend(self.ambiguous_twin(only, &arguments));
        }
        // The author's overloads stand beside an intrinsic of the same name, and win a tie.
        let intrinsics = builtins::intrinsics(self.text(at));
        if is_intrinsic && self.best_builtin(intrinsics, None, &arguments).is_some_and(|it| it.cost < choice.cost) {
            return self.builtin_call(intrinsics, None, at, arguments, span);
        }
        let id = match (&choice.best[..], &self.functions.sets[sets[0]][..]) {
            (&[id], _) => id,
            // With one candidate of the right length, each argument speaks for itself.
            ([], &[id])
                if !is_intrinsic
                    && !has_templates
                    && explicit.is_none()
                    && self.counts(id).contains(&arguments.len()) =>
            {
                id
            }
            _ => return self.refuse_call(sets[0], &choice.best, at, &arguments, span),
        };
        self.templates.note_call(id, span);
        let parameters = self.facts.function(id).passing[..arguments.len()].to_vec();
        self.pass(&mut arguments, &parameters);
        let owner = self.facts.function(id).object;
        if let Some(ty) = owner {
            let Some(this) = object.or_else(|| self.this(ty, at).map(|this| self.module.variable(this))) else {
                return invalid(span);
            };
            arguments.insert(0, this);
        }
        let call = Node::new(Kind::Call(id, self.module.arena.nodes(&arguments)), self.module[id].result);
        if owner.is_some() || parameters.iter().any(|it| it.is_copied_out()) { call.with_effect() } else { call }
    }

    fn counts(&self, id: FunctionId) -> RangeInclusive<usize> {
        let facts = self.facts.function(id);
        facts.required..=facts.passing.len()
    }

    #[cold]
    fn refuse_call(
        &mut self,
        set: usize,
        tied: &[FunctionId],
        at: u32,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Node<'a> {
        let (name, given, overloads) = (self.text(at), self.argument_types(arguments), &self.functions.sets[set]);
        let (code, message) = match overloads[..] {
            _ if tied.iter().any(|&id| self.facts.function(id).passing.iter().any(|it| it.ty.is_error())) => {
                return invalid(span);
            }
            _ if !tied.is_empty() => {
                (Code::AmbiguousCall, format!("several overloads of `{name}` fit `({given})` equally well"))
            }
            [only] if !self.templates.has_functions_in(set) && !self.counts(only).contains(&arguments.len()) => {
                (Code::NoMatchingOverload, wrong_count(name, self.counts(only), arguments.len()))
            }
            _ => (Code::NoMatchingOverload, format!("no overload of `{name}` takes `({given})`")),
        };
        let candidates = if tied.is_empty() { &overloads[..] } else { tied }.iter().take(MOST_CANDIDATES);
        let error = candidates.fold(Diagnostic::error(code, span, message), |error, &id| {
            error.label(self.module[id].span, format!("`{}`", self.module.signature(id)))
        });
        let templates = self.templates.function_names(set).filter(|_| tied.is_empty()).take(MOST_CANDIDATES);
        self.sink.report(templates.fold(error, |error, name| error.label(name, "this template does not fit")));
        invalid(span)
    }

    pub(super) fn argument_types(&self, arguments: &[Node<'a>]) -> String {
        const MOST: usize = 16;
        let names = arguments.iter().take(MOST).map(|argument| self.module.type_name(argument.ty()));
        names.chain((arguments.len() > MOST).then(|| "...".to_owned())).collect::<Vec<_>>().join(", ")
    }
}
