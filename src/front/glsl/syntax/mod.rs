//! Tokens to pest's pairs.

mod errors;
mod keywords;

use pest::Parser;

pub(super) use keywords::{Qualifier, StorageWord, Word, word};

use crate::config::Config;
use crate::diagnostic::{Halt, Sink};
use crate::front::{kinds, nesting};
use crate::source::TokenKind;
use crate::tree::{Module, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammars/glsl.pest"]
struct Grammar;

pub(super) type Pair<'i> = pest::iterators::Pair<'i, Rule>;
pub(super) type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;

/// The string that pest reads, and what each name in it is.
pub(super) fn classify(
    module: &Module<'_>,
    config: &Config,
    sink: &mut Sink<Span>,
) -> Result<(String, Vec<Word>), Halt> {
    let tokens = &module.sources.tokens[..module.sources.tokens.len() - 1];
    let mut words = vec![Word::Name; module.names.len()];
    let mut kinds_by_name = vec![0; module.names.len()];
    let mut bytes: Vec<u8> = tokens
        .iter()
        .map(|token| {
            if token.kind != TokenKind::Identifier {
                return kinds::of(token.kind);
            }
            let index = token.name.index();
            if kinds_by_name[index] == 0 {
                words[index] = word(module.text(token.name), module.version);
                kinds_by_name[index] = words[index].kind();
            }
            kinds_by_name[index]
        })
        .collect();
    for at in memchr::memchr_iter(kinds::INVALID, &bytes) {
        sink.report(errors::invalid_token(module, at));
        if sink.is_full() {
            break;
        }
    }
    sink.check()?;
    nesting::check(&mut bytes, &config.limits, sink)?;
    Ok((String::from_utf8(bytes).expect("kinds are ASCII"), words))
}

pub(super) fn parse<'i>(kinds: &'i str, module: &Module<'_>, sink: &mut Sink<Span>) -> Result<Pair<'i>, Halt> {
    match Grammar::parse(Rule::unit, kinds) {
        Ok(mut pairs) => pairs.next().ok_or(Halt),
        Err(error) => Err(sink.fatal(errors::syntax_error(module, kinds.as_bytes(), &error))),
    }
}
