//! What follows a `:` in a declaration: a semantic, `register` or `packoffset`.

use super::{Modifiers, Site};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::ShaderModel;
use crate::front::hlsl::builtins::Template;
use crate::front::hlsl::facts::{Decoration, Register};
use crate::front::hlsl::syntax::{Pair, Pairs, Rule};
use crate::front::hlsl::{Builder, span_of};
use crate::tree::{Span, Ty};

impl Builder<'_, '_> {
    /// Reads the annotations that `parts` start with, of something whose type is `ty`.
    pub(super) fn annotations(
        &mut self,
        parts: &mut Pairs<'_>,
        modifiers: Modifiers,
        ty: Ty,
        site: Site,
    ) -> Decoration {
        let mut decoration = Decoration { modifiers, ..Decoration::default() };
        let is_annotation = |pair: &Pair<'_>| {
            matches!(
                pair.as_rule(),
                Rule::semantic | Rule::register | Rule::packoffset | Rule::bit_width | Rule::access
            )
        };
        while let Some(pair) = parts.peek().filter(is_annotation) {
            parts.next();
            let span = span_of(&pair);
            let (code, what, earlier) = match (pair.as_rule(), site) {
                (Rule::bit_width, _) => {
                    decoration.bits = self.bit_width(span, ty, site).map(|width| (0, width));
                    continue;
                }
                (Rule::access, _) => {
                    self.payload_access(span, site, &mut decoration);
                    continue;
                }
                (Rule::semantic, Site::Local | Site::Typedef | Site::Buffer) => {
                    self.sink.error(Code::BadSemantic, span, format!("{} cannot have a semantic", site.noun()));
                    continue;
                }
                (Rule::semantic, _) => (Code::BadSemantic, "semantic", decoration.semantic.replace(span)),
                (Rule::register, Site::Global | Site::Buffer | Site::Parameter) => {
                    let Some(register) = self.register(pair, ty) else { continue };
                    let earlier = decoration.register.replace(register);
                    let differs = |it: &Register| (it.slot, it.space) != (register.slot, register.space);
                    (Code::BadRegister, "register", earlier.filter(differs).map(|it| it.span))
                }
                (Rule::register, _) => {
                    self.sink.error(Code::BadRegister, span, format!("{} cannot have a register", site.noun()));
                    continue;
                }
                (_, Site::Global) if self.buffer.is_some() => {
                    let Some(offset) = self.packoffset(span) else { continue };
                    (Code::BadPackoffset, "`packoffset`", decoration.packoffset.replace((offset, span)).map(|it| it.1))
                }
                _ => {
                    self.sink.error(
                        Code::BadPackoffset,
                        span,
                        "only a member of a `cbuffer` or `tbuffer` can have `packoffset`",
                    );
                    continue;
                }
            };
            if let Some(earlier) = earlier {
                let error = Diagnostic::error(code, span, format!("this is a second {what}"));
                self.sink.report(error.label(earlier, "the first is here"));
            }
        }
        decoration
    }

    /// `register([profile,] t3[, space1])`. Gives nothing after an error, or where it is for another profile.
    fn register(&mut self, pair: Pair<'_>, ty: Ty) -> Option<Register> {
        let mut register = Register { slot: None, space: 0, span: span_of(&pair) };
        let mut has_space = false;
        for (position, slot) in pair.into_inner().enumerate() {
            let at = span_of(&slot).start;
            let text = self.text(at).to_ascii_lowercase();
            let prefix = text.split('_').next().unwrap_or_default();
            let space = text.strip_prefix("space").and_then(|number| number.parse().ok());
            let letter = char::from(text.as_bytes()[0]);
            match (space, text[1..].parse::<u32>()) {
                (Some(space), _) if !has_space => {
                    self.require_model(if space == 0 { ShaderModel(4, 0) } else { ShaderModel(5, 1) }, at);
                    (register.space, has_space) = (space, true);
                }
                (_, Ok(number)) if "btusci".contains(letter) && register.slot.is_none() && !has_space => {
                    let offset = slot.into_inner().next().map(|offset| self.expression(&offset));
                    let offset =
                        offset.map_or(Some(0), |offset| self.constant_integer(&offset, "a register's offset"))?;
                    register.slot = Some((letter, number.saturating_add(offset.max(0) as u32)));
                }
                _ if position == 0 && matches!(prefix, "vs" | "hs" | "ds" | "gs" | "ps" | "cs") => {
                    if !self.options.profile.to_string().starts_with(prefix) {
                        return None;
                    }
                }
                _ => {
                    let message = format!(
                        "expected a register such as `t0`, then a space such as `space1`; found `{}`",
                        self.text(at)
                    );
                    self.sink.error(Code::BadRegister, Span::token(at), message);
                    return None;
                }
            }
        }
        let base = self.module.types.innermost(ty);
        match Template::of(&self.module.types, base).and_then(|template| template.class) {
            Some(class) => self.check_register_letter(&register, class.letter(), &self.quoted(base)),
            None if base.is_numeric() && register.slot.is_some_and(|(letter, _)| "tus".contains(letter)) => {
                self.check_register_letter(&register, 'c', &self.quoted(base));
            }
            None => {}
        }
        Some(register)
    }

    pub(super) fn check_register_letter(&mut self, register: &Register, wanted: char, what: &str) {
        if let Some((letter, _)) = register.slot.filter(|&(letter, _)| letter != wanted) {
            let message = format!("the registers for {what} start with `{wanted}`, not `{letter}`");
            self.sink.error(Code::BadRegister, register.span, message);
        }
    }

    /// `packoffset(c1.y)`, in bytes.
    fn packoffset(&mut self, span: Span) -> Option<u64> {
        let (register, component) = (span.start + 2, span.start + 4);
        let Some(number) = self.text(register).strip_prefix(['c', 'C']).and_then(|it| it.parse::<u32>().ok()) else {
            let message = format!("expected a register such as `c0`, found `{}`", self.text(register));
            self.sink.error(Code::BadPackoffset, Span::token(register), message);
            return None;
        };
        let letter = if component < span.end { self.text(component) } else { "x" };
        let position = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|known| *known == letter);
        if position.is_none() {
            self.sink.error(
                Code::BadPackoffset,
                Span::token(component),
                format!("expected `x`, `y`, `z` or `w`, found `{letter}`"),
            );
        }
        Some(u64::from(number) * 16 + position? as u64 % 4 * 4)
    }
}
