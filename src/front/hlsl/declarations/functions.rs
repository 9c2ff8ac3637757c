//! Prototypes, definitions and overloads.

use foldhash::HashMap;

use super::{Modifiers, Place};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::attributes::{Subject, Value};
use crate::front::hlsl::expressions::Parameter;
use crate::front::hlsl::facts::FunctionFacts;
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, next_if, not_covered, required, span_of};
use crate::tree::{
    Direction, Function, FunctionId, Has, Kind, Name, Node, Precision, Span, Storage, Ty, Variable, VariableId,
};

#[derive(Default)]
pub(in crate::front::hlsl) struct Functions {
    /// The overloads of each name.
    pub sets: Vec<Vec<FunctionId>>,
    /// By set, and by each parameter's type and whether it is copied out.
    pub by_parameters: HashMap<(usize, Vec<(Ty, bool)>), FunctionId>,
    /// Parameters compared so far in choosing among overloads.
    pub work: u64,
}

/// One declaration's parameter.
struct Declared {
    id: VariableId,
    passing: Parameter,
    default: Option<Span>,
}

impl Builder<'_, '_> {
    /// Declares a function, or a method of `owner`. Returns the body, if it has one that is to be read.
    #[inline(never)]
    pub(super) fn function<'i>(&mut self, declaration: Pair<'i>, owner: Option<Ty>) -> Option<(FunctionId, Pair<'i>)> {
        let attributes = self.take_attributes(Some(Subject::Function));
        let mut parts = declaration.into_inner();
        let specifiers = self.specifiers(required(&mut parts));
        let pair = required(&mut parts);
        let at = span_of(&pair).start;
        if !self.scopes.is_global() {
            self.sink.error(Code::BadFunction, Span::token(at), "a function cannot be declared inside another");
            return None;
        }
        self.check_modifiers(&specifiers, Place::Function);
        let mut parts = pair.into_inner();
        let pairs: Vec<Pair<'i>> = std::iter::from_fn(|| next_if(&mut parts, Rule::parameter)).collect();
        let limit = self.options.limits.max_function_parameters;
        if pairs.len() > limit as usize {
            let message = format!("`{}` has {} parameters", self.text(at), pairs.len());
            self.sink.report(
                Diagnostic::error(Code::TooManyParameters, Span::token(at), message)
                    .limit("MaxFunctionParameters", limit),
            );
            self.declare_name(at, Symbol::Reported);
            return None;
        }
        let is_void = self.text(at + 2) == "void" && self.kind(at + 3) == b')';
        let parameters: Vec<Declared> =
            pairs.into_iter().filter(|_| !is_void).map(|pair| self.parameter(pair)).collect();
        let mut result = self.annotations(&mut parts, specifiers.modifiers, specifiers.ty, Place::Function);
        let body = parts.next();

        let id = self.overload(at, specifiers.ty, &parameters);
        if body.is_some() && self.facts.function(id).is_defined {
            let error = Diagnostic::error(
                Code::Redefinition,
                Span::token(at),
                format!("`{}` has two bodies", self.module.signature(id)),
            );
            self.sink.report(error.label(self.module[id].span, "first defined here"));
            return None;
        }
        self.merge_attributes(id, attributes);
        self.merge_defaults(id, &parameters);
        let facts = &mut self.facts.functions[id.index()];
        if !facts.is_defined {
            result.semantic = result.semantic.or(facts.result.semantic);
            (facts.result, facts.is_defined) = (result, body.is_some());
            facts.object = owner.filter(|_| !specifiers.modifiers.has(Modifiers::STATIC));
            self.adopt_parameters(id, at, &parameters);
        }
        body.map(|body| (id, body))
    }

    fn parameter(&mut self, pair: Pair<'_>) -> Declared {
        let mut parts = pair.into_inner();
        self.read_attributes(&mut parts);
        self.take_attributes(None);
        let specifiers = self.specifiers(required(&mut parts));
        self.check_modifiers(&specifiers, Place::Parameter);
        let (at, rest) = next_if(&mut parts, Rule::declarator)
            .map_or((None, parts), |it| (Some(span_of(&it).start), it.into_inner()));
        let mut declarator = self.declarator(&specifiers, at.unwrap_or(0), rest, Place::Parameter);
        let (name, span) = at.map_or((Name::NONE, specifiers.type_span), |at| (self.name(at), Span::token(at)));
        if self.module.types.length(declarator.ty) == 0 && !declarator.ty.is_opaque() {
            declarator.ty = self.refuse(Code::BadArraySize, span, "this array needs a size").ty();
        }
        let (ty, direction) = (declarator.ty, specifiers.modifiers.direction());
        let default = declarator.value.map(|value| self.initialiser(value, ty));
        if let Some(default) = default.filter(|default| default.has(Has::CALL)) {
            self.sink.report(not_covered(default.span(), "default arguments that call the shader's own functions"));
        }
        let storage = Storage::Parameter(direction);
        let id = self.module.add_variable(Variable { storage, span, ..Variable::new(name, ty, Precision::None) });
        self.facts.variables.insert(id, declarator.decoration);
        Declared { id, passing: Parameter { ty, direction }, default: default.map(|default| default.span()) }
    }

    /// The function that the name at token `at` and these parameters stand for, new or declared before.
    fn overload(&mut self, at: u32, result: Ty, parameters: &[Declared]) -> FunctionId {
        let set = match self.scopes.find_here(self.name(at)) {
            Some(Binding { symbol: Symbol::Functions(set), .. }) => set,
            _ => {
                self.functions.sets.push(Vec::new());
                self.declare_name(at, Symbol::Functions(self.functions.sets.len() - 1));
                self.functions.sets.len() - 1
            }
        };
        let passing: Vec<Parameter> = parameters.iter().map(|it| it.passing).collect();
        let key = (set, passing.iter().map(|it| (it.ty, it.is_copied_out())).collect());
        let is_sound = passing.iter().all(|it| !it.ty.is_error());
        if let Some(&id) = self.functions.by_parameters.get(&key).filter(|_| is_sound) {
            let (earlier, passed) = (&self.module[id], &self.facts.function(id).passing);
            let difference = match earlier.result {
                ty if ty != result && !ty.is_error() && !result.is_error() => "its result",
                _ if passed.iter().zip(&passing).any(|(a, b)| a.is_copied_in() != b.is_copied_in()) => {
                    "`out` and `inout`"
                }
                _ => return id,
            };
            let message =
                format!("`{}` differs from an earlier declaration only in {difference}", self.module.signature(id));
            self.sink.report(
                Diagnostic::error(Code::BadFunction, Span::token(at), message).label(earlier.span, "declared here"),
            );
            return id;
        }
        let id = self.module.add_function(Function::new(self.name(at), Vec::new(), result, Precision::None));
        self.facts.functions.push(FunctionFacts { required: passing.len(), passing, ..FunctionFacts::default() });
        self.functions.sets[set].push(id);
        self.functions.by_parameters.insert(key, id);
        id
    }

    /// Each declaration may give defaults to the parameters in front of those that have one.
    fn merge_defaults(&mut self, id: FunctionId, parameters: &[Declared]) {
        let Some(first) = parameters.iter().position(|it| it.default.is_some()) else { return };
        let required = self.facts.function(id).required;
        if let Some(gap) = parameters.iter().take(required).skip(first).find(|it| it.default.is_none()) {
            let error =
                Diagnostic::error(Code::BadFunction, self.module[gap.id].span, "this parameter needs a default too");
            self.sink.report(error.label(parameters[first].default.unwrap_or_default(), "an earlier one has this"));
        }
        self.facts.functions[id.index()].required = required.min(first);
    }

    /// Makes this declaration's parameters the function's. A semantic carries over from a prototype.
    fn adopt_parameters(&mut self, id: FunctionId, at: u32, parameters: &[Declared]) {
        for (&earlier, now) in self.module[id].parameters.iter().rev().zip(parameters.iter().rev()) {
            let inherited = self.facts.variable(earlier).semantic;
            self.facts.variables.entry(now.id).and_modify(|it| it.semantic = it.semantic.or(inherited));
        }
        let this = self.facts.function(id).object.map(|ty| {
            let variable = Variable::new(self.module.intern("this"), ty, Precision::None);
            self.module.add_variable(Variable {
                storage: Storage::Parameter(Direction::InOut),
                span: Span::token(at),
                ..variable
            })
        });
        self.module[id].parameters = this.into_iter().chain(parameters.iter().map(|it| it.id)).collect();
        self.module[id].span = Span::token(at);
    }

    #[inline(never)]
    pub(super) fn function_body(&mut self, id: FunctionId, block: Pair<'_>) {
        let (span, mark, name) = (span_of(&block), self.statements.len(), self.module[id].span);
        self.scopes.open();
        for parameter in self.module[id].parameters.clone() {
            let (Variable { name: own, span, .. }, symbol) = (self.module[parameter], Symbol::Variable(parameter));
            if span == name {
                self.scopes.bind(own, Binding { symbol, span });
            } else if own != Name::NONE {
                self.declare_name(span.start, symbol);
            }
        }
        let buffer = self.buffer.take();
        self.enclosing.function = Some(id);
        self.statements_of(block.into_inner());
        (self.enclosing.function, self.buffer) = (None, buffer);
        self.scopes.close();
        let body = self.finish_block(mark, span);
        let result = self.module[id].result;
        if result != Ty::VOID
            && !result.is_error()
            && !body.has(Has::RETURN | Has::LOOP | Has::DISCARD)
            && !self.sink.is_full()
        {
            let message = format!("`{}` never returns its {}", self.text(name.start), self.quoted(result));
            self.sink.error(Code::BadReturn, name, message);
        }
        self.statements.push(Node::statement(Kind::Function(id, self.module.arena.node(body))).at(name.to(span)));
    }

    /// Resolves the names that the host and `patchconstantfunc` give, now that every function is known.
    pub(in crate::front::hlsl) fn find_named_functions(&mut self) {
        if self.options.profile.stage().is_some() {
            let name = self.module.intern(&self.options.entry);
            let defined = self.global_overloads(name).iter().copied().filter(|&id| self.facts.function(id).is_defined);
            self.facts.named_entries = defined.collect();
        }
        for position in 0..self.facts.functions.len() {
            let values = self.facts.functions[position].attribute("patchconstantfunc").map(|it| &it.values[..]);
            if let Some(&[Value::Text(name)]) = values {
                self.facts.functions[position].patch_function = self.global_overloads(name).last().copied();
            }
        }
    }

    fn global_overloads(&self, name: Name) -> &[FunctionId] {
        match self.scopes.find_in(Namespace::GLOBAL, name) {
            Some(Binding { symbol: Symbol::Functions(set), .. }) => &self.functions.sets[set],
            _ => &[],
        }
    }
}
