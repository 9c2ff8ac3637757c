//! Operators, accesses and constructors.

use super::locations::{Location, swizzled};
use super::{Selector, Value};
use crate::back::direct3d::dxbc::ir::{Alu, Lane, Vector};
use crate::tree::{BinaryOp, Kind, Node, Scalar, ScalarKind, Swizzle, Ty, UnaryOp};

/// The columns of a matrix; or a scalar or vector, as the only one.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    vectors: [Vector; 4],
    count: usize,
}

impl Columns {
    pub fn iter(self) -> impl Iterator<Item = Vector> + Clone {
        self.vectors.into_iter().take(self.count)
    }

    pub fn transposed(self) -> Columns {
        (0..self.vectors[0].len()).map(|row| self.iter().map(|column| column[row]).collect()).collect()
    }

    /// Whether each column can be an operand as it is.
    fn are_in_registers(self) -> bool {
        self.iter().all(|column| column.only_value().is_some() || column.is_literal())
    }
}

impl FromIterator<Vector> for Columns {
    fn from_iter<I: IntoIterator<Item = Vector>>(vectors: I) -> Columns {
        let mut columns = Columns { vectors: [Vector::EMPTY; 4], count: 0 };
        for (slot, vector) in columns.vectors.iter_mut().zip(vectors) {
            (*slot, columns.count) = (vector, columns.count + 1);
        }
        columns
    }
}

pub(super) fn kind_of(ty: Ty) -> ScalarKind {
    ty.scalar_kind().unwrap_or(ScalarKind::Float)
}

/// The one of `[float, int, uint]` that is for `kind`. Booleans count as unsigned.
pub(super) fn for_kind(kind: ScalarKind, [float, int, uint]: [Alu; 3]) -> Alu {
    match kind {
        ScalarKind::Float => float,
        ScalarKind::Int => int,
        _ => uint,
    }
}

impl<'a> Selector<'a, '_> {
    /// The value of `node`, whose children's values start at `first`.
    pub(super) fn expression(&mut self, node: &Node<'a>, first: usize) -> Value {
        let (ty, operand) = (node.ty(), |selector: &Self, position: usize| selector.values[first + position]);
        match node.kind() {
            Kind::Unary(op, _) => self.unary(op, operand(self, 0), ty),
            Kind::Binary(op, [left, right]) => {
                self.binary(op, (operand(self, 0), left.ty()), (operand(self, 1), right.ty()))
            }
            Kind::Assign(op, [_, right]) => {
                let (target, given) = (operand(self, 0), operand(self, 1));
                let value = op.map_or(given, |op| self.binary(op, (target, ty), (given, right.ty())));
                self.assign(target, value, ty)
            }
            Kind::Ternary(_) => {
                let condition = self.vector(operand(self, 0), Ty::BOOL);
                let [yes, no] = [1, 2].map(|position| self.columns(operand(self, position), ty));
                let chosen = yes.iter().zip(no.iter()).map(|(yes, no)| self.code.select(condition, yes, no)).collect();
                self.value_of(chosen)
            }
            Kind::Swizzle(swizzle, base) => self.swizzle(operand(self, 0), base.ty(), swizzle),
            Kind::Field(position, base) => match operand(self, 0) {
                Value::At(at) => Value::At(self.field(at, base.ty(), position)),
                other => other,
            },
            Kind::Index([base, index]) => {
                let index = self.vector(operand(self, 1), index.ty())[0];
                self.index(operand(self, 0), base.ty(), index)
            }
            Kind::Construct(arguments) => self.construct(ty, arguments, first),
            Kind::Builtin(op, arguments) => self.builtin(op, ty, arguments, first),
            _ => Value::Nothing,
        }
    }

    pub(super) fn constant(&mut self, ty: Ty, values: &[Scalar]) -> Value {
        let mut literal = |value: &Scalar| match *value {
            Scalar::Bool(true) => Lane::TRUE,
            other => self.code.program.literal(other.bits()),
        };
        let columns =
            values.chunks(ty.rows() as usize).map(|column| column.iter().map(&mut literal).collect()).collect();
        self.value_of(columns)
    }

    pub(super) fn columns(&mut self, value: Value, ty: Ty) -> Columns {
        let column = |position| match value {
            Value::At(at) if ty.is_matrix() => self.vector(Value::At(self.element(at, ty, position)), ty.part()),
            _ => self.vector(value, ty),
        };
        (0..ty.columns()).map(column).collect()
    }

    pub(super) fn value_of(&mut self, columns: Columns) -> Value {
        match columns.count {
            1 => Value::Vector(columns.vectors[0]),
            _ => Value::At(Location::of_slot(self.new_slots(columns.iter()))),
        }
    }

    pub(super) fn assign(&mut self, target: Value, value: Value, ty: Ty) -> Value {
        if let Value::At(at) = target {
            self.write(at, value, ty);
        }
        target
    }

    fn swizzle(&mut self, base: Value, ty: Ty, swizzle: Swizzle) -> Value {
        match base {
            Value::At(at) => Value::At(at.swizzled(ty.rows(), swizzle)),
            _ => Value::Vector(swizzled(self.vector(base, ty), swizzle)),
        }
    }

    fn index(&mut self, base: Value, ty: Ty, index: Lane) -> Value {
        match (base, self.code.program.bits(index)) {
            (Value::At(at), _) if !ty.is_vector() => Value::At(self.indexed(at, ty, index)),
            (_, Some(position)) => self.swizzle(base, ty, Swizzle::new([position.min(ty.rows() - 1) as u8])),
            (Value::At(at), None) => Value::At(at.chosen(ty.rows(), index)),
            (_, None) => {
                let candidates = self.vector(base, ty);
                Value::Vector(self.choose_component(candidates, index))
            }
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: Value, ty: Ty) -> Value {
        if let Some(step) = op.step() {
            let one = if ty.is_integer() { self.code.uint(1) } else { Lane::ONE.into() };
            let stepped = self.binary(step, (operand, ty), (Value::Vector(one), ty.with_size(1)));
            return self.assign(operand, stepped, ty);
        }
        let columns = self.columns(operand, ty);
        let result = columns.iter().map(|column| match op {
            UnaryOp::Negate if ty.is_integer() => self.code.alu(Alu::IntNegate, [column]),
            UnaryOp::Negate => self.code.negate(column),
            UnaryOp::Not | UnaryOp::BitNot => self.code.not(column),
            _ => column,
        });
        let result = result.collect();
        self.value_of(result)
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        (left, left_ty): (Value, Ty),
        (right, right_ty): (Value, Ty),
    ) -> Value {
        let kind = kind_of(left_ty);
        match op {
            BinaryOp::Comma => return right,
            BinaryOp::Equal | BinaryOp::NotEqual if !left_ty.is_scalar() => {
                return Value::Vector(self.compare_whole(op, left, right, left_ty));
            }
            _ if !left_ty.is_matrix() && !right_ty.is_matrix() => {
                let (a, b) = (self.vector(left, left_ty), self.vector(right, right_ty));
                return Value::Vector(self.component_wise(op, kind, a, b));
            }
            _ => {}
        }
        let (a, b) = (self.columns(left, left_ty), self.columns(right, right_ty));
        let result = match op {
            BinaryOp::MatrixProduct if left_ty.is_vector() => {
                [self.transform(b.transposed(), a.vectors[0])].into_iter().collect()
            }
            BinaryOp::MatrixProduct => b.iter().map(|column| self.transform(a, column)).collect(),
            _ => {
                let pairs = a.iter().cycle().zip(b.iter().cycle()).take(a.count.max(b.count));
                pairs.map(|(a, b)| self.component_wise(op, kind, a, b)).collect()
            }
        };
        self.value_of(result)
    }

    /// `matrix * vector`, by columns or by rows, whichever lie in registers.
    fn transform(&mut self, matrix: Columns, vector: Vector) -> Vector {
        let rows = matrix.transposed();
        if rows.are_in_registers() && !matrix.are_in_registers() {
            return rows.iter().map(|row| self.code.dot(row, vector)[0]).collect();
        }
        let terms: Columns =
            matrix.iter().zip(vector.lanes()).map(|(column, x)| self.code.multiply(column, x.into())).collect();
        self.code.sum(terms.iter())
    }

    pub(super) fn component_wise(&mut self, op: BinaryOp, kind: ScalarKind, a: Vector, b: Vector) -> Vector {
        use Alu::*;
        let (code, is_float) = (&mut self.code, kind == ScalarKind::Float);
        let (less, at_least) = (
            for_kind(kind, [Less, IntLess, UintLess]),
            for_kind(kind, [GreaterEqual, IntGreaterEqual, UintGreaterEqual]),
        );
        match op {
            BinaryOp::Add => code.alu(if is_float { Add } else { IntAdd }, [a, b]),
            BinaryOp::Subtract if is_float => code.subtract(a, b),
            BinaryOp::Subtract => code.alu(IntSubtract, [a, b]),
            BinaryOp::Multiply | BinaryOp::MatrixProduct => {
                code.alu(if is_float { Multiply } else { IntMultiply }, [a, b])
            }
            BinaryOp::Divide if is_float => code.divide(a, b),
            BinaryOp::Divide | BinaryOp::Remainder => {
                let op = if op == BinaryOp::Divide { UintDivide } else { UintRemainder };
                if kind == ScalarKind::Int { code.divide_signed(op, a, b) } else { code.divide_unsigned(op, a, b) }
            }
            BinaryOp::ShiftLeft => code.alu(ShiftLeft, [a, b]),
            BinaryOp::ShiftRight => {
                code.alu(if kind == ScalarKind::Int { IntShiftRight } else { UintShiftRight }, [a, b])
            }
            BinaryOp::BitAnd | BinaryOp::And => code.alu(And, [a, b]),
            BinaryOp::BitXor | BinaryOp::Xor => code.alu(Xor, [a, b]),
            BinaryOp::BitOr | BinaryOp::Or => code.alu(Or, [a, b]),
            BinaryOp::Less => code.alu(less, [a, b]),
            BinaryOp::Greater => code.alu(less, [b, a]),
            BinaryOp::LessEqual => code.alu(at_least, [b, a]),
            BinaryOp::GreaterEqual => code.alu(at_least, [a, b]),
            BinaryOp::Equal => code.alu(if is_float { Equal } else { IntEqual }, [a, b]),
            BinaryOp::NotEqual => code.alu(if is_float { NotEqual } else { IntNotEqual }, [a, b]),
            BinaryOp::Comma => b,
        }
    }

    /// `==` or `!=` on vectors, matrices, arrays or structs.
    fn compare_whole(&mut self, op: BinaryOp, left: Value, right: Value, ty: Ty) -> Vector {
        let (combine, neutral) = if op == BinaryOp::Equal { (Alu::And, Lane::TRUE) } else { (Alu::Or, Lane::ZERO) };
        let mut pairs = self.vectors(left, ty).into_iter().zip(self.vectors(right, ty));
        let mut so_far = Vector::splat(neutral, 4);
        self.for_each_vector(Location::of_slot(0), ty, &mut |selector, _, ty| {
            let Some((a, b)) = pairs.next() else { return };
            let outcomes = selector.component_wise(op, kind_of(ty), a, b);
            let padded = outcomes.lanes().chain(std::iter::repeat(neutral)).collect();
            so_far = selector.code.alu(combine, [so_far, padded]);
        });
        let deciding: Vector = so_far.lanes().filter(|&lane| lane != neutral).collect();
        if deciding == Vector::EMPTY { neutral.into() } else { self.code.reduce(combine, deciding) }
    }

    /// ESSL 3.00 §5.4.
    fn construct(&mut self, ty: Ty, arguments: &[Node<'a>], first: usize) -> Value {
        if ty.is_aggregate() {
            if arguments.is_empty() {
                return Value::At(self.filled_slots(ty, Lane::ZERO));
            }
            let whole = Location::of_slot(self.slots.len());
            for (argument, position) in arguments.iter().zip(first..) {
                self.copy_to_slots(self.values[position], argument.ty());
            }
            return Value::At(whole);
        }
        let (mut lanes, mut count) = ([Lane::NONE; 32], 0);
        for (argument, position) in arguments.iter().zip(first..) {
            for column in self.columns(self.values[position], argument.ty()).iter() {
                let converted = self.convert(column, kind_of(argument.ty()), kind_of(ty));
                lanes[count..][..4].copy_from_slice(&converted.0);
                count += converted.len();
            }
        }
        let only = if let [only] = arguments { only.ty() } else { Ty::VOID };
        let cell = |column: u32, row: u32| match only {
            _ if only.is_scalar() && (column == row || !ty.is_matrix()) => lanes[0],
            _ if only.is_scalar() => Lane::ZERO,
            _ if !only.is_matrix() || !ty.is_matrix() => lanes[(column * ty.rows() + row) as usize],
            _ if column < only.columns() && row < only.rows() => lanes[(column * only.rows() + row) as usize],
            _ if column == row => Lane::ONE,
            _ => Lane::ZERO,
        };
        self.value_of((0..ty.columns()).map(|column| (0..ty.rows()).map(|row| cell(column, row)).collect()).collect())
    }

    pub(super) fn convert(&mut self, vector: Vector, from: ScalarKind, to: ScalarKind) -> Vector {
        use ScalarKind::{Bool, Float, Int};
        let code = &mut self.code;
        match (from, to) {
            _ if from == to => vector,
            (_, Bool) => {
                code.alu(if from == Float { Alu::NotEqual } else { Alu::IntNotEqual }, [vector, Lane::ZERO.into()])
            }
            (Bool, _) => {
                let one = if to == Float { Lane::ONE.into() } else { code.uint(1) };
                code.alu(Alu::And, [vector, one])
            }
            (Float, _) => code.alu(if to == Int { Alu::FloatToInt } else { Alu::FloatToUint }, [vector]),
            (_, Float) => code.alu(if from == Int { Alu::IntToFloat } else { Alu::UintToFloat }, [vector]),
            _ => vector,
        }
    }
}
