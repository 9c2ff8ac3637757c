//! Reading the source line by line, and the directives that every dialect has.

use super::Preprocessor;
use crate::config::{Limits, Spec};
use crate::diagnostic::{Code, Diagnostic, Halt, Severity, closest, excerpt};
use crate::source::{Token, TokenKind};

const DIRECTIVES: [&str; 11] =
    ["define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "pragma", "line"];

impl Preprocessor<'_, '_> {
    /// The next token that is no part of a directive or of a skipped group.
    #[inline(never)]
    pub(super) fn next_from_source(&mut self) -> Result<Token, Halt> {
        loop {
            let token = self.lexer.next(&mut self.names);
            match token.kind {
                TokenKind::Newline => self.at_line_start = true,
                TokenKind::Hash if self.at_line_start => self.directive(token)?,
                TokenKind::End if self.leave_include() => {}
                _ => {
                    self.at_line_start = false;
                    return self.checked(token);
                }
            }
        }
    }

    /// The next token, which may end the line.
    #[inline(never)]
    pub(super) fn next_on_line(&mut self) -> Result<Token, Halt> {
        let token = self.lexer.next(&mut self.names);
        self.checked(token)
    }

    #[inline(always)]
    fn checked(&mut self, token: Token) -> Result<Token, Halt> {
        if self.is_doubtful(&token) {
            self.check_closely(token)?;
        }
        Ok(token)
    }

    /// Whether [`check_closely`](Self::check_closely) might refuse it.
    #[inline(always)]
    pub(super) fn is_doubtful(&self, token: &Token) -> bool {
        token.kind == TokenKind::UnterminatedComment || u32::from(token.len) > self.longest_token
    }

    #[cold]
    pub(super) fn check_closely(&mut self, token: Token) -> Result<(), Halt> {
        if token.kind == TokenKind::UnterminatedComment {
            let error =
                Diagnostic::error(Code::UnterminatedComment, Token { len: 2, ..token }, "the comment never ends");
            return Err(self.sink.fatal(error.help("close it with `*/`")));
        }
        // The token's own length counts its line continuations, and saturates.
        let (length, limit) = (token.text(&self.names).len(), longest_token(self.spec, self.limits));
        // A translator's prefixes make names longer than the source's, and a root signature is one long string.
        let limit = if self.is_hlsl() { limit.saturating_mul(2) } else { limit };
        if length > limit as usize && token.kind != TokenKind::Quoted {
            let message = format!("the token is {length} characters long, and at most {limit} are allowed");
            return Err(self.sink.fatal(Diagnostic::error(Code::TokenTooLong, token, message)));
        }
        Ok(())
    }

    /// The rest of the line, with the token that ends it.
    pub(super) fn read_line(&mut self) -> Result<Vec<Token>, Halt> {
        let mut line = self.expansions.buffer();
        loop {
            // As `next_on_line`, but the token stays in registers unless it is a doubtful one.
            let token = self.lexer.next(&mut self.names);
            line.push(token);
            if self.is_doubtful(&token) {
                self.check_closely(line[line.len() - 1])?;
            }
            if token.ends_line() {
                return Ok(line);
            }
        }
    }

    #[inline(never)]
    fn directive(&mut self, hash: Token) -> Result<(), Halt> {
        let name = self.next_on_line()?;
        match name.text(&self.names) {
            _ if name.ends_line() => {}
            "define" => self.define()?,
            "undef" => self.undefine()?,
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => self.conditional(name)?,
            "error" => self.message_directive(name, Code::ErrorDirective)?,
            "line" => self.line_directive()?,
            _ if self.is_hlsl() => self.hlsl_directive(name)?,
            "pragma" => self.pragma()?,
            "extension" => self.extension(hash)?,
            "version" => self.version(hash, name)?,
            "include" if self.can_include() => self.include()?,
            _ => self.unknown_directive(name, ["extension", "version"])?,
        }
        self.seen_directive = true;
        if self.sink.is_full() { Err(Halt) } else { Ok(()) }
    }

    /// `own` are the directives that only this dialect has.
    pub(super) fn unknown_directive(&mut self, name: Token, own: [&str; 2]) -> Result<(), Halt> {
        let unknown = name.text(&self.names);
        let help = match unknown {
            "include" => Some("GLSL has no `#include`: join the files before compiling".to_owned()),
            _ => closest(unknown, DIRECTIVES.into_iter().chain(own)).map(|known| format!("did you mean `#{known}`?")),
        };
        let message = format!("unknown directive `#{}`", excerpt(unknown));
        self.sink.report(Diagnostic::error(Code::UnknownDirective, name, message).maybe_help(help));
        self.read_line().map(drop)
    }

    /// `#error`, or HLSL's `#warning`.
    pub(super) fn message_directive(&mut self, name: Token, code: Code) -> Result<(), Halt> {
        let mut text = format!("#{}", name.text(&self.names));
        for token in self.read_line()?.iter().filter(|token| !token.ends_line()) {
            text.extend([if token.follows_space() { " " } else { "" }, token.text(&self.names)]);
        }
        let make = if code == Code::ErrorDirective { Diagnostic::error } else { Diagnostic::warning };
        self.sink.report(make(code, name, excerpt(&text)));
        Ok(())
    }

    fn line_directive(&mut self) -> Result<(), Halt> {
        let line = self.read_line()?;
        let line = self.expand_line(line)?;
        let mut rest = &line[..];
        let Some(number) = self.evaluate(&mut rest) else { return Ok(()) };
        let has_no_number = rest[0].ends_line() || rest[0].kind == TokenKind::Quoted;
        let string = if has_no_number { None } else { self.evaluate(&mut rest) };
        if string.is_some() {
            self.expect_line_end(rest[0]);
        }
        self.map.renumber(self.lexer.offset(), number as i32, string.map(|string| string as i32));
        Ok(())
    }

    pub(super) fn expect_line_end(&mut self, token: Token) {
        if !token.ends_line() {
            self.sink.report(self.lenient(self.expected("the end of the line", token)));
        }
    }

    /// What GLSL refuses, and HLSL only warns of.
    pub(super) fn lenient(&self, mut diagnostic: Diagnostic<Token>) -> Diagnostic<Token> {
        if self.is_hlsl() {
            diagnostic.severity = Severity::Warning;
        }
        diagnostic
    }

    #[cold]
    pub(super) fn expected(&self, wanted: &str, found: Token) -> Diagnostic<Token> {
        if found.ends_line() {
            let message = format!("expected {wanted} before the end of the line");
            return Diagnostic::error(Code::MalformedDirective, Token { len: 0, ..found }, message);
        }
        let message = format!("expected {wanted}, found `{}`", excerpt(found.text(&self.names)));
        Diagnostic::error(Code::MalformedDirective, found, message)
    }
}

/// WebGL 1.0 §6.20 and WebGL 2.0 §5.3.1.
pub(super) fn longest_token(spec: Spec, limits: &Limits) -> u32 {
    let by_spec = match spec {
        Spec::WebGl1 => 256,
        Spec::WebGl2 => 1024,
        Spec::Gles2 | Spec::Gles3 => u32::MAX,
    };
    limits.max_token_length.min(by_spec)
}
