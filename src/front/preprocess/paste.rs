//! What HLSL's macros have and GLSL's do not: `#`, `##` and `...`.

use super::Preprocessor;
use super::expand::ARGUMENT_COST;
use crate::diagnostic::{Code, Diagnostic, Halt, excerpt};
use crate::source::{Name, Token, TokenKind};

/// Whether a macro's body has `#` or `##`.
pub(super) fn has_operators(body: &[Token]) -> Result<bool, Box<Diagnostic<Token>>> {
    match [body.first(), body.last()].into_iter().flatten().find(|token| token.kind == TokenKind::Paste) {
        Some(&end) => Err(Diagnostic::error(Code::MalformedDirective, end, "`##` needs a token on each side").into()),
        None => Ok(body.iter().any(|token| matches!(token.kind, TokenKind::Hash | TokenKind::Paste))),
    }
}

/// Makes one argument, which may be empty, of those that `...` stands for. Returns the new number of arguments.
pub(super) fn gather_variadic(tokens: &mut Vec<Token>, given: usize, wanted: usize) -> usize {
    if given + 1 == wanted {
        tokens.extend_from_within(tokens.len() - 1..);
        return wanted;
    }
    let ends = tokens.iter_mut().filter(|token| token.kind == TokenKind::End);
    ends.take(given - 1).skip(wanted - 1).for_each(|end| end.kind = TokenKind::Comma);
    given.min(wanted)
}

impl Preprocessor<'_, '_> {
    /// In the line of a `#define`, makes one token of each `##`, and the name `__VA_ARGS__` of each `...`.
    pub(super) fn join_macro_punctuation(&mut self, line: &mut Vec<Token>) {
        use TokenKind::{Dot, Hash, Identifier, LeftParen, Paste};
        for token in std::mem::take(line) {
            match (&mut line[..], token.kind) {
                ([.., first], Hash) if first.kind == Hash && !token.follows_space() => {
                    *first = Token { kind: Paste, len: 2, ..*first };
                }
                ([.., first, second], Dot) if first.kind == Dot && second.kind == Dot => {
                    *first = Token { kind: Identifier, name: self.names.intern("__VA_ARGS__"), ..*first };
                    line.pop();
                }
                // A macro may bring `defined` into an `#if`, and its operand must get there unexpanded.
                ([.., operator] | [.., operator, Token { kind: LeftParen, .. }], Identifier)
                    if operator.text(&self.names) == "defined" =>
                {
                    line.push(Token { flags: token.flags | Token::UNEXPANDABLE, ..token });
                }
                _ => line.push(token),
            }
        }
    }

    /// Makes the body of a macro that has `#` or `##` the next thing to be read.
    #[cold]
    pub(super) fn substitute_operators(
        &mut self,
        index: usize,
        name: Token,
        written: &[&[Token]],
        expanded: &[&[Token]],
    ) -> Result<(), Halt> {
        let (mut tokens, mut body) = (self.expansions.buffer(), self.macros.definitions[index].body.clone());
        // Where the tokens of the current `a ## b ## …` start: an empty argument leaves nothing to paste onto.
        let (mut chain_start, mut is_pasting) = (0, false);
        let operands = if self.hlsl.as_ref().is_some_and(|hlsl| hlsl.pastes_expanded) { expanded } else { written };
        while let Some(at) = body.next() {
            let (piece, mark) = (self.macros.pieces[at], tokens.len());
            let next = (!body.is_empty()).then(|| self.macros.pieces[at + 1]);
            let own = Token { site: name.site, ..piece.token };
            match (own.kind, piece.parameter, next.and_then(|next| next.parameter)) {
                (TokenKind::Paste, ..) => {
                    is_pasting = true;
                    self.charge(1, name)?;
                    continue;
                }
                (TokenKind::Hash, _, Some(position)) => {
                    body.next();
                    let text = self.spelling(written[position as usize], name)?;
                    let text = format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
                    tokens.push(Token { kind: TokenKind::Quoted, name: self.intern(&text), ..own });
                }
                (_, Some(position), _) => {
                    let is_operand = is_pasting || next.is_some_and(|next| next.token.kind == TokenKind::Paste);
                    tokens.extend_from_slice(if is_operand { operands } else { expanded }[position as usize]);
                    if let Some(first) = tokens.get_mut(mark) {
                        first.flags = first.flags & !Token::AFTER_SPACE | own.flags & Token::AFTER_SPACE;
                    }
                }
                _ => tokens.push(own),
            }
            self.charge(1 + ARGUMENT_COST * (tokens.len() - mark), name)?;
            if !std::mem::take(&mut is_pasting) {
                chain_start = mark;
            } else if (chain_start + 1..tokens.len()).contains(&mark)
                && let Some(joined) = self.paste(tokens[mark - 1], tokens[mark], name)?
            {
                tokens.splice(mark - 1..=mark, [joined]);
            }
        }
        self.read_replacement(index, tokens);
        Ok(())
    }

    /// The one token that two spell together. If there is none they stay two, as FXC leaves them.
    fn paste(&mut self, left: Token, right: Token, name: Token) -> Result<Option<Token>, Halt> {
        let text = self.spelling(&[left, Token { flags: 0, ..right }], name)?;
        let text = self.intern(&text);
        let text = self.names.text(text);
        let joined = self.lexer_for(text, 0).next(&mut self.names);
        if joined.text(&self.names) != text {
            let message = format!("`##` makes `{}`, which is not one token", excerpt(text));
            self.sink.report(Diagnostic::warning(Code::MacroArguments, name, message));
            return Ok(None);
        }
        let joined = Token { kind: joined.kind, name: joined.name, flags: left.flags & Token::AFTER_SPACE, ..left };
        self.check_closely(joined)?;
        Ok(Some(joined))
    }

    /// The text of some tokens. Each byte counts as macro work.
    pub(super) fn spelling(&mut self, tokens: &[Token], at: Token) -> Result<String, Halt> {
        let mut text = String::new();
        for token in tokens {
            let part = token.text(&self.names);
            self.charge(2 * part.len(), at)?;
            text.extend([if token.follows_space() && !text.is_empty() { " " } else { "" }, part]);
        }
        Ok(text)
    }

    fn intern(&mut self, text: &str) -> Name {
        self.names.find(text).unwrap_or_else(|| self.names.intern(self.arena.text(text)))
    }
}
