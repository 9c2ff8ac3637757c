//! `cbuffer`, `tbuffer` and `namespace`: braces around ordinary declarations.

use super::{Modifiers, Site};
use crate::front::hlsl::facts::Buffer;
use crate::front::hlsl::scopes::{Binding, Namespace, Symbol};
use crate::front::hlsl::syntax::{Pair, Pairs};
use crate::front::hlsl::{Builder, span_of};
use crate::tree::{BlockId, Field, Precision, Span, Ty, UniformBlock};

impl<'b> Builder<'_, 'b> {
    /// The members are declared in the enclosing scope, and the buffer's own name nowhere.
    #[inline(never)]
    pub(in crate::front::hlsl) fn buffer(&mut self, pair: Pair<'b>) {
        let start = span_of(&pair).start;
        let mut parts = pair.into_inner();
        let id = self.open_buffer(start, &mut parts);
        let outer = self.buffer.replace(id);
        self.statements_of(parts);
        self.buffer = outer;
        self.close_buffer(id);
    }

    #[inline(never)]
    fn open_buffer(&mut self, start: u32, parts: &mut Pairs<'b>) -> BlockId {
        let keyword = self.text(start);
        let is_texture = keyword == "tbuffer";
        let register = self.annotations(parts, Modifiers::empty(), Ty::VOID, Site::Buffer).register;
        if let Some(register) = &register {
            self.check_register_letter(register, if is_texture { 't' } else { 'b' }, &format!("a `{keyword}`"));
        }
        self.check_not_keyword(start + 1);
        self.facts.buffers.push(Buffer {
            is_texture,
            register,
            members: Vec::new(),
            qualifiers: self.scopes.qualifiers(),
        });
        let (name, span) = (self.name(start + 1), Span::token(start + 1));
        self.module.add_block(UniformBlock { name, members: Ty::VOID, instance: None, span })
    }

    #[inline(never)]
    fn close_buffer(&mut self, id: BlockId) {
        let members = self.facts.buffers[id.index()].members.iter().map(|&member| {
            let (variable, modifiers) = (&self.module[member], self.facts.variable(member).modifiers);
            let field = Field::new(variable.name, variable.ty, Precision::None);
            Field { is_row_major: modifiers.has(Modifiers::ROW_MAJOR), span: variable.span, ..field }
        });
        let (members, UniformBlock { name, span, .. }) = (members.collect(), self.module[id]);
        self.module[id].members = self.module.types.declare_struct(name, members, span, true);
    }

    #[inline(never)]
    pub(in crate::front::hlsl) fn namespace(&mut self, pair: Pair<'b>) {
        if let Some(inner) = self.open_namespace(span_of(&pair).start + 1) {
            let outer = std::mem::replace(&mut self.scopes.namespace, inner);
            self.statements_of(pair.into_inner());
            self.scopes.namespace = outer;
        }
    }

    #[inline(never)]
    fn open_namespace(&mut self, at: u32) -> Option<Namespace> {
        if let Some(Binding { symbol: Symbol::Namespace(known), .. }) = self.scopes.find_here(self.name(at)) {
            return Some(known);
        }
        let namespace = self.scopes.add_namespace();
        self.scopes.names.insert(namespace, self.name(at));
        self.declare_name(at, Symbol::Namespace(namespace));
        self.check_depth(self.scopes.namespaces().count(), "namespaces", Span::token(at)).then_some(namespace)
    }
}
