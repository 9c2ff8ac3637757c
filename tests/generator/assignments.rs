//! `=`, the compound assignments, `++` and `--`.

use super::Generator;
use super::range::Range::{Small, Stored};
use super::types::{Scalar, Type};

impl Generator {
    /// Has no brackets round it. `None` if nothing of this type may be written.
    pub fn assignment(&mut self, ty: &Type, depth: usize) -> Option<String> {
        self.tracked(|this| {
            let target = this.target(ty, depth)?;
            let text = if ty.is_arithmetic() && this.random.percent(60) {
                this.update(&target, ty, depth)
            } else {
                format!("{target} = {}", this.expression(ty, Stored, depth))
            };
            this.access.late_reads = 0;
            Some(text)
        })
        .0
    }

    /// An assignment to a scalar, vector or matrix, which may stand before a comma.
    pub fn basic_assignment(&mut self, depth: usize) -> Option<String> {
        let writable: Vec<Type> = self.value_types().into_iter().filter(|ty| self.can_write(ty)).collect();
        let ty = self.random.pick_if_any(writable.into_iter().filter(|ty| ty.scalar().is_some()))?;
        self.assignment(&ty, depth)
    }

    /// Changes each component's magnitude by at most 15.
    fn update(&mut self, target: &str, ty: &Type, depth: usize) -> String {
        let signed = ty.scalar() != Some(Scalar::Uint);
        let sign = if signed { self.random.pick(&["+", "-"]) } else { "+" };
        let right = self.same_or_scalar(ty);
        match (self.random.below(6), ty) {
            (0, _) => format!("{target}{sign}{sign}"),
            (1, _) => format!("{sign}{sign}{target}"),
            (2, &Type::Vector(Scalar::Float, size @ 2..) | &Type::Matrix { columns: size, .. }) => {
                format!("{target} *= {}", self.permutation_matrix(size))
            }
            (2, Type::Vector(Scalar::Int | Scalar::Uint, _)) if self.essl3 => {
                let operator = self.random.pick(&["^=", "|=", "&=", ">>="]);
                format!("{target} {operator} {}", self.expression(&right, Small, depth))
            }
            _ => format!("{target} {sign}= {}", self.expression(&right, Small, depth)),
        }
    }

    fn permutation_matrix(&mut self, size: usize) -> String {
        let ones = self.random.shuffled(0..size);
        let column = |one| (0..size).map(move |row| if row == one { "1.0" } else { "0.0" });
        format!("mat{size}({})", ones.into_iter().flat_map(column).collect::<Vec<_>>().join(", "))
    }
}
