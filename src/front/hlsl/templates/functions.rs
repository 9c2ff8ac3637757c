//! Function templates, and the bodies that wait until they are called.

use std::rc::Rc;

use foldhash::HashMap;

use super::arguments::Argument;
use super::deduction::{Deduction, Generality};
use super::{Definition, Substitution, Templates};
use crate::diagnostic::Code;
use crate::front::hlsl::declarations::Naming;
use crate::front::hlsl::expressions::{Choice, is_literal};
use crate::front::hlsl::scopes::{Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Rule};
use crate::front::hlsl::{Builder, next_if, span_of};
use crate::tree::{FunctionId, Node, Span, Ty};

/// Where the body of an instance's function comes from.
enum Body<'b> {
    /// These tokens, read in this namespace.
    Known(Pair<'b>, Namespace),
    /// A later template of this set, for these arguments.
    LaterTemplate(usize, Vec<Argument>),
    /// A definition outside the braces of the struct template whose instance has this namespace.
    OutsideStruct(Namespace),
}

/// A set of overloads, a template's position in it, and its arguments as they were given or deduced.
type Request = (usize, usize, Vec<Option<Argument>>);

#[derive(Default)]
pub(super) struct FunctionTemplates<'b> {
    /// By set of overloads.
    definitions: HashMap<usize, Vec<Rc<Definition<'b>>>>,
    /// Each instance, with the set that it is in.
    instances: HashMap<Request, Option<(FunctionId, usize)>>,
    /// A set's instances for one list of arguments are a set too, so that prototypes meet their definitions.
    instance_sets: HashMap<(usize, Vec<Argument>), usize>,
    unread: HashMap<FunctionId, Body<'b>>,
    called: Vec<(FunctionId, Span)>,
}

impl<'b> FunctionTemplates<'b> {
    pub fn add(&mut self, set: usize, definition: Definition<'b>) {
        self.definitions.entry(set).or_default().push(Rc::new(definition));
    }

    fn of(&self, set: usize) -> &[Rc<Definition<'b>>] {
        self.definitions.get(&set).map_or(&[], Vec::as_slice)
    }
}

impl Templates<'_, '_> {
    pub fn has_functions_in(&self, set: usize) -> bool {
        !self.functions.of(set).is_empty()
    }

    pub fn function_names(&self, set: usize) -> impl Iterator<Item = Span> {
        self.functions.of(set).iter().map(|definition| Span::token(definition.name_at))
    }

    pub fn note_call(&mut self, id: FunctionId, at: Span) {
        if self.functions.unread.contains_key(&id) {
            self.functions.called.push((id, at));
        }
    }
}

impl<'b> Definition<'b> {
    /// The parameters of the function.
    fn function_parameters(&self) -> impl Iterator<Item = Pair<'b>> + use<'b> {
        let parts = self.declaration.clone().into_inner().skip(1).flat_map(Pair::into_inner);
        parts.filter(|part| part.as_rule() == Rule::parameter)
    }

    /// How many tokens it has, without the function's body.
    fn signature_tokens(&self) -> u32 {
        let last = self.declaration.clone().into_inner().last().and_then(|function| function.into_inner().last());
        let body = last.filter(|part| part.as_rule() == Rule::block).map_or(Span::NONE, |block| span_of(&block));
        self.tokens() - (body.end - body.start)
    }
}

impl<'a, 'b> Builder<'a, 'b> {
    /// The instances of the sets' templates that fit a call best. Gives nothing after an error.
    #[inline(never)]
    pub(in crate::front::hlsl) fn choose_instance(
        &mut self,
        sets: &[usize],
        explicit: &[Node<'a>],
        arguments: &[Node<'a>],
        at: Span,
    ) -> Option<Choice> {
        let explicit: Vec<Argument> =
            explicit.iter().map(|node| self.template_argument(node)).collect::<Option<_>>()?;
        let types: Vec<(Ty, bool)> = arguments.iter().map(|argument| (argument.ty(), is_literal(argument))).collect();
        let mut fits = Vec::new();
        for &set in sets {
            for (id, _, generality) in self.deduced_instances(set, &explicit, &types, at)? {
                fits.extend(self.call_cost(id, arguments).map(|cost| ((cost, generality), id.index(), id)));
            }
        }
        fits.sort_unstable_by_key(|&(rank, index, _)| (rank, index));
        fits.dedup_by_key(|&mut (.., id)| id);
        let Some(&(best, ..)) = fits.first() else { return Some(Choice::NONE) };
        Some(Choice { best: fits.iter().filter(|fit| fit.0 == best).map(|&(.., id)| id).collect(), cost: best.0 })
    }

    /// The instance of each template in `set` that the `types` give, with its own set and the template's generality.
    /// Each type says whether it is a literal's.
    fn deduced_instances(
        &mut self,
        set: usize,
        explicit: &[Argument],
        types: &[(Ty, bool)],
        at: Span,
    ) -> Option<Vec<(FunctionId, usize, Generality)>> {
        let mut found = Vec::new();
        for position in 0..self.templates.functions.of(set).len() {
            let definition = self.templates.functions.of(set)[position].clone();
            if !self.charge_search(definition.signature_tokens() as usize + types.len(), at) {
                return None;
            }
            if let Some(deduction) = self.deduce_call(&definition, explicit, types) {
                let generality = deduction.generality();
                let instance = self.function_instance((set, position, deduction.arguments), at);
                found.extend(instance.map(|(id, set)| (id, set, generality)));
            }
        }
        (!self.templates.has_passed_limit).then_some(found)
    }

    fn deduce_call<'d>(
        &self,
        definition: &'d Definition<'b>,
        explicit: &[Argument],
        types: &[(Ty, bool)],
    ) -> Option<Deduction<'d, 'b>> {
        let mut deduction = Deduction::new(definition, explicit)?;
        // A literal has no width of its own, so it decides only what the other arguments leave open.
        for takes_literals in [false, true] {
            let pairs = definition.function_parameters().zip(types);
            for (parameter, &(mut ty, _)) in pairs.filter(|(_, (_, is_literal))| *is_literal == takes_literals) {
                let mut parts = parameter.into_inner().skip_while(|part| part.as_rule() == Rule::attribute);
                let pattern = span_of(&parts.next()?.into_inner().next()?);
                let mut suffixes = parts.next().map(Pair::into_inner);
                while let Some(size) = suffixes.as_mut().and_then(|parts| next_if(parts, Rule::array_size)) {
                    let (element, length) = self.module.types.as_array(ty)?;
                    if let Some(size) = size.into_inner().next() {
                        self.deduce(&mut deduction, span_of(&size), Argument::Value(length.into()))?;
                    }
                    ty = element;
                }
                self.deduce(&mut deduction, pattern, Argument::Type(ty))?;
            }
            deduction.settle();
        }
        Some(deduction)
    }

    /// Declares the instance, unless its signature makes no sense.
    fn function_instance(&mut self, request: Request, at: Span) -> Option<(FunctionId, usize)> {
        if let Some(&known) = self.templates.functions.instances.get(&request) {
            return known;
        }
        let (set, position, given) = &request;
        let definition = self.templates.functions.of(*set)[*position].clone();
        let instance = self.instantiating(definition.namespace, definition.signature_tokens(), at, |builder| {
            builder.templates.substitution = Substitution::Tentative;
            let arguments = builder.bind_arguments(&definition, given)?;
            let sets = &mut builder.templates.functions.instance_sets;
            let own_set = *sets.entry((*set, arguments.clone())).or_insert_with(|| builder.functions.add_set());
            let id = builder.declare_instance(&definition, own_set)?;
            if !builder.facts.function(id).is_defined {
                builder.templates.functions.unread.insert(id, Body::LaterTemplate(*set, arguments));
            }
            Some((id, own_set))
        });
        self.templates.functions.instances.insert(request, instance);
        instance
    }

    /// Declares the function in `set`. The current namespace binds the template's parameters.
    fn declare_instance(&mut self, definition: &Definition<'b>, set: usize) -> Option<FunctionId> {
        self.read_template_attributes(definition);
        let (id, body) = self.function(definition.declaration.clone(), definition.owner, Naming::Instance(set))?;
        if let Some(body) = body {
            self.templates.functions.unread.insert(id, Body::Known(body, self.scopes.namespace));
        }
        Some(id)
    }

    /// The set of the instance that `template<>` replaces, whose name is at token `at` and which has these parameters.
    pub(in crate::front::hlsl) fn specialised_set(&mut self, at: u32, parameters: &[Ty]) -> Option<usize> {
        let patterns = self.angles_after(at).map_or(Vec::new(), |angles| self.split_arguments(angles));
        let explicit: Vec<Argument> =
            patterns.into_iter().map(|it| self.template_argument_at(it)).collect::<Option<_>>()?;
        let types: Vec<(Ty, bool)> = parameters.iter().map(|&ty| (ty, false)).collect();
        let set = self.overload_set(at);
        let mut instances = self.deduced_instances(set, &explicit, &types, Span::token(at))?;
        instances.retain(|&(id, ..)| self.facts.function(id).passing.iter().map(|it| &it.ty).eq(parameters));
        let best = instances.into_iter().min_by_key(|&(.., generality)| generality);
        if best.is_none() && !parameters.contains(&Ty::ERROR) {
            let message = format!("no template called `{}` has these parameters", self.text(at));
            self.sink.error(Code::BadFunction, Span::token(at), message);
        }
        best.map(|(_, set, _)| set)
    }

    /// Leaves a method of the current namespace to be read if it is called.
    pub(in crate::front::hlsl) fn defer_method(&mut self, id: FunctionId, body: Option<Pair<'b>>) {
        let namespace = self.scopes.namespace;
        let body = body.map_or(Body::OutsideStruct(namespace), |body| Body::Known(body, namespace));
        self.templates.functions.unread.insert(id, body);
    }

    /// Makes way for a specialisation. Returns whether the function was an instance.
    pub(in crate::front::hlsl) fn forget_instance_body(&mut self, id: FunctionId) -> bool {
        self.templates.functions.unread.remove(&id).is_some()
    }

    /// Reads the body of each instance that is called, and of those that they call.
    pub(in crate::front::hlsl) fn define_called_instances(&mut self) {
        while let Some((id, at)) = self.templates.functions.called.pop().filter(|_| !self.templates.has_passed_limit) {
            match self.templates.functions.unread.remove(&id) {
                Some(Body::Known(body, namespace)) => {
                    self.instantiating(namespace, body.as_str().len() as u32, at, |builder| {
                        builder.function_body(id, body);
                        Some(())
                    });
                    self.place_instances(self.statements.len());
                    continue;
                }
                Some(Body::LaterTemplate(set, arguments)) => self.declare_later_templates(set, &arguments, at),
                Some(Body::OutsideStruct(inner)) => self.declare_outside_methods(id, inner, at),
                None => continue,
            }
            if matches!(self.templates.functions.unread.get(&id), Some(Body::Known(..))) {
                self.templates.note_call(id, at);
            }
        }
    }

    fn declare_later_templates(&mut self, set: usize, arguments: &[Argument], at: Span) {
        let count = self.templates.functions.of(set).len();
        if !self.charge_search(count, at) {
            return;
        }
        for position in 0..count {
            let definition = &self.templates.functions.of(set)[position];
            if definition.has_body() && definition.parameters.len() == arguments.len() {
                self.function_instance((set, position, arguments.iter().copied().map(Some).collect()), at);
            }
        }
    }

    /// Declares each `template<…> S<…>::f` that may be the method `id`, of the instance whose namespace is `inner`.
    fn declare_outside_methods(&mut self, id: FunctionId, inner: Namespace, at: Span) {
        let name = self.module[id].name;
        let Some(instance) = self.templates.families.origins.get(&inner).cloned() else { return };
        let Some(Symbol::Functions(set)) = self.scopes.find_in(inner, name).map(|it| it.symbol) else { return };
        if !self.charge_search(self.templates.families.methods(instance.family).len(), at) {
            return;
        }
        let methods = self.templates.families.methods(instance.family).iter();
        let overloads: Vec<_> = methods.filter(|method| self.name(method.name_at) == name).cloned().collect();
        let given: Vec<_> = instance.arguments.into_iter().map(Some).collect();
        for method in overloads {
            self.instantiating(inner, method.signature_tokens(), at, |builder| {
                builder.bind_arguments(&method, &given)?;
                builder.declare_instance(&method, set)
            });
        }
    }
}
