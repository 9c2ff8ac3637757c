//! Chooses an expression of a given type, and builds the kinds that have no side effect of their own.

use super::Generator;
use super::range::Range::{self, Small, Stored, Wide};
use super::types::{BOOL, INT, Scalar, Type};

impl Generator {
    /// Safe to use as any operand without brackets. `depth` bounds how far operators nest.
    pub fn expression(&mut self, ty: &Type, range: Range, depth: usize) -> String {
        self.size += 1;
        self.steps += self.surroundings.turns();
        self.tracked(|this| match range {
            Small if ty.is_arithmetic() => this.small(ty, depth),
            Wide if depth > 0 && this.random.percent(60) => this.wide_arithmetic(ty, depth - 1),
            _ if depth == 0 => this.leaf(ty),
            _ => this.compound(ty, depth - 1).unwrap_or_else(|| this.leaf(ty)),
        })
        .0
    }

    fn small(&mut self, ty: &Type, depth: usize) -> String {
        match *ty {
            _ if self.random.percent(25) => self.literal(ty),
            Type::Vector(scalar, size) => self.wrapped(scalar, size, 16, depth),
            _ => self.constructor(ty, Small, depth.saturating_sub(1)),
        }
    }

    fn leaf(&mut self, ty: &Type) -> String {
        let place = if self.random.percent(90) { self.read(ty) } else { None };
        place.unwrap_or_else(|| match *ty {
            // Through a conversion, a type that no variable has can still depend on the pixel.
            Type::Vector(..) | Type::Matrix { .. } if self.random.percent(70) => self.constructor(ty, Stored, 0),
            _ => self.literal(ty),
        })
    }

    /// A constant expression from 0 to 15.
    pub fn literal(&mut self, ty: &Type) -> String {
        if let Type::Vector(scalar, 1) = ty {
            return scalar.literal(self.random.below(16));
        }
        let parts: Vec<String> = ty.parts().iter().map(|part| self.literal(part)).collect();
        format!("{ty}({})", parts.join(", "))
    }

    fn compound(&mut self, ty: &Type, depth: usize) -> Option<String> {
        if self.random.percent(30)
            && let Some(call) = self.call_for_value(ty, depth)
        {
            return Some(call);
        }
        if self.random.percent(15)
            && let Some(texel) = self.fetch(ty, depth)
        {
            return Some(texel);
        }
        // WebGL refuses `?:` on structs and arrays, and `,` on whatever holds an array.
        let basic = ty.scalar().is_some();
        match self.random.below(12) {
            0 | 1 => self.assignment(ty, depth).map(|text| format!("({text})")),
            2 if basic => {
                let condition = self.expression(&BOOL, Stored, depth);
                let (yes, no) = (self.expression(ty, Stored, depth), self.expression(ty, Stored, depth));
                Some(format!("({condition} ? {yes} : {no})"))
            }
            3 if basic => {
                let first = self.basic_assignment(depth)?;
                Some(format!("({first}, {})", self.expression(ty, Stored, depth)))
            }
            4 => self.part_of_value(ty, depth),
            5..=10 if ty.is_arithmetic() => Some(self.stored_arithmetic(ty, depth)),
            5.. if *ty == BOOL => Some(self.logic(depth)),
            5..=8 if basic => Some(self.vector_comparison(ty.parts().len(), depth)),
            5..=7 => None,
            _ => Some(self.constructor(ty, Stored, depth)),
        }
    }

    fn logic(&mut self, depth: usize) -> String {
        match self.random.below(10) {
            0..=3 => {
                let (left, right) = (self.condition(depth), self.expression(&BOOL, Stored, depth + 1));
                format!("({left} {} {right})", self.random.pick(&["&&", "||"]))
            }
            4 => format!("(!{} ^^ {})", self.operand(&BOOL, Stored, depth), self.operand(&BOOL, Stored, depth)),
            5 => {
                let ty = Type::Vector(Scalar::Bool, self.random.between(2, 4));
                format!("{}({})", self.random.pick(&["any", "all"]), self.argument(&ty, Stored, depth + 1))
            }
            6 | 7 => {
                let (ty, operator) = (self.value_type(), self.random.pick(&["==", "!="]));
                format!("({} {operator} {})", self.operand(&ty, Stored, depth), self.operand(&ty, Stored, depth))
            }
            _ => self.condition(depth),
        }
    }

    /// A comparison of small numbers, which goes both ways more often than other `bool` expressions do.
    pub fn condition(&mut self, depth: usize) -> String {
        let scalar = self.numeric_scalar();
        let operator = self.random.pick(&["<", "<=", ">", ">="]);
        let threshold = scalar.literal(self.random.between(3, 12));
        format!("({} {operator} {threshold})", self.wrapped(scalar, 1, 16, depth))
    }

    fn vector_comparison(&mut self, size: usize, depth: usize) -> String {
        let ty = Type::Vector(self.numeric_scalar(), size);
        let name = self.random.pick(&["lessThan", "greaterThanEqual", "equal", "notEqual"]);
        format!("{name}({}, {})", self.argument(&ty, Small, depth), self.argument(&ty, Small, depth))
    }

    fn constructor(&mut self, ty: &Type, range: Range, depth: usize) -> String {
        let arguments: Vec<String> = self
            .constructor_parameters(ty)
            .iter()
            .map(|parameter| {
                // A negative number has no defined `uint`.
                let to_unsigned = ty.scalar() == Some(Scalar::Uint) && parameter.scalar() != ty.scalar();
                self.argument(parameter, if to_unsigned { Small } else { range }, depth)
            })
            .collect();
        format!("{ty}({})", arguments.join(", "))
    }

    fn constructor_parameters(&mut self, ty: &Type) -> Vec<Type> {
        let source = if self.random.percent(15) { Scalar::Bool } else { self.numeric_scalar() };
        match (self.random.below(4), ty) {
            (_, Type::Array(..) | Type::Struct { .. }) => ty.parts(),
            // Mesa gets the diagonal wrong if the result, or a matrix argument, has more columns than rows.
            (_, Type::Matrix { columns, rows }) if columns > rows => ty.parts(),
            (0, _) => vec![Type::Vector(source, 1)],
            (1, Type::Matrix { .. }) if self.essl3 => {
                let (columns, rows) = (self.random.between(2, 4), self.random.between(2, 4));
                vec![Type::Matrix { columns: columns.min(rows), rows }]
            }
            (_, Type::Matrix { .. }) => ty.parts(),
            (1, &Type::Vector(_, size)) => vec![Type::Vector(source, self.random.between(size, 4))],
            (_, &Type::Vector(scalar, size @ 2..)) => {
                let first = self.random.between(1, size - 1);
                vec![Type::Vector(source, first), Type::Vector(scalar, size - first)]
            }
            _ => vec![INT],
        }
    }
}
