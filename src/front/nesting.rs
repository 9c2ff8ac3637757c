//! Measures, before pest runs, how deeply it and the tree builder would recurse.

use super::kinds::{DO, ELSE, FOR, IF, INNER_CLOSE, INNER_OPEN, SWITCH, WHILE};
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::source::Span;

/// A `{` whose `}` ends no statement, such as a struct's.
const MEMBERS: u8 = b'}';

/// Refuses input that nests deeper than the limit. Also marks the inner pair of each `((…))`, which the grammar then
/// takes without recursion: macros pile up such brackets, and they should not count.
pub fn check(kinds: &mut [u8], limits: &Limits, sink: &mut Sink<Span>) -> Result<(), Halt> {
    mark_doubled_brackets(kinds);
    // What is open: a bracket, a `?`, or the keyword of a statement that has not ended.
    let mut open: Vec<u8> = Vec::new();
    for (at, &kind) in kinds.iter().enumerate() {
        match kind {
            IF if at > 0 && kinds[at - 1] == ELSE && open.last() == Some(&ELSE) => {
                open.pop();
                open.push(IF);
            }
            b'(' | b'[' | b'{' | b'<' | b'?' | IF | FOR | WHILE | DO | SWITCH => {
                let starts_block =
                    at == 0 || matches!(kinds[at - 1], b')' | b'{' | b'}' | b';' | b':' | b']' | ELSE | DO);
                open.push(if kind == b'{' && !starts_block { MEMBERS } else { kind });
                if open.len() > limits.max_nesting as usize {
                    let error = Diagnostic::error(Code::NestingTooDeep, Span::at(at), "this is nested too deeply");
                    return Err(sink.fatal(error.limit("MaxNesting", limits.max_nesting)));
                }
            }
            b')' | b']' | b'>' | b':' => {
                open.pop_if(|top| matches!((*top, kind), (b'(', b')') | (b'[', b']') | (b'<', b'>') | (b'?', b':')));
            }
            b'}' => {
                let closed = open.pop_if(|top| matches!(*top, b'{' | MEMBERS));
                if closed == Some(b'{') {
                    end_statement(&mut open, kinds.get(at + 1));
                }
            }
            b';' => end_statement(&mut open, kinds.get(at + 1)),
            _ => {}
        }
    }
    Ok(())
}

fn end_statement(open: &mut Vec<u8>, next: Option<&u8>) {
    while let Some(top) = open.last_mut() {
        match (*top, next) {
            (IF, Some(&ELSE)) => return *top = ELSE,
            (DO, Some(&WHILE)) => return *top = WHILE,
            (IF | ELSE | FOR | WHILE | DO | SWITCH, _) => open.pop(),
            _ => return,
        };
    }
}

fn mark_doubled_brackets(kinds: &mut [u8]) {
    let mut open = Vec::new();
    let mut last_pair = None;
    for at in 0..kinds.len() {
        match kinds[at] {
            b'(' => open.push(at),
            b')' => {
                let Some(start) = open.pop() else { return };
                if last_pair == Some((start + 1, at - 1))
                    && start + 2 < at - 1
                    && (start == 0 || kinds[start - 1] != FOR)
                {
                    (kinds[start + 1], kinds[at - 1]) = (INNER_OPEN, INNER_CLOSE);
                }
                last_pair = Some((start, at));
            }
            _ => {}
        }
    }
}
