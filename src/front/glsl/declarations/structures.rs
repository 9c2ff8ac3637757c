//! Structs, and the members that blocks have too.

use foldhash::HashMap;

use super::layout::Layout;
use super::qualifiers::{Class, Qualifiers};
use super::types::Declarator;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::glsl::scopes::Symbol;
use crate::front::glsl::syntax::{Cursor, Pair, StorageWord};
use crate::front::kinds;
use crate::tree::{Field, Name, Span, Ty};

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn structure(&mut self, cursor: &mut Cursor<'_>) -> Ty {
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
}
