//! Macro expansion, with C's rules: arguments expand before they are substituted, the result is read again, and a
//! macro never expands within itself. Calls in progress are kept on a stack of their own, so nothing recurses.

use std::ops::Range;

use super::Preprocessor;
use super::macros::Origin;
use crate::diagnostic::{Code, Diagnostic, Halt, counted};
use crate::source::{Token, TokenKind};

/// The work that a token of an argument counts as. Nested calls keep their copies alive together, so this bounds memory.
pub(super) const ARGUMENT_COST: usize = 4;
/// The work that a predefined macro counts as: `__LINE__` searches the lines and spells a number.
const PREDEFINED_COST: usize = 8;
/// A longer buffer is freed, or each level of nesting could keep one as long as the longest body.
const LONGEST_SPARE: usize = 4096;

/// Tokens that are read before anything further from the lexer.
struct Context {
    tokens: Vec<Token>,
    next: usize,
    /// The macro that they replace. Without one, they are an argument or a directive, which close with `End`.
    replaces: Option<usize>,
}

/// A call of a function-like macro, while its arguments are expanded one by one onto the end of the output.
struct Call {
    definition: usize,
    name: Token,
    output_start: usize,
    /// Where each argument expanded so far ends in the output.
    argument_ends: Vec<usize>,
    argument_count: usize,
}

#[derive(Default)]
pub(super) struct Expansions {
    contexts: Vec<Context>,
    calls: Vec<Call>,
    /// A token from the lexer that was looked at and not used.
    peeked: Option<Token>,
    spare: Vec<Vec<Token>>,
    work: u64,
    /// Where the bracket that closed the latest call stands.
    last_close: u32,
    has_started: bool,
}

impl Expansions {
    /// Whether a macro has been used outside a directive, which counts as code even if it left no token.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Offsets in an included file say nothing about lines in the file that included it.
    pub fn forget_calls(&mut self) {
        self.last_close = 0;
    }

    pub fn buffer(&mut self) -> Vec<Token> {
        self.spare.pop().unwrap_or_default()
    }

    pub fn recycle(&mut self, mut buffer: Vec<Token>) {
        if buffer.capacity() <= LONGEST_SPARE {
            buffer.clear();
            self.spare.push(buffer);
        }
    }
}

impl Preprocessor<'_, '_> {
    /// Expands onto the output up to the end of the source or of the directive being read, and returns that `End`.
    pub(super) fn expand(&mut self) -> Result<Token, Halt> {
        let outer_calls = self.expansions.calls.len();
        loop {
            if self.expansions.contexts.is_empty() && self.expansions.peeked.is_none() {
                self.copy_plain_tokens();
            }
            let mut token = self.next_unexpanded()?;
            match token.kind {
                TokenKind::End if self.expansions.calls.len() == outer_calls => return Ok(token),
                TokenKind::End => {
                    self.finish_argument()?;
                    continue;
                }
                TokenKind::Identifier if token.flags & Token::UNEXPANDABLE == 0 => match self.macros.find(token.name) {
                    Some(index) if self.macros.definitions[index].is_expanding => token.flags |= Token::UNEXPANDABLE,
                    Some(index) if self.start_macro(index, token)? => continue,
                    _ => {}
                },
                _ => {}
            }
            if self.output.len() >= self.limits.max_tokens as usize {
                let error = Diagnostic::error(Code::TooManyTokens, token, "the shader expands to too many tokens");
                return Err(self.sink.fatal(error.limit("MaxTokens", self.limits.max_tokens)));
            }
            self.output.push(token);
        }
    }

    /// Moves tokens from the source to the output, and stops before one that needs more than that. Few do, and in a
    /// loop this small a token stays in registers.
    #[inline(never)]
    fn copy_plain_tokens(&mut self) {
        while self.output.len() < self.limits.max_tokens as usize {
            let position = self.lexer.position();
            let token = self.lexer.next(&mut self.names);
            let is_special = matches!(token.kind, TokenKind::Hash | TokenKind::End);
            if is_special || self.is_doubtful(&token) || self.macros.find(token.name).is_some() {
                return self.lexer.go_back(position);
            }
            self.at_line_start = token.kind == TokenKind::Newline;
            if self.at_line_start {
                self.lexer.skip_indentation();
            } else {
                self.output.push(token);
            }
        }
    }

    /// Expands a directive's tokens. The result, like `line`, closes with a token that ends the line.
    pub(super) fn expand_line(&mut self, mut line: Vec<Token>) -> Result<Vec<Token>, Halt> {
        if let Some(last) = line.last_mut() {
            last.kind = TokenKind::End;
        }
        let start = self.output.len();
        self.expansions.contexts.push(Context { tokens: line, next: 0, replaces: None });
        let end = self.expand()?;
        self.pop_context();
        let mut expanded = self.expansions.buffer();
        expanded.extend(self.output.drain(start..).chain([end]));
        Ok(expanded)
    }

    #[inline(always)]
    fn next_unexpanded(&mut self) -> Result<Token, Halt> {
        while let Some(context) = self.expansions.contexts.last_mut() {
            if let Some(&token) = context.tokens.get(context.next) {
                context.next += 1;
                return Ok(token);
            }
            self.pop_context();
        }
        match self.expansions.peeked.take() {
            Some(token) => Ok(token),
            None => self.next_from_source(),
        }
    }

    /// Undoes the last `next_unexpanded`.
    fn put_back(&mut self, token: Token) {
        match self.expansions.contexts.last_mut() {
            Some(context) => context.next -= 1,
            None => self.expansions.peeked = Some(token),
        }
    }

    fn pop_context(&mut self) {
        if let Some(context) = self.expansions.contexts.pop() {
            if let Some(index) = context.replaces {
                self.macros.definitions[index].is_expanding = false;
            }
            self.expansions.recycle(context.tokens);
        }
    }

    pub(super) fn charge(&mut self, tokens: usize, at: Token) -> Result<(), Halt> {
        self.expansions.work += tokens as u64;
        let limit = self.limits.max_macro_work;
        if self.expansions.work <= u64::from(limit) {
            return Ok(());
        }
        let error = Diagnostic::error(Code::MacroWork, at, "expanding the macros takes too much work");
        Err(self.sink.fatal(error.limit("MaxMacroWork", limit)))
    }

    /// Returns false for the name of a function-like macro without a call, which is an ordinary token.
    #[inline(never)]
    fn start_macro(&mut self, index: usize, name: Token) -> Result<bool, Halt> {
        self.expansions.has_started |= self.expansions.contexts.is_empty();
        let definition = &self.macros.definitions[index];
        let Some(wanted) = definition.parameters.as_ref().map(Vec::len) else {
            match definition.origin {
                Origin::Author(_) if definition.has_operators => self.substitute_operators(index, name, &[], &[])?,
                Origin::Author(_) => self.substitute(index, name, self.output.len(), &[])?,
                origin => self.expand_predefined(index, origin, name)?,
            }
            return Ok(true);
        };
        let is_variadic = definition.is_variadic;
        let next = self.next_unexpanded()?;
        if next.kind != TokenKind::LeftParen {
            self.put_back(next);
            return Ok(false);
        }
        let (mut tokens, mut argument_count) = self.collect_arguments(name)?;
        if is_variadic {
            argument_count = super::paste::gather_variadic(&mut tokens, argument_count, wanted);
        }
        let given = if wanted == 0 && tokens.len() == 1 { 0 } else { argument_count };
        if given != wanted {
            let (text, wanted) = (name.text(&self.names), counted(wanted, "argument"));
            let message = format!("the macro `{text}` takes {wanted}, but is given {given}");
            self.sink.error(Code::MacroArguments, name, message);
            return if self.sink.is_full() { Err(Halt) } else { Ok(true) };
        }
        let output_start = self.output.len();
        let call = Call { definition: index, name, output_start, argument_ends: Vec::new(), argument_count };
        self.expansions.calls.push(call);
        self.expansions.contexts.push(Context { tokens, next: 0, replaces: None });
        Ok(true)
    }

    fn expand_predefined(&mut self, index: usize, origin: Origin, name: Token) -> Result<(), Halt> {
        self.charge(PREDEFINED_COST, name)?;
        let value = match origin {
            Origin::Line | Origin::File => {
                // In a macro's body, the line is the one that its call ends on.
                let site = if name.is_from_macro() { name.site.max(self.expansions.last_close) } else { name.site };
                let (string, line) = self.map.numbering(site);
                // Unsigned, so that it stays one token. As an `int` it has the same bits.
                let text = (if origin == Origin::Line { line } else { string } as u32).to_string();
                self.names.find(&text).unwrap_or_else(|| self.names.intern(self.arena.text(&text)))
            }
            _ => self.macros.pieces[self.macros.definitions[index].body.start].token.name,
        };
        self.output.push(Token { kind: TokenKind::Number, name: value, ..name });
        Ok(())
    }

    /// The tokens up to the closing bracket with an `End` after each argument, and the number of arguments.
    fn collect_arguments(&mut self, name: Token) -> Result<(Vec<Token>, usize), Halt> {
        let (mut tokens, mut count, mut depth) = (self.expansions.buffer(), 0, 0u32);
        loop {
            let mut token = self.next_unexpanded()?;
            match token.kind {
                TokenKind::End => {
                    let message = format!("the call of the macro `{}` has no closing `)`", name.text(&self.names));
                    return Err(self.sink.fatal(Diagnostic::error(Code::MacroArguments, name, message)));
                }
                TokenKind::Comma | TokenKind::RightParen if depth == 0 => {
                    tokens.push(Token { kind: TokenKind::End, ..token });
                    count += 1;
                    if token.kind == TokenKind::RightParen {
                        self.charge(ARGUMENT_COST * tokens.len(), name)?;
                        self.expansions.last_close = self.expansions.last_close.max(token.site);
                        return Ok((tokens, count));
                    }
                    continue;
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                TokenKind::Identifier
                    if self.macros.find(token.name).is_some_and(|it| self.macros.definitions[it].is_expanding) =>
                {
                    token.flags |= Token::UNEXPANDABLE;
                }
                _ => {}
            }
            tokens.push(token);
        }
    }

    #[inline(never)]
    fn finish_argument(&mut self) -> Result<(), Halt> {
        let Some(mut call) = self.expansions.calls.pop() else { return Ok(()) };
        call.argument_ends.push(self.output.len());
        if call.argument_ends.len() < call.argument_count {
            self.expansions.calls.push(call);
            return Ok(());
        }
        if self.macros.definitions[call.definition].has_operators {
            return self.finish_call_with_operators(&call);
        }
        self.pop_context();
        self.substitute(call.definition, call.name, call.output_start, &call.argument_ends)
    }

    /// `#` and `##` take their arguments as written, which the call's own context still holds.
    #[cold]
    fn finish_call_with_operators(&mut self, call: &Call) -> Result<(), Halt> {
        let written = self.expansions.contexts.last_mut().map(|it| std::mem::take(&mut it.tokens)).unwrap_or_default();
        self.pop_context();
        let expanded = self.output.split_off(call.output_start);
        let starts = [call.output_start].into_iter().chain(call.argument_ends.iter().copied());
        let ranges =
            starts.zip(&call.argument_ends).map(|(start, end)| start - call.output_start..end - call.output_start);
        let expanded: Vec<&[Token]> = ranges.map(|range| &expanded[range]).collect();
        let written: Vec<&[Token]> = written.split(|token| token.kind == TokenKind::End).collect();
        self.substitute_operators(call.definition, call.name, &written, &expanded)
    }

    /// Takes the expanded arguments back off the output, and makes the macro's body the next thing to be read.
    fn substitute(&mut self, index: usize, name: Token, start: usize, argument_ends: &[usize]) -> Result<(), Halt> {
        let argument = |position: u32| -> Range<usize> {
            let position = position as usize;
            position.checked_sub(1).map_or(start, |previous| argument_ends[previous])..argument_ends[position]
        };
        let body = self.macros.definitions[index].body.clone();
        let pieces = self.macros.pieces[body.clone()].iter();
        let copied: usize = pieces.filter_map(|piece| Some(argument(piece.parameter?).len())).sum();
        self.charge(1 + body.len() + ARGUMENT_COST * copied, name)?;

        let mut tokens = self.expansions.buffer();
        for piece in &self.macros.pieces[body] {
            match piece.parameter {
                Some(position) => tokens.extend_from_slice(&self.output[argument(position)]),
                None => tokens.push(Token { site: name.site, ..piece.token }),
            }
        }
        self.output.truncate(start);
        self.read_replacement(index, tokens);
        Ok(())
    }

    #[inline]
    pub(super) fn read_replacement(&mut self, index: usize, tokens: Vec<Token>) {
        self.macros.definitions[index].is_expanding = true;
        self.expansions.contexts.push(Context { tokens, next: 0, replaces: Some(index) });
    }
}
