//! Source text to tokens: comments, line continuations, directives and macros.
//!
//! Nothing here recurses on the input, and all work that the text does not pay for is counted against a limit.

mod conditions;
mod directives;
mod expand;
mod expression;
mod glsl;
mod hlsl;
mod include;
mod lexer;
mod macros;
mod number;
mod paste;

use std::sync::Arc;

pub(crate) use glsl::Declared;
pub(crate) use hlsl::{HlslSetup, preprocess_hlsl};
pub(crate) use number::{IntegerError, parse_hlsl_integer, parse_integer};

use crate::config::{Config, IncludedFile, Limits, Spec, Stage, Version};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Halt, Sink};
use crate::source::{Names, Source, SourceMap, Sources, Token};
use crate::tree::Arena;
use conditions::Condition;
use expand::Expansions;
use include::Files;
use lexer::Lexer;
use macros::Macros;

pub(crate) struct Preprocessed<'a> {
    pub sources: Sources,
    pub names: Names<'a>,
    pub declared: Declared,
}

struct Preprocessor<'a, 'c> {
    limits: &'c Limits,
    /// These three matter only to GLSL's own directives.
    spec: Spec,
    stage: Stage,
    declared: Declared,
    /// Present exactly when the source is HLSL.
    hlsl: Option<Box<hlsl::Hlsl>>,
    /// Absent for GLSL as a browser reads it, without includes or preludes.
    files: Option<Box<Files<'a, 'c>>>,
    arena: &'a Arena<'a>,
    lexer: Lexer<'a>,
    map: SourceMap,
    names: Names<'a>,
    macros: Macros,
    expansions: Expansions,
    conditions: Vec<Condition>,
    /// Whether the next token from the lexer is the first on its line, where `#` starts a directive.
    at_line_start: bool,
    seen_directive: bool,
    /// A token whose `len` is above this needs a closer look.
    longest_token: u32,
    output: Vec<Token>,
    sink: Sink<Token>,
}

/// Preprocesses the strings of one GLSL shader, joined end to end as `glShaderSource` joins them.
pub(crate) fn preprocess<'a>(
    config: &Config,
    stage: Stage,
    arena: &'a Arena<'a>,
    strings: &[Source<'a>],
    diagnostics: &mut Diagnostics,
) -> Result<Preprocessed<'a>, Halt> {
    check_size(strings, &config.limits, diagnostics)?;
    let text = match strings {
        [only] => only.text,
        _ => arena.text(&strings.iter().map(|string| string.text).collect::<String>()),
    };
    let mut preprocessor = Preprocessor::new(&config.limits, config.spec, arena, text.len());
    let own_version = glsl::declared_version(text, arena, &mut preprocessor.names);
    let version = config.preludes.iter().map(|prelude| glsl::version_of(&prelude.text)).fold(own_version, Version::max);
    (preprocessor.stage, preprocessor.declared) = (stage, Declared::new(config, version));
    if config.includes.is_some() || !config.preludes.is_empty() {
        let name = strings.first().map_or("", |string| string.name);
        preprocessor.files = Some(Box::new(Files::new(Source { name, text }, config.includes.as_deref())));
    }
    preprocessor.predefine();
    let outcome = preprocessor.run(&config.defines, &config.preludes, strings, text);
    preprocessor.finish(outcome, diagnostics)
}

/// Offsets are 32 bits, with room left for what is not counted.
fn size_limit(limits: &Limits) -> u32 {
    limits.max_source_size.min(i32::MAX as u32)
}

fn check_size(strings: &[Source<'_>], limits: &Limits, diagnostics: &mut Diagnostics) -> Result<(), Halt> {
    let size: usize = strings.iter().map(|string| string.text.len()).sum();
    if size <= size_limit(limits) as usize {
        return Ok(());
    }
    let error = Diagnostic::unplaced(Code::SourceTooLarge, format!("the source is {size} bytes long"));
    diagnostics.0.push(error.limit("MaxSourceSize", size_limit(limits)));
    Err(Halt)
}

impl<'a, 'c> Preprocessor<'a, 'c> {
    fn new(limits: &'c Limits, spec: Spec, arena: &'a Arena<'a>, size: usize) -> Self {
        Preprocessor {
            limits,
            spec,
            stage: Stage::Vertex,
            declared: Declared::nothing(),
            hlsl: None,
            files: None,
            arena,
            lexer: Lexer::new(arena, "", 0),
            map: SourceMap::default(),
            names: Names::with_capacity((size / 32).clamp(56, 896)),
            macros: Macros::with_capacity((size / 96).clamp(8, 256)),
            expansions: Expansions::default(),
            conditions: Vec::new(),
            at_line_start: true,
            seen_directive: false,
            longest_token: directives::longest_token(spec, limits).min(u32::from(u16::MAX) - 1),
            // Far more than is used. Pages that are never touched cost nothing, and an allocator that has seen so large
            // a block keeps a compile's memory for the next one.
            output: Vec::with_capacity((size + 1).next_power_of_two().min(1 << 17)),
            sink: Sink::new(limits),
        }
    }

    fn is_hlsl(&self) -> bool {
        self.hlsl.is_some()
    }

    fn lexer_for(&self, text: &'a str, base: u32) -> Lexer<'a> {
        let mut lexer = Lexer::new(self.arena, text, base);
        lexer.set_strings(self.is_hlsl());
        lexer
    }

    fn run(
        &mut self,
        defines: &[String],
        preludes: &[IncludedFile],
        strings: &[Source<'a>],
        text: &'a str,
    ) -> Result<(), Halt> {
        for definition in defines {
            let base = self.map.add_unnumbered("<define>", definition);
            self.lexer = self.lexer_for(self.arena.text(definition), base);
            self.define()?;
        }
        let base = self.map.add_strings(strings);
        self.lexer = self.lexer_for(text, base);
        if !preludes.is_empty() {
            self.start_with(preludes)?;
        }
        let end = self.expand()?;
        self.output.push(end);
        self.check_conditions_closed();
        self.check_name_count();
        self.sink.check()
    }

    /// A name that is declared costs more than a statement does: it has a place in every table, and misses the cache.
    fn check_name_count(&mut self) {
        let limit = self.limits.max_names;
        let is_word =
            |&at: &usize| self.names.text_at(at).starts_with(|it: char| it.is_ascii_alphabetic() || it == '_');
        if self.names.len() > limit as usize && (0..self.names.len()).filter(is_word).count() > limit as usize {
            let error = Diagnostic::unplaced(Code::TooManyTokens, "the shader has too many different names");
            self.sink.report(error.limit("MaxNames", limit));
        }
    }

    fn finish(self, outcome: Result<(), Halt>, diagnostics: &mut Diagnostics) -> Result<Preprocessed<'a>, Halt> {
        let Preprocessor { map, names, declared, output, sink, .. } = self;
        let map = Arc::new(map);
        sink.resolve_into(diagnostics, |token| map.locate(&token, &token));
        outcome.map(|()| Preprocessed { sources: Sources { map, tokens: output }, names, declared })
    }
}
