//! Type specifiers and declarators, with their array sizes and precision.

use super::qualifiers::{Class, Qualifiers};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::names::Wanted;
use crate::front::glsl::scopes::{Symbol, has_precision};
use crate::front::glsl::syntax::{Cursor, Qualifier, Word};
use crate::front::kinds;
use crate::tree::{Node, Precision, ScalarKind, Span, Ty};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    NotAnArray,
    /// `[]`: the initialiser tells.
    Open,
    Fixed(u32),
}

/// A type as written, before an initialiser has settled an open size.
#[derive(Clone, Copy)]
pub(super) struct Specified {
    pub element: Ty,
    pub size: Size,
    pub precision: Precision,
    pub span: Span,
    pub defines_struct: bool,
}

/// A name, with the type that the specifier and its own brackets give it.
pub(super) struct Declarator {
    pub at: u32,
    pub specified: Specified,
    pub initialiser: Option<Span>,
}

impl Specified {
    pub fn plain(element: Ty, span: Span) -> Specified {
        Specified { element, size: Size::NotAnArray, precision: Precision::None, span, defines_struct: false }
    }
}

impl<'a> Builder<'a, '_> {
    #[inline(always)]
    pub(super) fn type_specifier(&mut self, cursor: &mut Cursor<'_>, qualifiers: &Qualifiers) -> Specified {
        let mut specified = self.bare_type(cursor);
        let element = specified.element;
        if has_precision(element) {
            specified.precision =
                if qualifiers.has(Class::Precision) { qualifiers.precision } else { self.scopes.precision(element) };
            if specified.precision == Precision::None {
                self.report_missing_precision(element, specified.span);
            }
        } else if let Some(word_span) = qualifiers.span_of(Class::Precision).filter(|_| !element.is_error()) {
            let error =
                Diagnostic::error(Code::BadPrecision, word_span, format!("{} has no precision", self.quoted(element)));
            self.sink.report(error.note("only floats, integers and samplers have one"));
        }
        specified
    }

    #[inline(always)]
    fn bare_type(&mut self, cursor: &mut Cursor<'_>) -> Specified {
        let (start, defines_struct) = (cursor.at, cursor.sees([kinds::STRUCT]));
        let element = if defines_struct { self.structure(cursor) } else { self.named_type(cursor.take()) };
        let mut specified = Specified { defines_struct, ..Specified::plain(element, Span::NONE) };
        while cursor.sees([b'[']) {
            self.add_size(&mut specified, cursor);
        }
        Specified { span: cursor.since(start), ..specified }
    }

    #[inline]
    fn named_type(&mut self, at: u32) -> Ty {
        if let Word::Type(ty) = self.word(at) {
            return ty;
        }
        match self.look_up(at) {
            Some(Symbol::Struct(ty)) => ty,
            found => {
                self.report_name(at, found, Wanted::Type);
                Ty::ERROR
            }
        }
    }

    /// The next declarator of a list, unless the list ends here.
    #[inline(always)]
    pub(super) fn next_declarator(&mut self, specified: Specified, cursor: &mut Cursor<'_>) -> Option<Declarator> {
        cursor.take_if(b',');
        self.declarator_if_named(specified, cursor)
    }

    #[inline(always)]
    pub(super) fn declarator_if_named(&mut self, specified: Specified, cursor: &mut Cursor<'_>) -> Option<Declarator> {
        cursor.sees([kinds::NAME]).then(|| self.declarator(specified, cursor))
    }

    #[inline(always)]
    pub(super) fn declarator(&mut self, mut specified: Specified, cursor: &mut Cursor<'_>) -> Declarator {
        let at = cursor.take();
        while cursor.sees([b'[']) {
            self.add_size(&mut specified, cursor);
        }
        let initialiser = cursor.take_if(kinds::ASSIGN).then(|| cursor.take_value());
        if specified.element == Ty::VOID {
            self.report_void(at, specified.span);
            specified.element = Ty::ERROR;
        }
        Declarator { at, specified, initialiser }
    }

    #[cold]
    fn report_void(&mut self, name: u32, specifier: Span) {
        self.sink.error(Code::BadType, specifier, format!("`{}` cannot have the type `void`", self.text(name)));
    }

    #[inline(never)]
    fn add_size(&mut self, specified: &mut Specified, cursor: &mut Cursor<'_>) {
        let start = cursor.take();
        let size = (!cursor.sees([b']'])).then(|| cursor.take_value());
        cursor.take();
        if specified.size != Size::NotAnArray {
            self.sink.error(Code::BadType, cursor.since(start), "there are no arrays of arrays");
        }
        specified.size = match size.map(|size| self.expression_at(size)) {
            None => Size::Open,
            Some(size) => match self.array_length(&size) {
                Some(length) => Size::Fixed(length),
                None => {
                    specified.element = Ty::ERROR;
                    Size::Fixed(1)
                }
            },
        };
    }

    pub(in crate::front::glsl) fn array_length(&mut self, size: &Node<'a>) -> Option<u32> {
        let message = match size.as_scalar() {
            _ if size.ty().is_error() => return None,
            _ if !size.ty().is_integer() || !size.ty().is_scalar() => {
                format!("an array's size must be an integer, not {}", self.quoted(size.ty()))
            }
            None => "an array's size must be a constant expression".to_owned(),
            Some(length) if length.to_i64() > 0 => return Some(length.to_i64() as u32),
            Some(length) => format!("an array's size must be positive, not {length}"),
        };
        self.sink.error(Code::BadArraySize, size.span(), message);
        None
    }

    /// The type, where no initialiser can tell an array's size.
    pub(super) fn sized_type(&mut self, specified: Specified, at: Span) -> Ty {
        match specified.size {
            Size::NotAnArray => specified.element,
            Size::Fixed(length) => self.array_type(specified.element, length, at),
            Size::Open => {
                self.sink.error(Code::BadArraySize, at, "the array needs a size");
                Ty::ERROR
            }
        }
    }

    pub(in crate::front::glsl) fn array_type(&mut self, element: Ty, length: u32, at: Span) -> Ty {
        if element == Ty::VOID {
            self.sink.error(Code::BadType, at, "there are no arrays of `void`");
        }
        if element.is_error() || element == Ty::VOID {
            return Ty::ERROR;
        }
        let ty = self.module.types.array(element, length);
        if self.check_size(ty, at, "MaxVariableSize", self.config.limits.max_variable_size) { ty } else { Ty::ERROR }
    }

    pub(super) fn bytes(&self, ty: Ty) -> u64 {
        self.module.types.components(ty).saturating_mul(4)
    }

    /// Returns whether `ty` is within the limit.
    pub(in crate::front::glsl) fn check_size(&mut self, ty: Ty, at: Span, name: &str, limit: u32) -> bool {
        let fits = self.bytes(ty) <= limit.into();
        if !fits {
            let message = format!("{} is too large, at {} bytes", self.quoted(ty), self.bytes(ty));
            self.sink.report(Diagnostic::error(Code::VariableTooLarge, at, message).limit(name, limit));
        }
        fits
    }

    /// `precision highp float;`
    #[inline(never)]
    pub(super) fn default_precision(&mut self, cursor: &mut Cursor<'_>) {
        let at = cursor.take();
        let Word::Qualifier(Qualifier::Precision(precision)) = self.word(at) else { return };
        self.check_precision_exists(precision, at);
        let Specified { element, size, span, .. } = self.bare_type(cursor);
        if size == Size::NotAnArray && (element == Ty::FLOAT || element == Ty::INT || element.as_sampler().is_some()) {
            self.scopes.set_precision(element, precision);
        } else if !element.is_error() {
            self.sink.error(
                Code::BadPrecision,
                span,
                "only `float`, `int` and sampler types can have a default precision",
            );
        }
    }

    pub(in crate::front::glsl) fn has_highp(&self) -> bool {
        crate::front::glsl::builtins::has_highp(self.module, &self.config.limits)
    }

    pub(super) fn check_precision_exists(&mut self, precision: Precision, at: u32) {
        if precision == Precision::High && !self.has_highp() {
            let error = Diagnostic::error(
                Code::BadPrecision,
                Span::token(at),
                "this context has no `highp` in fragment shaders",
            );
            self.sink.report(error.help("test for it with `#ifdef GL_FRAGMENT_PRECISION_HIGH`"));
        }
    }

    #[cold]
    fn report_missing_precision(&mut self, element: Ty, at: Span) {
        let class = if element.is_of(ScalarKind::Float) { Ty::FLOAT } else { element };
        let error = Diagnostic::error(Code::MissingPrecision, at, format!("`{element}` has no precision here"))
            .note(format!("a {} shader has no default precision for `{class}`", self.stage))
            .help(format!(
                "add `precision {} {class};` at the top",
                if self.has_highp() { "highp" } else { "mediump" }
            ));
        self.sink.report(error);
        // One report is enough.
        self.scopes.set_precision(class, Precision::Medium);
    }
}
