//! Uniform blocks (ESSL 3.00 §4.3.7).

use super::layout::Layout;
use super::qualifiers::{Class, Qualifiers};
use super::types::Specified;
use crate::diagnostic::Code;
use crate::front::glsl::Builder;
use crate::front::glsl::scopes::Symbol;
use crate::front::glsl::syntax::{Cursor, StorageWord};
use crate::tree::{Precision, Span, Storage, UniformBlock, Variable, VariableId};

impl<'a> Builder<'a, '_> {
    pub(super) fn uniform_block(&mut self, qualifiers: &Qualifiers, cursor: &mut Cursor<'_>) {
        const WHAT: &str = "a uniform block";
        let at = cursor.take();
        let (name, span) = (self.name(at), Span::token(at));
        self.require_300(span, "uniform blocks");
        if qualifiers.storage != Some(StorageWord::Uniform) || !self.scopes.is_global() {
            self.sink.error(Code::BadQualifier, span, "a block must be `uniform`, and at file scope");
        }
        self.allow_only(qualifiers, &[Class::Layout, Class::Storage], WHAT);
        self.allow_layouts(qualifiers, WHAT, |layout| matches!(layout, Layout::Packing | Layout::RowMajor(_)));

        let is_row_major = qualifiers.is_row_major().unwrap_or(self.blocks_are_row_major);
        let fields = self.members(cursor.take_nested(), Some(is_row_major));
        for field in fields.iter().filter(|field| field.ty.is_opaque()) {
            self.sink.error(Code::OpaqueMisuse, field.span, "a uniform block cannot hold a sampler");
        }
        let members = self.module.types.declare_struct(name, fields.clone(), span, true);
        self.check_size(members, span, "MaxVariableSize", self.config.limits.max_variable_size);
        let block = self.module.add_block(UniformBlock { name, members, instance: None, span });
        self.declare_name(at, Symbol::Block(span));

        let Some(declarator) = self.declarator_if_named(Specified::plain(members, span), cursor) else {
            for (field, position) in fields.iter().zip(0..) {
                let member = Variable { span: field.span, ..Variable::new(field.name, field.ty, field.precision) };
                let id = self.block_variable(member, Storage::BlockMember(block, position));
                if let Err(earlier) = self.scopes.declare(field.name, Symbol::Variable(id)) {
                    self.report_redefinition(field.span.start, earlier);
                }
            }
            return;
        };
        let span = Span::token(declarator.at);
        if let Some(value) = declarator.initialiser {
            self.sink.error(Code::BadInitialiser, value, "a uniform block cannot have an initialiser");
        }
        let ty = self.sized_type(declarator.specified, span);
        let instance = Variable { span, ..Variable::new(self.name(declarator.at), ty, Precision::None) };
        let id = self.block_variable(instance, Storage::BlockInstance(block));
        self.module[block].instance = Some(id);
        self.declare_name(declarator.at, Symbol::Variable(id));
    }

    fn block_variable(&mut self, variable: Variable<'a>, storage: Storage) -> VariableId {
        let id = self.module.add_variable(Variable { storage, is_global: true, ..variable });
        self.statements.push(self.module.declare(id, None).at(variable.span));
        id
    }
}
