//! Bit fields, and how they share integers.

use super::Site;
use crate::diagnostic::Code;
use crate::front::hlsl::{Builder, LanguageVersion};
use crate::tree::{Name, Span, Ty};

fn bits_in(ty: Ty) -> u8 {
    ty.scalar_kind().map_or(0, |kind| 8 * kind.bytes() as u8)
}

/// The integer that the latest bit fields of a struct are filling.
#[derive(Default)]
pub(super) struct Unit {
    size: u8,
    used: u8,
}

impl Unit {
    /// Returns the first bit of a new field. A field without bits, or a width of 0, ends the integer.
    pub fn place(&mut self, ty: Ty, width: u8) -> u8 {
        let size = if width == 0 { 0 } else { bits_in(ty) };
        let first = if size == self.size && self.used + width <= size { self.used } else { 0 };
        *self = Unit { size, used: first + width };
        first
    }
}

impl Builder<'_, '_> {
    /// The width that the expression at `span` gives to a bit field of type `ty`.
    pub(super) fn bit_width(&mut self, span: Span, ty: Ty, site: Site) -> Option<u8> {
        self.require_version(LanguageVersion::Hlsl2021, span, "bit fields");
        let node = self.expression_at(span);
        let width = self.constant_integer(&node, "a bit field's width").filter(|_| !ty.is_error())?;
        let message = match bits_in(ty) {
            _ if site != Site::Field => format!("{} cannot be a bit field", site.noun()),
            _ if !ty.is_scalar() || !ty.is_integer() && ty != Ty::BOOL => {
                format!("a bit field must be an integer, not {}", self.quoted(ty))
            }
            _ if width == 0 && self.name(span.start - 2) == Name::NONE => return Some(0),
            most if (1..=most.into()).contains(&width) => return Some(width as u8),
            most => format!("a bit field of {} has 1 to {most} bits, not {width}", self.quoted(ty)),
        };
        self.sink.error(Code::BadType, span, message);
        None
    }
}
