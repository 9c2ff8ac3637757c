//! Declaring names and looking them up.

use super::Builder;
use super::builtins;
use super::scopes::Symbol;
use super::syntax::{Word, word};
use crate::config::Version;
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::tree::Span;

/// What the author meant a name to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Variable,
    Function,
    Type,
}

const COMMON_TYPES: [&str; 16] = [
    "void",
    "float",
    "int",
    "bool",
    "vec2",
    "vec3",
    "vec4",
    "ivec2",
    "ivec3",
    "ivec4",
    "mat2",
    "mat3",
    "mat4",
    "sampler2D",
    "samplerCube",
    "uniform",
];

impl Builder<'_, '_> {
    /// What the name at token `at` means here. Built-in variables come into being at their first mention.
    #[inline]
    pub(super) fn look_up(&mut self, at: u32) -> Option<Symbol> {
        self.scopes.find(self.name(at)).or_else(|| self.builtin_symbol(at))
    }

    /// Binds the name at token `at` in the current scope.
    pub(super) fn declare_name(&mut self, at: u32, symbol: Symbol) {
        self.check_not_reserved(at);
        if let Err(earlier) = self.scopes.declare(self.name(at), symbol) {
            self.report_redefinition(at, earlier);
        }
    }

    #[cold]
    pub(super) fn report_redefinition(&mut self, at: u32, earlier: Symbol) {
        if !self.text(at).starts_with("gl_") {
            let message = format!("`{}` is already declared in this scope", self.text(at));
            let error = Diagnostic::error(Code::Redefinition, Span::token(at), message);
            self.sink.report(error.label(self.declaration_of(earlier), "first declared here"));
        }
    }

    /// ESSL 3.00 §3.9, and WebGL 1.0 §4.3 and §6.44.
    pub(super) fn check_not_reserved(&mut self, at: u32) {
        let text = self.text(at);
        if self.is_plugin_keyword(at) {
            return self.sink.error(Code::ReservedWord, Span::token(at), format!("`{text}` is a keyword of this host"));
        }
        if !text.bytes().any(|byte| byte == b'_') {
            return;
        }
        let prefixes: &[&str] = if self.config.spec.is_webgl() { &["gl_", "webgl_", "_webgl_"] } else { &["gl_"] };
        if let Some(prefix) = prefixes.iter().find(|prefix| text.starts_with(**prefix)) {
            let message = format!("`{text}` cannot be declared: names that start with `{prefix}` are reserved");
            self.sink.error(Code::ReservedName, Span::token(at), message);
        } else if text.as_bytes().windows(2).any(|pair| pair == b"__") {
            let message = format!("`{text}` contains `__`, which is reserved for the implementation");
            let make = if self.config.refuses_double_underscores { Diagnostic::error } else { Diagnostic::warning };
            self.sink
                .report(make(Code::DoubleUnderscore, Span::token(at), message).note("Chromium refuses such names"));
        }
    }

    fn declaration_of(&self, symbol: Symbol) -> Span {
        match symbol {
            Symbol::Variable(id) => self.module[id].span,
            Symbol::Struct(ty) => self.module.types.as_struct(ty).map_or(Span::NONE, |it| it.span),
            Symbol::Function(id) => self.module[id].span,
            Symbol::Block(span) => span,
            Symbol::Reported => Span::NONE,
        }
    }

    /// Reports that the name at token `at`, which means `found`, is not what is `wanted`.
    #[cold]
    pub(super) fn report_name(&mut self, at: u32, found: Option<Symbol>, wanted: Wanted) {
        let (text, span) = (self.text(at), Span::token(at));
        let noun = match wanted {
            Wanted::Variable => "variable",
            Wanted::Function => "function",
            Wanted::Type => "type",
        };
        let actual = match found {
            _ if self.sink.is_full() => return,
            Some(Symbol::Reported) => return,
            Some(Symbol::Variable(_)) => "a variable",
            Some(Symbol::Struct(_)) => "a type",
            Some(Symbol::Function(_)) => "a function",
            Some(Symbol::Block(_)) => "the name of a uniform block",
            None if builtins::overloads(text).iter().any(|overload| overload.needs.fits(self.module)) => {
                "a built-in function"
            }
            None => {
                let error =
                    Diagnostic::error(Code::UndeclaredName, span, format!("there is no {noun} called `{text}`"));
                self.sink.report(error.maybe_help(self.suggest(text, wanted)));
                return self.scopes.declare_global(self.name(at), Symbol::Reported);
            }
        };
        let error = Diagnostic::error(Code::WrongKindOfName, span, format!("`{text}` is {actual}, not a {noun}"));
        self.sink.report(match found {
            Some(symbol) if !text.starts_with("gl_") => error.label(self.declaration_of(symbol), "declared here"),
            _ => error,
        });
    }

    fn suggest(&self, text: &str, wanted: Wanted) -> Option<String> {
        if !matches!(word(text, Version::Es300), Word::Name | Word::Reserved) {
            return Some(format!("`{text}` is a keyword only after `#version 300 es`"));
        }
        if let Some(reason) = builtins::why_absent(text, self.module) {
            return Some(reason);
        }
        let declared = self.scopes.visible().filter(|&(_, symbol)| match symbol {
            Symbol::Variable(_) => wanted == Wanted::Variable,
            Symbol::Function(_) => wanted == Wanted::Function,
            Symbol::Struct(_) => wanted != Wanted::Variable,
            Symbol::Block(_) | Symbol::Reported => false,
        });
        let builtin: Vec<&str> = match wanted {
            Wanted::Variable => builtins::variable_names(self.module).collect(),
            Wanted::Function => builtins::function_names(self.module).chain(COMMON_TYPES).collect(),
            Wanted::Type => COMMON_TYPES.into(),
        };
        let candidates = builtin.into_iter().chain(declared.map(|(index, _)| self.module.names.text_at(index)));
        closest(text, candidates).map(|known| format!("did you mean `{known}`?"))
    }
}
