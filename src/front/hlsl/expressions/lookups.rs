//! What Direct3D asks of a texture lookup beyond the types of its arguments.

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::builtins::{Pattern, Signature, Size, Template, Traits};
use crate::front::hlsl::{Builder, ShaderModel, needs_model};
use crate::tree::{Kind, Node, Span, Ty};

/// What an instruction can encode. A gather takes more, and from shader model 6.7 on every lookup does.
const OFFSETS: RangeInclusive<i64> = -8..=7;

impl<'a> Builder<'a, '_> {
    /// Checks a call of the built-in method whose name is at token `at`.
    pub(super) fn check_lookup(&mut self, object: Ty, signature: &Signature, at: u32, arguments: &[Node<'a>]) {
        let (Some(template), name) = (Template::of(&self.module.types, object), self.text(at)) else { return };
        let (profile, span) = (self.options.profile, Span::token(at));
        let is_gather = name.starts_with("Gather");
        let (since, what) = match name {
            _ if is_gather && name != "Gather" => (ShaderModel(5, 0), name),
            _ if is_gather || name.starts_with("CalculateLevelOfDetail") => (ShaderModel(4, 1), name),
            _ if template.has(Traits::CUBE | Traits::LAYERED) => (ShaderModel(4, 1), template.name),
            _ => (ShaderModel(4, 0), name),
        };
        if let Some(error) = needs_model(profile, since, span, what) {
            self.report_if_reached(error);
        }
        if is_gather || profile.model() >= ShaderModel(6, 7) {
            return;
        }
        let texel = self.module.types.as_object(object).and_then(|it| it.element);
        if name.starts_with("Sample") && texel.is_some_and(Ty::is_integer) {
            let message = format!("{} holds integers, which cannot be sampled", self.quoted(object));
            self.report_if_reached(Diagnostic::error(Code::BadArgument, span, message).help("use `Load` or `Gather`"));
        }
        for (slot, offset) in signature.slots(Some(template)).iter().zip(arguments) {
            if let (Pattern::Numeric(_, Size::Offset), Kind::Constant(values)) = (slot.pattern, offset.kind())
                && let Some(beyond) = values.iter().map(|value| value.to_i64()).find(|value| !OFFSETS.contains(value))
            {
                let message = format!("a texel offset must be {} to {}, not {beyond}", OFFSETS.start(), OFFSETS.end());
                self.report_if_reached(Diagnostic::error(Code::BadArgument, offset.span(), message));
            }
        }
    }
}
