//! `#include`, and the preludes that are read before a shader. The files come from the host.

use foldhash::HashSet;

use super::lexer::Lexer;
use super::{Preprocessor, size_limit};
use crate::config::{Include, IncludedFile, Includes};
use crate::diagnostic::{Code, Diagnostic, Halt, excerpt};
use crate::source::{Source, Token, TokenKind};

pub(super) struct Files<'a, 'c> {
    includes: Option<&'c dyn Includes>,
    /// The files being read, outermost first.
    names: Vec<&'a str>,
    /// For each of them but the last: where to go on, and how many conditionals are open.
    suspended: Vec<(Lexer<'a>, usize)>,
    once: HashSet<&'a str>,
    count: u32,
    bytes: usize,
    /// After a prelude: where the shader's own first token stands.
    shader_start: Option<u32>,
}

impl<'a, 'c> Files<'a, 'c> {
    pub fn new(source: Source<'a>, includes: Option<&'c dyn Includes>) -> Self {
        let (names, bytes) = (vec![source.name], source.text.len());
        Files { includes, names, suspended: Vec::new(), once: HashSet::default(), count: 0, bytes, shader_start: None }
    }

    /// Counts `file` towards the size of the source.
    fn count_bytes(&mut self, file: &IncludedFile, limit: u32) -> Result<(), Box<Diagnostic<Token>>> {
        self.bytes = self.bytes.saturating_add(file.text.len());
        if self.bytes <= limit as usize {
            return Ok(());
        }
        let message = format!("with `{}`, the source is {} bytes long", excerpt(&file.name), self.bytes);
        Err(Diagnostic::unplaced(Code::SourceTooLarge, message).limit("MaxSourceSize", limit).into())
    }
}

impl Preprocessor<'_, '_> {
    /// Whether the host gives files.
    pub(super) fn can_include(&self) -> bool {
        self.files.as_ref().is_some_and(|files| files.includes.is_some())
    }

    /// `#pragma once`.
    pub(super) fn read_only_once(&mut self) {
        if let Some(files) = &mut self.files {
            files.once.extend(files.names.last());
        }
    }

    /// Puts off the shader, which is about to be read, until `preludes` have been.
    #[cold]
    pub(super) fn start_with(&mut self, preludes: &[IncludedFile]) -> Result<(), Halt> {
        let Some(files) = &mut self.files else { return Ok(()) };
        let mut ahead = self.lexer.clone();
        let first = std::iter::repeat_with(|| ahead.next(&mut self.names)).find(|it| it.kind != TokenKind::Newline);
        files.shader_start = first.map(|token| token.offset);
        for prelude in preludes {
            files.count_bytes(prelude, size_limit(self.limits)).map_err(|error| self.sink.fatal(*error))?;
        }
        preludes.iter().rev().for_each(|prelude| self.enter(prelude));
        Ok(())
    }

    /// Whether nothing but preludes comes before `token`.
    pub(super) fn follows_prelude(&self, token: Token) -> bool {
        self.files.as_ref().is_some_and(|files| files.shader_start == Some(token.offset))
    }

    /// A file that cannot be read halts, since every name that it declares would be reported too.
    pub(super) fn include(&mut self) -> Result<(), Halt> {
        let (path, at) = self.include_path()?;
        let (limits, Some(files)) = (self.limits, &mut self.files) else { return Ok(()) };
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
        let counted = files.count_bytes(&file, size_limit(limits));
        counted.map_err(|error| self.sink.fatal(Diagnostic { at: Some(at), ..*error }))?;
        if files.once.contains(file.name.as_str()) {
            return Ok(());
        }
        if files.suspended.len() >= limits.max_include_depth as usize {
            let is_cycle = files.names.contains(&file.name.as_str());
            let error = Diagnostic::error(Code::TooManyIncludes, at, "files are included too deeply")
                .maybe_help(is_cycle.then(|| "the file includes itself: start it with `#pragma once`".to_owned()));
            return Err(self.sink.fatal(error.limit("MaxIncludeDepth", limits.max_include_depth)));
        }
        self.enter(&file);
        Ok(())
    }

    /// Reads `file` next, and then goes on from here.
    fn enter(&mut self, file: &IncludedFile) {
        let base = self.map.add_included(&file.name, &file.text);
        let lexer = self.lexer_for(self.arena.text(&file.text), base);
        let Some(files) = &mut self.files else { return };
        files.names.push(self.arena.text(&file.name));
        files.suspended.push((std::mem::replace(&mut self.lexer, lexer), self.conditions.len()));
    }

    /// The path, and its first token.
    fn include_path(&mut self) -> Result<(String, Token), Halt> {
        // GLSL has strings on this line only.
        self.lexer.set_strings(true);
        let mut line = self.read_line()?;
        self.lexer.set_strings(self.is_hlsl());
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
        if self.files.as_ref().is_none_or(|files| files.suspended.is_empty()) {
            return false;
        }
        self.check_conditions_closed();
        if let Some(files) = &mut self.files
            && let Some((lexer, _)) = files.suspended.pop()
        {
            files.names.pop();
            self.lexer = lexer;
        }
        self.expansions.forget_calls();
        self.at_line_start = true;
        true
    }

    /// How many of the open conditionals belong to the files that include this one.
    pub(super) fn outer_conditions(&self) -> usize {
        self.files.as_ref().and_then(|files| files.suspended.last()).map_or(0, |&(_, count)| count)
    }
}
