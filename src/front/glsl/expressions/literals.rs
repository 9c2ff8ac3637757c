//! Numbers (ESSL 3.00 §4.1.3 and §4.1.4).

use crate::diagnostic::{Code, Diagnostic, excerpt};
use crate::front::glsl::syntax::Word;
use crate::front::glsl::{Builder, invalid};
use crate::front::preprocess::{IntegerError, parse_integer};
use crate::tree::{Node, Scalar, Span};

impl<'a> Builder<'a, '_> {
    #[inline(always)]
    pub(in crate::front::glsl) fn number(&mut self, at: u32) -> Node<'a> {
        let value = if let Word::Number(known) = self.word(at) { Some(known) } else { self.parse_number(at) };
        value.map_or_else(|| invalid(Span::token(at)), |value| self.module.scalar(value).at(Span::token(at)))
    }

    fn parse_number(&mut self, at: u32) -> Option<Scalar> {
        let (name, text, span, mark) = (self.name(at), self.text(at), Span::token(at), self.sink.mark());
        let is_hexadecimal = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
        let is_float = !is_hexadecimal && text.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
        let value = if is_float { self.float_literal(text, span) } else { self.integer_literal(text, span) }?;
        if self.sink.mark() == mark {
            self.words[name.index()] = Word::Number(value);
        }
        Some(value)
    }

    fn float_literal(&mut self, text: &str, span: Span) -> Option<Scalar> {
        let digits = text.strip_suffix(['f', 'F']).unwrap_or(text);
        let Ok(value) = digits.parse::<f32>() else { return self.malformed(text, span) };
        if digits.len() != text.len() && !self.is_300() {
            let error = Diagnostic::error(Code::BadNumber, span, "ESSL 1.00 does not have the suffix `f`");
            self.sink.report(error.help(format!("write `{digits}`")));
        }
        if value.is_infinite() {
            self.sink.report(Diagnostic::warning(
                Code::BadNumber,
                span,
                format!("`{}` is too large for a `float`", excerpt(text)),
            ));
        }
        // ESSL 3.00 asks for infinity, which ESSL 1.00 need not have.
        Some(Scalar::Float(if self.is_300() { value } else { value.min(f32::MAX) }))
    }

    fn integer_literal(&mut self, text: &str, span: Span) -> Option<Scalar> {
        let digits = text.strip_suffix(['u', 'U']).unwrap_or(text);
        let is_unsigned = digits.len() != text.len();
        let bits = match parse_integer(digits) {
            Ok(bits) => bits,
            Err(IntegerError::Malformed) => return self.malformed(text, span),
            Err(IntegerError::TooLarge) => {
                // ESSL 1.00 leaves the value undefined, and allows it.
                let report = if self.is_300() { Diagnostic::error } else { Diagnostic::warning };
                self.sink.report(report(Code::BadNumber, span, format!("`{}` does not fit in 32 bits", excerpt(text))));
                i32::MAX as u32
            }
        };
        if is_unsigned && !self.require_300(span, "unsigned integers") {
            return None;
        }
        Some(if is_unsigned { Scalar::Uint(bits) } else { Scalar::Int(bits as i32) })
    }

    #[cold]
    fn malformed(&mut self, text: &str, span: Span) -> Option<Scalar> {
        let is_decimal = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let help = match text.strip_suffix(['f', 'F']) {
            Some(digits) if is_decimal(digits) => Some(format!("a float needs a point: write `{digits}.0`")),
            _ => is_decimal(text).then(|| "a leading 0 makes a number octal".to_owned()),
        };
        let error = Diagnostic::error(Code::BadNumber, span, format!("`{}` is not a valid number", excerpt(text)));
        self.sink.report(error.maybe_help(help));
        None
    }
}
