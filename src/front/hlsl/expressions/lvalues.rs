//! What can be assigned to.

use super::access::matrix_cells;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Builder;
use crate::front::hlsl::builtins::{Template, Traits};
use crate::front::hlsl::declarations::Modifiers;
use crate::front::kinds;
use crate::tree::{Kind, Node, Storage, UnaryOp};

impl<'a> Builder<'a, '_> {
    /// Reports the target of an atomic operation if it is a variable that no other thread sees.
    pub(super) fn check_shared(&mut self, target: &Node<'a>) {
        let Some(id) = target.root_variable() else { return };
        let (variable, is_shared) = (&self.module[id], self.facts.variable(id).modifiers.has(Modifiers::GROUPSHARED));
        if variable.storage == Storage::Private && !variable.ty.is_opaque() && !is_shared {
            let message = "an atomic operation needs a `groupshared` variable, or an element of a writable resource";
            self.sink.report(
                Diagnostic::error(Code::BadArgument, target.span(), message).label(variable.span, "declared here"),
            );
        }
    }

    /// Reports `target` unless it can be written.
    pub(super) fn check_assignable(&mut self, target: &Node<'a>) -> bool {
        let (mut node, mut declared) = (target, None);
        let reason = loop {
            node = match node.kind() {
                _ if node.ty().is_error() => return false,
                Kind::Swizzle(swizzle, _) if swizzle.has_repeats() => {
                    break "the swizzle repeats a component".to_owned();
                }
                Kind::Index([base, _]) if base.ty().is_object() => {
                    if Template::of(&self.module.types, base.ty()).is_some_and(|it| it.has(Traits::WRITABLE)) {
                        return true;
                    }
                    break format!("{} is read-only", self.quoted(base.ty()));
                }
                Kind::Swizzle(_, base) | Kind::Field(_, base) | Kind::Index([base, _]) => base,
                Kind::Intrinsic(name, [base]) if self.module.text(name).starts_with('_') => {
                    let cells = matrix_cells(self.module.text(name)).unwrap_or_default();
                    if (1..cells.len()).any(|at| cells[..at].contains(&cells[at])) {
                        break "the swizzle repeats a component".to_owned();
                    }
                    base
                }
                // Their own targets have been checked.
                Kind::Assign(..) | Kind::Unary(UnaryOp::PreIncrement | UnaryOp::PreDecrement, _) => return true,
                // A cast that only cuts a vector or matrix down selects, as a swizzle does.
                Kind::Construct([whole])
                    if whole.ty().scalar_kind().is_some_and(|kind| node.ty().is_of(kind))
                        && whole.ty().components() > node.ty().components() =>
                {
                    whole
                }
                Kind::Construct([buffer]) if self.buffer_contents(buffer.ty()).is_some() => {
                    break format!("{} is read-only", self.quoted(buffer.ty()));
                }
                Kind::Variable(id) => {
                    let variable = &mut self.module[id];
                    variable.is_statically_written = true;
                    let (name, storage) = (variable.name, variable.storage);
                    declared = Some(variable.span);
                    let name = self.module.text(name);
                    match storage {
                        _ if storage.is_writable() => return true,
                        Storage::Uniform => {
                            break format!(
                                "`{name}` is a uniform, as each global is unless it is `static` or `groupshared`"
                            );
                        }
                        Storage::BlockMember(..) => break format!("`{name}` is in a constant buffer"),
                        _ => break format!("`{name}` is `const`"),
                    }
                }
                Kind::Constant(_)
                    if node.span().end == node.span().start + 1 && self.kind(node.span().start) == kinds::NAME =>
                {
                    break format!("`{}` is a constant", self.text(node.span().start));
                }
                _ => break "it is a value, and no variable".to_owned(),
            };
        };
        let error = Diagnostic::error(Code::NotAssignable, target.span(), format!("cannot write to this: {reason}"));
        self.sink.report(declared.into_iter().fold(error, |error, span| error.label(span, "declared here")));
        false
    }
}
