//! Declarations: the parts that all of them share, and which kind each is.

mod annotations;
mod bodies;
mod buffers;
mod enumerations;
mod functions;
mod initialisers;
mod merging;
mod modifiers;
mod parameters;
mod structures;
mod types;
mod variables;

pub(super) use functions::Functions;
pub(super) use modifiers::Modifiers;

use super::facts::Decoration;
use super::scopes::Symbol;
use super::syntax::{Pair, Pairs, Rule};
use super::{Builder, next_if, required, span_of};
use crate::diagnostic::Code;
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
struct Declarator<'i> {
    /// The name's token.
    at: u32,
    /// `a[]` has length 0.
    ty: Ty,
    decoration: Decoration,
    value: Option<Pair<'i>>,
}

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn declaration(&mut self, pair: Pair<'_>) {
        if is_function(&pair) {
            // A name such as `Light::shade` moves into that scope until the body ends.
            let outer = self.scopes.namespace;
            if let Some((id, body)) = self.function(pair, None) {
                self.function_body(id, body);
            }
            self.scopes.namespace = outer;
            return;
        }
        self.take_attributes(None);
        let mut parts = pair.into_inner();
        let specifiers = self.specifiers(required(&mut parts));
        self.declarators(&specifiers, parts);
    }

    /// Declares variables or type names.
    #[inline(never)]
    fn declarators(&mut self, specifiers: &Specifiers, declarators: Pairs<'_>) {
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

    fn specifiers(&mut self, pair: Pair<'_>) -> Specifiers {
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
    fn declarator<'i>(&mut self, specifiers: &Specifiers, at: u32, mut parts: Pairs<'i>, site: Site) -> Declarator<'i> {
        let sizes: Vec<Pair<'i>> = std::iter::from_fn(|| next_if(&mut parts, Rule::array_size)).collect();
        let mut ty = specifiers.ty;
        if ty == Ty::VOID && (site != Site::Typedef || !sizes.is_empty()) {
            self.sink.error(Code::BadType, specifiers.type_span, "only a function's result can be `void`");
            ty = Ty::ERROR;
        }
        for (position, size) in sizes.into_iter().enumerate().rev() {
            ty = self.sized(ty, size, position == 0 && matches!(site, Site::Global | Site::Local | Site::Parameter));
        }
        let decoration = self.annotations(&mut parts, specifiers.modifiers, ty, site);
        Declarator { at, ty, decoration, value: parts.next() }
    }
}

fn is_function(declaration: &Pair<'_>) -> bool {
    declaration.clone().into_inner().nth(1).is_some_and(|part| part.as_rule() == Rule::function)
}
