//! Structs. Each is also a namespace, for its types, static members and methods.

use foldhash::HashMap;

use super::{Modifiers, Site, Specifiers, is_function};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::facts::Decoration;
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Pairs, Rule};
use crate::front::hlsl::{Builder, next_if, not_covered, required, span_of};
use crate::front::kinds;
use crate::tree::{Field, Name, Precision, Span, Ty, VariableId};

#[derive(Default)]
struct Members<'i> {
    fields: Vec<Field>,
    decorations: Vec<Decoration>,
    names: HashMap<Name, Span>,
    /// They wait until the struct is complete, since each may use any member.
    methods: Vec<Pair<'i>>,
}

impl Builder<'_, '_> {
    pub(super) fn structure(&mut self, pair: Pair<'_>) -> Ty {
        let span = span_of(&pair);
        let name_at = Some(span.start + 1).filter(|&at| at < span.end && self.kind(at) == kinds::NAME);
        let at = Span::token(name_at.unwrap_or(span.start));
        let mut items = pair.into_inner();
        let mut members = Members::default();
        let base = next_if(&mut items, Rule::base).map(|base| self.inherit(span_of(&base), &mut members));
        if base == Some(Ty::ERROR) {
            return self.name_struct(name_at, Ty::ERROR);
        }
        if self.kind(span.end - 1) != b'}' {
            return self.mentioned_struct(name_at, span);
        }
        if !self.check_depth(self.scopes.namespaces().count(), "structs and namespaces", at) {
            return self.name_struct(name_at, Ty::ERROR);
        }
        let (inner, outer, buffer) = (self.scopes.add_namespace(), self.scopes.namespace, self.buffer.take());
        let waiting = std::mem::take(&mut self.attributes);
        self.scopes.namespace = inner;
        self.scopes.bases.extend(base.and_then(|base| Some((inner, *self.scopes.of_structs.get(&base)?))));
        items.for_each(|item| self.member_item(item, &mut members));
        self.scopes.namespace = outer;

        let name = name_at.map_or(Name::NONE, |at| self.name(at));
        let has_error = members.fields.iter().any(|field| field.ty.is_error());
        let mut ty = self.module.types.declare_struct(name, members.fields, at, self.scopes.is_global());
        let decorated = members.decorations.into_iter().enumerate().filter(|(_, it)| *it != Decoration::default());
        self.facts.fields.extend(decorated.map(|(position, it)| ((ty, position), it)));
        let is_sound = !has_error && self.check_depth(self.module.types.struct_depth(ty) as usize, "structs", at);
        ty = if is_sound { self.within_size(ty, at) } else { Ty::ERROR };
        self.name_struct(name_at, ty);
        if !ty.is_error() {
            self.scopes.of_structs.insert(ty, inner);
            self.facts.bases.extend(base.map(|base| (ty, base)));
            self.methods(ty, inner, members.methods);
        }
        (self.buffer, self.attributes) = (buffer, waiting);
        ty
    }

    /// Starts `members` with those of the struct that `: Base` names, and returns that struct.
    #[inline(never)]
    fn inherit(&mut self, span: Span, members: &mut Members<'_>) -> Ty {
        let span = Span { start: span.start + 1, ..span };
        let (base, _) = self.type_name(span);
        if !base.is_struct() && !base.is_error() {
            return self
                .refuse(Code::BadType, span, format!("a struct cannot inherit from {}", self.quoted(base)))
                .ty();
        }
        if !self.check_depth(1 + self.facts.ancestry(base).count(), "base structs", span) {
            return Ty::ERROR;
        }
        let (fields, limit) = (self.module.types.fields(base), self.options.limits.max_flattened_variables);
        self.facts.inherited_fields += fields.len() as u64;
        if self.facts.inherited_fields > limit.into() {
            let error = Diagnostic::error(Code::TooManyVariables, span, "the structs inherit too many fields");
            self.sink.report(error.limit("MaxFlattenedVariables", limit));
            return Ty::ERROR;
        }
        members.fields.extend(fields);
        members.names.extend(fields.iter().map(|field| (field.name, field.span)));
        members.decorations.extend((0..fields.len()).map(|position| self.facts.field(base, position)));
        base
    }

    fn name_struct(&mut self, name_at: Option<u32>, ty: Ty) -> Ty {
        if let Some(at) = name_at {
            self.declare_name(at, Symbol::Type(ty, Modifiers::empty()));
        }
        ty
    }

    /// `struct S` without members. Alone, it only announces the name.
    fn mentioned_struct(&mut self, name_at: Option<u32>, span: Span) -> Ty {
        let Some(at) = name_at else {
            self.sink.error(Code::Syntax, Span::token(span.end), "expected a name or `{` after `struct`");
            return Ty::ERROR;
        };
        if self.kind(span.end) == b';' {
            return Ty::ERROR;
        }
        let (ty, _) = self.type_name(Span::token(at));
        if !ty.is_struct() && !ty.is_error() {
            self.sink.error(Code::WrongKindOfName, Span::token(at), format!("`{}` is no struct", self.text(at)));
        }
        ty
    }

    fn member_item<'i>(&mut self, item: Pair<'i>, members: &mut Members<'i>) {
        let declaration =
            if item.as_rule() == Rule::attributed_item { item.clone().into_inner().last() } else { Some(item.clone()) };
        let Some(declaration) = declaration.filter(|it| it.as_rule() == Rule::declaration) else {
            return self.sink.error(
                Code::Syntax,
                Span::token(span_of(&item).start),
                "this cannot stand inside a struct",
            );
        };
        if is_function(&declaration) {
            return members.methods.push(item);
        }
        self.read_attributes(&mut item.into_inner());
        self.take_attributes(None);
        let mut parts = declaration.into_inner();
        let specifiers = self.specifiers(required(&mut parts));
        if specifiers.modifiers.has(Modifiers::STATIC | Modifiers::TYPEDEF) {
            return self.declarators(&specifiers, parts);
        }
        self.check_modifiers(&specifiers, Site::Field);
        self.fields(&specifiers, parts, members);
    }

    #[inline(never)]
    fn fields(&mut self, specifiers: &Specifiers, declarators: Pairs<'_>, members: &mut Members<'_>) {
        for pair in declarators {
            let declarator = self.declarator(specifiers, span_of(&pair).start, pair.into_inner(), Site::Field);
            let (name, span) = (self.name(declarator.at), Span::token(declarator.at));
            self.check_not_keyword(declarator.at);
            if let Some(earlier) = members.names.insert(name, span) {
                self.report_redefinition(declarator.at, earlier);
            }
            if let Some(value) = &declarator.value {
                self.sink.error(Code::BadInitialiser, span_of(value), "a field cannot have an initialiser");
            }
            let is_row_major = specifiers.modifiers.has(Modifiers::ROW_MAJOR);
            members.fields.push(Field { is_row_major, span, ..Field::new(name, declarator.ty, Precision::None) });
            members.decorations.push(declarator.decoration);
        }
    }

    #[inline(never)]
    fn methods(&mut self, ty: Ty, inner: Namespace, methods: Vec<Pair<'_>>) {
        let Some(first) = methods.first() else { return };
        if !self.scopes.is_global() {
            let at = Span::token(span_of(first).start);
            return self.sink.report(not_covered(at, "methods of a struct inside a function"));
        }
        for (field, position) in self.module.types.fields(ty).iter().zip(0..) {
            self.scopes.bind_in(inner, field.name, Binding { symbol: Symbol::Field(ty, position), span: field.span });
        }
        let outer = std::mem::replace(&mut self.scopes.namespace, inner);
        let mut bodies = Vec::new();
        for item in methods {
            let declaration = if item.as_rule() == Rule::attributed_item { self.attributed(item) } else { item };
            bodies.extend(self.function(declaration, Some(ty)));
        }
        for (id, body) in bodies {
            self.function_body(id, body);
        }
        self.scopes.namespace = outer;
    }

    /// The object of the method being read, if it is of type `ty`. The member at token `at` needs it.
    pub(in crate::front::hlsl) fn this(&mut self, ty: Ty, at: u32) -> Option<VariableId> {
        let has_it = |object: Ty| self.facts.ancestry(object).any(|it| it == ty);
        let method = self.enclosing.function.filter(|&id| self.facts.function(id).object.is_some_and(has_it));
        if method.is_none() {
            let message =
                format!("`{}` is a member of {}, and there is no such object here", self.text(at), self.quoted(ty));
            self.sink.error(Code::WrongKindOfName, Span::token(at), message);
        }
        method.map(|id| self.module[id].parameters[0])
    }
}
