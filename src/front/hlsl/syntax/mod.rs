//! Tokens to pest's pairs.

mod angles;
mod errors;
mod keywords;
mod tokens;

use pest::Parser;

use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::front::{kinds, nesting};

use crate::tree::{Module, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammars/hlsl.pest"]
struct Grammar;

pub(super) type Pair<'i> = pest::iterators::Pair<'i, Rule>;
pub(super) type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;

/// The string that pest reads.
pub(super) fn classify(module: &mut Module<'_>, limits: &Limits, sink: &mut Sink<Span>) -> Result<String, Halt> {
    let mut bytes = tokens::regroup(module);
    for at in memchr::memchr_iter(kinds::INVALID, &bytes) {
        let error = errors::invalid_token(module, at);
        let is_uncovered = error.code == Code::NotCovered;
        sink.report(error);
        // The words that go with a construct that is not covered would only repeat the news.
        if sink.is_full() || is_uncovered {
            break;
        }
    }
    sink.check()?;
    check_struct_nesting(&bytes, limits, sink)?;
    nesting::check(&mut bytes, limits, sink)?;
    Ok(String::from_utf8(bytes).expect("kinds are ASCII"))
}

/// A struct takes pest more stack than any other level does, so its lower limit is applied before pest runs.
fn check_struct_nesting(bytes: &[u8], limits: &Limits, sink: &mut Sink<Span>) -> Result<(), Halt> {
    // For each open brace: whether it is a struct's.
    let (mut open, mut depth, mut follows_keyword) = (Vec::new(), 0, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'{' => {
                open.push(follows_keyword);
                depth += u32::from(follows_keyword);
            }
            b'}' => depth -= u32::from(open.pop() == Some(true)),
            _ => {}
        }
        follows_keyword = byte == kinds::STRUCT || follows_keyword && !b"{};".contains(&byte);
        if depth > limits.max_struct_nesting {
            let error =
                Diagnostic::error(Code::StructTooDeep, Span::at(at), format!("structs are nested {depth} deep here"));
            return Err(sink.fatal(error.limit("MaxStructNesting", limits.max_struct_nesting)));
        }
    }
    Ok(())
}

pub(super) fn parse<'i>(kinds: &'i str, module: &Module<'_>, sink: &mut Sink<Span>) -> Result<Pair<'i>, Halt> {
    match Grammar::parse(Rule::unit, kinds) {
        Ok(mut pairs) => pairs.next().ok_or(Halt),
        Err(error) => Err(sink.fatal(errors::syntax_error(module, kinds.as_bytes(), &error))),
    }
}
