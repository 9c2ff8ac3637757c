//! Variables and their initialisers.

use super::qualifiers::{Class, Qualifiers};
use super::types::{Declarator, Size, Specified};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::glsl::scopes::Symbol;
use crate::front::glsl::syntax::{Cursor, Pair};
use crate::front::glsl::{Builder, invalid, span_of};
use crate::tree::{Cx, Flow, Has, Kind, Name, Node, Span, Storage, Traverser, Ty, Variable, VariableId, walk_node};

impl<'a> Builder<'a, '_> {
    pub(super) fn variables(&mut self, qualifiers: &Qualifiers, specified: Specified, cursor: &mut Cursor<'_>) {
        let template = self.qualified_variable(qualifiers, specified);
        if specified.size != Size::NotAnArray {
            self.require_300(specified.span, "a size on the type: put it after the name");
        }
        let mut count = 0;
        while let Some(declarator) = self.next_declarator(specified, cursor) {
            count += 1;
            if count == 2 && template.location.is_some() {
                self.sink.error(
                    Code::BadLayout,
                    Span::token(declarator.at),
                    "a `location` can be given to only one variable at a time",
                );
            }
            if !self.redeclare_builtin(qualifiers, &template, &declarator) {
                self.refuse_depth_layout(qualifiers);
                self.variable(template, declarator);
            }
        }
        if count == 0 && specified.size == Size::Open {
            self.sized_type(specified, specified.span);
        }
    }

    /// What every variable of one declaration shares.
    fn qualified_variable(&mut self, qualifiers: &Qualifiers, specified: Specified) -> Variable<'a> {
        let mut variable = Variable::new(Name::NONE, specified.element, specified.precision);
        variable.is_global = self.scopes.is_global();
        if variable.is_global && qualifiers.storage.is_some() {
            self.qualify_interface_variable(qualifiers, &mut variable);
        } else {
            let what = if variable.is_global { "a variable that is no input or output" } else { "a local variable" };
            self.allow_only(qualifiers, &[Class::Const, Class::Precision], what);
            variable.storage = if qualifiers.has(Class::Const) { Storage::Const } else { Storage::Private };
        }
        variable
    }

    fn variable(
        &mut self,
        mut variable: Variable<'a>,
        Declarator { at, specified, initialiser }: Declarator,
    ) -> VariableId {
        let span = Span::token(at);
        // The name is not in scope until after its initialiser (ESSL 3.00 §4.2.2).
        let value = initialiser.map(|tokens| self.expression_at(tokens));
        let ty = match value {
            Some(value) if specified.size == Size::Open && value.ty().is_error() => Ty::ERROR,
            Some(value) if specified.size == Size::Open => {
                self.array_type(specified.element, self.module.types.length(value.ty()), span)
            }
            _ => self.sized_type(specified, span),
        };
        variable = Variable { name: self.name(at), ty, span, ..variable };
        if ty.is_opaque() && variable.storage != Storage::Uniform {
            let message = format!("only a uniform or a parameter can be of type {}", self.quoted(ty));
            self.sink.report(Diagnostic::error(Code::OpaqueMisuse, span, message).note("samplers are set by the host"));
        }
        match variable.storage {
            Storage::Private | Storage::Const => self.count_private(ty, span),
            _ => self.check_interface_type(&variable),
        }
        let value = value.map(|value| self.check_initialiser(&variable, value));
        if variable.storage == Storage::Const {
            if value.is_none() {
                self.sink.error(Code::BadInitialiser, span, format!("the constant `{}` needs a value", self.text(at)));
            }
            variable.value =
                value.and_then(|value| self.module.settle(&value)).map(|value| self.module.arena.node(value));
            if variable.value.is_none() {
                variable.ty = Ty::ERROR;
            }
        }
        let id = self.module.add_variable(variable);
        self.declare_name(at, Symbol::Variable(id));
        // Every use of a constant scalar, vector or matrix is folded, which leaves nothing to declare.
        if variable.storage != Storage::Const || !ty.is_numeric() {
            self.statements.push(self.module.declare(id, value).at(span.to(value.map_or(span, |value| value.span()))));
        }
        id
    }

    fn check_initialiser(&mut self, variable: &Variable<'a>, value: Node<'a>) -> Node<'a> {
        let span = value.span();
        if !matches!(variable.storage, Storage::Private | Storage::Const) {
            let error =
                Diagnostic::error(Code::BadInitialiser, span, "a uniform, input or output cannot have an initialiser");
            return self.refuse(span, error);
        }
        if !self.expect_type(&value, variable.ty) || !self.check_whole_array_use(variable.ty, span) {
            return invalid(span);
        }
        if value.is_constant() || variable.storage == Storage::Private && !variable.is_global {
            return value;
        }
        let culprit = self.first_runtime_part(&value, false).unwrap_or(span);
        let name = self.module.text(variable.name);
        let message = format!("the initialiser of `{name}` is not a constant expression");
        if variable.storage == Storage::Const {
            return self.refuse(span, Diagnostic::error(Code::NotConstant, culprit, message).help("remove `const`"));
        }
        // WebGL 1.0 §6.33 keeps old content working.
        let is_lenient = self.config.spec.is_webgl() && !self.is_300();
        let diagnostic = match if is_lenient { self.first_runtime_part(&value, true) } else { Some(culprit) } {
            Some(culprit) => Diagnostic::error(Code::NotConstant, culprit, message),
            None => Diagnostic::warning(Code::NotConstant, culprit, message),
        };
        self.sink.report(diagnostic.note("a global variable needs one").help("assign the value in `main`"));
        value
    }

    fn first_runtime_part(&self, value: &Node<'a>, allows_globals: bool) -> Option<Span> {
        let mut search = RuntimePart { allows_globals, found: None };
        walk_node(self.module, value, &mut search);
        search.found
    }

    pub(super) fn count_private(&mut self, ty: Ty, at: Span) {
        let limits = &self.config.limits;
        if ty.is_aggregate() && !self.check_size(ty, at, "MaxPrivateVariableSize", limits.max_private_variable_size) {
            return;
        }
        let limit = u64::from(limits.max_total_private_size);
        let before = self.private_bytes;
        self.private_bytes += self.bytes(ty);
        if before <= limit && self.private_bytes > limit {
            let error =
                Diagnostic::error(Code::VariableTooLarge, at, "the variables up to this one are too large together");
            self.sink.report(error.limit("MaxTotalPrivateSize", limit));
        }
    }

    /// `while (bool b = …)`: the variable is declared before the loop, and the condition assigns to it.
    pub(in crate::front::glsl) fn declared_condition(&mut self, pair: Pair<'_>) -> Node<'a> {
        let span = span_of(&pair);
        let cursor = &mut Cursor::new(pair);
        let qualifiers = self.qualifiers(cursor);
        let specified = self.type_specifier(cursor, &qualifiers);
        let template = self.qualified_variable(&qualifiers, specified);
        let declarator = self.declarator(specified, cursor);
        if declarator.initialiser.is_none() {
            self.sink.error(Code::BadInitialiser, span, "a variable that is declared as a condition needs a value");
        }
        let mark = self.statements.len();
        let id = self.variable(template, declarator);
        match self.statements.split_off(mark).first().map(Node::kind) {
            Some(Kind::Declare(_, Some(&value))) => {
                self.statements.push(self.module.declare(id, None).at(span));
                self.module.assign(self.module.variable(id), value).at(span)
            }
            _ => self.module.variable(id).at(span),
        }
    }
}

/// Finds what keeps an expression from being constant.
struct RuntimePart {
    /// Passes over the author's uniforms and global variables.
    allows_globals: bool,
    found: Option<Span>,
}

impl<'a> Traverser<'a> for RuntimePart {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        let is_culprit = match node.kind() {
            _ if !node.has(Has::RUNTIME_VALUE) => return Flow::Skip,
            Kind::Variable(id) => {
                let variable = &cx.module[id];
                let is_plain_global =
                    matches!(variable.storage, Storage::Private | Storage::Uniform) && variable.builtin.is_none();
                !(self.allows_globals && is_plain_global)
            }
            Kind::Call(..) | Kind::Plugin(..) => true,
            Kind::Builtin(op, _) => op.reads_texels(),
            _ => node.is_effectful(),
        };
        self.found = is_culprit.then(|| node.span());
        if is_culprit { Flow::Stop } else { Flow::Children }
    }
}
