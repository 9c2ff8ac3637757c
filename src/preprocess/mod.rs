//! Source text to tokens: comments, line continuations, directives and macros.
//!
//! Nothing here recurses on the input, and all work that the text does not pay for is counted against a limit.

mod conditions;
mod directives;
mod expand;
mod expression;
mod glsl;
mod lexer;
mod macros;
mod number;

use std::sync::Arc;

pub(crate) use glsl::{Declared, declared_version};
pub(crate) use number::{IntegerError, parse_integer};

use crate::config::{Config, Stage};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::source::{Names, Source, SourceMap, Sources, Token};
use crate::tree::Arena;
use conditions::Condition;
use expand::Expansions;
use lexer::Lexer;
use macros::Macros;

pub(crate) struct Preprocessed<'a> {
    pub sources: Sources,
    pub names: Names<'a>,
    pub declared: Declared,
}

struct Preprocessor<'a, 'c> {
    config: &'c Config,
    stage: Stage,
    arena: &'a Arena<'a>,
    lexer: Lexer<'a>,
    map: SourceMap,
    names: Names<'a>,
    macros: Macros,
    expansions: Expansions,
    conditions: Vec<Condition>,
    declared: Declared,
    /// Whether the next token from the lexer is the first on its line, where `#` starts a directive.
    at_line_start: bool,
    seen_directive: bool,
    /// A token whose `len` is above this needs a closer look.
    longest_token: u32,
    output: Vec<Token>,
    sink: Sink<Token>,
}

/// Preprocesses the strings of one shader, joined end to end as `glShaderSource` joins them.
pub(crate) fn preprocess<'a>(
    config: &Config,
    stage: Stage,
    arena: &'a Arena<'a>,
    strings: &[Source<'a>],
    diagnostics: &mut Diagnostics,
) -> Result<Preprocessed<'a>, Halt> {
    let size: usize = strings.iter().map(|string| string.text.len()).sum();
    let limit = config.limits.max_source_size.min(i32::MAX as u32);
    if size > limit as usize {
        let error = Diagnostic::unplaced(Code::SourceTooLarge, format!("the source is {size} bytes long"));
        diagnostics.0.push(error.limit("MaxSourceSize", limit));
        return Err(Halt);
    }
    let text = match strings {
        [only] => only.text,
        _ => arena.text(&strings.iter().map(|string| string.text).collect::<String>()),
    };
    let mut preprocessor = Preprocessor {
        config,
        stage,
        arena,
        lexer: Lexer::new(arena, "", 0),
        map: SourceMap::default(),
        names: Names::with_capacity((size / 32).clamp(32, 1024)),
        macros: Macros::default(),
        expansions: Expansions::default(),
        conditions: Vec::new(),
        declared: Declared::new(config, text),
        at_line_start: true,
        seen_directive: false,
        longest_token: directives::longest_token(config).min(u32::from(u16::MAX) - 1),
        output: Vec::with_capacity((size / 6).min(1 << 16)),
        sink: Sink::new(&config.limits),
    };
    let outcome = preprocessor.run(strings, text);
    let Preprocessor { map, names, declared, output, sink, .. } = preprocessor;
    let map = Arc::new(map);
    sink.resolve_into(diagnostics, |token| map.locate(&token, &token));
    outcome.map(|()| Preprocessed { sources: Sources { map, tokens: output }, names, declared })
}

impl<'a> Preprocessor<'a, '_> {
    fn run(&mut self, strings: &[Source<'a>], text: &'a str) -> Result<(), Halt> {
        self.predefine();
        for definition in &self.config.defines {
            let base = self.map.add_unnumbered("<define>", definition);
            self.lexer = Lexer::new(self.arena, self.arena.text(definition), base);
            self.define()?;
        }
        let base = self.map.add_strings(strings);
        self.lexer = Lexer::new(self.arena, text, base);
        let end = self.expand()?;
        self.output.push(end);
        self.check_conditions_closed();
        self.sink.check()
    }
}
