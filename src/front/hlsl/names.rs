//! Declaring names and looking them up.

use super::scopes::{Binding, Namespace, Symbol};
use super::{Builder, builtins, not_covered};
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::front::kinds;
use crate::tree::{Span, Ty};

/// What the author meant a name to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Variable,
    Function,
    Type,
    Namespace,
}

/// A name, after any namespaces in front of it.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// The token of the last name.
    pub at: u32,
    pub within: Option<Namespace>,
    pub symbol: Option<Symbol>,
}

impl Path {
    /// Whether it can mean a built-in.
    pub fn is_global(&self) -> bool {
        self.within.is_none_or(|namespace| namespace == Namespace::GLOBAL)
    }
}

impl Builder<'_, '_> {
    /// Reads `a`, `a::b` or `::a` from token `at` on.
    pub(super) fn path(&mut self, at: u32) -> Path {
        let within = (self.kind(at) == kinds::SCOPE).then_some(Namespace::GLOBAL);
        self.path_from(at + u32::from(within.is_some()), within)
    }

    /// Reads what follows `Outer<…>::`, from token `at` on.
    pub(super) fn path_in(&mut self, outer: Symbol, at: u32) -> Path {
        if let Some(inner) = self.namespace_of(outer) {
            return self.path_from(at, Some(inner));
        }
        if !matches!(outer, Symbol::Reported | Symbol::Type(Ty::ERROR, _)) {
            self.report_substitution(Diagnostic::error(
                Code::WrongKindOfName,
                Span::token(at - 1),
                "this is no struct",
            ));
        }
        let mut last = at;
        while self.kind(last + 1) == kinds::SCOPE {
            last += 2;
        }
        Path { at: last, within: None, symbol: Some(Symbol::Reported) }
    }

    pub(super) fn namespace_of(&self, symbol: Symbol) -> Option<Namespace> {
        match symbol {
            Symbol::Namespace(inner) | Symbol::Enumeration(_, inner) | Symbol::Incomplete(inner) => Some(inner),
            Symbol::Type(ty, _) => self.scopes.of_structs.get(&ty).copied(),
            _ => None,
        }
    }

    fn path_from(&mut self, mut at: u32, mut within: Option<Namespace>) -> Path {
        let mut symbol = self.look_up(at, within);
        while self.kind(at + 1) == kinds::SCOPE {
            let inner = symbol.and_then(|symbol| self.namespace_of(symbol));
            if inner.is_some() {
                within = inner;
                symbol = self.look_up(at + 2, within);
            } else {
                self.report_name(Path { at, within, symbol }, Wanted::Namespace);
                symbol = Some(Symbol::Reported);
            }
            at += 2;
        }
        Path { at, within, symbol }
    }

    /// Built-in types and constants come into being at their first mention.
    fn look_up(&mut self, at: u32, within: Option<Namespace>) -> Option<Symbol> {
        let name = self.name(at);
        let declared = within.map_or_else(|| self.scopes.find(name), |it| self.scopes.find_in(it, name));
        match declared.or_else(|| self.imported_bindings(at, within).first().copied()) {
            None if within.is_none_or(|it| it == Namespace::GLOBAL) => self.builtin_symbol(self.text(at), name, at),
            found => found.map(|binding| binding.symbol),
        }
    }

    /// What the name at token `at` means in each namespace that `using namespace` has made visible.
    pub(super) fn imported_bindings(&mut self, at: u32, within: Option<Namespace>) -> Vec<Binding> {
        if self.functions.work > self.options.limits.max_search_work.into() {
            return Vec::new();
        }
        let imported = self.scopes.imported(within);
        self.charge_search(imported.len(), Span::token(at));
        imported.into_iter().filter_map(|namespace| self.scopes.find_in(namespace, self.name(at))).collect()
    }

    /// Binds the name at token `at` in the current scope.
    pub(super) fn declare_name(&mut self, at: u32, symbol: Symbol) {
        let name = self.name(at);
        if !self.check_not_keyword(at) {
            return;
        }
        match (self.scopes.find_here(name), symbol) {
            (None, _) => {}
            // As in C++, a variable or function may hide a struct of its own scope.
            (Some(Binding { symbol: Symbol::Type(ty, _), span }), Symbol::Variable(_) | Symbol::Functions(_))
                if self.module.types.as_struct(ty).is_some_and(|it| it.span == span) =>
            {
                self.scopes.hidden_structs.insert(name, ty);
            }
            (Some(Binding { symbol: Symbol::Type(earlier, _), .. }), Symbol::Type(ty, _)) if earlier == ty => return,
            (Some(earlier), _) => return self.report_redefinition(at, earlier.span),
        }
        self.scopes.bind(name, Binding { symbol, span: Span::token(at) });
    }

    /// A few names are keywords. Every other built-in name may be declared again.
    pub(super) fn check_not_keyword(&mut self, at: u32) -> bool {
        let text = self.text(at);
        let is_keyword = matches!(text, "void" | "bool" | "int" | "uint" | "float" | "double" | "this" | "sizeof");
        if is_keyword {
            self.sink.error(
                Code::ReservedWord,
                Span::token(at),
                format!("`{text}` is a keyword, and cannot be a name"),
            );
        }
        !is_keyword
    }

    #[cold]
    pub(super) fn report_redefinition(&mut self, at: u32, earlier: Span) {
        let message = format!("`{}` is already declared in this scope", self.text(at));
        let error = Diagnostic::error(Code::Redefinition, Span::token(at), message);
        self.sink.report(error.label(earlier, "first declared here"));
    }

    /// Reports that `path` is not what is `wanted`.
    #[cold]
    pub(super) fn report_name(&mut self, path: Path, wanted: Wanted) {
        let (text, span) = (self.text(path.at), Span::token(path.at));
        let noun = match wanted {
            Wanted::Variable => "variable",
            Wanted::Function => "function",
            Wanted::Type => "type",
            Wanted::Namespace => "namespace",
        };
        let actual = match path.symbol {
            _ if self.sink.is_full() => return,
            Some(Symbol::Reported) | Some(Symbol::Type(Ty::ERROR, _)) => return,
            Some(Symbol::Variable(_)) => "a variable",
            Some(Symbol::Field(..)) => "a field",
            Some(Symbol::Type(..) | Symbol::Template(_) | Symbol::Enumeration(..)) => "a type",
            Some(Symbol::Family(_)) => "a template without its arguments",
            Some(Symbol::Incomplete(_)) => "a struct that is not complete yet",
            Some(Symbol::Functions(_)) => "a function",
            Some(Symbol::Namespace(_)) => "a namespace",
            None if path.within.is_none() && !builtins::intrinsics(text).is_empty() => "an intrinsic function",
            None => {
                if path.within.is_some() && self.fail_substitution() {
                    return;
                }
                let error = self.undeclared(path, wanted, noun);
                self.sink.report(error);
                if path.within.is_none() {
                    self.scopes.outermost.insert(self.name(path.at), Some(Symbol::Reported));
                }
                return;
            }
        };
        let error = Diagnostic::error(Code::WrongKindOfName, span, format!("`{text}` is {actual}, not a {noun}"));
        self.sink.report(match self.scopes.find(self.name(path.at)).filter(|_| path.within.is_none()) {
            Some(binding) => error.label(binding.span, "declared here"),
            None => error,
        });
    }

    fn undeclared(&self, path: Path, wanted: Wanted, noun: &str) -> Diagnostic<Span> {
        let (text, span) = (self.text(path.at), Span::token(path.at));
        if let Some(what) = builtins::uncovered(text) {
            return not_covered(span, what);
        }
        let scope = if path.within.is_some() { " in this namespace" } else { "" };
        let error = Diagnostic::error(Code::UndeclaredName, span, format!("there is no {noun} called `{text}`{scope}"));
        if let Some((_, block)) = self.module.blocks().find(|(_, block)| block.name == self.name(path.at)) {
            return error.label(block.span, "this names a buffer, which is no value").help("use a member's name alone");
        }
        let declared = self.scopes.visible(path.within).into_iter().filter(|(_, binding)| match binding.symbol {
            Symbol::Variable(_) | Symbol::Field(..) => wanted == Wanted::Variable,
            Symbol::Functions(_) => wanted == Wanted::Function,
            Symbol::Namespace(_) => wanted == Wanted::Namespace,
            _ => wanted != Wanted::Variable,
        });
        let builtin: Vec<&str> = match wanted {
            Wanted::Function => builtins::intrinsic_names().chain(builtins::type_names()).collect(),
            Wanted::Type => builtins::type_names().collect(),
            _ => Vec::new(),
        };
        let known = closest(text, builtin.into_iter().chain(declared.map(|(name, _)| self.module.text(name))));
        error.maybe_help(known.map(|known| format!("did you mean `{known}`?")))
    }
}
