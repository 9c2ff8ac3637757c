//! Reading a list of qualifiers, and the rules on their order (ESSL 3.00 §4.7).

use super::layout::Layout;
use crate::config::Extension;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::syntax::{Cursor, Qualifier, StorageWord, Word};
use crate::front::kinds;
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

const CLASS_COUNT: usize = Class::Precision as usize + 1;

impl Class {
    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Default)]
pub(super) struct Qualifiers {
    /// A bit for each class that was given, and by class the token of its qualifier.
    given: u8,
    tokens: [u32; CLASS_COUNT],
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    pub storage: Option<StorageWord>,
    pub precision: Precision,
    pub layout: Vec<(Layout, Span)>,
}

impl Qualifiers {
    #[inline]
    pub fn span_of(&self, class: Class) -> Option<Span> {
        self.has(class).then(|| Span::token(self.tokens[class as usize]))
    }

    #[inline]
    pub fn has(&self, class: Class) -> bool {
        self.given & class.bit() != 0
    }
}

impl Builder<'_, '_> {
    /// Reads the qualifiers, if any, at the cursor.
    #[inline(always)]
    pub(super) fn qualifiers(&mut self, cursor: &mut Cursor<'_>) -> Qualifiers {
        let mut found = Qualifiers::default();
        let mut previous = None;
        while matches!(self.kind(cursor.at), kinds::QUALIFIER | kinds::PRECISE | kinds::LAYOUT) {
            previous = Some(self.qualifier(cursor, &mut found, previous));
        }
        found
    }

    /// Adds one to `found`, and returns its class.
    fn qualifier(&mut self, cursor: &mut Cursor<'_>, found: &mut Qualifiers, previous: Option<Class>) -> Class {
        let at = cursor.take();
        let class = match self.word(at) {
            Word::Qualifier(qualifier) => self.add_qualifier(found, qualifier, at),
            _ => {
                cursor.at = self.layout_list(at + 2, &mut found.layout);
                Class::Layout
            }
        };
        let text_of = |class: Class| self.text(found.tokens[class as usize]);
        if found.has(class) {
            let message = format!("`{}` cannot be given together with `{}`", self.text(at), text_of(class));
            self.sink.error(Code::QualifierOrder, Span::token(at), message);
        } else if let Some(earlier) = previous.filter(|&earlier| earlier > class) {
            let message = format!("`{}` must come before `{}`", self.text(at), text_of(earlier));
            let error = Diagnostic::error(Code::QualifierOrder, Span::token(at), message);
            self.sink.report(error.note("the order is: invariant, interpolation, layout, storage, precision"));
        }
        found.given |= class.bit();
        found.tokens[class as usize] = at;
        class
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
    #[inline]
    pub(super) fn allow_only(&mut self, qualifiers: &Qualifiers, allowed: &[Class], what: &str) {
        let mut refused = allowed.iter().fold(qualifiers.given, |rest, class| rest & !class.bit());
        while refused != 0 {
            self.refuse_qualifier(Span::token(qualifiers.tokens[refused.trailing_zeros() as usize]), what);
            refused &= refused - 1;
        }
    }

    #[cold]
    pub(super) fn refuse_qualifier(&mut self, at: Span, what: &str) {
        let message = format!("`{}` is not allowed on {what}", self.text(at.start));
        self.sink.error(Code::BadQualifier, at, message);
    }
}
