//! Constructors (ESSL 3.00 §5.4).

use crate::diagnostic::{Code, Diagnostic, counted};
use crate::front::glsl::{Builder, invalid};
use crate::tree::{Node, Span, Ty};

impl<'a> Builder<'a, '_> {
    pub(super) fn constructor(&mut self, ty: Ty, arguments: &[Node<'a>], span: Span) -> Node<'a> {
        if ty.is_error() || arguments.iter().any(|argument| argument.ty().is_error()) {
            return invalid(span);
        }
        let largest = self.config.limits.max_private_variable_size;
        if ty.is_aggregate() && !self.check_size(ty, span, "MaxPrivateVariableSize", largest) {
            return invalid(span);
        }
        let fault = match ty {
            _ if ty.is_numeric() => self.numeric_fault(ty, arguments, span),
            _ if ty.is_opaque() || ty == Ty::VOID => Some((span, format!("{} has no constructor", self.quoted(ty)))),
            _ if ty.is_array() && !self.require_300(span, "array constructors") => return invalid(span),
            _ => match self.check_parts(ty, arguments) {
                Ok(true) => None,
                Ok(false) => return invalid(span),
                Err(wanted) => Some((
                    span,
                    format!(
                        "{} needs {}, but is given {}",
                        self.quoted(ty),
                        counted(wanted, "argument"),
                        arguments.len()
                    ),
                )),
            },
        };
        match fault {
            None => self.module.construct(ty, arguments),
            Some((at, message)) => self.refuse(span, Diagnostic::error(Code::BadConstructor, at, message)),
        }
    }

    fn numeric_fault(&self, ty: Ty, arguments: &[Node<'a>], span: Span) -> Option<(Span, String)> {
        let mut given = 0;
        for argument in arguments {
            let message = match argument.ty() {
                source if !source.is_numeric() => format!("`{ty}` cannot be made from {}", self.quoted(source)),
                _ if given >= ty.components() => format!("`{ty}` is already full, so this argument is not used"),
                source if source.is_matrix() && ty.is_matrix() && arguments.len() > 1 => {
                    "a matrix that is made from a matrix can have no other argument".to_owned()
                }
                source => {
                    given += source.components();
                    continue;
                }
            };
            return Some((argument.span(), message));
        }
        let fills_itself =
            matches!(arguments, [only] if only.ty().is_scalar() || only.ty().is_matrix() && ty.is_matrix());
        (given < ty.components() && !fills_itself)
            .then(|| (span, format!("`{ty}` needs {}, but is given {given}", counted(ty.components(), "component"))))
    }

    /// Whether each argument has the type of its field or element; or the right count, if that is wrong.
    fn check_parts(&mut self, ty: Ty, arguments: &[Node<'a>]) -> Result<bool, usize> {
        let array = self.module.types.as_array(ty);
        let count = array.map_or(self.module.types.fields(ty).len(), |(_, length)| length as usize);
        if count != arguments.len() {
            return Err(count);
        }
        let mut fits = true;
        for (position, argument) in arguments.iter().enumerate() {
            let wanted = array.map_or_else(|| self.module.types.fields(ty)[position].ty, |(element, _)| element);
            fits &= self.expect_type(argument, wanted);
        }
        Ok(fits)
    }
}
