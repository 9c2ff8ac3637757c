//! GLSL's built-in functions and variables, as data.

mod operations;
mod signature;
mod table;

pub use operations::{Builtin, BuiltinVariable, Level, Lookup};
pub(crate) use signature::Overload;
pub(crate) use table::{NAMES, lowering_overloads, overloads};

use super::{Module, Node, Ty};
use crate::config::{Extension, Stage, Version};

/// Where a built-in exists.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub version: Option<Version>,
    pub stage: Option<Stage>,
    pub extension: Option<Extension>,
}

pub(crate) const ANY: Needs = Needs { version: None, stage: None, extension: None };
pub(crate) const V100: Needs = Needs { version: Some(Version::Es100), ..ANY };
pub(crate) const V300: Needs = Needs { version: Some(Version::Es300), ..ANY };

impl Needs {
    pub const fn vertex(self) -> Needs {
        Needs { stage: Some(Stage::Vertex), ..self }
    }

    pub const fn fragment(self) -> Needs {
        Needs { stage: Some(Stage::Fragment), ..self }
    }

    pub const fn with(self, extension: Extension) -> Needs {
        Needs { extension: Some(extension), ..self }
    }

    /// Whether the version and stage are right. An extension is checked at the use, which gives a better message.
    #[inline]
    pub fn fits(self, module: &Module<'_>) -> bool {
        self.version.is_none_or(|it| Some(it) == module.version) && self.stage.is_none_or(|it| Some(it) == module.stage)
    }
}

impl Builtin {
    /// The type of its result, if some version of GLSL ES has it with these arguments, or lowering makes it so:
    /// [`Builtin::Select`] also takes integers and booleans, and some lookups take further samplers.
    pub fn result(self, arguments: &[Node<'_>]) -> Option<Ty> {
        match arguments {
            [a, b, mask] if self == Builtin::Select && a.ty().is_vector() => {
                (a.ty() == b.ty() && mask.ty() == Ty::BOOL.with_size(a.ty().rows())).then(|| a.ty())
            }
            _ => {
                let all = overloads(self.name()).iter().chain(lowering_overloads(self.name()));
                all.filter(|overload| overload.op == self).find_map(|it| it.apply(arguments))
            }
        }
    }
}
