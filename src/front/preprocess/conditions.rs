//! `#if` and its relatives.

use super::Preprocessor;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::source::{Token, TokenKind};

/// An `#if` whose `#endif` has not come yet.
pub(super) struct Condition {
    opened_by: Token,
    /// No later group can be taken: one was already, or the whole `#if` is in a skipped group.
    is_settled: bool,
    is_within_skipped: bool,
    has_else: bool,
}

impl Preprocessor<'_, '_> {
    /// Handles the directive called `name`, then skips groups until one is to be read.
    pub(super) fn conditional(&mut self, name: Token) -> Result<(), Halt> {
        let mut is_active = self.enter_group(name, true)?;
        while !is_active {
            self.lexer.skip_to_directive();
            if self.next_on_line()?.kind == TokenKind::End {
                break;
            }
            let name = self.next_on_line()?;
            match name.text(&self.names) {
                "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => is_active = self.enter_group(name, false)?,
                _ if name.ends_line() => {}
                _ => self.lexer.skip_line(),
            }
        }
        Ok(())
    }

    /// Returns whether the text after the directive is to be read.
    fn enter_group(&mut self, name: Token, was_active: bool) -> Result<bool, Halt> {
        let directive = name.text(&self.names);
        if directive.starts_with("if") {
            let is_taken = if was_active {
                self.test(directive)?
            } else {
                self.lexer.skip_line();
                false
            };
            let (is_settled, is_within_skipped) = (is_taken || !was_active, !was_active);
            self.conditions.push(Condition { opened_by: name, is_settled, is_within_skipped, has_else: false });
            return Ok(is_taken);
        }
        let is_of_this_file = self.conditions.len() > self.outer_conditions();
        let Some(mut open) = self.conditions.pop_if(|_| is_of_this_file) else {
            self.sink.error(Code::UnbalancedConditional, name, format!("`#{directive}` without an `#if`"));
            self.lexer.skip_line();
            return Ok(true);
        };
        if directive != "endif" && open.has_else {
            let error = Diagnostic::error(Code::UnbalancedConditional, name, format!("`#{directive}` after `#else`"));
            self.sink.report(error.label(open.opened_by, "in this conditional"));
        }
        let is_taken = match directive {
            "elif" if !open.is_settled => self.test(directive)?,
            "elif" => {
                self.lexer.skip_line();
                false
            }
            _ => {
                let line = self.read_line()?;
                self.expect_line_end(line[0]);
                self.expansions.recycle(line);
                if directive == "endif" {
                    return Ok(!open.is_within_skipped);
                }
                open.has_else = true;
                !open.is_settled
            }
        };
        open.is_settled |= is_taken;
        self.conditions.push(open);
        Ok(is_taken)
    }

    /// Reads the rest of the line as the condition of `directive`. A faulty one is false.
    fn test(&mut self, directive: &str) -> Result<bool, Halt> {
        let mut line = self.read_line()?;
        let mut is_true = false;
        if directive.ends_with("def") {
            if line[0].kind == TokenKind::Identifier {
                self.expect_line_end(line[1]);
                is_true = self.macros.find(line[0].name).is_some() == (directive == "ifdef");
            } else {
                self.sink.report(self.expected("a macro name", line[0]));
            }
        } else if self.resolve_defined(&mut line) {
            line = self.expand_line(line)?;
            if self.is_hlsl() && !self.resolve_defined(&mut line) {
                return Ok(false);
            }
            let mut rest = &line[..];
            if let Some(value) = self.evaluate(&mut rest) {
                self.expect_line_end(rest[0]);
                is_true = value != 0;
            }
        }
        self.expansions.recycle(line);
        Ok(is_true)
    }

    /// Replaces each `defined NAME` and `defined(NAME)` by 0 or 1. Returns false after an error.
    fn resolve_defined(&mut self, line: &mut Vec<Token>) -> bool {
        let (mut read, mut written) = (0, 0);
        while let Some(&(mut token)) = line.get(read) {
            if token.kind == TokenKind::Identifier && token.text(&self.names) == "defined" {
                let is_bracketed = line[read + 1].kind == TokenKind::LeftParen;
                read += 1 + usize::from(is_bracketed);
                let name = line[read];
                if name.kind != TokenKind::Identifier {
                    self.sink.report(self.expected("a macro name", name));
                    return false;
                }
                read += usize::from(is_bracketed);
                if is_bracketed && line[read].kind != TokenKind::RightParen {
                    self.sink.report(self.expected("`)`", line[read]));
                    return false;
                }
                let value = self.names.intern(if self.macros.find(name.name).is_some() { "1" } else { "0" });
                token = Token { kind: TokenKind::Number, name: value, ..token };
            }
            line[written] = token;
            (read, written) = (read + 1, written + 1);
        }
        line.truncate(written);
        true
    }

    /// At the end of a file.
    pub(super) fn check_conditions_closed(&mut self) {
        if let Some(open) = self.conditions.split_off(self.outer_conditions()).last() {
            let message = format!("this `#{}` has no `#endif`", open.opened_by.text(&self.names));
            self.sink.error(Code::UnbalancedConditional, open.opened_by, message);
        }
    }
}
