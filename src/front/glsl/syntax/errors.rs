//! Syntax errors, in the author's terms.

use pest::error::Error;

use super::{Rule, Word, word};
use crate::config::Version;
use crate::diagnostic::{Code, Diagnostic, excerpt};
use crate::front::{expectation, kinds};
use crate::source::TokenKind;
use crate::tree::{Module, Span};

/// A reserved word, or a character that is no part of the language.
pub(super) fn invalid_token(module: &Module<'_>, version: Version, at: usize) -> Diagnostic<Span> {
    let token = &module.sources.tokens[at];
    let text = token.text(&module.names);
    if token.kind == TokenKind::Identifier {
        let message = format!("`{text}` is a reserved word in {version}");
        return Diagnostic::error(Code::ReservedWord, Span::at(at), message).help(match text {
            "attribute" => "write `in`",
            "varying" => "write `out` in the vertex shader, and `in` in the fragment shader",
            _ if !matches!(word(text, Version::Es300), Word::Reserved | Word::Name) => {
                "start the shader with `#version 300 es` to use it"
            }
            _ => "if it is meant as a name, choose another",
        });
    }
    let message = format!("the character `{}` is not allowed outside comments", excerpt(text));
    Diagnostic::error(Code::InvalidCharacter, Span::at(at), message).maybe_help(match text {
        "#" => Some("a directive must start its line, and GLSL ES macros have no `#` or `##`".into()),
        "\u{feff}" => Some("this is a byte order mark: remove it when reading the file".into()),
        "\u{a0}" => Some("this is a no-break space: replace it by a plain one".into()),
        "\"" | "'" => Some("GLSL has no strings".into()),
        _ => None,
    })
}

/// What each rule stands for. Where several failed at one token, the earliest here is the most helpful.
const EXPECTED: &[(&[Rule], &str)] = &[
    (&[Rule::missing_field], "a field or swizzle after `.`"),
    (&[Rule::missing_operand, Rule::expression, Rule::value, Rule::list, Rule::return_statement], "an expression"),
    (&[Rule::missing_number], "an integer"),
    (&[Rule::missing_name], "a name"),
    (&[Rule::missing_precision], "`lowp`, `mediump` or `highp`"),
    (&[Rule::missing_type], "a type"),
    (&[Rule::missing_close_paren], "`)`"),
    (&[Rule::missing_close_bracket], "`]`"),
    (&[Rule::missing_colon], "`:`"),
    (&[Rule::missing_semicolon], "`;`"),
    (&[Rule::missing_open_paren], "`(`"),
    (&[Rule::missing_open_brace], "`{`"),
    (&[Rule::missing_body], "`;` or the function's body"),
    (&[Rule::missing_while], "`while`"),
    (&[Rule::missing_statement], "a statement"),
    (&[Rule::missing_close_brace], "a statement or `}`"),
];

pub(super) fn syntax_error(module: &Module<'_>, kinds: &[u8], error: &Error<Rule>) -> Diagnostic<Span> {
    let (at, wanted) = match expectation::unmet(error, EXPECTED) {
        Ok(unmet) => unmet,
        Err(error) => return *error,
    };
    let error =
        expectation::describe(module, kinds, at, wanted, |kind| kind.is_ascii_lowercase() && kind != kinds::NUMBER);
    let text = |at: usize| module.sources.tokens[at].text(&module.names);
    let newer = (at.saturating_sub(2)..kinds.len().min(at + 1))
        .find(|&at| kinds[at] == kinds::NAME && !matches!(word(text(at), Version::Es300), Word::Name | Word::Reserved));
    match (newer, kinds.get(at)) {
        (Some(at), _) => error.help(format!("`{}` is a keyword only after `#version 300 es`", text(at))),
        (None, Some(b'{')) if at > 0 && kinds[at - 1] == kinds::ASSIGN => {
            error.help("GLSL ES has no brace initialisers: use a constructor, such as `float[](1.0, 2.0)`")
        }
        (None, Some(b';')) if wanted == expectation::AN_ITEM => error.help("remove the `;`"),
        _ => error,
    }
}
