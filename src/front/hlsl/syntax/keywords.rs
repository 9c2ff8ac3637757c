//! The words that the grammar tells apart.

use crate::front::hlsl::declarations::Modifiers;
use crate::front::kinds;

/// The byte for an identifier, wherever it stands.
pub(super) fn kind(text: &str) -> u8 {
    match text {
        "true" | "false" => kinds::BOOL,
        "if" => kinds::IF,
        "else" => kinds::ELSE,
        "for" => kinds::FOR,
        "while" => kinds::WHILE,
        "do" => kinds::DO,
        "switch" => kinds::SWITCH,
        "case" => kinds::CASE,
        "default" => kinds::DEFAULT,
        "return" => kinds::RETURN,
        "break" | "continue" | "discard" => kinds::JUMP,
        "struct" | "class" => kinds::STRUCT,
        "template" => kinds::TEMPLATE,
        "using" => kinds::USING,
        "_Static_assert" => kinds::ASSERT,
        "enum" => kinds::ENUM,
        "namespace" => kinds::NAMESPACE,
        "cbuffer" | "tbuffer" => kinds::BUFFER,
        "register" => kinds::REGISTER,
        "packoffset" => kinds::PACKOFFSET,
        _ if Modifiers::named(text).is_some() => kinds::QUALIFIER,
        _ if uncovered(text).is_some() || is_reserved(text) => kinds::INVALID,
        _ => kinds::NAME,
    }
}

/// Modifiers that are ordinary names wherever no declaration follows them.
pub(super) fn is_contextual(text: &str) -> bool {
    matches!(
        text,
        "sample" | "center" | "precise" | "globallycoherent" | "vertices" | "indices" | "primitives" | "payload"
    )
}

/// The construct that a keyword starts, if it is one that is not read.
pub(super) fn uncovered(text: &str) -> Option<&'static str> {
    Some(match text {
        "interface" => "interfaces",
        // Any other operator has been joined to this word.
        "operator" => "conversion operators",
        "technique" | "technique10" | "technique11" | "fxgroup" | "sampler_state" => "effects",
        _ => return None,
    })
}

#[rustfmt::skip]
fn is_reserved(text: &str) -> bool {
    matches!(text,
        "asm" | "auto" | "catch" | "char" | "const_cast" | "delete" | "dynamic_cast" | "explicit" | "friend" | "goto"
        | "long" | "mutable" | "new" | "private" | "protected" | "public" | "reinterpret_cast" | "short" | "signed"
        | "static_cast" | "throw" | "try" | "union" | "virtual")
}
