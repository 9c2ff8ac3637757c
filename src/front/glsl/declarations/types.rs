//! Type specifiers: structs, arrays and precision.

use foldhash::HashMap;

use super::layout::Layout;
use super::qualifiers::{Class, Qualifiers};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::names::Wanted;
use crate::front::glsl::scopes::{Symbol, has_precision};
use crate::front::glsl::syntax::{Cursor, Pair, Qualifier, StorageWord, Word};
use crate::front::kinds;
use crate::tree::{Field, Name, Node, Precision, ScalarKind, Span, Ty};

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
    #[inline]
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

    #[inline]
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
    #[inline]
    pub(super) fn next_declarator(&mut self, specified: Specified, cursor: &mut Cursor<'_>) -> Option<Declarator> {
        cursor.take_if(b',');
        self.declarator_if_named(specified, cursor)
    }

    #[inline]
    pub(super) fn declarator_if_named(&mut self, specified: Specified, cursor: &mut Cursor<'_>) -> Option<Declarator> {
        cursor.sees([kinds::NAME]).then(|| self.declarator(specified, cursor))
    }

    #[inline]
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

    #[inline(never)]
    fn structure(&mut self, cursor: &mut Cursor<'_>) -> Ty {
        let start = cursor.take();
        let is_named = cursor.take_if(kinds::NAME);
        let (name, span) =
            if is_named { (self.name(start + 1), Span::token(start + 1)) } else { (Name::NONE, Span::token(start)) };
        let fields = self.members(cursor.take_nested(), None);
        let mut ty = self.module.types.declare_struct(name, fields, span, self.scopes.is_global());
        // WebGL 1.0 §6.22.
        let limit = self.config.limits.max_struct_nesting.min(if self.config.spec.is_webgl() { 4 } else { u32::MAX });
        if self.module.types.struct_depth(ty) > limit {
            self.sink.error(Code::StructTooDeep, span, format!("structs may be nested at most {limit} deep"));
            ty = Ty::ERROR;
        } else if !self.check_size(ty, span, "MaxVariableSize", self.config.limits.max_variable_size) {
            ty = Ty::ERROR;
        }
        if is_named {
            self.declare_name(start + 1, Symbol::Struct(ty));
        }
        ty
    }

    /// The members of a struct; or with `row_major`, those of a block whose matrices default to that.
    pub(super) fn members(&mut self, pair: Pair<'_>, row_major: Option<bool>) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        let mut field_spans = HashMap::default();
        let cursor = &mut Cursor::new(pair);
        // Each member follows the `{` or a `;`.
        while !cursor.sees([b';', b'}']) {
            cursor.take();
            let qualifiers = self.qualifiers(cursor);
            self.check_member_qualifiers(&qualifiers, row_major.is_some());
            let specified = self.type_specifier(cursor, &qualifiers);
            if specified.defines_struct {
                let error = Diagnostic::error(
                    Code::BadType,
                    Span::token(specified.span.start),
                    "a struct cannot be defined inside a struct or block",
                );
                self.sink.report(error.help("define it first, and use its name here"));
            }
            while let Some(Declarator { at, specified, initialiser }) = self.next_declarator(specified, cursor) {
                let (name, span) = (self.name(at), Span::token(at));
                self.check_not_reserved(at);
                if let Some(value) = initialiser {
                    self.sink.error(Code::BadInitialiser, value, "a member cannot have an initialiser");
                }
                if let Some(earlier) = field_spans.insert(name, span) {
                    let error = Diagnostic::error(
                        Code::Redefinition,
                        span,
                        format!("there are two members called `{}`", self.text(at)),
                    );
                    self.sink.report(error.label(earlier, "first declared here"));
                    continue;
                }
                let is_row_major = qualifiers.is_row_major().or(row_major).unwrap_or(false);
                fields.push(Field {
                    shares_storage: false,
                    name,
                    ty: self.sized_type(specified, span),
                    precision: specified.precision,
                    is_row_major,
                    span,
                });
            }
        }
        fields
    }

    fn check_member_qualifiers(&mut self, qualifiers: &Qualifiers, is_in_block: bool) {
        if !is_in_block {
            return self.allow_only(qualifiers, &[Class::Precision], "a member of a struct");
        }
        const WHAT: &str = "a member of a uniform block";
        let storage = if qualifiers.storage == Some(StorageWord::Uniform) { Class::Storage } else { Class::Layout };
        self.allow_only(qualifiers, &[Class::Precision, Class::Layout, storage], WHAT);
        self.allow_layouts(qualifiers, WHAT, |layout| matches!(layout, Layout::RowMajor(_)));
    }

    /// `precision highp float;`
    pub(in crate::front::glsl) fn default_precision(&mut self, pair: Pair<'_>) {
        let cursor = &mut Cursor::new(pair);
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
