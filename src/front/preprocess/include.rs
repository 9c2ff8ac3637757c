//! HLSL's `#include`. The files come from the host.

use foldhash::HashSet;

use super::lexer::Lexer;
use super::{Preprocessor, size_limit};
use crate::diagnostic::{Code, Diagnostic, Halt, excerpt};
use crate::source::{Source, Token, TokenKind};

/// What an `#include` asks for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Include<'i> {
    /// The text between the quotes or angle brackets, exactly as written.
    pub path: &'i str,
    /// Whether it is written `<path>`.
    pub is_angled: bool,
    /// The names of the files being read: first the shader's own, last the one that has the directive.
    pub includers: &'i [&'i str],
}

/// The answer to an [`Include`].
#[derive(Clone, Debug)]
pub struct IncludedFile {
    /// What diagnostics call it. For `#pragma once`, two files are the same exactly when their names are.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// Gives the files that a shader includes. A closure can be one.
pub trait Includes: Send + Sync {
    /// The file, or in a few words why there is none.
    fn resolve(&self, include: Include<'_>) -> Result<IncludedFile, String>;
}

impl<F: Fn(Include<'_>) -> Result<IncludedFile, String> + Send + Sync> Includes for F {
    fn resolve(&self, include: Include<'_>) -> Result<IncludedFile, String> {
        self(include)
    }
}

pub(super) struct Files<'a, 'c> {
    includes: Option<&'c dyn Includes>,
    /// The files being read, outermost first.
    names: Vec<&'a str>,
    /// For each of them but the last: where to go on, and how many conditionals are open.
    suspended: Vec<(Lexer<'a>, usize)>,
    once: HashSet<&'a str>,
    count: u32,
    bytes: usize,
}

impl<'a, 'c> Files<'a, 'c> {
    pub fn new(source: Source<'a>, includes: Option<&'c dyn Includes>) -> Self {
        let (names, bytes) = (vec![source.name], source.text.len());
        Files { includes, names, suspended: Vec::new(), once: HashSet::default(), count: 0, bytes }
    }

    pub fn read_only_once(&mut self) {
        self.once.extend(self.names.last());
    }
}

impl Preprocessor<'_, '_> {
    /// A file that cannot be read halts, since every name that it declares would be reported too.
    pub(super) fn include(&mut self) -> Result<(), Halt> {
        let (path, at) = self.include_path()?;
        let (limits, Some(hlsl)) = (self.limits, &mut self.hlsl) else { return Ok(()) };
        let files = &mut hlsl.files;
        files.count += 1;
        if files.count > limits.max_includes {
            let error = Diagnostic::error(Code::TooManyIncludes, at, "the shader includes too many files");
            return Err(self.sink.fatal(error.limit("MaxIncludes", limits.max_includes)));
        }
        let include = Include { path: &path, is_angled: at.kind == TokenKind::Less, includers: &files.names };
        let found = files.includes.map_or(Err("the host gives no files".into()), |it| it.resolve(include));
        let file = found.map_err(|reason| {
            let message = format!("cannot include `{}`: {}", excerpt(&path), excerpt(&reason));
            self.sink.fatal(Diagnostic::error(Code::IncludeFailed, at, message))
        })?;
        files.bytes = files.bytes.saturating_add(file.text.len());
        if files.bytes > size_limit(limits) as usize {
            let message = format!("with this file, the source is {} bytes long", files.bytes);
            let error = Diagnostic::error(Code::SourceTooLarge, at, message);
            return Err(self.sink.fatal(error.limit("MaxSourceSize", size_limit(limits))));
        }
        if files.once.contains(file.name.as_str()) {
            return Ok(());
        }
        if files.suspended.len() >= limits.max_include_depth as usize {
            let is_cycle = files.names.contains(&file.name.as_str());
            let error = Diagnostic::error(Code::TooManyIncludes, at, "files are included too deeply")
                .maybe_help(is_cycle.then(|| "the file includes itself: start it with `#pragma once`".to_owned()));
            return Err(self.sink.fatal(error.limit("MaxIncludeDepth", limits.max_include_depth)));
        }
        let base = self.map.add_unnumbered(&file.name, &file.text);
        let lexer = Lexer::new(self.arena, self.arena.text(&file.text), base).with_strings(true);
        files.names.push(self.arena.text(&file.name));
        files.suspended.push((std::mem::replace(&mut self.lexer, lexer), self.conditions.len()));
        Ok(())
    }

    /// The path, and its first token.
    fn include_path(&mut self) -> Result<(String, Token), Halt> {
        let mut line = self.read_line()?;
        if line[0].kind == TokenKind::Identifier {
            line = self.expand_line(line)?;
        }
        let close = line.iter().position(|token| token.kind == TokenKind::Greater);
        let (path, rest) = match (line[0].kind, close) {
            (TokenKind::Quoted, _) => (line[0].text(&self.names).trim_matches('"').to_owned(), line[1]),
            (TokenKind::Less, Some(close)) => (self.spelling(&line[1..close], line[0])?, line[close + 1]),
            _ => return Err(self.sink.fatal(self.expected("`\"file\"` or `<file>`", line[0]))),
        };
        self.expect_line_end(rest);
        Ok((path, line[0]))
    }

    /// At the end of a file: goes back to the one that included it, if there is one.
    #[cold]
    pub(super) fn leave_include(&mut self) -> bool {
        if self.hlsl.as_ref().is_none_or(|hlsl| hlsl.files.suspended.is_empty()) {
            return false;
        }
        self.check_conditions_closed();
        if let Some(hlsl) = &mut self.hlsl
            && let Some((lexer, _)) = hlsl.files.suspended.pop()
        {
            hlsl.files.names.pop();
            self.lexer = lexer;
        }
        self.expansions.forget_calls();
        self.at_line_start = true;
        true
    }

    /// How many of the open conditionals belong to the files that include this one.
    pub(super) fn outer_conditions(&self) -> usize {
        self.hlsl.as_ref().and_then(|hlsl| hlsl.files.suspended.last()).map_or(0, |&(_, count)| count)
    }
}
