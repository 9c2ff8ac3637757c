//! Measures, before pest runs, how deeply it and the tree builder would recurse, and how much they would make.

use super::kinds::{DO, ELSE, FOR, IF, INNER_CLOSE, INNER_OPEN, SWITCH, WHILE};
use crate::config::Limits;
use crate::diagnostic::{Code, Diagnostic, Halt, Sink};
use crate::source::Span;

/// A `{` whose `}` ends no statement, such as a struct's.
const MEMBERS: u8 = b'}';

/// What is open: a bracket, a `?`, or the keyword of a statement that has not ended. With it, the depth so far.
type Open = Vec<(u8, u32)>;

/// Levels are weighted by the stack that they take, so that the default limit fits in 512 KiB.
fn levels(kind: u8, outer: Option<u8>) -> u32 {
    match (kind, outer) {
        (b'{', Some(IF | ELSE | FOR | WHILE | DO | SWITCH)) => 0,
        (MEMBERS, _) => 4,
        (b'{' | IF | FOR | WHILE | DO | SWITCH, _) => 2,
        _ => 1,
    }
}

/// Refuses input that nests deeper than the limit. Also marks the inner pair of each `((…))`, which the grammar then
/// takes without recursion: macros pile up such brackets, and they should not count.
pub fn check(kinds: &mut [u8], limits: &Limits, sink: &mut Sink<Span>) -> Result<(), Halt> {
    check_statements(kinds, limits, sink)?;
    if depth_at_most(kinds) <= i64::from(limits.max_nesting) {
        return Ok(());
    }
    mark_doubled_brackets(kinds);
    let mut open = Open::new();
    for (at, &kind) in kinds.iter().enumerate() {
        match kind {
            b'(' | b'[' | b'{' | b'<' | b'?' | IF | FOR | WHILE | DO | SWITCH => {
                let previous = at.checked_sub(1).map_or(b';', |before| kinds[before]);
                open.pop_if(|(top, _)| (*top, previous, kind) == (ELSE, ELSE, IF));
                let starts_block = || matches!(previous, b')' | b'{' | b'}' | b';' | b':' | b']' | ELSE | DO);
                let kind = if kind == b'{' && !starts_block() { MEMBERS } else { kind };
                let outer = open.last().copied();
                let depth =
                    outer.map_or(0, |(_, depth)| depth).saturating_add(levels(kind, outer.map(|(kind, _)| kind)));
                if depth > limits.max_nesting {
                    let error = Diagnostic::error(Code::NestingTooDeep, Span::at(at), "this is nested too deeply");
                    return Err(sink.fatal(error.limit("MaxNesting", limits.max_nesting)));
                }
                open.push((kind, depth));
            }
            b')' | b']' | b'>' | b':' => {
                open.pop_if(|(top, _)| {
                    matches!((*top, kind), (b'(', b')') | (b'[', b']') | (b'<', b'>') | (b'?', b':'))
                });
            }
            b'}' => {
                if let Some((b'{', _)) = open.pop_if(|(top, _)| matches!(*top, b'{' | MEMBERS)) {
                    end_statement(&mut open, kinds.get(at + 1));
                }
            }
            b';' => end_statement(&mut open, kinds.get(at + 1)),
            _ => {}
        }
    }
    Ok(())
}

/// A statement costs several times what a token does, so very short ones need a limit of their own.
fn check_statements(kinds: &[u8], limits: &Limits, sink: &mut Sink<Span>) -> Result<(), Halt> {
    let limit = limits.max_statements as usize;
    let mut ends = (0..kinds.len()).filter(|&at| matches!(kinds[at], b';' | b'{' | b'}' | b':'));
    let Some(at) = (kinds.len() > limit).then(|| ends.nth(limit)).flatten() else { return Ok(()) };
    let error = Diagnostic::error(Code::TooManyTokens, Span::at(at), "the shader has too many statements");
    Err(sink.fatal(error.limit("MaxStatements", limits.max_statements)))
}

/// A bound that takes no branch to find, and clears nearly every real shader. Where brackets do not match it may be too
/// low, but pest stops there.
fn depth_at_most(kinds: &[u8]) -> i64 {
    const STEPS: [i8; 256] = {
        let (mut steps, mut kind) = ([0; 256], 0);
        while kind < steps.len() {
            steps[kind] = match kind as u8 {
                b'(' | b'[' | b'<' | b'?' => 1,
                IF | FOR | WHILE | DO | SWITCH => 2,
                b'{' => 4,
                b')' | b']' => -1,
                b'}' => -4,
                _ => 0,
            };
            kind += 1;
        }
        steps
    };
    let depths = kinds.iter().scan(0, |depth, &kind| {
        *depth += i64::from(STEPS[usize::from(kind)]);
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn end_statement(open: &mut Open, next: Option<&u8>) {
    while let Some((top, _)) = open.last_mut() {
        match (*top, next) {
            (IF, Some(&ELSE)) => return *top = ELSE,
            (DO, Some(&WHILE)) => return *top = WHILE,
            (IF | ELSE | FOR | WHILE | DO | SWITCH, _) => open.pop(),
            _ => return,
        };
    }
}

fn mark_doubled_brackets(kinds: &mut [u8]) {
    let Some(first) = memchr::memmem::find(kinds, b"((") else { return };
    let (mut open, mut last_pair) = (Vec::new(), None);
    for at in first..kinds.len() {
        match kinds[at] {
            b'(' => open.push(at),
            b')' => {
                let Some(start) = open.pop() else { continue };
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
