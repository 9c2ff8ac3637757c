//! What both grammars' syntax errors share: what was expected, what was found, and which bracket is open.

use pest::error::{Error, ErrorVariant, InputLocation};

use crate::diagnostic::{Code, Diagnostic, excerpt};
use crate::tree::{Module, Span};

/// What is expected where no other rule has failed.
pub const AN_ITEM: &str = "a declaration or function";

/// The token where parsing stopped, and the first of `expected` that failed there.
pub fn unmet<R: PartialEq>(
    error: &Error<R>,
    expected: &[(&[R], &'static str)],
) -> Result<(usize, &'static str), Box<Diagnostic<Span>>> {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        let message = "this is nested too deeply for the thread's stack";
        return Err(Diagnostic::error(Code::NestingTooDeep, Span::at(at), message).into());
    };
    let matched = expected.iter().find(|(rules, _)| rules.iter().any(|rule| positives.contains(rule)));
    Ok((at, matched.map_or(AN_ITEM, |(_, wanted)| wanted)))
}

pub fn describe(
    module: &Module<'_>,
    kinds: &[u8],
    at: usize,
    wanted: &str,
    is_keyword: fn(u8) -> bool,
) -> Diagnostic<Span> {
    let text = |at: usize| excerpt(module.sources.tokens[at].text(&module.names));
    let found = match kinds.get(at) {
        None => "the end of the shader".to_owned(),
        Some(&kind) if wanted == "a name" && is_keyword(kind) => format!("the keyword `{}`", text(at)),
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
