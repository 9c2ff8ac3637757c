//! Tokens to pest's pairs.

mod cursor;
mod errors;
mod keywords;

use pest::Parser;

pub(super) use cursor::Cursor;
pub(super) use keywords::{Qualifier, StorageWord, Word, word};

use crate::config::{Config, Version};
use crate::diagnostic::{Halt, Sink};
use crate::front::plugin::{Form, Registered};
use crate::front::{kinds, nesting};
use crate::source::{Name, Token, TokenKind};
use crate::tree::{Module, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammars/glsl.pest"]
struct Grammar;

pub(super) type Pair<'i> = pest::iterators::Pair<'i, Rule>;
pub(super) type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;

/// The byte for a token that was parsed before.
const PASSED: u8 = b' ';
/// The byte for a plugin's keyword where it starts an item at file scope.
pub(super) const FILE_SCOPE_KEYWORD: u8 = b'z';

/// The string that pest reads for the tokens from the `first` on, and what each name in it is.
pub(super) fn classify(
    module: &Module<'_>,
    version: Version,
    config: &Config,
    plugins: &[Registered],
    first: usize,
    sink: &mut Sink<Span>,
) -> Result<(String, Vec<Word>), Halt> {
    let tokens = &module.sources.tokens[first..module.sources.tokens.len() - 1];
    let mut words: Vec<Word> = (0..module.names.len()).map(|at| word(module.names.text_at(at), version)).collect();
    let kinds_by_name: Vec<u8> = words.iter().map(|word| word.kind()).collect();
    let mut bytes = vec![PASSED; first];
    // Both are looked up, because a branch on the kind could not be predicted.
    bytes.extend(tokens.iter().map(|token| {
        let (of_name, of_other) = (kinds_by_name[token.name.index()], kinds::of(token.kind));
        std::hint::select_unpredictable(token.kind == TokenKind::Identifier, of_name, of_other)
    }));
    for (Registered { declaration, .. }, position) in plugins.iter().zip(0..) {
        let Some(name) = module.names.find(&declaration.name) else { continue };
        words[name.index()] = Word::Plugin(position);
        if declaration.form == Form::Keyword {
            mark_at_file_scope(&mut bytes, tokens, name);
        }
    }
    for at in memchr::memchr_iter(kinds::INVALID, &bytes) {
        sink.report(errors::invalid_token(module, version, at));
        if sink.is_full() {
            break;
        }
    }
    sink.check()?;
    nesting::check(&mut bytes, &config.limits, sink)?;
    Ok((String::from_utf8(bytes).expect("kinds are ASCII"), words))
}

fn mark_at_file_scope(bytes: &mut [u8], tokens: &[Token], keyword: Name) {
    let (mut depth, mut starts_item) = (0i64, true);
    for (byte, token) in bytes.iter_mut().zip(tokens) {
        if starts_item && *byte == kinds::NAME && token.name == keyword {
            *byte = FILE_SCOPE_KEYWORD;
        }
        depth += i64::from(*byte == b'{') - i64::from(*byte == b'}');
        starts_item = depth == 0 && matches!(*byte, b';' | b'}');
    }
}

pub(super) fn parse<'i>(kinds: &'i str, module: &Module<'_>, sink: &mut Sink<Span>) -> Result<Pair<'i>, Halt> {
    match Grammar::parse(Rule::unit, kinds) {
        Ok(mut pairs) => pairs.next().ok_or(Halt),
        Err(error) => Err(sink.fatal(errors::syntax_error(module, kinds.as_bytes(), &error))),
    }
}

#[inline]
pub(super) fn span_of(pair: &Pair<'_>) -> Span {
    let span = pair.as_span();
    Span::new(span.start(), span.end())
}

/// The pair of a `return` starts after its keyword.
#[inline]
pub(super) fn span_of_statement(pair: &Pair<'_>) -> Span {
    let span = span_of(pair);
    Span { start: span.start - u32::from(pair.as_rule() == Rule::return_statement), ..span }
}
