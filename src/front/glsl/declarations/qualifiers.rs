//! Reading a list of qualifiers, and the rules on their order (ESSL 3.00 §4.7).

use super::layout::Layout;
use crate::config::Extension;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::syntax::{Qualifier, StorageWord, Word};
use crate::tree::{Interpolation, Precision, Sampling, Span};

/// The classes of qualifier, in the order that they must be written in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Invariant,
    Interpolation,
    Layout,
    Sampling,
    Const,
    Storage,
    Precision,
}

#[derive(Default)]
pub(super) struct Qualifiers {
    tokens: Tokens,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    pub storage: Option<StorageWord>,
    pub precision: Precision,
    pub layout: Vec<(Layout, Span)>,
}

/// For each class: the token of the qualifier that was given.
#[derive(Clone, Copy, Default, PartialEq)]
struct Tokens {
    invariant: Option<u32>,
    interpolation: Option<u32>,
    layout: Option<u32>,
    sampling: Option<u32>,
    constant: Option<u32>,
    storage: Option<u32>,
    precision: Option<u32>,
}

impl Tokens {
    #[inline(always)]
    fn of(&mut self, class: Class) -> &mut Option<u32> {
        match class {
            Class::Invariant => &mut self.invariant,
            Class::Interpolation => &mut self.interpolation,
            Class::Layout => &mut self.layout,
            Class::Sampling => &mut self.sampling,
            Class::Const => &mut self.constant,
            Class::Storage => &mut self.storage,
            Class::Precision => &mut self.precision,
        }
    }
}

impl Qualifiers {
    #[inline(always)]
    pub fn span_of(&self, class: Class) -> Option<Span> {
        let mut tokens = self.tokens;
        tokens.of(class).map(Span::token)
    }

    #[inline(always)]
    pub fn has(&self, class: Class) -> bool {
        self.span_of(class).is_some()
    }
}

impl Builder<'_, '_> {
    pub(super) fn qualifiers(&mut self, span: Span) -> Qualifiers {
        let mut found = Qualifiers::default();
        let mut previous: Option<(Class, u32)> = None;
        let mut at = span.start;
        while at < span.end {
            let start = at;
            at += 1;
            let class = match self.word(start) {
                Word::Qualifier(qualifier) => self.add_qualifier(&mut found, qualifier, start),
                _ => {
                    at = self.layout_list(at + 1, &mut found.layout);
                    Class::Layout
                }
            };
            if let Some(earlier) = found.tokens.of(class).replace(start) {
                let message = format!("`{}` cannot be given together with `{}`", self.text(start), self.text(earlier));
                self.sink.error(Code::QualifierOrder, Span::token(start), message);
            } else if let Some((_, earlier)) = previous.filter(|&(earlier, _)| earlier > class) {
                let message = format!("`{}` must come before `{}`", self.text(start), self.text(earlier));
                let error = Diagnostic::error(Code::QualifierOrder, Span::token(start), message);
                self.sink.report(error.note("the order is: invariant, interpolation, layout, storage, precision"));
            }
            previous = Some((class, start));
        }
        found
    }

    fn add_qualifier(&mut self, found: &mut Qualifiers, qualifier: Qualifier, at: u32) -> Class {
        match qualifier {
            Qualifier::Invariant => Class::Invariant,
            Qualifier::Const => Class::Const,
            Qualifier::Interpolation(mode) => {
                if mode == Interpolation::NoPerspective {
                    self.require_extension(Span::token(at), "noperspective", Extension::NoPerspective);
                }
                found.interpolation = mode;
                Class::Interpolation
            }
            Qualifier::Sampling(sampling) => {
                if sampling == Sampling::Sample {
                    self.require_extension(Span::token(at), "sample", Extension::MultisampleInterpolation);
                }
                found.sampling = sampling;
                Class::Sampling
            }
            Qualifier::Storage(storage) => {
                found.storage = Some(storage);
                Class::Storage
            }
            Qualifier::Precision(precision) => {
                self.check_precision_exists(precision, at);
                found.precision = precision;
                Class::Precision
            }
        }
    }

    /// Reports each qualifier that is not of an `allowed` class. `what` is the thing declared, such as "a parameter".
    pub(super) fn allow_only(&mut self, qualifiers: &Qualifiers, allowed: &[Class], what: &str) {
        let mut refused = qualifiers.tokens;
        for &class in allowed {
            *refused.of(class) = None;
        }
        if refused == Tokens::default() {
            return;
        }
        let Tokens { invariant, interpolation, layout, sampling, constant, storage, precision } = refused;
        for at in [invariant, interpolation, layout, sampling, constant, storage, precision].into_iter().flatten() {
            self.refuse_qualifier(Span::token(at), what);
        }
    }

    #[cold]
    pub(super) fn refuse_qualifier(&mut self, at: Span, what: &str) {
        let message = format!("`{}` is not allowed on {what}", self.text(at.start));
        self.sink.error(Code::BadQualifier, at, message);
    }
}
