use std::fmt;
use std::slice::from_ref;

use super::{
    Arena, BinaryOp, Builtin, FunctionId, Has, Name, PluginId, Precision, Scalar, Span, Swizzle, Ty, UnaryOp,
    VariableId,
};

/// Advice to the next compiler on a loop or an `if`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    /// It may choose.
    #[default]
    None,
    /// Keep the loop.
    Loop,
    /// As `Loop`, and the compiler is not to simulate the iterations either.
    FastLoop,
    /// Unroll the loop.
    Unroll,
    /// Jump over the side not taken.
    Branch,
    /// Run both sides, and keep one's results.
    Flatten,
}

/// What a node is, with its children. Any expression can stand as a statement.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// A scalar, vector or matrix value; matrices by column.
    Constant(&'a [Scalar]),
    /// The use of a variable.
    Variable(VariableId),
    /// An operator and its operand.
    Unary(UnaryOp, &'a Node<'a>),
    /// An operator, with its left and right operands.
    Binary(BinaryOp, &'a [Node<'a>; 2]),
    /// `=`, or an operator's compound assignment: target and value.
    Assign(Option<BinaryOp>, &'a [Node<'a>; 2]),
    /// `?:`: the condition and the two values.
    Ternary(&'a [Node<'a>; 3]),
    /// Components of a vector.
    Swizzle(Swizzle, &'a Node<'a>),
    /// The field at this position of a struct.
    Field(u32, &'a Node<'a>),
    /// An array, matrix or vector, and the index.
    Index(&'a [Node<'a>; 2]),
    /// The constructor of the node's type. Without arguments: an array or struct that is zero throughout.
    Construct(&'a [Node<'a>]),
    /// A call of a function that the shader defines.
    Call(FunctionId, &'a [Node<'a>]),
    /// A call of a built-in function.
    Builtin(Builtin, &'a [Node<'a>]),
    /// A use of a plugin's built-in, until the plugin lowers it.
    Plugin(PluginId, &'a [Node<'a>]),
    /// A type as the argument of a plugin's built-in. It is the node's type.
    TypeArgument,
    /// In a tree read from HLSL: an intrinsic by name, or a method, whose first child is the object.
    Intrinsic(Name, &'a [Node<'a>]),

    /// A part that a `for` leaves out.
    Empty,
    /// A variable's declaration and initialiser.
    Declare(VariableId, Option<&'a Node<'a>>),
    /// Statements in a scope. The root is one too, of declarations and functions.
    Block(&'a [Node<'a>]),
    /// The condition and two blocks. The second is empty where there is no `else`.
    If(Hint, &'a [Node<'a>; 3]),
    /// The first statement, condition, step and block.
    For(Hint, &'a [Node<'a>; 4]),
    /// The condition and block.
    While(Hint, &'a [Node<'a>; 2]),
    /// The block and condition.
    DoWhile(Hint, &'a [Node<'a>; 2]),
    /// The selector, and a block that has the labels among its statements.
    Switch(&'a [Node<'a>; 2]),
    /// A `case` label, or `default`.
    Case(Option<Scalar>),
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `discard`
    Discard,
    /// `return`, and the value.
    Return(Option<&'a Node<'a>>),
    /// A function's definition, and its block.
    Function(FunctionId, &'a Node<'a>),
}

/// An expression, statement or definition. Build one with the methods of [`Module`](super::Module).
#[derive(Clone, Copy)]
pub struct Node<'a> {
    kind: Kind<'a>,
    ty: Ty,
    span: Span,
    has: Has,
    height: u32,
    precision: Precision,
    /// An effect of the node's own that its kind does not show. Kept when it is rebuilt.
    is_effectful: bool,
}

/// See [`Node::key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeKey(usize);

const _: () = assert!(size_of::<Node<'_>>() <= 48 && !std::mem::needs_drop::<Node<'_>>());

impl<'a> Kind<'a> {
    /// The children, in the order of the source.
    #[inline(always)]
    pub fn children(&self) -> &'a [Node<'a>] {
        use Kind::*;
        match *self {
            Constant(_) | Variable(_) | TypeArgument | Empty | Case(_) | Break | Continue | Discard => &[],
            Unary(_, child) | Swizzle(_, child) | Field(_, child) | Function(_, child) => from_ref(child),
            Declare(_, child) | Return(child) => child.map_or(&[], from_ref),
            Binary(_, pair) | Assign(_, pair) | Index(pair) | While(_, pair) | DoWhile(_, pair) | Switch(pair) => pair,
            Ternary(three) | If(_, three) => three,
            For(_, four) => four,
            Construct(list) | Call(_, list) | Builtin(_, list) | Plugin(_, list) | Intrinsic(_, list) => list,
            Block(list) => list,
        }
    }

    /// The same kind over other children, if it can have that many.
    fn over(self, children: &'a [Node<'a>]) -> Option<Kind<'a>> {
        use Kind::*;
        Some(match self {
            Constant(_) | Variable(_) | TypeArgument | Empty | Case(_) | Break | Continue | Discard => self,
            Unary(op, _) => Unary(op, children.first()?),
            Swizzle(swizzle, _) => Swizzle(swizzle, children.first()?),
            Field(position, _) => Field(position, children.first()?),
            Function(id, _) => Function(id, children.first()?),
            Declare(id, _) => Declare(id, children.first()),
            Return(_) => Return(children.first()),
            Binary(op, _) => Binary(op, children.first_chunk()?),
            Assign(op, _) => Assign(op, children.first_chunk()?),
            Index(_) => Index(children.first_chunk()?),
            While(hint, _) => While(hint, children.first_chunk()?),
            DoWhile(hint, _) => DoWhile(hint, children.first_chunk()?),
            Switch(_) => Switch(children.first_chunk()?),
            Ternary(_) => Ternary(children.first_chunk()?),
            If(hint, _) => If(hint, children.first_chunk()?),
            For(hint, _) => For(hint, children.first_chunk()?),
            Construct(_) => Construct(children),
            Call(id, _) => Call(id, children),
            Builtin(op, _) => Builtin(op, children),
            Plugin(id, _) => Plugin(id, children),
            Intrinsic(name, _) => Intrinsic(name, children),
            Block(_) => Block(children),
        })
    }
}

impl<'a> Node<'a> {
    /// A node exactly as given, with no folding. It spans its children, and has the highest of their precisions.
    #[inline(always)]
    pub fn new(kind: Kind<'a>, ty: Ty) -> Node<'a> {
        let children = kind.children();
        let (mut has, mut height, mut precision) = (Has::empty(), 0, Precision::None);
        for child in children {
            has |= child.has;
            height = height.max(child.height);
            precision = precision.max(child.precision);
        }
        let span = children.first().zip(children.last()).map_or(Span::NONE, |(first, last)| first.span.to(last.span));
        let node =
            Node { kind, ty, span, has: Has::of(&kind, ty, has), height: height + 1, precision, is_effectful: false };
        node.with_precision(precision)
    }

    /// A statement exactly as given.
    #[inline(always)]
    pub fn statement(kind: Kind<'a>) -> Node<'a> {
        Node::new(kind, Ty::VOID)
    }

    #[inline]
    pub(super) fn variable(id: VariableId, ty: Ty, has: Has) -> Node<'a> {
        Node { has: has | Has::SAMPLER.when(ty.is_opaque()), ..Node::new(Kind::Variable(id), ty) }
    }

    /// What it is, with its children.
    #[inline(always)]
    pub fn kind(&self) -> Kind<'a> {
        self.kind
    }

    /// Its type; [`Ty::VOID`] for a statement.
    pub fn ty(&self) -> Ty {
        self.ty
    }

    /// Its precision.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// The tokens that it was made of.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Its children, in the order of the source.
    #[inline(always)]
    pub fn children(&self) -> &'a [Node<'a>] {
        self.kind.children()
    }

    /// Whether the subtree contains any of `what`.
    pub fn has(&self, what: Has) -> bool {
        self.has.intersects(what)
    }

    /// The number of nodes on the longest way down from it, itself included.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether it is a constant expression. For a scalar, vector or matrix, that means [`Kind::Constant`].
    pub fn is_constant(&self) -> bool {
        self.is_expression() && !self.has(Has::RUNTIME_VALUE)
    }

    /// Whether it is an expression, whether or not it stands as a statement.
    pub fn is_expression(&self) -> bool {
        self.ty != Ty::VOID
            || matches!(
                self.kind,
                Kind::Call(..)
                    | Kind::Binary(..)
                    | Kind::Ternary(_)
                    | Kind::Plugin(..)
                    | Kind::Intrinsic(..)
                    | Kind::TypeArgument
            )
    }

    /// Whether it is a `for`, `while` or `do`.
    pub fn is_loop(&self) -> bool {
        matches!(self.kind, Kind::For(..) | Kind::While(..) | Kind::DoWhile(..))
    }

    /// Whether control never reaches the end of this statement, as far as its last statements show.
    pub fn always_jumps(&self) -> bool {
        let (mut current, mut pending) = (Some(self), Vec::new());
        while let Some(statement) = current.take().or_else(|| pending.pop()) {
            match statement.kind {
                Kind::Break | Kind::Continue | Kind::Return(_) => {}
                Kind::Block([.., last]) => current = Some(last),
                Kind::If(_, [_, then, otherwise]) => pending.extend([then, otherwise]),
                _ => return false,
            }
        }
        true
    }

    /// Whether the node itself, as opposed to a child, has a side effect.
    pub fn is_effectful(&self) -> bool {
        match self.kind {
            Kind::Assign(..) | Kind::Builtin(Builtin::Modf, _) => true,
            Kind::Unary(op, _) => op.step().is_some(),
            _ => self.is_effectful,
        }
    }

    /// The value of a scalar constant.
    pub fn as_scalar(&self) -> Option<Scalar> {
        if let Kind::Constant(&[value]) = self.kind { Some(value) } else { None }
    }

    /// The variable, if the node is just that.
    pub fn as_variable(&self) -> Option<VariableId> {
        if let Kind::Variable(id) = self.kind { Some(id) } else { None }
    }

    /// For a swizzle, field or index: what it selects from.
    pub fn base(&self) -> Option<&'a Node<'a>> {
        match self.kind {
            Kind::Swizzle(_, base) | Kind::Field(_, base) | Kind::Index([base, _]) => Some(base),
            _ => None,
        }
    }

    /// This node, then each thing that it selects from: for `a[i].b`, the nodes `a[i].b`, `a[i]` and `a`.
    pub fn access_chain(&self) -> impl Iterator<Item = &Node<'a>> {
        std::iter::successors(Some(self), |node| node.base())
    }

    /// The variable that the node is, or is a part of.
    pub fn root_variable(&self) -> Option<VariableId> {
        self.access_chain().last()?.as_variable()
    }

    /// The same node, standing for other tokens.
    #[inline(always)]
    pub fn at(self, span: Span) -> Node<'a> {
        Node { span, ..self }
    }

    /// The same node at another precision. Booleans and statements have none.
    #[inline(always)]
    pub fn with_precision(self, precision: Precision) -> Node<'a> {
        let has_none = self.ty.is_of(super::ScalarKind::Bool) || self.ty == Ty::VOID || self.ty.is_struct();
        let precision = if has_none { Precision::None } else { precision };
        let has = if let Kind::Constant(_) = self.kind {
            Has::PRECISE_CONSTANT.when(precision != Precision::None)
        } else {
            self.has
        };
        Node { precision, has, ..self }
    }

    /// The same call, known to have a side effect.
    pub fn with_effect(self) -> Node<'a> {
        Node { is_effectful: true, has: self.has | Has::EFFECT, ..self }
    }

    /// Another kind of node with this one's type, precision and span.
    pub fn with_kind(&self, kind: Kind<'a>) -> Node<'a> {
        Node::new(kind, self.ty).with_precision(self.precision).at(self.span)
    }

    /// The same node over other children. It stays as it is if they are too few for its kind.
    pub fn with_children(&self, arena: &'a Arena<'a>, children: &[Node<'a>]) -> Node<'a> {
        match self.kind.over(arena.nodes(children)) {
            Some(Kind::Variable(_)) | None => *self,
            Some(kind) if self.is_effectful => self.with_kind(kind).with_effect(),
            Some(kind) => self.with_kind(kind),
        }
    }

    /// Identifies a node with children, for side tables. A copy has the same key; a rebuilt node has a new one.
    pub fn key(&self) -> NodeKey {
        NodeKey(self.children().as_ptr().addr())
    }
}

/// Only the node itself, since a subtree may be deep enough to overflow the stack.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("ty", &self.ty).field("span", &self.span).finish_non_exhaustive()
    }
}
