use std::ops::Deref;

use crate::tree::{FunctionId, Kind, Module, Node, Precision, Ty};

/// Whether a traversal may change the tree: [`Read`] or [`Edit`].
pub trait Mode: sealed::Sealed {
    /// How the traversal holds the module.
    type Access<'c, 'a: 'c>: Deref<Target = Module<'a>>;
}

mod sealed {
    pub trait Sealed {
        const EDITS: bool;
    }
}

/// The mode of a traverser that only reads.
pub enum Read {}

/// The mode of a traverser that may rewrite.
pub enum Edit {}

impl sealed::Sealed for Read {
    const EDITS: bool = false;
}

impl sealed::Sealed for Edit {
    const EDITS: bool = true;
}

impl Mode for Read {
    type Access<'c, 'a: 'c> = &'c Module<'a>;
}

impl Mode for Edit {
    type Access<'c, 'a: 'c> = &'c mut Module<'a>;
}

/// A node whose children are being visited.
pub(super) struct Frame<'c, 'a> {
    pub node: &'c Node<'a>,
    pub children: &'a [Node<'a>],
    /// The child being visited.
    pub position: usize,
    pub is_reversed: bool,
    /// Where this node's entries start in the engine's list of changed children.
    pub first_change: u32,
    /// Where the current child's entries start in `Cx::inserted`.
    pub first_inserted: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// What a hook can see of the traversal, and in [`Edit`] mode what it can do to the tree.
///
/// Nodes that a hook adds are not visited.
pub struct Cx<'c, 'a: 'c, M: Mode = Read> {
    /// The module: shared in [`Read`] mode, mutable in [`Edit`] mode.
    pub module: M::Access<'c, 'a>,
    pub(super) frames: Vec<Frame<'c, 'a>>,
    /// True in `between`, when the top frame is the current node's own.
    pub(super) is_between: bool,
    pub(super) max_depth: usize,
    /// What becomes of the current node: `Some(None)` removes it.
    pub(super) replacement: Option<Option<Node<'a>>>,
    /// Statements on their way to the nearest block.
    pub(super) inserted: Vec<(Side, Node<'a>)>,
    /// Where the entries of the child just left start in `inserted`.
    pub(super) last_inserted: usize,
    pub(super) functions: Vec<Node<'a>>,
}

impl<'c, 'a, M: Mode> Cx<'c, 'a, M> {
    pub(super) const EDITS: bool = M::EDITS;

    pub(super) fn new(module: M::Access<'c, 'a>) -> Self {
        Cx {
            module,
            frames: Vec::new(),
            is_between: false,
            max_depth: 0,
            replacement: None,
            inserted: Vec::new(),
            last_inserted: 0,
            functions: Vec::new(),
        }
    }

    #[inline]
    fn path(&self) -> &[Frame<'c, 'a>] {
        &self.frames[..self.depth()]
    }

    /// The number of the current node's ancestors.
    #[inline]
    pub fn depth(&self) -> usize {
        self.frames.len() - usize::from(self.is_between)
    }

    /// The greatest [`depth`](Self::depth) that the traversal has reached.
    pub fn max_depth(&self) -> usize {
        self.max_depth
    }

    /// The current node's parent, as it was before this traversal.
    #[inline]
    pub fn parent(&self) -> Option<&'c Node<'a>> {
        self.path().last().map(|frame| frame.node)
    }

    /// The current node's position among its parent's children.
    #[inline]
    pub fn position(&self) -> usize {
        self.path().last().map_or(0, |frame| frame.position)
    }

    /// The parent, then its parent, up to where the traversal began.
    pub fn ancestors(&self) -> impl Iterator<Item = &'c Node<'a>> {
        self.path().iter().rev().map(|frame| frame.node)
    }

    /// The [`ancestors`](Self::ancestors), each with the position of its child that leads here.
    pub fn steps(&self) -> impl Iterator<Item = (&'c Node<'a>, usize)> {
        self.path().iter().rev().map(|frame| (frame.node, frame.position))
    }

    /// The function whose definition holds the current node.
    pub fn function(&self) -> Option<FunctionId> {
        let mut outermost = self.path().iter().take(2);
        outermost.find_map(|frame| if let Kind::Function(id, _) = frame.node.kind() { Some(id) } else { None })
    }

    /// Whether the current node stands as a statement, so that its value is not used.
    #[inline]
    pub fn is_statement(&self) -> bool {
        match self.parent().map(Node::kind) {
            Some(Kind::Block(_)) | None => true,
            Some(Kind::For(..)) => matches!(self.position(), 0 | 2),
            Some(_) => false,
        }
    }

    /// Whether the current expression, or a part of it, is assigned to, stepped, or passed as `out` or `inout`.
    #[inline]
    pub fn is_written(&self) -> bool {
        let mut steps = self.steps();
        let user = steps.find(|&(parent, position)| position != 0 || parent.base().is_none());
        user.is_some_and(|(parent, position)| self.module.writes_child(parent, position))
    }
}

impl<'a> Cx<'_, 'a, Edit> {
    /// Puts `node` in the current node's place. In `pre` or `between`, that ends the current node's visit.
    pub fn replace(&mut self, node: Node<'a>) {
        self.replacement = Some(Some(node));
    }

    /// Removes the current statement. Where one must stand, an empty one takes its place.
    pub fn remove(&mut self) {
        self.replacement = Some(None);
    }

    /// Puts `statement` in the nearest block, before the statement that the current node is or is part of.
    ///
    /// It then runs once and unconditionally, even if the node is in a loop's test or behind `&&`.
    /// [`take_inserted`](Self::take_inserted) lets an ancestor put it somewhere better.
    pub fn insert_before(&mut self, statement: Node<'a>) {
        self.inserted.push((Side::Before, statement));
    }

    /// Puts `statement` in the nearest block, after the statement that the current node is or is part of.
    pub fn insert_after(&mut self, statement: Node<'a>) {
        self.inserted.push((Side::After, statement));
    }

    /// In `between` and `post`: takes back what was inserted before, since the child just left was entered.
    pub fn take_inserted(&mut self) -> Vec<Node<'a>> {
        let from = self.last_inserted.min(self.inserted.len());
        self.inserted.extract_if(from.., |(side, _)| *side == Side::Before).map(|(_, statement)| statement).collect()
    }

    /// Declares a nameless variable that holds `value`, with [`insert_before`](Self::insert_before), and returns a use
    /// of it. Use that wherever the value is needed twice, since using a node twice repeats its effects and its text.
    pub fn temporary(&mut self, value: Node<'a>) -> Node<'a> {
        self.declare_temporary(value.ty(), value.precision(), Some(value)).at(value.span())
    }

    /// As [`temporary`](Self::temporary), with or without an initial value.
    pub fn declare_temporary(&mut self, ty: Ty, precision: Precision, value: Option<Node<'a>>) -> Node<'a> {
        let id = self.module.temporary(ty, precision);
        self.insert_before(self.module.declare(id, value));
        self.module.variable(id)
    }

    /// Adds a function's definition to the module, when the traversal ends.
    pub fn add_function(&mut self, id: FunctionId, body: &[Node<'a>]) {
        self.functions.push(self.module.define(id, body));
    }
}
