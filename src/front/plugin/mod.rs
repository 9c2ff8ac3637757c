//! What a host implements to add a built-in, and what the GLSL front end knows of it.

mod declaration;

pub use declaration::{Declaration, RegistrationError};
pub(crate) use declaration::{Form, Registered, register};

use crate::diagnostic::{Code, Diagnostic};
use crate::tree::{Cx, Edit, Module, Node, Span, Ty};

/// What a built-in means. A compiler may call one plugin from several threads at once.
pub trait Plugin: Send + Sync {
    /// Runs during type checking, for each use whose arguments are valid and, if overloads are declared, fit one.
    fn check<'a>(&self, call: &mut Call<'_, 'a>) -> Checked<'a> {
        Checked::Type(call.result)
    }

    /// Runs before the built-in passes, for each use that [`check`](Self::check) gave a type. `node` is a
    /// [`Kind::Plugin`](crate::tree::Kind::Plugin) whose children are the arguments, already lowered.
    ///
    /// [`Cx::temporary`] is evaluated just where the use is, even behind `&&` or in a loop's test.
    #[allow(unused_variables)]
    fn lower<'a>(&self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Lowered<'a> {
        Lowered::Nothing
    }
}

/// One use of a built-in, during type checking.
#[non_exhaustive]
pub struct Call<'c, 'a> {
    /// The shader so far: its types and variables, and the builders of nodes.
    pub module: &'c mut Module<'a>,
    /// The arguments. A type is a [`Kind::TypeArgument`](crate::tree::Kind::TypeArgument) of that type.
    pub arguments: &'c [Node<'a>],
    /// The result of the overload that fits; `void` for a keyword.
    pub result: Ty,
    /// From the name to the closing bracket.
    pub span: Span,
    /// Errors and warnings to report.
    pub diagnostics: Vec<Diagnostic<Span>>,
}

impl<'a> Call<'_, 'a> {
    /// Reports an error at `at`, and gives the answer that goes with it.
    pub fn refuse(&mut self, at: Span, message: impl Into<String>) -> Checked<'a> {
        self.diagnostics.push(Diagnostic::error(Code::Plugin, at, message));
        Checked::Invalid
    }
}

/// What [`Plugin::check`] makes of a use.
#[derive(Clone, Copy, Debug)]
pub enum Checked<'a> {
    /// It is valid and has this type. It stays in the tree until it is lowered.
    Type(Ty),
    /// It is this constant expression, which can size an array. The arguments are never evaluated.
    Constant(Node<'a>),
    /// It is wrong, for the reasons in [`Call::diagnostics`].
    Invalid,
}

/// What [`Plugin::lower`] puts in the place of a use.
#[derive(Clone, Debug)]
pub enum Lowered<'a> {
    /// This expression, or for a `void` built-in that stands alone, this statement or declaration.
    Tree(Node<'a>),
    /// A call with the same arguments, types left out, of the last function in this source that takes them.
    ///
    /// The source is in the shader's language version, without `#version`, and has `highp` by default. It sees none of
    /// the author's names, nor they its. However often one text is returned, it is added to a shader once.
    Helper(String),
    /// Nothing, for a `void` built-in that stands alone.
    Nothing,
}
