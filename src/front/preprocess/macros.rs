//! The macro table, `#define` and `#undef`.

use std::ops::Range;

use foldhash::HashMap;

use super::Preprocessor;
use crate::diagnostic::{Code, Diagnostic, Halt};
use crate::source::{Name, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Author(u32),
    Predefined,
    Line,
    File,
}

pub(super) struct Macro {
    pub origin: Origin,
    /// Absent for an object-like macro.
    pub parameters: Option<Vec<Name>>,
    pub body: Range<usize>,
    /// True while its replacement is being read, which is when its name must not expand again.
    pub is_expanding: bool,
    /// In HLSL: whether its body has `#` or `##`.
    pub has_operators: bool,
    /// In HLSL: whether its last parameter is `...`.
    pub is_variadic: bool,
}

/// A token of a macro's body.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub token: Token,
    pub parameter: Option<u32>,
}

pub(super) struct Macros {
    /// By name: 1 + the index of its definition, or 0. It ends in a 0, which stands for all further names.
    by_name: Vec<u32>,
    /// Never shrinks, because a macro may be undefined between the brackets of its own call.
    pub definitions: Vec<Macro>,
    pub pieces: Vec<Piece>,
}

impl Macros {
    pub fn with_capacity(macros: usize) -> Macros {
        let mut by_name = Vec::with_capacity(4 * macros);
        by_name.push(0);
        Macros { by_name, definitions: Vec::with_capacity(macros), pieces: Vec::with_capacity(macros) }
    }

    #[inline]
    pub fn find(&self, name: Name) -> Option<usize> {
        (self.by_name[name.index().min(self.by_name.len() - 1)] as usize).checked_sub(1)
    }

    fn bind(&mut self, name: Name, definition: Macro) {
        if self.by_name.len() <= name.index() + 1 {
            self.by_name.resize(name.index() + 2, 0);
        }
        self.definitions.push(definition);
        self.by_name[name.index()] = self.definitions.len() as u32;
    }

    fn are_identical(&self, a: &Macro, b: &Macro) -> bool {
        let spelling = |definition: &Macro| {
            let pieces = self.pieces[definition.body.clone()].iter();
            pieces.map(|piece| (piece.token.kind, piece.token.name, piece.token.follows_space()))
        };
        a.parameters == b.parameters && spelling(a).eq(spelling(b))
    }
}

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn define_number(&mut self, name: &'a str, origin: Origin, value: &'a str) {
        let (name, value) = (self.names.intern(name), self.names.intern(value));
        let token = Token { kind: TokenKind::Number, flags: 0, len: 0, name: value, offset: 0, site: 0 };
        let start = self.macros.pieces.len();
        self.macros.pieces.push(Piece { token, parameter: None });
        let (body, is_expanding, has_operators, is_variadic) = (start..start + 1, false, false, false);
        self.macros.bind(name, Macro { origin, parameters: None, body, is_expanding, has_operators, is_variadic });
    }

    pub(super) fn define(&mut self) -> Result<(), Halt> {
        let mut line = self.read_line()?;
        if self.is_hlsl() {
            self.join_macro_punctuation(&mut line);
        }
        if let Err(error) = self.define_from(&line) {
            self.sink.report(*error);
        }
        self.expansions.recycle(line);
        Ok(())
    }

    fn define_from(&mut self, line: &[Token]) -> Result<(), Box<Diagnostic<Token>>> {
        let name = self.macro_name(line, "define")?;
        let (parameters, body) = match line[1] {
            open if open.kind == TokenKind::LeftParen && !open.follows_space() => {
                let (parameters, length) = self.parameters(&line[2..])?;
                (Some(parameters), &line[2 + length..line.len() - 1])
            }
            _ => (None, &line[1..line.len() - 1]),
        };
        let has_operators = self.is_hlsl() && super::paste::has_operators(body)?;
        let last_parameter = parameters.as_ref().and_then(|parameters| parameters.last());
        let is_variadic = self.is_hlsl() && last_parameter.is_some_and(|it| it.text(&self.names) == "__VA_ARGS__");
        let mut positions = HashMap::default();
        for (position, parameter) in parameters.iter().flatten().enumerate() {
            if positions.insert(parameter.name, position as u32).is_some() {
                let message = format!("the macro has two parameters called `{}`", parameter.text(&self.names));
                return Err(Diagnostic::error(Code::MalformedDirective, *parameter, message).into());
            }
        }
        let start = self.macros.pieces.len();
        self.macros.pieces.extend(body.iter().map(|&token| {
            let parameter = if positions.is_empty() { None } else { positions.get(&token.name).copied() };
            Piece { token, parameter }
        }));
        if let Some(first) = self.macros.pieces.get_mut(start) {
            first.token.flags = 0;
        }
        let definition = Macro {
            origin: Origin::Author(name.offset),
            parameters: parameters.map(|tokens| tokens.iter().map(|token| token.name).collect()),
            body: start..self.macros.pieces.len(),
            is_expanding: false,
            has_operators,
            is_variadic,
        };
        match self.macros.find(name.name).map(|index| &self.macros.definitions[index]) {
            Some(earlier @ &Macro { origin: Origin::Author(offset), .. })
                if !self.macros.are_identical(earlier, &definition) =>
            {
                let message = format!("the macro `{}` is defined again, differently", name.text(&self.names));
                let error = Diagnostic::error(Code::MacroRedefined, name, message)
                    .label(Token { offset, site: offset, ..name }, "first defined here");
                if self.is_hlsl() {
                    self.macros.bind(name.name, definition);
                }
                Err(self.lenient(error.help("`#undef` it first")).into())
            }
            Some(_) => Ok(()),
            None => {
                self.macros.bind(name.name, definition);
                Ok(())
            }
        }
    }

    /// The parameters after the opening bracket, and the number of tokens up to and including the closing one.
    fn parameters(&self, tokens: &[Token]) -> Result<(Vec<Token>, usize), Box<Diagnostic<Token>>> {
        if tokens[0].kind == TokenKind::RightParen {
            return Ok((Vec::new(), 1));
        }
        let mut parameters = Vec::new();
        loop {
            let at = 2 * parameters.len();
            if tokens[at].kind != TokenKind::Identifier {
                return Err(self.expected("a parameter name", tokens[at]).into());
            }
            parameters.push(tokens[at]);
            match tokens[at + 1].kind {
                TokenKind::Comma => {}
                TokenKind::RightParen => return Ok((parameters, at + 2)),
                _ => return Err(self.expected("`,` or `)`", tokens[at + 1]).into()),
            }
        }
    }

    pub(super) fn undefine(&mut self) -> Result<(), Halt> {
        let line = self.read_line()?;
        match self.macro_name(&line, "undefine") {
            Ok(name) => {
                if let Some(binding) = self.macros.by_name.get_mut(name.name.index()) {
                    *binding = 0;
                }
                self.expect_line_end(line[1]);
            }
            Err(error) => self.sink.report(*error),
        }
        self.expansions.recycle(line);
        Ok(())
    }

    /// The first token of the line, if the author may define or undefine it.
    fn macro_name(&mut self, line: &[Token], action: &str) -> Result<Token, Box<Diagnostic<Token>>> {
        let name = line[0];
        if name.kind != TokenKind::Identifier {
            return Err(self.expected("a macro name", name).into());
        }
        let text = name.text(&self.names);
        let origin = self.macros.find(name.name).map(|index| self.macros.definitions[index].origin);
        let reason = match origin {
            Some(Origin::Predefined | Origin::Line | Origin::File) => "it is predefined",
            _ if action != "define" => return Ok(name),
            _ if text == "defined" => "it is an operator of `#if`",
            _ if self.is_hlsl() => return Ok(name),
            _ if text.starts_with("GL_") => "names that start with `GL_` are reserved",
            _ => {
                if text.contains("__") {
                    let message = format!("`{text}` contains `__`, which is reserved for the implementation");
                    self.sink.report(Diagnostic::warning(Code::DoubleUnderscore, name, message));
                }
                return Ok(name);
            }
        };
        Err(Diagnostic::error(Code::ReservedMacro, name, format!("cannot {action} `{text}`: {reason}")).into())
    }
}
