//! Templates of structs, aliases and variables: their specialisations, and their instances.

use std::rc::Rc;

use foldhash::HashMap;

use super::arguments::Argument;
use super::deduction::Deduction;
use super::{Definition, Substitution};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Builder;
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::Rule;
use crate::tree::{Name, Node, Span};

/// A template, and all that is declared about it.
struct Family<'b> {
    primary: Rc<Definition<'b>>,
    specialisations: Vec<Rc<Definition<'b>>>,
    /// Those that are defined outside its braces.
    methods: Vec<Rc<Definition<'b>>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::front::hlsl) struct Instance {
    pub(super) family: usize,
    pub(super) arguments: Vec<Argument>,
}

#[derive(Default)]
pub(super) struct Families<'b> {
    list: Vec<Family<'b>>,
    instances: HashMap<Instance, Symbol>,
    /// For the namespace of each struct that is an instance: which one it is.
    pub origins: HashMap<Namespace, Instance>,
}

impl<'b> Families<'b> {
    pub fn add_method(&mut self, family: usize, definition: Definition<'b>) {
        self.list[family].methods.push(Rc::new(definition));
    }

    pub fn methods(&self, family: usize) -> &[Rc<Definition<'b>>] {
        &self.list[family].methods
    }
}

impl Definition<'_> {
    fn is_struct(&self) -> bool {
        self.declaration.as_rule() == Rule::declaration && self.declaration.clone().into_inner().len() == 1
    }

    /// Whether it is `template<…> struct S;`.
    fn is_announcement(&self) -> bool {
        self.is_struct() && !self.has_body()
    }
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(super) fn declare_family(&mut self, mut definition: Definition<'b>) {
        let at = definition.name_at;
        let (earlier, is_specialisation) = (self.scopes.find_here(self.name(at)), self.angles_after(at).is_some());
        let Some(Binding { symbol: Symbol::Family(family), span }) = earlier else {
            if is_specialisation || definition.parameters.is_empty() {
                let message = format!("this scope has no template called `{}` to specialise", self.text(at));
                return self.sink.error(Code::UndeclaredName, Span::token(at), message);
            }
            self.declare_name(at, Symbol::Family(self.templates.families.list.len()));
            let family = Family { primary: Rc::new(definition), specialisations: Vec::new(), methods: Vec::new() };
            return self.templates.families.list.push(family);
        };
        let family = &mut self.templates.families.list[family];
        if is_specialisation {
            family.specialisations.extend((!definition.is_announcement()).then(|| Rc::new(definition)));
        } else if family.primary.is_announcement() && definition.is_struct() {
            for (parameter, announced) in definition.parameters.iter_mut().zip(&family.primary.parameters) {
                parameter.default = parameter.default.or(announced.default);
            }
            family.primary = Rc::new(definition);
        } else if !definition.is_announcement() {
            self.report_redefinition(at, span);
        }
    }

    /// The template that `symbol` names when angle brackets follow. Within an instance, its own name does.
    pub(in crate::front::hlsl) fn family_of(&self, symbol: Symbol) -> Option<usize> {
        match symbol {
            Symbol::Family(family) => Some(family),
            _ => Some(self.templates.families.origins.get(&self.namespace_of(symbol)?)?.family),
        }
    }

    pub(super) fn family_name(&self, family: usize) -> Name {
        self.name(self.templates.families.list[family].primary.name_at)
    }

    /// What the template means for the arguments that are given at `at`.
    #[inline(never)]
    pub(in crate::front::hlsl) fn instance(&mut self, family: usize, given: &[Node<'a>], at: Span) -> Symbol {
        let arguments = given.iter().map(|node| self.template_argument(node)).collect();
        let Some(arguments) = arguments else { return Symbol::Reported };
        let written = Instance { family, arguments };
        if let Some(&known) = self.templates.families.instances.get(&written) {
            return known;
        }
        let Some((instance, definition, namespace)) = self.resolve_instance(&written, at) else {
            return Symbol::Reported;
        };
        if let Some(&known) = self.templates.families.instances.get(&instance) {
            return known;
        }
        let symbol = self.instantiating(namespace, definition.tokens(), at, |builder| {
            builder.templates.naming = definition.is_struct().then(|| instance.clone());
            builder.statement(definition.declaration.clone());
            builder.scopes.find_here(builder.name(definition.name_at)).map(|binding| binding.symbol)
        });
        let symbol = symbol.unwrap_or(Symbol::Reported);
        self.templates.families.instances.extend([(written, symbol), (instance, symbol)]);
        symbol
    }

    /// The instance with its defaults, the definition that it takes, and a namespace that binds that one's parameters.
    #[inline(never)]
    fn resolve_instance(&mut self, written: &Instance, at: Span) -> Option<(Instance, Rc<Definition<'b>>, Namespace)> {
        let primary = self.templates.families.list[written.family].primary.clone();
        let given: Vec<_> = written.arguments.iter().copied().map(Some).collect();
        let header = primary.name_at - primary.parameters.first()?.span.start;
        let bound = self.instantiating(primary.namespace, header, at, |builder| {
            Some(builder.bind_arguments(&primary, &given).map(|arguments| (arguments, builder.scopes.namespace)))
        })?;
        let fault = match bound {
            Some((arguments, namespace)) => {
                let instance = Instance { family: written.family, arguments };
                let (definition, namespace) =
                    self.specialisation(&instance, at).unwrap_or((primary.clone(), namespace));
                if !definition.is_announcement() {
                    return Some((instance, definition, namespace));
                }
                "the template has no definition for these arguments"
            }
            None => "these arguments do not fit the template's parameters",
        };
        let error = Diagnostic::error(Code::BadType, at, fault);
        self.report_substitution(error.label(Span::token(primary.name_at), "declared here"));
        None
    }

    /// The most specialised of those that match, and a namespace that binds its parameters.
    fn specialisation(&mut self, instance: &Instance, at: Span) -> Option<(Rc<Definition<'b>>, Namespace)> {
        let mut matches = Vec::new();
        for position in 0..self.templates.families.list[instance.family].specialisations.len() {
            if self.templates.has_passed_limit {
                return None;
            }
            let definition = self.templates.families.list[instance.family].specialisations[position].clone();
            let angles = self.angles_after(definition.name_at)?;
            let tokens = angles.end - definition.parameters.first().map_or(angles.start, |first| first.span.start);
            matches.extend(self.instantiating(definition.namespace, tokens, at, |builder| {
                builder.templates.substitution = Substitution::Tentative;
                let (patterns, mut deduction) = (builder.split_arguments(angles), Deduction::new(&definition, &[])?);
                for (&pattern, &argument) in patterns.iter().zip(&instance.arguments) {
                    builder.deduce(&mut deduction, pattern, argument)?;
                }
                builder.bind_arguments(&definition, &deduction.arguments)?;
                let namespace = builder.scopes.namespace;
                let spelt = patterns.iter().map(|&it| builder.template_argument_at(it).map(Some));
                let spelt: Vec<Option<Argument>> = spelt.collect::<Option<_>>()?;
                let primary = builder.templates.families.list[instance.family].primary.clone();
                let is_match = builder.bind_arguments(&primary, &spelt)? == instance.arguments;
                is_match.then(|| (deduction.generality(), definition.clone(), namespace))
            }));
        }
        let (_, definition, namespace) = matches.into_iter().min_by_key(|(generality, ..)| *generality)?;
        Some((definition, namespace))
    }

    /// Notes that `inner` is the namespace of `instance`, and returns the struct's name, such as `Pair<int, 2>`.
    #[inline(never)]
    pub(in crate::front::hlsl) fn open_instance(&mut self, instance: Instance, inner: Namespace) -> Name {
        // Names would double at each level of `Pair<T, T>`.
        const LONGEST_LIST: usize = 200;
        let arguments = instance.arguments.iter().map(|argument| match *argument {
            Argument::Type(ty) => self.module.type_name(ty),
            Argument::Value(value) => value.to_string(),
        });
        let list = arguments.collect::<Vec<_>>().join(", ");
        let list = if list.len() > LONGEST_LIST { "..." } else { &list };
        let name = format!("{}<{list}>", self.module.text(self.family_name(instance.family)));
        self.templates.families.instances.insert(instance.clone(), Symbol::Incomplete(inner));
        self.templates.families.origins.insert(inner, instance);
        self.module.intern(&name)
    }

    /// If `inner` is the namespace of an instance, makes that one mean `symbol`, before its methods mention it.
    pub(in crate::front::hlsl) fn close_instance(&mut self, inner: Namespace, symbol: Symbol) {
        let families = &mut self.templates.families;
        families.instances.extend(families.origins.get(&inner).map(|instance| (instance.clone(), symbol)));
    }
}
