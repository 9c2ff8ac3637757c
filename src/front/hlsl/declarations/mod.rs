//! Declarations: the parts that all of them share, and which kind each is.

mod annotations;
mod bit_fields;
mod bodies;
mod buffers;
mod enumerations;
mod functions;
mod initialisers;
mod merging;
mod methods;
mod modifiers;
mod parameters;
mod payloads;
mod prototypes;
mod structures;
mod types;
mod using;
mod variables;

pub(super) use functions::{Functions, Naming};
pub(super) use modifiers::Modifiers;
pub(super) use structures::Structures;

use super::builtins::Template;
use super::facts::Decoration;
use super::names::Wanted;
use super::scopes::Symbol;
use super::syntax::{Pair, Pairs, Rule};
use super::{Builder, LanguageVersion, RegisterClass, next_if, required, span_of};
use crate::diagnostic::{Code, excerpt};
use crate::front::kinds;
use crate::source::Token;
use crate::tree::{Span, Ty};
use modifiers::Site;

/// The modifiers and the type that a declaration starts with.
#[derive(Clone, Copy)]
struct Specifiers {
    modifiers: Modifiers,
    ty: Ty,
    span: Span,
    type_span: Span,
}

/// What a declaration says about one name.
struct Declarator<'b> {
    /// The name's token.
    at: u32,
    /// `a[]` has length 0.
    ty: Ty,
    decoration: Decoration,
    value: Option<Pair<'b>>,
}

impl<'b> Builder<'_, 'b> {
    #[inline(never)]
    pub(super) fn declaration(&mut self, pair: Pair<'b>) {
        if is_function(&pair) {
            if !self.postpone_prototype(&pair) {
                self.function_with_body(pair, Naming::Plain);
            }
            return;
        }
        self.take_attributes(None);
        let mut parts = pair.into_inner();
        let specifiers = self.specifiers(required(&mut parts));
        self.declarators(&specifiers, parts);
    }

    /// Declares variables or type names.
    #[inline(never)]
    fn declarators(&mut self, specifiers: &Specifiers, declarators: Pairs<'b>) {
        let site = match specifiers.modifiers.has(Modifiers::TYPEDEF) {
            true => Site::Typedef,
            false if self.scopes.is_global() => Site::Global,
            false => Site::Local,
        };
        self.check_modifiers(specifiers, site);
        for pair in declarators {
            if self.sink.is_full() {
                return;
            }
            if self.kind(span_of(&pair).start + 1) == kinds::SCOPE {
                self.define_static_member(specifiers, pair, site);
                continue;
            }
            let declarator = self.declarator(specifiers, span_of(&pair).start, pair.into_inner(), site);
            if site == Site::Typedef {
                if let Some(value) = &declarator.value {
                    self.sink.error(Code::BadInitialiser, span_of(value), "a `typedef` has no value");
                }
                let modifiers = specifiers.modifiers.difference(Modifiers::TYPEDEF);
                self.declare_name(declarator.at, Symbol::Type(declarator.ty, modifiers));
            } else {
                self.variable(declarator);
            }
        }
    }

    /// `const float Light::range = 10;`
    #[inline(never)]
    fn define_static_member(&mut self, specifiers: &Specifiers, pair: Pair<'b>, site: Site) {
        let path = self.path(span_of(&pair).start);
        let (Some(Symbol::Variable(id)), Some(within)) = (path.symbol, path.within) else {
            return self.report_name(path, Wanted::Variable);
        };
        let outer = std::mem::replace(&mut self.scopes.namespace, within);
        let Declarator { ty, value, .. } = self.declarator(specifiers, path.at, pair.into_inner(), site);
        let declared = self.module[id];
        if site != Site::Global || declared.value.is_some() && value.is_some() {
            self.report_redefinition(path.at, declared.span);
        } else if ty != declared.ty && self.module.types.length(ty) > 0 && !ty.is_error() && !declared.ty.is_error() {
            let message = format!("`{}` is declared as {}", self.text(path.at), self.quoted(declared.ty));
            self.sink.error(Code::TypeMismatch, specifiers.type_span, message);
        } else if let Some(value) = value {
            let value = self.initialiser(value, declared.ty);
            self.give_value(id, value);
        }
        self.scopes.namespace = outer;
    }

    fn specifiers(&mut self, pair: Pair<'b>) -> Specifiers {
        let span = span_of(&pair);
        let inner = required(&mut pair.into_inner());
        let type_span = span_of(&inner);
        let (ty, inherited) = match inner.as_rule() {
            Rule::structure => (self.structure(inner), Modifiers::empty()),
            Rule::enumeration => (self.enumeration(inner), Modifiers::empty()),
            _ => self.type_name(type_span),
        };
        let mut specifiers = Specifiers { modifiers: Modifiers::empty(), ty, span, type_span };
        specifiers.modifiers = self.read_modifiers(&specifiers) | inherited;
        let orders = Modifiers::ROW_MAJOR | Modifiers::COLUMN_MAJOR;
        let is_left_open = !specifiers.modifiers.has(orders | Modifiers::TYPEDEF);
        if is_left_open && self.token(span.start).flags & Token::ROW_MAJOR != 0 {
            specifiers.modifiers |= Modifiers::ROW_MAJOR;
        }
        specifiers
    }

    /// `parts` are what follows the name at token `at`.
    fn declarator(&mut self, specifiers: &Specifiers, at: u32, mut parts: Pairs<'b>, site: Site) -> Declarator<'b> {
        let sizes: Vec<Pair<'b>> = std::iter::from_fn(|| next_if(&mut parts, Rule::array_size)).collect();
        let mut ty = specifiers.ty;
        if ty == Ty::VOID && (site != Site::Typedef || !sizes.is_empty()) {
            self.sink.error(Code::BadType, specifiers.type_span, "only a function's result can be `void`");
            ty = Ty::ERROR;
        }
        for (position, size) in sizes.into_iter().enumerate().rev() {
            ty = self.sized(ty, size, position == 0 && matches!(site, Site::Global | Site::Local | Site::Parameter));
        }
        let decoration = self.annotations(&mut parts, specifiers.modifiers, ty, site);
        if let Some(states) = next_if(&mut parts, Rule::states) {
            self.check_states(ty, site, span_of(&states));
        }
        Declarator { at, ty, decoration, value: parts.next() }
    }

    /// Outside an effect, the compilers ignore a sampler's `{ Filter = …; }`.
    fn check_states(&mut self, ty: Ty, site: Site, span: Span) {
        let class = Template::of(&self.module.types, self.module.types.innermost(ty)).and_then(|it| it.class);
        if !ty.is_error() && (class != Some(RegisterClass::Sampler) || site != Site::Global) {
            self.sink.error(Code::BadInitialiser, span, "only a global sampler can have a block of states");
        }
    }

    /// `_Static_assert(condition, "message");`
    #[inline(never)]
    pub(super) fn assertion(&mut self, pair: Pair<'b>) {
        let span = span_of(&pair);
        self.require_version(LanguageVersion::Hlsl2016, Span::token(span.start), "assertions");
        let condition = required(&mut pair.into_inner());
        let node = self.expression(&condition);
        if self.constant_integer(&node, "an assertion's condition") == Some(0) {
            let message = (span_of(&condition).end + 1..span.end - 2).next().map(|at| excerpt(self.text(at)));
            let message = format!("the assertion fails{}", message.map_or(String::new(), |it| format!(": {it}")));
            self.sink.error(Code::ErrorDirective, span_of(&condition), message);
        }
    }
}

pub(super) fn is_function(declaration: &Pair<'_>) -> bool {
    declaration.clone().into_inner().nth(1).is_some_and(|part| part.as_rule() == Rule::function)
}
