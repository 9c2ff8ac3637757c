//! Gives each token its byte, after joining and splitting the few that HLSL reads differently from its preprocessor:
//! `::`, `unsigned int`, `1.#INF`, `operator+`, and the angle brackets of `Buffer<vector<float, 2>>`.

use super::angles::{Angles, TemplateNames};
use super::keywords;
use crate::front::kinds;
use crate::source::{Name, Token, TokenKind};
use crate::tree::Module;

/// Replaces the module's tokens, and returns a byte for each but the closing `End`.
pub(super) fn regroup(module: &mut Module<'_>) -> Vec<u8> {
    let written = std::mem::take(&mut module.sources.tokens);
    let mut templates = TemplateNames::default();
    let mut grouped = group(module, &written, &mut templates);
    // A method can use a template that its struct declares further down.
    if !templates.is_empty() {
        grouped = group(module, &written, &mut templates);
    }
    let (tokens, bytes) = grouped;
    module.sources.tokens = tokens;
    bytes
}

fn group(module: &mut Module<'_>, written: &[Token], templates: &mut TemplateNames) -> (Vec<Token>, Vec<u8>) {
    let (mut tokens, mut bytes) = (Vec::with_capacity(written.len()), Vec::with_capacity(written.len()));
    let (mut rest, mut angles) = (written, Angles::default());
    let mut kinds_by_name = vec![0; module.names.len()];
    let typename = module.intern("typename");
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
            (_, kinds::STRUCT) if module.text(token.name) == "class" && is_type_parameter(&bytes, rest) => {
                (token.name, byte) = (typename, kinds::NAME);
            }
            // As hints to a C++ parser, these two words say nothing here.
            (_, kinds::NAME) if token.name == typename && !is_type_parameter(&bytes, rest) => continue,
            (_, kinds::TEMPLATE) if matches!(bytes.last(), Some(&(b'.' | kinds::SCOPE))) => continue,
            (_, kinds::ASSIGN) if module.text(rest[0].name) == "sampler_state" => {
                rest = &rest[1..];
                continue;
            }
            (_, b':') if matches!(bytes[..], [.., b'{' | b';', kinds::NAME]) && rest[0].kind == TokenKind::Number => {
                // A bit field that is only padding gets an empty name.
                tokens.push(Token { kind: TokenKind::Identifier, name: Name::NONE, ..token });
                bytes.push(kinds::NAME);
            }
            (TokenKind::Less, _) if templates.take_angles(module, &tokens, rest) => byte = angles.open(),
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
        if angles.are_closed() {
            templates.notice(&tokens, &bytes);
        }
    }
    tokens.extend(rest);
    (tokens, bytes)
}

/// Whether a `typename` or `class` between `before` and `after` declares a template's parameter.
fn is_type_parameter(before: &[u8], after: &[Token]) -> bool {
    use TokenKind::*;
    let after_name = &after[usize::from(after[0].kind == Identifier)..];
    matches!(before.last(), Some(b'<' | b',')) && matches!(after_name[0].kind, Comma | Greater | Assign)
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
        (Identifier, symbol) if symbol.punctuation().is_some() && module.text(first.name) == "operator" => {
            let length = match (symbol, rest[2].kind) {
                (LeftParen, RightParen) | (LeftBracket, RightBracket) => 3,
                _ => 2,
            };
            let name: String = rest[..length].iter().map(|token| token.text(&module.names)).collect();
            (Token { name: module.intern(&name), ..first }, length)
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
