//! Saying that a value has the wrong type, and what would give it the right one.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::Builder;
use crate::front::kinds;
use crate::tree::{Node, ScalarKind, Span, Ty};

impl<'a> Builder<'a, '_> {
    /// Reports `value` unless it is a `wanted`. Returns whether it is, and whether both are valid.
    #[inline]
    pub(in crate::front::glsl) fn expect_type(&mut self, value: &Node<'a>, wanted: Ty) -> bool {
        let is_valid = !value.ty().is_error() && !wanted.is_error();
        if is_valid && value.ty() != wanted {
            self.report_mismatch(value, wanted);
        }
        is_valid && value.ty() == wanted
    }

    #[cold]
    fn report_mismatch(&mut self, value: &Node<'a>, wanted: Ty) {
        let (wanted_name, found_name) = (self.quoted(wanted), self.quoted(value.ty()));
        let error =
            Diagnostic::error(Code::TypeMismatch, value.span(), format!("expected {wanted_name}, found {found_name}"));
        let error = if wanted_name == found_name {
            error.note("these are different structs with the same name")
        } else {
            error
        };
        self.sink.report(error.maybe_help(self.conversion(value, wanted)));
    }

    pub(in crate::front::glsl) fn expect_condition(&mut self, value: &Node<'a>) -> bool {
        if value.ty() != Ty::BOOL && !value.ty().is_error() {
            let message = format!("a condition must be a `bool`, not {}", self.quoted(value.ty()));
            let help = match value.ty() {
                ty if ty.is_of(ScalarKind::Bool) => Some("reduce it with `any` or `all`".to_owned()),
                ty if ty.is_scalar() => {
                    self.module.zero(ty).as_scalar().map(|zero| format!("compare it, as in `… != {zero}`"))
                }
                _ => None,
            };
            self.sink.report(Diagnostic::error(Code::TypeMismatch, value.span(), message).maybe_help(help));
        }
        value.ty() == Ty::BOOL
    }

    /// How the author can turn `value` into a `wanted`.
    pub(super) fn conversion(&self, value: &Node<'a>, wanted: Ty) -> Option<String> {
        let (ty, kind) = (value.ty(), wanted.scalar_kind().filter(|_| value.ty().is_numeric())?);
        Some(match value.as_scalar() {
            Some(literal) if wanted.is_scalar() && kind != ScalarKind::Bool && self.is_literal(value.span()) => {
                format!("GLSL ES has no implicit conversions: write `{}`", literal.convert(kind))
            }
            _ if ty.is_scalar() || ty.with_scalar(kind) == wanted || ty.is_matrix() && wanted.is_matrix() => {
                format!("GLSL ES has no implicit conversions: write `{wanted}(…)`")
            }
            _ if ty.is_vector() && ty.is_of(kind) && !wanted.is_matrix() && wanted.rows() < ty.rows() => {
                format!("choose the components, as in `.{}`", &"xyzw"[..wanted.rows() as usize])
            }
            _ if ty.is_vector() && wanted.is_vector() && wanted.rows() > ty.rows() => {
                format!("add the missing components with `{wanted}(…)`")
            }
            _ => return None,
        })
    }

    /// Whether the tokens are a number, with or without a sign.
    fn is_literal(&self, span: Span) -> bool {
        matches!(
            self.kinds.get(span.start as usize..span.end as usize),
            Some([kinds::NUMBER] | [kinds::SIGN, kinds::NUMBER])
        )
    }
}
