//! Global and local variables.

use super::{Declarator, Modifiers};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::scopes::{Namespace, Symbol};
use crate::front::hlsl::{Builder, ShaderModel, needs_model};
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
        if matches!(storage, Storage::Uniform | Storage::BlockMember(..)) && self.scopes.namespace != Namespace::GLOBAL
        {
            self.facts.qualifiers.insert(id, self.scopes.qualifiers());
        }
        if is_global && decoration != Default::default() {
            self.facts.variables.insert(id, decoration);
        }
        if !is_global && modifiers.has(Modifiers::STATIC) {
            self.functions.statics.insert(id);
        }
        // As in C, an initialiser sees its own variable.
        self.declare_name(at, Symbol::Variable(id));
        let value = value.map(|value| self.initialiser(value, ty));
        let is_open = self.module.types.length(ty) == 0;
        match value {
            Some(value) if is_open => self.module[id].ty = value.ty(),
            None if is_open && storage == Storage::Uniform && ty.is_opaque() => {
                if let Some(error) = needs_model(self.options.profile, ShaderModel(5, 1), span, "[]") {
                    self.sink.report(error);
                }
            }
            None if is_open => {
                self.module[id].ty = Ty::ERROR;
                self.sink.error(
                    Code::BadArraySize,
                    span,
                    "an array needs a size or an initialiser, unless it is of resources",
                );
            }
            None if storage == Storage::Const && !is_global && !modifiers.has(Modifiers::STATIC) && !ty.is_error() => {
                let message = format!("the constant `{}` has no value", self.text(at));
                let make = if self.options.profile.is_legacy() { Diagnostic::error } else { Diagnostic::warning };
                self.sink.report(make(Code::BadInitialiser, span, message));
            }
            Some(value) if !is_global && modifiers.has(Modifiers::STATIC) => self.check_static_value(value),
            _ => {}
        }
        if is_global {
            self.note_size(id, modifiers);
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

    /// Gives a static member the value that its definition outside the struct has.
    pub(super) fn give_value(&mut self, id: VariableId, value: Node<'a>) {
        if self.module[id].storage == Storage::Const && self.is_known(&value) {
            self.module[id].value = Some(self.module.arena.node(value));
        } else {
            self.statements.push(self.module.declare(id, Some(value)).at(value.span()));
        }
    }

    /// Notes the sizes that have a limit once an entry point reaches the variable.
    fn note_size(&mut self, id: VariableId, modifiers: Modifiers) {
        let ty = self.module[id].ty;
        let object = self.module.types.as_object(self.module.types.innermost(ty));
        if modifiers.has(Modifiers::GROUPSHARED) {
            let (bytes, _) = self.natural_layout(ty);
            self.facts.shared_bytes.insert(id, bytes);
        } else if let Some(element) =
            object.filter(|it| it.template.ends_with("StructuredBuffer")).and_then(|it| it.element)
        {
            let (bytes, _) = self.natural_layout(element);
            self.facts.element_bytes.insert(id, bytes);
        }
    }

    /// FXC gives a `static` local its value before the function runs.
    fn check_static_value(&mut self, value: Node<'a>) {
        let mut pending = Vec::from_iter(self.options.profile.is_legacy().then_some(value));
        while let Some(node) = pending.pop() {
            if node.as_variable().is_some_and(|id| !self.module[id].is_global && !self.functions.statics.contains(&id))
            {
                let message = "before shader model 6, a `static` variable cannot take its value from a local one";
                return self.sink.error(Code::BadInitialiser, node.span(), message);
            }
            pending.extend(node.children());
        }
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
