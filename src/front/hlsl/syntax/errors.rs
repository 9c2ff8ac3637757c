//! Syntax errors, in the author's terms.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{Rule, keywords};
use crate::diagnostic::{Code, Diagnostic, excerpt};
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
        None if text == "'" => not_covered(span, "character literals"),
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
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        let message = "this is nested too deeply for the thread's stack";
        return Diagnostic::error(Code::NestingTooDeep, Span::at(at), message);
    };
    let matched = EXPECTED.iter().find(|(rules, _)| rules.iter().any(|rule| positives.contains(rule)));
    let wanted = matched.map_or("a declaration or function", |(_, wanted)| wanted);
    if let Some(what) = uncovered_syntax(module, kinds, at, wanted) {
        return not_covered(Span::at(at), what);
    }
    if wanted == "`;`" && at >= 2 && kinds.get(at - 2..=at) == Some(&[NAME, NAME, b'(']) {
        return Diagnostic::error(Code::BadFunction, Span::at(at - 1), "a function cannot be declared inside another")
            .help("if a variable is meant, give it its value after `=`; if not, a `}` may be missing above");
    }
    let text = |at: usize| excerpt(module.sources.tokens[at].text(&module.names));
    let found = match kinds.get(at) {
        None => "the end of the shader".to_owned(),
        Some(b'd'..=b'z') if wanted == "a name" => format!("the keyword `{}`", text(at)),
        Some(_) => format!("`{}`", text(at)),
    };
    let mut error = Diagnostic::error(Code::Syntax, Span::at(at), format!("expected {wanted}, found {found}"));
    let line = |at: usize| module.locate(Span::at(at)).line();
    if at > 0 && (at == kinds.len() || wanted == "`;`" && line(at - 1) != line(at)) {
        // What is missing belongs after the previous token, which may be far above.
        error.at = Some(Span::at(at - 1));
        error.message = format!("expected {wanted} after `{}`, found {found}", text(at - 1));
    }
    match unclosed_bracket(&kinds[..at], wanted, at == kinds.len()) {
        Some(opening) => error.label(Span::at(opening), "this is still open"),
        None => error,
    }
}

/// The constructs that no keyword gives away.
fn uncovered_syntax(module: &Module<'_>, kinds: &[u8], at: usize, wanted: &str) -> Option<&'static str> {
    let text = |at: usize| module.sources.tokens[at].text(&module.names);
    let start = kinds[..at].iter().rposition(|kind| b";{}".contains(kind)).map_or(0, |end| end + 1);
    let is_state = |word: &str| word.ends_with("State") || word.starts_with("sampler");
    match (wanted, text(at)) {
        (_, "<") if at > 0 && builtins::uncovered(text(at - 1)).is_some() => builtins::uncovered(text(at - 1)),
        ("`;`", "{") if (start..at).any(|at| is_state(text(at))) => Some("the state blocks of effects"),
        ("`)`", _)
            if at >= 3
                && kinds.get(at - 3..=at).is_some_and(|it| matches!(it, [IF | WHILE | SWITCH, b'(', NAME, NAME])) =>
        {
            Some("declarations in conditions")
        }
        ("`;` or the function's body", "[") => Some("array sizes after a function's parameters"),
        ("`;`", "<") => Some("the annotations of effects"),
        ("a name", "<") => Some("templates, apart from the built-in ones,"),

        _ => None,
    }
}

fn unclosed_bracket(before: &[u8], wanted: &str, is_at_end: bool) -> Option<usize> {
    let (open, close) = match wanted {
        "`)`" => (b'(', b')'),
        "`]`" => (b'[', b']'),
        "`>`" => (b'<', b'>'),
        _ if is_at_end => (b'{', b'}'),
        _ => return None,
    };
    let mut depth = 0;
    before.iter().rposition(|&kind| {
        depth += i32::from(kind == close) - i32::from(kind == open);
        depth < 0
    })
}
