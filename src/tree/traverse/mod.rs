//! The one way to read or rewrite a tree.

mod context;
mod engine;

pub use context::{Cx, Edit, Mode, Read};
pub use engine::{rewrite, rewrite_node, walk, walk_node};

use super::{Kind, Node};

/// What the traversal does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Visit the children, or go on with them.
    Children,
    /// From `pre`: visit the children, last first.
    RightToLeft,
    /// From `pre`: leave the node now, without `post`. From `between`: go straight to `post`.
    Skip,
    /// End the traversal. A rewrite then leaves the tree as it was.
    Stop,
}

impl Flow {
    /// [`Flow::Children`] if `is_worth_it`, else [`Flow::Skip`].
    pub fn enter_if(is_worth_it: bool) -> Flow {
        if is_worth_it { Flow::Children } else { Flow::Skip }
    }
}

/// Which of a node's visits a per-kind hook is called for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Before its children.
    Pre,
    /// Between two children, before the one at this position.
    Between(usize),
    /// After its children. The hook's [`Flow`] is ignored.
    Post,
}

macro_rules! hooks {
    ($(#[doc = $doc:literal] $hook:ident,)*) => {$(
        #[doc = $doc]
        #[allow(unused_variables)]
        #[inline(always)]
        fn $hook(&mut self, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, M>) -> Flow {
            Flow::Children
        }
    )*};
}

/// A pass over the tree. Implement `Traverser<'a>` and call [`walk`] to read it, or `Traverser<'a, Edit>` and call
/// [`rewrite`] to change it.
///
/// Each node gets [`pre`](Self::pre), then its children with [`between`](Self::between) among them, then
/// [`post`](Self::post). By default those three call the `visit_…` hook for the node's kind, so override whichever
/// level suits. The traversal keeps its path on the heap: no tree is too deep for it.
pub trait Traverser<'a, M: Mode = Read> {
    /// Before the node's children.
    #[inline(always)]
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, M>) -> Flow {
        dispatch(self, Visit::Pre, node, cx)
    }

    /// Between two children, before the one at position `next`.
    #[inline(always)]
    fn between(&mut self, node: &Node<'a>, next: usize, cx: &mut Cx<'_, 'a, M>) -> Flow {
        dispatch(self, Visit::Between(next), node, cx)
    }

    /// After the node's children. In a rewrite, `node` already has the rewritten ones.
    #[inline(always)]
    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, M>) {
        dispatch(self, Visit::Post, node, cx);
    }

    /// The use of a variable. Called once, in the place of `pre`.
    #[allow(unused_variables)]
    #[inline(always)]
    fn visit_symbol(&mut self, id: super::VariableId, node: &Node<'a>, cx: &mut Cx<'_, 'a, M>) -> Flow {
        Flow::Skip
    }

    /// A constant. Called once, in the place of `pre`.
    #[allow(unused_variables)]
    #[inline(always)]
    fn visit_constant(&mut self, values: &'a [super::Scalar], node: &Node<'a>, cx: &mut Cx<'_, 'a, M>) -> Flow {
        Flow::Skip
    }

    hooks! {
        /// An operator with one operand.
        visit_unary,
        /// An operator with two operands, other than an assignment.
        visit_binary,
        /// An assignment, plain or compound.
        visit_assignment,
        /// A swizzle, field or index.
        visit_access,
        /// An `if` or `?:`.
        visit_selection,
        /// A constructor, or a call of any function.
        visit_call,
        /// A variable's declaration.
        visit_declaration,
        /// A block, the root included.
        visit_block,
        /// A `for`, `while` or `do`.
        visit_loop,
        /// A `switch`, or one of its labels.
        visit_switch,
        /// A `break`, `continue`, `discard` or `return`.
        visit_branch,
        /// A function's definition.
        visit_function,
    }
}

#[inline(always)]
fn dispatch<'a, M: Mode, T>(pass: &mut T, visit: Visit, node: &Node<'a>, cx: &mut Cx<'_, 'a, M>) -> Flow
where
    T: Traverser<'a, M> + ?Sized,
{
    match node.kind() {
        Kind::Variable(id) if visit == Visit::Pre => pass.visit_symbol(id, node, cx),
        Kind::Constant(values) if visit == Visit::Pre => pass.visit_constant(values, node, cx),
        Kind::Variable(_) | Kind::Constant(_) | Kind::TypeArgument | Kind::Empty => Flow::Skip,
        Kind::Unary(..) => pass.visit_unary(visit, node, cx),
        Kind::Binary(..) => pass.visit_binary(visit, node, cx),
        Kind::Assign(..) => pass.visit_assignment(visit, node, cx),
        Kind::Swizzle(..) | Kind::Field(..) | Kind::Index(_) => pass.visit_access(visit, node, cx),
        Kind::Ternary(_) | Kind::If(..) => pass.visit_selection(visit, node, cx),
        Kind::Construct(_) | Kind::Call(..) | Kind::Builtin(..) | Kind::Plugin(..) | Kind::Intrinsic(..) => {
            pass.visit_call(visit, node, cx)
        }
        Kind::Declare(..) => pass.visit_declaration(visit, node, cx),
        Kind::Block(_) => pass.visit_block(visit, node, cx),
        Kind::For(..) | Kind::While(..) | Kind::DoWhile(..) => pass.visit_loop(visit, node, cx),
        Kind::Switch(_) | Kind::Case(_) => pass.visit_switch(visit, node, cx),
        Kind::Break | Kind::Continue | Kind::Discard | Kind::Return(_) => pass.visit_branch(visit, node, cx),
        Kind::Function(..) => pass.visit_function(visit, node, cx),
    }
}
