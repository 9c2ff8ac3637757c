//! Prototypes and definitions (ESSL 3.00 §6.1).

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};

use super::qualifiers::{Class, Qualifiers};
use super::types::{Size, Specified};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::scopes::Symbol;
use crate::front::glsl::statements::Enclosing;
use crate::front::glsl::syntax::{Cursor, Pair, StorageWord};
use crate::front::glsl::{Builder, builtins, span_of};
use crate::tree::{
    Direction, Function, FunctionId, Has, Kind, Module, Name, Node, Span, Storage, Ty, Variable, VariableId,
};

/// The author's functions, by name and parameter types. Those are not copied: the module has them.
pub(in crate::front::glsl) struct Functions(IndexMap<FunctionId, Declared, RandomState>);

#[derive(Clone, Copy)]
struct Declared {
    has_prototype: bool,
    is_defined: bool,
}

impl Functions {
    pub fn with_capacity(capacity: usize) -> Functions {
        Functions(IndexMap::with_capacity_and_hasher(capacity, RandomState::default()))
    }

    /// There are no implicit conversions, so the types must match exactly.
    pub fn find(&mut self, module: &Module<'_>, name: Name, arguments: &[Node<'_>]) -> Option<FunctionId> {
        match self.entry(module, name, arguments.iter().map(Node::ty)).0 {
            RawEntryMut::Occupied(entry) => Some(*entry.key()),
            RawEntryMut::Vacant(_) => None,
        }
    }

    /// The place for a signature, and its hash.
    fn entry(
        &mut self,
        module: &Module<'_>,
        name: Name,
        types: impl Iterator<Item = Ty> + Clone,
    ) -> (RawEntryMut<'_, FunctionId, Declared, RandomState>, u64) {
        let mut hasher = self.0.hasher().build_hasher();
        name.hash(&mut hasher);
        types.clone().for_each(|ty| ty.hash(&mut hasher));
        let is_same =
            |&id: &FunctionId| module[id].name == name && parameter_types(module, &module[id]).eq(types.clone());
        let hash = hasher.finish();
        (self.0.raw_entry_mut_v1().from_hash(hash, is_same), hash)
    }
}

fn parameter_types(module: &Module<'_>, function: &Function) -> impl Iterator<Item = Ty> + Clone {
    function.parameters.iter().map(|&id| module[id].ty)
}

impl<'a> Builder<'a, '_> {
    pub(super) fn function(&mut self, qualifiers: &Qualifiers, result: Specified, cursor: &mut Cursor<'_>) {
        let (at, rest) = (cursor.at, cursor.take_nested());
        let (span, whole) = (Span::token(at), cursor.since(at));
        if !self.scopes.is_global() {
            return self.sink.error(Code::BadFunction, span, "a function can be declared only at file scope");
        }
        self.allow_only(qualifiers, &[Class::Precision], "a function's result");
        let mut function = Function::new(self.name(at), Vec::new(), self.result_type(result), result.precision);
        function.span = span;
        let cursor = &mut Cursor::new(rest);
        while !cursor.take_if(b')') {
            function.parameters.extend(self.parameter_declaration(cursor, at));
            cursor.take_if(b',');
        }
        let body = cursor.sees([b'{']).then(|| cursor.take_nested());
        self.check_signature(&function);
        let id = self.declare_function(function, body.is_some());
        if let Some(body) = body {
            let body = self.function_body(id, body);
            self.statements.push(Node::statement(Kind::Function(id, self.module.arena.node(body))).at(whole));
        }
    }

    fn result_type(&mut self, result: Specified) -> Ty {
        let ty = self.sized_type(result, result.span);
        if ty.is_opaque() {
            self.sink.error(Code::OpaqueMisuse, result.span, "a function cannot return a sampler");
        } else if self.module.types.has_array(ty) {
            self.require_300(result.span, "functions that return arrays");
        }
        self.count_private(ty, result.span);
        ty
    }

    /// Nothing for the `void` of `f(void)`.
    fn parameter_declaration(&mut self, cursor: &mut Cursor<'_>, function_at: u32) -> Option<VariableId> {
        let start = cursor.at;
        let qualifiers = self.qualifiers(cursor);
        let mut specified = self.type_specifier(cursor, &qualifiers);
        let (mut name, mut span) = (Name::NONE, specified.span);
        if let Some(declarator) = self.declarator_if_named(specified, cursor) {
            (name, span, specified) = (self.name(declarator.at), Span::token(declarator.at), declarator.specified);
            self.check_not_reserved(declarator.at);
            if let Some(value) = declarator.initialiser {
                self.sink.error(Code::BadInitialiser, value, "a parameter cannot have a default value");
            }
        } else if specified.element == Ty::VOID && specified.size == Size::NotAnArray {
            let whole = cursor.since(start);
            if whole != Span::token(function_at + 2) || !cursor.sees([b')']) {
                self.sink.error(Code::BadType, whole, "`void` must stand alone in a parameter list");
            }
            return None;
        }
        if specified.defines_struct {
            self.sink.error(Code::BadType, specified.span, "a struct cannot be defined in a parameter list");
        }
        let ty = self.sized_type(specified, span);
        let storage = Storage::Parameter(self.direction(&qualifiers));
        if storage.is_copied_out() && ty.is_opaque() {
            self.sink.error(Code::OpaqueMisuse, span, "a sampler cannot be an `out` or `inout` parameter");
        }
        self.count_private(ty, span);
        Some(self.module.add_variable(Variable { storage, span, ..Variable::new(name, ty, specified.precision) }))
    }

    fn direction(&mut self, qualifiers: &Qualifiers) -> Direction {
        use Class::{Const, Precision};
        let (direction, allowed, what): (_, &[Class], _) = match qualifiers.storage {
            Some(StorageWord::Out) => (Direction::Out, &[Class::Storage, Precision], "an `out` parameter"),
            Some(StorageWord::InOut) => (Direction::InOut, &[Class::Storage, Precision], "an `inout` parameter"),
            Some(StorageWord::In) | None => (Direction::In, &[Const, Class::Storage, Precision], "a parameter"),
            Some(_) => (Direction::In, &[Const, Precision], "a parameter"),
        };
        self.allow_only(qualifiers, allowed, what);
        if direction == Direction::In && qualifiers.has(Const) { Direction::ConstIn } else { direction }
    }

    fn check_signature(&mut self, function: &Function) {
        let (text, span) = (self.module.text(function.name), function.span);
        let limit = self.config.limits.max_function_parameters;
        if function.parameters.len() > limit as usize {
            let error = Diagnostic::error(
                Code::TooManyParameters,
                span,
                format!("`{text}` has {} parameters", function.parameters.len()),
            );
            self.sink.report(error.limit("MaxFunctionParameters", limit));
        }
        if text == "main" && (function.result != Ty::VOID || !function.parameters.is_empty()) {
            self.sink.error(Code::BadFunction, span, "`main` must take no parameters and return `void`");
        }
        // ESSL 1.00 may overload a built-in function; ESSL 3.00 may not.
        let is_present = |needs: builtins::Needs| {
            needs.fits(self.module) && needs.extension.is_none_or(|extension| self.declared.enabled.contains(extension))
        };
        let clashes = builtins::overloads(text).iter().filter(|overload| is_present(overload.needs)).any(|overload| {
            let parameters = || function.parameters.iter().map(|&id| self.module.variable(id)).collect::<Vec<_>>();
            self.is_300() || overload.apply(&parameters()).is_some()
        });
        if clashes && !self.declared.is_library {
            let verb = if self.is_300() { "overloaded or redefined" } else { "redefined" };
            let error =
                Diagnostic::error(Code::Redefinition, span, format!("the built-in function `{text}` cannot be {verb}"));
            self.sink.report(error.help("choose another name"));
        }
    }

    fn declare_function(&mut self, function: Function, is_definition: bool) -> FunctionId {
        let (name, span) = (function.name, function.span);
        let (id, declared) = match self.functions.entry(self.module, name, parameter_types(self.module, &function)) {
            (RawEntryMut::Occupied(entry), _) => (*entry.key(), entry.into_mut()),
            (RawEntryMut::Vacant(entry), hash) => {
                let id = self.module.add_function(function);
                let declared = Declared { has_prototype: !is_definition, is_defined: is_definition };
                entry.insert_hashed_nocheck(hash, id, declared);
                if !matches!(self.scopes.find(name), Some(Symbol::Function(_))) {
                    self.declare_name(span.start, Symbol::Function(id));
                }
                return id;
            }
        };
        let earlier = *declared;
        *(if is_definition { &mut declared.is_defined } else { &mut declared.has_prototype }) = true;
        let first = &self.module[id];
        let differs = |aspect: fn(&Variable<'a>, &Variable<'a>) -> bool| {
            first.parameters.iter().zip(&function.parameters).any(|(&a, &b)| aspect(&self.module[a], &self.module[b]))
        };
        let fault = match () {
            () if first.result != function.result => Some("is declared again with another result type"),
            () if differs(|a, b| a.storage != b.storage) => Some("is declared again with other parameter qualifiers"),
            () if is_definition && earlier.is_defined => Some("is defined twice"),
            () if !is_definition && earlier.has_prototype && !self.is_300() => {
                Some("may have only one prototype in ESSL 1.00")
            }
            () => None,
        };
        if let Some(fault) = fault {
            let error = Diagnostic::error(Code::Redefinition, span, format!("`{}` {fault}", self.module.signature(id)));
            self.sink.report(error.label(first.span, "first declared here"));
            return self.module.add_function(function);
        }
        if is_definition {
            self.module[id] = function;
        }
        id
    }

    fn function_body(&mut self, id: FunctionId, pair: Pair<'_>) -> Node<'a> {
        let span = span_of(&pair);
        self.scopes.open();
        for position in 0..self.module[id].parameters.len() {
            let parameter = self.module[id].parameters[position];
            let Variable { name, span, .. } = self.module[parameter];
            if name != Name::NONE
                && let Err(earlier) = self.scopes.declare(name, Symbol::Variable(parameter))
            {
                self.report_redefinition(span.start, earlier);
            }
        }
        self.enclosing = Enclosing::function(id);
        // Only native ESSL 1.00 gives the body a scope apart from the parameters'.
        let has_own_scope = !self.is_300() && !self.config.spec.is_webgl();
        let body = self.body(pair, has_own_scope);
        self.scopes.close();
        let Function { result, name, span: name_span, .. } = self.module[id];
        if result != Ty::VOID && !result.is_error() && !body.has(Has::RETURN) && !self.sink.is_full() {
            let message = format!("`{}` never returns a value", self.module.text(name));
            let error = Diagnostic::error(Code::BadReturn, name_span, message);
            self.sink.report(
                error.label(Span::token(span.end - 1), format!("it ends here without a {}", self.quoted(result))),
            );
        }
        body
    }
}
