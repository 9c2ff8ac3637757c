//! The author's templates. A template's syntax is kept, and read again for each list of arguments, in a namespace that
//! binds its parameters. So the tree has only instances, and a template that nothing uses is checked for syntax alone.
//!
//! A struct, or a function's signature, is read in the middle of whatever mentions it. The bodies of functions wait
//! until the end of the shader, and only those that are called are read.

mod arguments;
mod deduction;
mod functions;
mod instances;

use super::declarations::{Naming, is_function};
use super::names::{Path, Wanted};
use super::scopes::{Namespace, Symbol};
use super::syntax::{Pair, Rule};
use super::{Builder, LanguageVersion, next_if, required, span_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::kinds;
use crate::front::precedence::Precedence;
use crate::tree::{Node, Span, Ty};
use arguments::Parameter;
use functions::FunctionTemplates;
use instances::{Families, Instance};

/// One declaration that starts with `template`.
#[derive(Clone)]
struct Definition<'b> {
    parameters: Vec<Parameter>,
    /// What follows the parameters.
    attributes: Vec<Pair<'b>>,
    declaration: Pair<'b>,
    /// The token of the name that it declares.
    name_at: u32,
    namespace: Namespace,
    /// For a method: its struct.
    owner: Option<Ty>,
}

/// As in C++, a template whose signature makes no sense for some arguments is passed over without an error.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Substitution {
    #[default]
    Required,
    Tentative,
    Failed,
}

#[derive(Default)]
pub(super) struct Templates<'a, 'b> {
    families: Families<'b>,
    functions: FunctionTemplates<'b>,
    /// The instance that the struct about to be read is.
    pub naming: Option<Instance>,
    /// The declarations and functions of instances, until they go to the top level of the tree.
    hoisted: Vec<Node<'a>>,
    substitution: Substitution,
    pub is_instantiating: bool,
    /// Instantiations and structs that are open.
    pub depth: u32,
    /// Tokens read so far.
    work: u64,
    has_passed_limit: bool,
}

impl<'a, 'b> Builder<'a, 'b> {
    /// Declares a template, which is a method if it has an `owner`.
    #[inline(never)]
    pub(super) fn template(&mut self, pair: Pair<'b>, owner: Option<Ty>) {
        let keyword = Span::token(span_of(&pair).start);
        self.require_version(LanguageVersion::Hlsl2021, keyword, "templates");
        let mut parts = pair.into_inner();
        let parameters = std::iter::from_fn(|| next_if(&mut parts, Rule::template_parameter));
        let parameters: Vec<Parameter> = parameters.map(|pair| self.template_parameter(pair)).collect();
        let attributes = std::iter::from_fn(|| next_if(&mut parts, Rule::attribute)).collect();
        let declaration = required(&mut parts);
        let Some(start) = self.declared_path(&declaration).filter(|_| self.scopes.is_global()) else {
            let message = "a template declares one function, struct, alias or variable, outside any function";
            return self.sink.error(Code::Syntax, keyword, message);
        };
        let limit = self.options.limits.max_function_parameters;
        if parameters.len() > limit as usize {
            let error = Diagnostic::error(Code::TooManyParameters, keyword, "the template has too many parameters");
            return self.sink.report(error.limit("MaxFunctionParameters", limit));
        }
        let (name_at, namespace) = (self.last_name(start), self.scopes.namespace);
        let definition = Definition { parameters, attributes, declaration, name_at, namespace, owner };
        if is_function(&definition.declaration) {
            self.function_template(definition, start);
        } else {
            self.declare_family(definition);
        }
    }

    /// The first token of the name that a template declares.
    fn declared_path(&self, declaration: &Pair<'b>) -> Option<u32> {
        let mut parts = declaration.clone().into_inner();
        let start = match (declaration.as_rule(), parts.next()?, parts.next(), parts.next()) {
            (Rule::using, ..) => span_of(declaration).start + 1,
            (_, _, Some(only), None) => span_of(&only).start,
            (_, specifiers, None, _) => span_of(&next_if(&mut specifiers.into_inner(), Rule::structure)?).start + 1,
            _ => return None,
        };
        matches!(self.kind(start), kinds::NAME | kinds::SCOPE).then_some(start)
    }

    /// `start` is the first token of the function's name, with what qualifies it.
    fn function_template(&mut self, mut definition: Definition<'b>, start: u32) {
        let (at, outer) = (definition.name_at, self.scopes.namespace);
        let is_method_of_instance = at > start && self.kind(at - 2) == b'>';
        if definition.parameters.is_empty() {
            let naming = if is_method_of_instance { Naming::Plain } else { Naming::Specialisation };
            self.read_template_attributes(&definition);
            match self.function(definition.declaration, definition.owner, naming) {
                // A method's body may use those that are declared after it.
                Some((id, body)) if definition.owner.is_some() => self.defer_method(id, body),
                Some((id, Some(body))) => self.function_body(id, body),
                _ => {}
            }
        } else if self.angles_after(at).is_some() {
            self.sink.error(Code::BadFunction, Span::token(at), "a function cannot be partly specialised");
        } else if is_method_of_instance {
            match self.path(start) {
                Path { symbol: Some(Symbol::Family(family)), .. } => {
                    self.templates.families.add_method(family, definition);
                }
                path => self.report_name(path, Wanted::Type),
            }
        } else if let Some(set) = if at == start { Some(self.overload_set(at)) } else { self.enter_scope_of(start, at) }
        {
            definition.namespace = self.scopes.namespace;
            self.templates.functions.add(set, definition);
        }
        self.scopes.namespace = outer;
    }

    fn read_template_attributes(&mut self, definition: &Definition<'b>) {
        for pair in &definition.attributes {
            let attribute = self.attribute(pair.clone());
            self.attributes.extend(attribute);
        }
    }

    /// Runs `read` in `namespace` as if nothing else were being read. It reads `tokens`, for the mention at `at`.
    fn instantiating<T>(
        &mut self,
        namespace: Namespace,
        tokens: u32,
        at: Span,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        use std::mem::{replace, take};
        if !self.charge_instantiation(tokens, at) {
            return None;
        }
        let scopes = (take(&mut self.scopes.blocks), replace(&mut self.scopes.namespace, namespace));
        let surroundings = (take(&mut self.enclosing), self.buffer.take(), take(&mut self.attributes));
        let unfinished = (take(self.stacks()), take(&mut self.structures.open));
        let modes = (replace(&mut self.templates.is_instantiating, true), take(&mut self.templates.substitution));
        let (statements, diagnostics) = (self.statements.len(), self.sink.mark());
        self.templates.depth += 1;
        let result = read(self);
        self.templates.depth -= 1;
        self.sink.label_since(diagnostics, at, "the template is instantiated for this");
        self.templates.hoisted.extend(self.statements.drain(statements..));
        (self.templates.is_instantiating, self.templates.substitution) = modes;
        (*self.stacks(), self.structures.open) = unfinished;
        (self.enclosing, self.buffer, self.attributes) = surroundings;
        (self.scopes.blocks, self.scopes.namespace) = scopes;
        result
    }

    #[inline(never)]
    fn charge_instantiation(&mut self, tokens: u32, at: Span) -> bool {
        /// What an instance costs apart from its tokens: its namespace, and its entries in the tables.
        const OVERHEAD: u64 = 16;
        let (templates, limits) = (&mut self.templates, &self.options.limits);
        templates.work += u64::from(tokens) + OVERHEAD;
        let error = |message| Diagnostic::error(Code::TooComplex, at, message);
        let error = if templates.has_passed_limit || self.sink.is_full() {
            return false;
        } else if templates.depth >= limits.max_template_depth {
            error("templates are instantiated too deeply here").limit("MaxTemplateDepth", limits.max_template_depth)
        } else if templates.work > limits.max_template_work.into() {
            error("instantiating templates takes too much work").limit("MaxTemplateWork", limits.max_template_work)
        } else {
            return true;
        };
        templates.has_passed_limit = true;
        self.sink.report(error);
        false
    }

    /// Puts what instances have declared in front of the top-level statements from `mark` on.
    pub(super) fn place_instances(&mut self, mark: usize) {
        self.statements.splice(mark..mark, self.templates.hoisted.drain(..));
    }

    /// Whether a fault only rules out the template being tried, and so is not to be reported.
    pub(super) fn fail_substitution(&mut self) -> bool {
        let is_tentative = self.templates.substitution != Substitution::Required;
        if is_tentative {
            self.templates.substitution = Substitution::Failed;
        }
        is_tentative
    }

    pub(super) fn has_substitution_failed(&self) -> bool {
        self.templates.substitution == Substitution::Failed
    }

    pub(super) fn report_substitution(&mut self, error: Diagnostic<Span>) {
        if !self.fail_substitution() {
            self.sink.report(error);
        }
    }
}

impl Definition<'_> {
    /// How many tokens it has, from its parameters on.
    fn tokens(&self) -> u32 {
        let span = span_of(&self.declaration);
        span.end - self.parameters.first().map_or(span.start, |first| first.span.start)
    }

    /// Whether it ends in braces, and not only declares a name.
    fn has_body(&self) -> bool {
        self.declaration.as_str().trim_end_matches(';').ends_with('}')
    }
}
