//! Gives each token its byte, after joining and splitting the few that HLSL reads differently from its preprocessor:
//! `::`, `unsigned int`, `1.#INF`, and the angle brackets of `Buffer<vector<float, 2>>`.

use super::keywords;
use crate::front::hlsl::builtins::Template;
use crate::front::kinds;
use crate::source::{Token, TokenKind};
use crate::tree::Module;

/// Replaces the module's tokens, and returns a byte for each but the closing `End`.
pub(super) fn regroup(module: &mut Module<'_>) -> Vec<u8> {
    let written = std::mem::take(&mut module.sources.tokens);
    let (mut tokens, mut bytes) = (Vec::with_capacity(written.len()), Vec::with_capacity(written.len()));
    let (mut rest, mut angles) = (&written[..], Angles::default());
    let mut kinds_by_name = vec![0; module.names.len()];
    while rest.len() > 1 {
        let (mut token, length) = joined(module, rest);
        rest = &rest[length..];
        let mut byte = match token.kind {
            TokenKind::Identifier => match kinds_by_name.get_mut(token.name.index()) {
                Some(known) if *known != 0 => *known,
                Some(unknown) => {
                    *unknown = keywords::kind(module.text(token.name));
                    *unknown
                }
                None => kinds::NAME,
            },
            kind => kinds::of(kind),
        };
        match (token.kind, byte) {
            (_, kinds::QUALIFIER) if keywords::is_contextual(module.text(token.name)) && !starts_declaration(rest) => {
                byte = kinds::NAME;
            }
            (_, kinds::INVALID) if bytes.last() == Some(&kinds::ENUM) && module.text(token.name) == "class" => {
                byte = kinds::STRUCT;
            }
            (TokenKind::Less, _) if takes_angles(module, &tokens, rest) => byte = angles.open(),
            (TokenKind::Greater, _) if angles.close(1) => byte = b'>',
            (TokenKind::ShiftRight, _) if angles.close(2) => {
                (token.kind, byte) = (TokenKind::Greater, b'>');
                tokens.push(token);
                bytes.push(byte);
            }
            _ => angles.pass(byte),
        }
        tokens.push(token);
        bytes.push(byte);
    }
    tokens.extend(rest);
    module.sources.tokens = tokens;
    bytes
}

/// The token that `rest` starts with, and how many of the preprocessor's it takes.
fn joined(module: &mut Module<'_>, rest: &[Token]) -> (Token, usize) {
    use TokenKind::*;
    let (first, second) = (rest[0], rest[1]);
    match (first.kind, second.kind) {
        (Colon, Colon) if !second.follows_space() => (Token { kind: Scope, len: 2, ..first }, 2),
        (Number, Hash) if module.text(first.name) == "1." && module.text(rest[2].name) == "INF" => {
            (Token { name: module.intern("1.#INF"), ..first }, 3)
        }
        (Identifier, Identifier) if module.text(first.name) == "unsigned" => match module.text(second.name) {
            signed if is_signed_type(signed) => {
                (Token { name: module.intern(&signed.replacen("int", "uint", 1)), ..second }, 2)
            }
            _ => (first, 1),
        },
        _ => (first, 1),
    }
}

fn is_signed_type(text: &str) -> bool {
    let rest = text.strip_prefix("int").or_else(|| text.strip_prefix("min16int"));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a type, and then a name, may come next.
fn starts_declaration(rest: &[Token]) -> bool {
    use TokenKind::*;
    matches!(rest, [first, second, ..] if first.kind == Identifier && matches!(second.kind, Identifier | Less | Colon))
        && (rest[1].kind != Colon || rest[2].kind == Colon)
}

/// Whether a `<` between `before` and `after` opens the arguments of a built-in template or method.
fn takes_angles(module: &Module<'_>, before: &[Token], after: &[Token]) -> bool {
    match before {
        [.., dot, name] if dot.kind == TokenKind::Dot => {
            matches!(module.text(name.name), "Load" | "Store")
                && after
                    .get(1)
                    .is_some_and(|it| matches!(it.kind, TokenKind::Greater | TokenKind::Less | TokenKind::Colon))
        }
        [.., name] => Template::named(module.text(name.name)).is_some(),
        [] => false,
    }
}

#[derive(Default)]
struct Angles {
    /// For each open `<`: how many round brackets were open at it.
    open: Vec<i64>,
    brackets: i64,
}

impl Angles {
    fn open(&mut self) -> u8 {
        self.open.push(self.brackets);
        b'<'
    }

    fn close(&mut self, count: usize) -> bool {
        let outermost = self.open.len().checked_sub(count).filter(|&at| self.open[at] == self.brackets);
        outermost.inspect(|&at| self.open.truncate(at)).is_some()
    }

    fn pass(&mut self, byte: u8) {
        match byte {
            b'(' => self.brackets += 1,
            b')' => self.brackets -= 1,
            b';' | b'{' => self.open.clear(),
            _ => {}
        }
    }
}
