//! Global and local variables.

use super::{Declarator, Modifiers};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Builder;
use crate::front::hlsl::scopes::Symbol;
use crate::tree::{Kind, Name, Node, Precision, Span, Storage, Ty, Variable, VariableId};

impl<'a> Builder<'a, '_> {
    pub(super) fn variable(&mut self, Declarator { at, ty, decoration, value }: Declarator<'_>) {
        let (span, modifiers, is_global) = (Span::token(at), decoration.modifiers, self.scopes.is_global());
        let storage = self.storage(modifiers, ty);
        let variable = Variable { storage, is_global, span, ..Variable::new(self.name(at), ty, Precision::None) };
        let id = self.module.add_variable(variable);
        if let Some(block) = storage.block() {
            self.facts.buffers[block.index()].members.push(id);
        }
        if is_global && decoration != Default::default() {
            self.facts.variables.insert(id, decoration);
        }
        // As in C, an initialiser sees its own variable.
        self.declare_name(at, Symbol::Variable(id));
        let value = value.map(|value| self.initialiser(value, ty));
        let is_open = self.module.types.length(ty) == 0;
        match value {
            Some(value) if is_open => self.module[id].ty = value.ty(),
            None if is_open && !(storage == Storage::Uniform && ty.is_opaque()) => {
                self.module[id].ty = Ty::ERROR;
                self.sink.error(
                    Code::BadArraySize,
                    span,
                    "an array needs a size or an initialiser, unless it is of resources",
                );
            }
            None if storage == Storage::Const && !is_global && !modifiers.has(Modifiers::STATIC) && !ty.is_error() => {
                let message = format!("the constant `{}` has no value", self.text(at));
                self.sink.report(Diagnostic::warning(Code::BadInitialiser, span, message));
            }
            _ => {}
        }
        if storage == Storage::Const {
            match value {
                Some(value) if value.ty().is_error() => self.module[id].ty = Ty::ERROR,
                Some(value) if self.is_known(&value) => self.module[id].value = Some(self.module.arena.node(value)),
                _ => {}
            }
        }
        self.statements.push(self.module.declare(id, value).at(span.to(value.map_or(span, |value| value.span()))));
    }

    /// A global that is neither `static` nor `groupshared` is a uniform, even if it is `const`.
    fn storage(&self, modifiers: Modifiers, ty: Ty) -> Storage {
        let is_uniform = self.scopes.is_global() && !modifiers.has(Modifiers::STATIC | Modifiers::GROUPSHARED);
        match self.buffer.filter(|_| !self.module.types.innermost(ty).is_object()) {
            Some(block) if is_uniform => {
                Storage::BlockMember(block, self.facts.buffers[block.index()].members.len() as u32)
            }
            _ if is_uniform => Storage::Uniform,
            _ if modifiers.has(Modifiers::CONST) => Storage::Const,
            _ => Storage::Private,
        }
    }

    /// Whether a constant expression can use the value: a folded one, or an array of one for each element.
    fn is_known(&self, value: &Node<'a>) -> bool {
        match (value.kind(), self.module.types.as_array(value.ty())) {
            (Kind::Construct(parts), Some((element, length))) => {
                parts.len() == length as usize
                    && parts.iter().all(|part| part.ty() == element && matches!(part.kind(), Kind::Constant(_)))
            }
            (kind, _) => matches!(kind, Kind::Constant(_)),
        }
    }

    /// A named constant without a declaration in the tree, since every use of it folds.
    pub(in crate::front::hlsl) fn constant_variable(&mut self, name: Name, value: Node<'a>, span: Span) -> VariableId {
        let variable = Variable::new(name, value.ty(), Precision::None);
        let value = Some(self.module.arena.node(value));
        self.module.add_variable(Variable { storage: Storage::Const, is_global: true, value, span, ..variable })
    }
}
