//! Building typed nodes. Constant expressions fold as they are built.
//!
//! The builders trust their operands to fit. A node of operands that do not gets a type that the tree checker refuses.

use super::fold;
use super::{
    BinaryOp, Builtin, FunctionId, Has, Hint, Kind, Module, Name, Node, Precision, Scalar, ScalarKind, Storage,
    Swizzle, Ty, UnaryOp, Variable, VariableId,
};

impl<'a> Module<'a> {
    /// A scalar constant.
    #[inline]
    pub fn scalar(&self, value: Scalar) -> Node<'a> {
        Node::new(Kind::Constant(self.arena.scalar(value)), Ty::scalar(value.kind()))
    }

    /// An `int` constant.
    pub fn int(&self, value: i32) -> Node<'a> {
        self.scalar(Scalar::Int(value))
    }

    /// A `float` constant.
    pub fn float(&self, value: f32) -> Node<'a> {
        self.scalar(Scalar::Float(value))
    }

    /// A `bool` constant.
    pub fn bool(&self, value: bool) -> Node<'a> {
        self.scalar(Scalar::Bool(value))
    }

    /// A scalar, vector or matrix constant; matrices by column.
    #[inline]
    pub(crate) fn constant(&self, ty: Ty, values: impl IntoIterator<Item = Scalar>) -> Node<'a> {
        Node::new(Kind::Constant(self.arena.scalars(values)), ty)
    }

    /// The value of `ty` that is zero, or `false`, throughout.
    pub fn zero(&self, ty: Ty) -> Node<'a> {
        match ty.scalar_kind() {
            Some(kind) => self.constant(ty, (0..ty.components()).map(|_| Scalar::Int(0).convert(kind))),
            None => Node::new(Kind::Construct(&[]), ty),
        }
    }

    /// The use of a variable; for a constant scalar, vector or matrix, its value.
    #[inline]
    pub fn variable(&self, id: VariableId) -> Node<'a> {
        let variable = &self[id];
        let node = match variable.value {
            Some(&value) if variable.ty.is_numeric() => value,
            Some(_) => Node::variable(id, variable.ty, Has::empty()),
            None => {
                let in_block = Has::BLOCK_VARIABLE.when(variable.storage.block().is_some());
                let writable_global = Has::WRITABLE_GLOBAL.when(variable.is_global && variable.storage.is_writable());
                Node::variable(id, variable.ty, Has::RUNTIME_VALUE | in_block | writable_global)
            }
        };
        node.with_precision(variable.precision)
    }

    /// A new nameless local variable, which still needs declaring.
    pub fn temporary(&mut self, ty: Ty, precision: Precision) -> VariableId {
        self.add_variable(Variable::new(Name::NONE, ty, precision))
    }

    /// `op operand`.
    #[inline]
    pub fn unary(&self, op: UnaryOp, operand: Node<'a>) -> Node<'a> {
        match operand.kind() {
            Kind::Constant(values) if op.step().is_none() => {
                operand.with_kind(Kind::Constant(self.arena.scalars(values.iter().map(|&it| fold::unary(op, it)))))
            }
            _ => Node::new(Kind::Unary(op, self.arena.node(operand)), operand.ty()),
        }
    }

    /// `left op right`.
    #[inline]
    pub fn binary(&mut self, op: BinaryOp, left: Node<'a>, right: Node<'a>) -> Node<'a> {
        let ty = op.result(left.ty(), right.ty()).unwrap_or(Ty::ERROR);
        let precision = match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => left.precision(),
            BinaryOp::Comma => right.precision(),
            _ => left.precision().max(right.precision()),
        };
        let is_constant = !left.has(Has::RUNTIME_VALUE) && !right.has(Has::RUNTIME_VALUE) && !ty.is_error();
        let folded = if is_constant { fold::binary(self, op, ty, &left, &right) } else { None };
        let node = match folded {
            Some(folded) => folded.at(left.span().to(right.span())),
            None => Node::new(Kind::Binary(op, self.arena.array([left, right])), ty),
        };
        node.with_precision(precision)
    }

    /// `target = value`.
    pub fn assign(&self, target: Node<'a>, value: Node<'a>) -> Node<'a> {
        self.update(None, target, value)
    }

    /// `target op= value`, or a plain assignment without `op`.
    #[inline]
    pub fn update(&self, op: Option<BinaryOp>, target: Node<'a>, value: Node<'a>) -> Node<'a> {
        Node::new(Kind::Assign(op, self.arena.array([target, value])), target.ty()).with_precision(target.precision())
    }

    /// `condition ? yes : no`.
    pub fn ternary(&self, condition: Node<'a>, yes: Node<'a>, no: Node<'a>) -> Node<'a> {
        match condition.as_scalar() {
            Some(choice) if yes.is_constant() && no.is_constant() => (if choice.is_true() { yes } else { no })
                .with_precision(yes.precision().max(no.precision()))
                .at(condition.span().to(no.span())),
            _ => Node::new(Kind::Ternary(self.arena.array([condition, yes, no])), yes.ty()),
        }
    }

    /// Components of a vector. A swizzle of a swizzle becomes one.
    #[inline]
    pub fn swizzle(&self, base: Node<'a>, swizzle: Swizzle) -> Node<'a> {
        let ty = base.ty().with_size(swizzle.components().len() as u32);
        let kind = match base.kind() {
            Kind::Constant(values) => Kind::Constant(
                self.arena.scalars(swizzle.components().iter().filter_map(|&it| values.get(it as usize).copied())),
            ),
            Kind::Swizzle(first, vector) => Kind::Swizzle(first.then(swizzle), vector),
            _ => Kind::Swizzle(swizzle, self.arena.node(base)),
        };
        Node::new(kind, ty).with_precision(base.precision()).at(base.span())
    }

    /// The field at `position` of a struct.
    pub fn field(&self, base: Node<'a>, position: u32) -> Node<'a> {
        let field = self.types.fields(base.ty()).get(position as usize);
        let (ty, precision) = field.map_or((Ty::ERROR, Precision::None), |field| (field.ty, field.precision));
        let folded = fold::select(self, &base, position as usize, ty);
        let node = folded.unwrap_or_else(|| Node::new(Kind::Field(position, self.arena.node(base)), ty));
        node.with_precision(precision).at(base.span())
    }

    /// `base[index]`.
    pub fn index(&self, base: Node<'a>, index: Node<'a>) -> Node<'a> {
        let ty = self.types.indexed(base.ty()).map_or(Ty::ERROR, |(element, _)| element);
        let folded = index.as_scalar().and_then(|position| fold::select(self, &base, position.to_i64() as usize, ty));
        let node = folded.unwrap_or_else(|| Node::new(Kind::Index(self.arena.array([base, index])), ty));
        node.with_precision(base.precision()).at(base.span().to(index.span()))
    }

    /// The swizzle, field or index `access`, applied to another base.
    pub fn rebase(&self, access: &Node<'a>, base: Node<'a>) -> Node<'a> {
        match access.kind() {
            Kind::Swizzle(swizzle, _) => self.swizzle(base, swizzle),
            Kind::Field(position, _) => self.field(base, position),
            Kind::Index([_, index]) => self.index(base, *index),
            _ => base,
        }
    }

    /// `ty(arguments…)`.
    pub fn construct(&self, ty: Ty, arguments: &[Node<'a>]) -> Node<'a> {
        match fold::constructor(self, ty, arguments) {
            Some(folded) => folded.with_precision(highest_precision(arguments)),
            None => Node::new(Kind::Construct(self.arena.nodes(arguments)), ty),
        }
    }

    /// `value` with components of `kind`.
    pub fn convert(&self, value: Node<'a>, kind: ScalarKind) -> Node<'a> {
        if value.ty().is_of(kind) { value } else { self.construct(value.ty().with_scalar(kind), &[value]) }
    }

    /// A call of one of the shader's functions.
    pub fn call(&self, id: FunctionId, arguments: &[Node<'a>]) -> Node<'a> {
        let function = &self[id];
        let call =
            Node::new(Kind::Call(id, self.arena.nodes(arguments)), function.result).with_precision(function.precision);
        if function.parameters.iter().any(|&it| self[it].storage.is_copied_out()) { call.with_effect() } else { call }
    }

    /// A call of a built-in function whose result is `ty`.
    pub fn builtin(&self, op: Builtin, ty: Ty, arguments: &[Node<'a>]) -> Node<'a> {
        use Builtin::*;
        // ESSL 3.00 §8: as a rule, a result has the highest precision among the arguments.
        let precision = match op {
            TextureSize | TextureLevels | FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
                Precision::High
            }
            PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 | UnpackSnorm2x16 | UnpackUnorm2x16 => Precision::High,
            UnpackHalf2x16 => Precision::Medium,
            _ if op.reads_texels() => arguments.first().map_or(Precision::None, Node::precision),
            _ => highest_precision(arguments),
        };
        let folded = fold::builtin(self, op, ty, arguments);
        folded
            .unwrap_or_else(|| Node::new(Kind::Builtin(op, self.arena.nodes(arguments)), ty))
            .with_precision(precision)
    }

    /// The declaration of a variable.
    #[inline]
    pub fn declare(&self, id: VariableId, value: Option<Node<'a>>) -> Node<'a> {
        Node::statement(Kind::Declare(id, value.map(|value| self.arena.node(value))))
    }

    /// `{ statements… }`.
    #[inline]
    pub fn block(&self, statements: &[Node<'a>]) -> Node<'a> {
        Node::statement(Kind::Block(self.arena.nodes(statements)))
    }

    /// `if (condition) { then… } else { otherwise… }`.
    pub fn if_else(&self, condition: Node<'a>, then: &[Node<'a>], otherwise: &[Node<'a>]) -> Node<'a> {
        let parts = self.arena.array([condition, self.block(then), self.block(otherwise)]);
        Node::statement(Kind::If(Hint::None, parts)).at(condition.span())
    }

    /// `for (start; condition; step) { body… }`. [`Kind::Empty`] stands for a part that is left out.
    pub fn for_loop(&self, [start, condition, step]: [Node<'a>; 3], body: &[Node<'a>]) -> Node<'a> {
        Node::statement(Kind::For(Hint::None, self.arena.array([start, condition, step, self.block(body)])))
    }

    /// A loop that runs what `body` makes of its `int` index, from 0 up to but not including `count`.
    pub fn counted_loop(&mut self, count: u32, body: impl FnOnce(&mut Self, Node<'a>) -> Vec<Node<'a>>) -> Node<'a> {
        let id = self.temporary(Ty::INT, Precision::High);
        let index = self.variable(id);
        let condition = self.binary(BinaryOp::Less, index, self.int(count as i32));
        let header = [self.declare(id, Some(self.int(0))), condition, self.unary(UnaryOp::PreIncrement, index)];
        let body = body(self, index);
        self.for_loop(header, &body)
    }

    /// `return value;`.
    pub fn return_value(&self, value: Node<'a>) -> Node<'a> {
        Node::statement(Kind::Return(Some(self.arena.node(value))))
    }

    /// The definition of a function.
    pub fn define(&self, id: FunctionId, body: &[Node<'a>]) -> Node<'a> {
        Node::statement(Kind::Function(id, self.arena.node(self.block(body))))
    }

    /// A new parameter that is copied in.
    pub fn parameter(&mut self, name: &str, ty: Ty, precision: Precision) -> VariableId {
        let name = self.intern(name);
        let storage = Storage::Parameter(super::Direction::In);
        self.add_variable(Variable { storage, ..Variable::new(name, ty, precision) })
    }

    /// Whether `node` writes to its child at `position`.
    pub fn writes_child(&self, node: &Node<'a>, position: usize) -> bool {
        match node.kind() {
            Kind::Assign(..) => position == 0,
            Kind::Unary(op, _) => op.step().is_some(),
            Kind::Builtin(op, _) => op.writes_argument(position),
            Kind::Call(id, _) => self[id].parameters.get(position).is_some_and(|&it| self[it].storage.is_copied_out()),
            _ => false,
        }
    }

    /// The value of a constant expression: a [`Kind::Constant`], or a [`Kind::Construct`] of constant expressions.
    pub fn constant_value(&self, node: &Node<'a>) -> Option<Node<'a>> {
        fold::value(self, node)
    }
}

fn highest_precision(nodes: &[Node<'_>]) -> Precision {
    nodes.iter().map(Node::precision).max().unwrap_or_default()
}
