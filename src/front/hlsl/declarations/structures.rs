//! Structs. Each is also a namespace, for its types, static members and methods.

use foldhash::HashMap;

use super::bit_fields::Unit;
use super::methods::Methods;
use super::prototypes::Prototypes;
use super::{Modifiers, Site, Specifiers, is_function};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::facts::Decoration;
use crate::front::hlsl::scopes::{Binding, Symbol};
use crate::front::hlsl::syntax::{Pair, Pairs, Rule};
use crate::front::hlsl::{Builder, next_if, required, span_of};
use crate::front::kinds;
use crate::tree::{Field, Name, Precision, Span, Ty};

#[derive(Default)]
struct Members<'b> {
    fields: Vec<Field>,
    unit: Unit,
    decorations: Vec<Decoration>,
    names: HashMap<Name, Span>,
    /// They wait until the struct is complete, since each may use any member.
    methods: Vec<Pair<'b>>,
}

#[derive(Default)]
pub(in crate::front::hlsl) struct Structures<'b> {
    pub open: OpenStructs<'b>,
    pub(super) prototypes: Prototypes<'b>,
}

/// The structs whose braces are open, and what waits for the outermost to close.
#[derive(Default)]
pub(in crate::front::hlsl) struct OpenStructs<'b> {
    pub(super) names: Vec<Name>,
    pub(super) methods: Vec<Methods<'b>>,
}

impl<'b> Builder<'_, 'b> {
    pub(super) fn structure(&mut self, pair: Pair<'b>) -> Ty {
        let (span, instance) = (span_of(&pair), self.templates.naming.take());
        let mut items = pair.into_inner();
        let attribute = next_if(&mut items, Rule::attribute).map(|attribute| span_of(&attribute));
        let after_keyword = attribute.map_or(span.start + 1, |attribute| attribute.end);
        let name_at = Some(after_keyword).filter(|&at| at < span.end && self.kind(at) == kinds::NAME);
        let at = Span::token(name_at.unwrap_or(span.start));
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
        if instance.is_none() && self.angles_after(at.start).is_some() {
            self.sink.error(Code::BadType, at, "a specialisation needs `template<>` in front");
            return Ty::ERROR;
        }
        let (inner, outer, buffer) = (self.scopes.add_namespace(), self.scopes.namespace, self.buffer.take());
        let waiting = std::mem::take(&mut self.attributes);
        let name = name_at.map_or(Name::NONE, |at| self.name(at));
        // An instance has been counted already.
        let levels = u32::from(instance.is_none());
        let full_name = instance.map_or(name, |instance| self.open_instance(instance, inner));
        self.scopes.bind_in(inner, name, Binding { symbol: Symbol::Incomplete(inner), span: at });
        self.scopes.namespace = inner;
        self.scopes.bases.extend(base.and_then(|base| Some((inner, *self.scopes.of_structs.get(&base)?))));
        self.structures.open.names.push(name);
        self.templates.depth += levels;
        items.for_each(|item| self.member_item(item, &mut members));
        self.templates.depth -= levels;
        self.structures.open.names.pop();
        self.scopes.namespace = outer;

        let methods = std::mem::take(&mut members.methods);
        let ty = self.complete_struct(full_name, at, members);
        let symbol = Symbol::Type(ty, Modifiers::empty());
        self.scopes.bind_in(inner, name, Binding { symbol, span: at });
        self.close_instance(inner, symbol);
        self.name_struct(name_at, ty);
        if !ty.is_error() {
            self.scopes.of_structs.insert(ty, inner);
            self.facts.bases.extend(base.map(|base| (ty, base)));
            if attribute.is_some_and(|attribute| self.text(attribute.start + 1) == "raypayload") {
                self.declare_payload(ty);
            }
            self.methods(ty, inner, methods);
        }
        self.finish_methods();
        (self.buffer, self.attributes) = (buffer, waiting);
        ty
    }

    #[inline(never)]
    fn complete_struct(&mut self, name: Name, at: Span, members: Members<'b>) -> Ty {
        let has_error = members.fields.iter().any(|field| field.ty.is_error());
        let ty = self.module.types.declare_struct(name, members.fields, at, self.scopes.is_global());
        let decorated = members.decorations.into_iter().enumerate().filter(|(_, it)| *it != Decoration::default());
        self.facts.fields.extend(decorated.map(|(position, it)| ((ty, position), it)));
        let is_sound = !has_error && self.check_depth(self.module.types.struct_depth(ty) as usize, "structs", at);
        if is_sound { self.within_size(ty, at) } else { Ty::ERROR }
    }

    /// Starts `members` with those of the struct that `: Base` names, and returns that struct.
    #[inline(never)]
    fn inherit(&mut self, span: Span, members: &mut Members<'b>) -> Ty {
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
            self.structures.prototypes.complete(self.name(at));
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
            self.structures.prototypes.announce(self.name(at));
            return Ty::ERROR;
        }
        let (ty, _) = self.type_name(Span { start: at, ..span });
        if !ty.is_struct() && !ty.is_error() {
            self.sink.error(Code::WrongKindOfName, Span::token(at), format!("`{}` is no struct", self.text(at)));
        }
        ty
    }

    fn member_item(&mut self, item: Pair<'b>, members: &mut Members<'b>) {
        match item.as_rule() {
            Rule::template if item.clone().into_inner().last().is_some_and(|it| is_function(&it)) => {
                return members.methods.push(item);
            }
            Rule::template | Rule::using | Rule::assertion => return self.statement(item),
            _ => {}
        }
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
    fn fields(&mut self, specifiers: &Specifiers, declarators: Pairs<'b>, members: &mut Members<'b>) {
        for pair in declarators {
            if self.kind(span_of(&pair).start + 1) == kinds::SCOPE {
                return self.sink.error(Code::Syntax, span_of(&pair), "a field's name cannot be qualified");
            }
            let mut declarator = self.declarator(specifiers, span_of(&pair).start, pair.into_inner(), Site::Field);
            let (name, span) = (self.name(declarator.at), Span::token(declarator.at));
            self.check_not_keyword(declarator.at);
            if let Some(earlier) = members.names.insert(name, span).filter(|_| name != Name::NONE) {
                self.report_redefinition(declarator.at, earlier);
            }
            if let Some(value) = &declarator.value {
                self.sink.error(Code::BadInitialiser, span_of(value), "a field cannot have an initialiser");
            }
            let is_row_major = specifiers.modifiers.has(Modifiers::ROW_MAJOR);
            let width = declarator.decoration.bits.map(|(_, width)| width);
            let first_bit = members.unit.place(declarator.ty, width.unwrap_or(0));
            declarator.decoration.bits = width.map(|width| (first_bit, width));
            let shares_storage = first_bit > 0;
            // Padding is a field only where it starts an integer.
            if name == Name::NONE && (shares_storage || width == Some(0)) {
                continue;
            }
            members.fields.push(Field {
                is_row_major,
                shares_storage,
                span,
                ..Field::new(name, declarator.ty, Precision::None)
            });
            members.decorations.push(declarator.decoration);
        }
    }
}
