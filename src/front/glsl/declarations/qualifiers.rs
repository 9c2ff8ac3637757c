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
    /// The class and token of each qualifier that was given, one for a class at most.
    given: [Option<(Class, u32)>; 7],
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    pub storage: Option<StorageWord>,
    pub precision: Precision,
    pub layout: Vec<(Layout, Span)>,
}

impl Qualifiers {
    pub fn span_of(&self, wanted: Class) -> Option<Span> {
        self.given().find(|&(class, _)| class == wanted).map(|(_, at)| Span::token(at))
    }

    pub fn has(&self, class: Class) -> bool {
        self.span_of(class).is_some()
    }

    fn given(&self) -> impl Iterator<Item = (Class, u32)> {
        self.given.iter().map_while(|&entry| entry)
    }

    /// Returns the token of an earlier qualifier of the same class.
    fn record(&mut self, class: Class, at: u32) -> Option<u32> {
        let entry = self.given.iter_mut().find(|entry| entry.is_none_or(|(given, _)| given == class))?;
        entry.replace((class, at)).map(|(_, earlier)| earlier)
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
            if let Some(earlier) = found.record(class, start) {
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
        for (_, at) in qualifiers.given().filter(|(class, _)| !allowed.contains(class)) {
            self.refuse_qualifier(Span::token(at), what);
        }
    }

    #[cold]
    pub(super) fn refuse_qualifier(&mut self, at: Span, what: &str) {
        let message = format!("`{}` is not allowed on {what}", self.text(at.start));
        self.sink.error(Code::BadQualifier, at, message);
    }
}
