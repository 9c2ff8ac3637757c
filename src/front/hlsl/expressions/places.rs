//! What can be assigned to.

use super::access::matrix_cells;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::hlsl::Builder;
use crate::front::hlsl::builtins::{Template, Traits};
use crate::front::kinds;
use crate::tree::{Kind, Node, Storage};

impl<'a> Builder<'a, '_> {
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
