//! Syntax errors, in the author's terms.

use pest::error::Error;

use super::{Rule, keywords};
use crate::diagnostic::{Code, Diagnostic, excerpt};
use crate::front::expectation;
use crate::front::hlsl::{builtins, not_covered};
use crate::front::kinds::{IF, NAME, SWITCH, WHILE};
use crate::source::TokenKind;
use crate::tree::{Module, Span};

/// A word that is reserved or not covered, or a character that is no part of the language.
pub(super) fn invalid_token(module: &Module<'_>, at: usize) -> Diagnostic<Span> {
    let (token, span) = (&module.sources.tokens[at], Span::at(at));
    let text = token.text(&module.names);
    match keywords::uncovered(text) {
        Some(what) => not_covered(span, what),
        None if token.kind == TokenKind::Identifier => {
            Diagnostic::error(Code::ReservedWord, span, format!("`{text}` is a reserved word in HLSL"))
                .help("if it is meant as a name, choose another")
        }
        None if text == "'" => Diagnostic::error(Code::Syntax, span, "expected one ASCII character between the quotes"),
        None if text.starts_with('"') => Diagnostic::error(Code::Syntax, span, "the string does not end on its line"),
        None => {
            let message = format!("the character `{}` is not allowed outside comments and strings", excerpt(text));
            Diagnostic::error(Code::InvalidCharacter, span, message).maybe_help(match text {
                "#" => Some("a directive must start its line".into()),
                "\u{feff}" => Some("this is a byte order mark: remove it when reading the file".into()),
                "\u{a0}" => Some("this is a no-break space: replace it by a plain one".into()),
                _ => None,
            })
        }
    }
}

/// What each rule stands for. Where several failed at one token, the earliest here is the most helpful.
const EXPECTED: &[(&[Rule], &str)] = &[
    (&[Rule::missing_field], "a member or swizzle after `.`"),
    (&[Rule::missing_operand, Rule::expression, Rule::value], "an expression"),
    (&[Rule::missing_semantic], "a semantic, `register` or `packoffset`"),
    (&[Rule::missing_name, Rule::declarator, Rule::slot, Rule::enumerator], "a name"),
    (&[Rule::missing_type, Rule::specifiers, Rule::parameter], "a type"),
    (&[Rule::missing_close_angle], "`>`"),
    (&[Rule::missing_close_paren], "`)`"),
    (&[Rule::missing_close_bracket], "`]`"),
    (&[Rule::missing_colon], "`:`"),
    (&[Rule::missing_semicolon], "`;`"),
    (&[Rule::missing_list_end], "`,` or `}`"),
    (&[Rule::missing_open_paren], "`(`"),
    (&[Rule::missing_open_brace], "`{`"),
    (&[Rule::missing_body], "`;` or the function's body"),
    (&[Rule::missing_while], "`while`"),
    (&[Rule::missing_statement], "a statement"),
    (&[Rule::missing_close_brace], "a statement or `}`"),
    (&[Rule::missing_member], "a declaration or `}`"),
];

pub(super) fn syntax_error(module: &Module<'_>, kinds: &[u8], error: &Error<Rule>) -> Diagnostic<Span> {
    let (at, wanted) = match expectation::unmet(error, EXPECTED) {
        Ok(unmet) => unmet,
        Err(error) => return *error,
    };
    if let Some(what) = uncovered_syntax(module, kinds, at, wanted) {
        return not_covered(Span::at(at), what);
    }
    if wanted == "`;`" && at >= 2 && kinds.get(at - 2..=at) == Some(&[NAME, NAME, b'(']) {
        return Diagnostic::error(Code::BadFunction, Span::at(at - 1), "a function cannot be declared inside another")
            .help("if a variable is meant, give it its value after `=`; if not, a `}` may be missing above");
    }
    expectation::describe(module, kinds, at, wanted, |kind| matches!(kind, b'd'..=b'z'))
}

/// The constructs that no keyword gives away.
fn uncovered_syntax(module: &Module<'_>, kinds: &[u8], at: usize, wanted: &str) -> Option<&'static str> {
    let text = |at: usize| module.sources.tokens[at].text(&module.names);
    match (wanted, text(at)) {
        (_, "<") if at > 0 && builtins::uncovered(text(at - 1)).is_some() => builtins::uncovered(text(at - 1)),
        (_, "template") if at > 0 && kinds[at - 1] == b'>' => {
            Some("member templates defined outside a struct template")
        }
        ("`)`", _)
            if at >= 3
                && kinds.get(at - 3..=at).is_some_and(|it| matches!(it, [IF | WHILE | SWITCH, b'(', NAME, NAME])) =>
        {
            Some("declarations in conditions")
        }
        ("`;` or the function's body", "[") => Some("array sizes after a function's parameters"),
        ("`;`", "<") => Some("the annotations of effects"),
        _ => None,
    }
}
