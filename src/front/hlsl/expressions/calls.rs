//! Calls of functions and methods: finding what is meant, and saying why nothing fits.

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Diagnostic, closest, counted};
use crate::front::hlsl::builtins::{self, Template};
use crate::front::hlsl::names::{Path, Wanted};
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::{Builder, invalid};
use crate::tree::{FunctionId, Kind, Node, Span, Ty};

const MOST_CANDIDATES: usize = 8;

fn has_errors(arguments: &[Node<'_>]) -> bool {
    arguments.iter().any(|argument| argument.ty().is_error())
}

/// `` `f` takes 2 to 3 arguments, but is given 1``.
pub(super) fn wrong_count(name: &str, wanted: RangeInclusive<usize>, given: usize) -> String {
    let least = if wanted.start() < wanted.end() { format!("{} to ", wanted.start()) } else { String::new() };
    format!("`{name}` takes {least}{}, but is given {given}", counted(*wanted.end(), "argument"))
}

impl<'a> Builder<'a, '_> {
    pub(super) fn call(&mut self, path: Path, arguments: Vec<Node<'a>>, span: Span) -> Node<'a> {
        let intrinsics = builtins::intrinsics(self.text(path.at));
        let is_intrinsic = !intrinsics.is_empty() && path.is_global();
        match path.symbol {
            Some(Symbol::Functions(set)) => self.call_overloaded(set, None, is_intrinsic, path.at, arguments, span),
            None if is_intrinsic && has_errors(&arguments) => invalid(span),
            None if is_intrinsic => self.builtin_call(intrinsics, None, path.at, arguments, span),
            _ => {
                self.report_name(path, Wanted::Function);
                invalid(span)
            }
        }
    }

    /// `object.name<type_argument>(arguments)`, where the name is at token `at`.
    pub(super) fn method_call(
        &mut self,
        object: Node<'a>,
        at: u32,
        type_argument: Option<Ty>,
        arguments: Vec<Node<'a>>,
        span: Span,
    ) -> Node<'a> {
        let object = self.buffer_contents(object.ty()).map_or(object, |contents| self.converted(object, contents));
        let (ty, text) = (object.ty(), self.text(at));
        let member = self.scopes.of_structs.get(&ty).and_then(|&inner| self.scopes.find_in(inner, self.name(at)));
        if let Some(Binding { symbol: Symbol::Functions(set), .. }) = member {
            return self.call_overloaded(set, Some(object), false, at, arguments, span);
        }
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

    fn call_overloaded(
        &mut self,
        set: usize,
        object: Option<Node<'a>>,
        is_intrinsic: bool,
        at: u32,
        mut arguments: Vec<Node<'a>>,
        span: Span,
    ) -> Node<'a> {
        if has_errors(&arguments) || self.sink.is_full() {
            return invalid(span);
        }
        let Some(choice) = self.choose(set, &arguments, span) else { return invalid(span) };
        // The author's overloads stand beside an intrinsic of the same name, and win a tie.
        let intrinsics = builtins::intrinsics(self.text(at));
        if is_intrinsic && self.best_builtin(intrinsics, None, &arguments).is_some_and(|it| it.cost < choice.cost) {
            return self.builtin_call(intrinsics, None, at, arguments, span);
        }
        let id = match (&choice.best[..], &self.functions.sets[set][..]) {
            (&[id], _) => id,
            // With one candidate of the right length, each argument speaks for itself.
            ([], &[id]) if !is_intrinsic && self.counts(id).contains(&arguments.len()) => id,
            _ => return self.refuse_call(set, &choice.best, at, &arguments, span),
        };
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
            [only] if !self.counts(only).contains(&arguments.len()) => {
                (Code::NoMatchingOverload, wrong_count(name, self.counts(only), arguments.len()))
            }
            _ => (Code::NoMatchingOverload, format!("no overload of `{name}` takes `({given})`")),
        };
        let candidates = if tied.is_empty() { &overloads[..] } else { tied }.iter().take(MOST_CANDIDATES);
        let error = candidates.fold(Diagnostic::error(code, span, message), |error, &id| {
            error.label(self.module[id].span, format!("`{}`", self.module.signature(id)))
        });
        self.sink.report(error);
        invalid(span)
    }

    pub(super) fn argument_types(&self, arguments: &[Node<'a>]) -> String {
        const MOST: usize = 16;
        let names = arguments.iter().take(MOST).map(|argument| self.module.type_name(argument.ty()));
        names.chain((arguments.len() > MOST).then(|| "...".to_owned())).collect::<Vec<_>>().join(", ")
    }
}
