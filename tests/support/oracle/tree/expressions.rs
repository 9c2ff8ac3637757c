//! Expressions. Operands are evaluated from left to right.

use subtend::tree::{BinaryOp, Builtin, Kind, Node, Scalar, Ty, UnaryOp};

use super::value::{self, Component, Value};
use super::{Fault, Machine, functions, matrices, operators};
use crate::support::oracle::lanes::{Mask, contains, lanes};

impl<'a> Machine<'_, 'a> {
    /// The result means something only in the active invocations.
    pub(super) fn evaluate(&mut self, node: &Node<'a>) -> Result<Value, Fault> {
        self.count_step(node)?;
        match node.kind() {
            Kind::Constant(scalars) => Ok(scalars.iter().map(|&scalar| [Some(scalar); 4]).collect()),
            Kind::Variable(_) | Kind::Field(..) | Kind::Swizzle(..) | Kind::Index(_) => {
                self.access(node).and_then(|access| self.load(&access))
            }
            Kind::Unary(op, operand) => self.unary(op, operand, node),
            Kind::Binary(BinaryOp::Comma, [left, right]) => self.evaluate(left).and_then(|_| self.evaluate(right)),
            Kind::Binary(op @ (BinaryOp::And | BinaryOp::Or), [left, right]) => {
                let holds = self.test(left)?;
                let mut result = vec![[Some(Scalar::Bool(op == BinaryOp::Or)); 4]];
                self.evaluate_in(if op == BinaryOp::And { holds } else { !holds }, right, &mut result)?;
                Ok(result)
            }
            Kind::Binary(op, [left, right]) => {
                let operands = [self.evaluate(left)?, self.evaluate(right)?];
                self.binary(op, operands, right.ty(), node)
            }
            Kind::Assign(op, [target, source]) => {
                let access = self.access(target)?;
                let value = match op {
                    None => self.evaluate(source)?,
                    Some(op) => {
                        let operands = [self.load(&access)?, self.evaluate(source)?];
                        self.binary(op, operands, source.ty(), node)?
                    }
                };
                self.store(&access, &value).map(|()| value)
            }
            Kind::Ternary([condition, then, otherwise]) => {
                let (holds, mut result) = (self.test(condition)?, value::unwritten(&self.module.types, node.ty()));
                self.evaluate_in(holds, then, &mut result)?;
                self.evaluate_in(!holds, otherwise, &mut result)?;
                Ok(result)
            }
            Kind::Construct([]) => Ok(value::zero(&self.module.types, node.ty())),
            Kind::Construct(arguments) => self.construct(arguments, node),
            Kind::Call(id, arguments) => self.call(id, arguments),
            Kind::Builtin(op, arguments) => self.builtin(op, arguments, node),
            _ => Err(self.fault(node, "the interpreter does not know this kind of node")),
        }
    }

    pub(super) fn written(&self, scalar: Option<Scalar>, user: &Node<'_>) -> Result<Scalar, Fault> {
        scalar.ok_or_else(|| self.fault(user, "it reads something that was never written"))
    }

    /// Computes the value of `node` in each active invocation, from that invocation's operands.
    pub(super) fn for_each_lane(
        &self,
        operands: &[Value],
        node: &Node<'_>,
        compute: impl Fn(&[Vec<Scalar>], usize) -> Result<Vec<Scalar>, Fault>,
    ) -> Result<Value, Fault> {
        let mut result = value::unwritten(&self.module.types, node.ty());
        for lane in lanes(self.active) {
            let in_lane = |operand: &Value| operand.iter().map(|it| self.written(it[lane], node)).collect();
            let operands: Vec<Vec<Scalar>> = operands.iter().map(in_lane).collect::<Result<_, _>>()?;
            let scalars = compute(&operands, lane).map_err(|what| self.fault(node, &what))?;
            result.iter_mut().zip(scalars).for_each(|(component, scalar)| component[lane] = Some(scalar));
        }
        Ok(result)
    }

    fn evaluate_in(&mut self, mask: Mask, node: &Node<'a>, result: &mut Value) -> Result<(), Fault> {
        let all = self.active;
        if all & mask != 0 {
            self.active &= mask;
            value::copy(result, &self.evaluate(node)?, all & mask);
            self.active = all & !self.stopped;
        }
        Ok(())
    }

    fn evaluate_all(&mut self, nodes: &[Node<'a>]) -> Result<Vec<Value>, Fault> {
        nodes.iter().map(|node| self.evaluate(node)).collect()
    }

    fn unary(&mut self, op: UnaryOp, operand: &Node<'a>, node: &Node<'a>) -> Result<Value, Fault> {
        use UnaryOp::*;
        let access = self.access(operand)?;
        let before = self.load(&access)?;
        let after = self.component_wise(&before, &before, node, |scalar, _| operators::unary(op, scalar))?;
        if matches!(op, PreIncrement | PreDecrement | PostIncrement | PostDecrement) {
            self.store(&access, &after)?;
        }
        Ok(if matches!(op, PostIncrement | PostDecrement) { before } else { after })
    }

    fn binary(&self, op: BinaryOp, operands: [Value; 2], right: Ty, node: &Node<'a>) -> Result<Value, Fault> {
        match op {
            BinaryOp::Equal | BinaryOp::NotEqual => self.for_each_lane(&operands, node, |operands, _| {
                Ok(vec![Scalar::Bool((operands[0] == operands[1]) == (op == BinaryOp::Equal))])
            }),
            BinaryOp::MatrixProduct => self.for_each_lane(&operands, node, |operands, _| {
                Ok(matrices::product(&operands[0], &operands[1], right.rows() as usize))
            }),
            _ => self.component_wise(&operands[0], &operands[1], node, |a, b| operators::binary(op, a, b)),
        }
    }

    /// A scalar operand goes with every component of the other.
    fn component_wise(
        &self,
        left: &Value,
        right: &Value,
        node: &Node<'a>,
        compute: impl Fn(Scalar, Scalar) -> Scalar,
    ) -> Result<Value, Fault> {
        let mut result = vec![[None; 4]; left.len().max(right.len())];
        for (component, (a, b)) in result.iter_mut().zip(left.iter().cycle().zip(right.iter().cycle())) {
            for lane in lanes(self.active) {
                component[lane] = Some(compute(self.written(a[lane], node)?, self.written(b[lane], node)?));
            }
        }
        Ok(result)
    }

    /// ESSL 3.00 §5.4.
    fn construct(&mut self, arguments: &[Node<'a>], node: &Node<'a>) -> Result<Value, Fault> {
        let (ty, given) = (node.ty(), self.evaluate_all(arguments)?.concat());
        let Some(kind) = ty.scalar_kind() else { return Ok(given) };
        let constant = |number| [Some(Scalar::Float(number)); 4];
        let component = |position: u32| -> Component {
            let (column, row) = (position / ty.rows(), position % ty.rows());
            match arguments {
                [only] if only.ty().is_scalar() && ty.is_matrix() && row != column => constant(0.0),
                [only] if only.ty().is_scalar() => given[0],
                [only] if only.ty().is_matrix() && ty.is_matrix() => match only.ty() {
                    from if column < from.columns() && row < from.rows() => {
                        given[(column * from.rows() + row) as usize]
                    }
                    _ => constant(f32::from(row == column)),
                },
                _ => given[position as usize],
            }
        };
        let converted = |position| component(position).map(|scalar| Some(value::convert(scalar?, kind)));
        Ok((0..ty.components()).map(converted).collect())
    }

    fn builtin(&mut self, op: Builtin, arguments: &[Node<'a>], node: &Node<'a>) -> Result<Value, Fault> {
        if let (Builtin::Modf, [number, whole]) = (op, arguments) {
            let (number, whole) = (self.evaluate(number)?, self.access(whole)?);
            let part = |take: fn(f32) -> f32| {
                self.component_wise(&number, &number, node, |it, _| Scalar::Float(take(it.to_f32())))
            };
            let fraction = part(|it| if it.is_infinite() { 0f32.copysign(it) } else { it.fract().copysign(it) })?;
            return self.store(&whole, &part(f32::trunc)?).map(|()| fraction);
        }
        let mut values = self.evaluate_all(arguments)?;
        for component in values.iter_mut().flatten() {
            *component = std::array::from_fn(|lane| component[lane].filter(|_| contains(self.active, lane)));
        }
        if op == Builtin::Select {
            return self.select(&values, node);
        }
        let types: Vec<Ty> = arguments.iter().map(Node::ty).collect();
        self.for_each_lane(&values, node, |scalars, lane| {
            let result = self.lookup(op, &values, lane).or_else(|| functions::apply(op, scalars, &types, node.ty()));
            result.ok_or_else(|| format!("the interpreter lacks `{op}`"))
        })
    }

    /// `mix` with booleans only copies, so what it does not choose need not be written.
    fn select(&self, values: &[Value], node: &Node<'a>) -> Result<Value, Fault> {
        let mut result = values[0].clone();
        for (position, component) in result.iter_mut().enumerate() {
            for lane in lanes(self.active) {
                if self.written(values[2][position % values[2].len()][lane], node)? == Scalar::Bool(true) {
                    component[lane] = values[1][position][lane];
                }
            }
        }
        Ok(result)
    }
}
