//! The access qualifiers of a ray's payload: `[raypayload]`, `read(…)` and `write(…)`.

use super::Site;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Builder;
use crate::front::hlsl::facts::Decoration;
use crate::tree::{Span, Ty};

impl Builder<'_, '_> {
    pub(super) fn payload_access(&mut self, span: Span, site: Site, decoration: &mut Decoration) {
        let is_stage = |at: &u32| matches!(self.text(*at), "caller" | "anyhit" | "closesthit" | "miss");
        let unknown = (span.start + 2..span.end - 1).step_by(2).find(|at| !is_stage(at));
        let (at, message) = match (self.text(span.start), unknown, site) {
            ("read", None, Site::Field) => return decoration.access.0 = true,
            ("write", None, Site::Field) => return decoration.access.1 = true,
            ("read" | "write", Some(at), _) => (at, "expected `caller`, `anyhit`, `closesthit` or `miss`"),
            ("read" | "write", ..) => (span.start, "only a field can have an access qualifier"),
            _ => (span.start, "expected `register`, `packoffset`, `read` or `write` before the brackets"),
        };
        self.sink.error(Code::BadQualifier, Span::token(at), message);
    }

    /// Each field of a `[raypayload]` struct has both qualifiers, unless it is such a struct itself.
    pub(super) fn declare_payload(&mut self, ty: Ty) {
        for (position, field) in self.module.types.fields(ty).iter().enumerate() {
            let is_qualified = self.facts.field(ty, position).access == (true, true);
            if self.options.has_payload_qualifiers && !is_qualified && !self.facts.payloads.contains(&field.ty) {
                let message = "a payload's field needs both `: read(…)` and `: write(…)`";
                self.sink.error(Code::BadQualifier, field.span, message);
            }
        }
        self.facts.payloads.insert(ty);
    }

    /// Reports `ty`, which is used as a ray's payload at `at`, if it should have qualifiers and has none.
    pub(in crate::front::hlsl) fn check_payload(&mut self, ty: Ty, at: Span) {
        let Some(declared) = self.module.types.as_struct(ty) else { return };
        if self.options.has_payload_qualifiers && !self.facts.payloads.contains(&ty) {
            let message = format!("{} is a ray's payload, and so needs `[raypayload]`", self.quoted(ty));
            let error = Diagnostic::error(Code::MissingAttribute, at, message).label(declared.span, "declared here");
            self.sink.report(error.note("from shader model 6.7 on, unless payload qualifiers are disabled"));
        }
    }
}
