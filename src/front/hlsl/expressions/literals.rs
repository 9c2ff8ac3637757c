//! Numbers and strings, and reading an integer back out of a constant expression.

use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::{Builder, invalid};
use crate::front::preprocess::{IntegerError, parse_hlsl_integer};
use crate::tree::{BinaryOp, Kind, Node, Scalar, ScalarKind, Span, Ty};

impl<'a> Builder<'a, '_> {
    pub(super) fn number(&mut self, at: u32) -> Node<'a> {
        let (text, span) = (self.text(at), Span::token(at));
        // Macros can repeat a literal at the cost of one token each, so reading one must be cheap.
        const LONGEST: usize = 400;
        if text.len() > LONGEST {
            return self.refuse(Code::BadNumber, span, format!("a number has at most {LONGEST} characters"));
        }
        // The lexer takes the swizzle of `1.0.xxx` for a part of the number.
        let is_swizzle = |letters: &str| !letters.is_empty() && letters.bytes().all(|letter| b"xr".contains(&letter));
        let (digits, swizzle) = match text.rsplit_once('.') {
            Some((digits, letters)) if is_swizzle(letters) => (digits, Some(letters)),
            _ => (text, None),
        };
        let lower = digits.to_ascii_lowercase();
        if self.options.profile.is_legacy() && (lower.starts_with("0b") || lower.contains("ll")) {
            return self.refuse(Code::NeedsShaderModel, span, "binary and 64-bit literals need shader model 6");
        }
        let is_float = !lower.starts_with("0x") && lower.contains(['.', 'e']);
        let value = match is_float {
            _ if text.starts_with('\'') => self.integer(text),
            true => self.float(&lower).ok_or(IntegerError::Malformed),
            false => self.integer(&lower),
        };
        match (value, swizzle) {
            (Ok(value), Some(letters)) => self.swizzle(value.at(span), letters, span),
            (Ok(value), None) => value.at(span),
            (Err(IntegerError::TooLarge), _) => {
                self.refuse(Code::BadNumber, span, format!("`{text}` does not fit in 64 bits"))
            }
            (Err(IntegerError::Malformed), _) => self.refuse(Code::BadNumber, span, format!("`{text}` is no number")),
        }
    }

    fn float(&self, text: &str) -> Option<Node<'a>> {
        let suffixes = [
            ("lf", ScalarKind::Double),
            ("l", ScalarKind::Double),
            ("h", self.sized_kind(ScalarKind::Half)),
            ("f", ScalarKind::Float),
        ];
        let suffixed = suffixes.iter().find_map(|&(suffix, kind)| Some((text.strip_suffix(suffix)?, kind)));
        let (digits, kind) = suffixed.unwrap_or((text, ScalarKind::Float));
        let value = if text == "1.#inf" { f32::INFINITY } else { digits.parse().ok()? };
        Some(self.module.constant(Ty::scalar(kind), [Scalar::Float(value)]))
    }

    fn integer(&self, text: &str) -> Result<Node<'a>, IntegerError> {
        let digits = text.trim_end_matches(['u', 'l']);
        let value = parse_hlsl_integer(digits)?;
        let kind = match &text[digits.len()..] {
            "" if value <= i32::MAX as u64 => ScalarKind::Int,
            "" | "u" if value <= u32::MAX.into() => ScalarKind::Uint,
            "" | "l" | "ll" if value <= i64::MAX as u64 => ScalarKind::Int64,
            "" | "l" | "ll" | "u" | "ul" | "lu" | "ull" | "llu" => ScalarKind::Uint64,
            _ => return Err(IntegerError::Malformed),
        };
        let ty = Ty::scalar(kind);
        let half = |bits: u32| self.converted(self.module.scalar(Scalar::Uint(bits)), ty);
        let join = |op, pair| Node::new(Kind::Binary(op, self.module.arena.array(pair)), ty);
        // A `Scalar` has 32 bits, so a wider literal becomes `high << 32 | low`.
        Ok(match (value >> 32) as u32 {
            0 => half(value as u32),
            high => join(BinaryOp::BitOr, [join(BinaryOp::ShiftLeft, [half(high), half(32)]), half(value as u32)]),
        })
    }

    /// Neighbouring literals make one string. Its node is an intrinsic without arguments, named by the quoted text.
    pub(super) fn string(&mut self, span: Span) -> Node<'a> {
        let mut text = String::from('"');
        for at in span.start..span.end {
            let quoted = self.text(at);
            text.push_str(&quoted[1..quoted.len() - 1]);
            // Macros can repeat a long literal at the cost of one token each.
            let limit = self.options.limits.max_source_size;
            self.expressions.string_bytes += quoted.len() as u64;
            if self.expressions.string_bytes > limit.into() {
                let error =
                    Diagnostic::error(Code::SourceTooLarge, span, "the strings are too long once macros have expanded");
                self.sink.report(error.limit("MaxSourceSize", limit));
                return invalid(span);
            }
        }
        let (name, ty) = (self.module.intern(&(text + "\"")), self.object_type("string", None));
        Node::new(Kind::Intrinsic(name, &[]), ty).at(span)
    }
}
