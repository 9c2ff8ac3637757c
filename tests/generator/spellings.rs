//! The many ways to write one computation. An optimiser acts on values, so its faults show under any of them.

use super::Generator;
use super::range::Range::{Small, Stored};
use super::scope::State;
use super::types::{BOOL, FLOAT, INT, Scalar, Type};

/// A sign that only an optimiser knows, and selections as calls.
const HELPERS: &str = "\
float minus = -1.0;
float choose(bool c, float yes, float no) { if (c) return yes; return no; }
int choose(bool c, int yes, int no) { return c ? yes : no; }";

impl Generator {
    pub fn declare_spelling_helpers(&mut self) {
        self.line(HELPERS);
    }

    /// `-x`, for a signed scalar, vector or matrix.
    pub fn negation(&mut self, ty: &Type, depth: usize) -> String {
        let value = self.operand(ty, Stored, depth);
        match (self.random.below(5), ty.scalar()) {
            (0, Some(Scalar::Float)) => format!("(minus * {value})"),
            (1, Some(Scalar::Float)) => format!("({value} * -1.0)"),
            (2, Some(scalar)) => format!("({} - {value})", scalar.literal(0)),
            _ => format!("(-{value})"),
        }
    }

    /// `abs` of a float, under another name.
    pub fn magnitude(&mut self, depth: usize) -> String {
        let value = self.argument(&FLOAT, Small, depth);
        if self.random.percent(50) { format!("length({value} - 7.0)") } else { format!("distance({value}, 7.0)") }
    }

    /// `c ? yes : no` with every operand evaluated, for a numeric scalar or vector.
    pub fn eager_selection(&mut self, ty: &Type, depth: usize) -> String {
        let [c, yes, no] = [&BOOL, ty, ty].map(|ty| self.operand(ty, Stored, depth));
        match *ty {
            Type::Vector(Scalar::Float | Scalar::Int, 1) if self.random.percent(40) => {
                format!("choose({c}, {yes}, {no})")
            }
            Type::Vector(Scalar::Float, size) if self.essl3 && self.random.percent(50) => {
                format!("mix({no}, {yes}, {}({c}))", Type::Vector(Scalar::Bool, size))
            }
            Type::Vector(Scalar::Float, _) => format!("mix({no}, {yes}, float({c}))"),
            _ => format!("({yes} * {ty}({c}))"),
        }
    }

    /// Keeps a variable, or a part of one, or else replaces it: often by zero.
    pub fn conditional_store(&mut self) {
        let ty = self.vector_type();
        match self.tracked(|this| this.pure_target(&ty)).0 {
            Some(target) => self.keep_or_replace(&target, &ty),
            None => self.local_variable(&ty),
        }
    }

    fn vector_type(&mut self) -> Type {
        let vectors: Vec<Type> = self.palette.iter().filter(|ty| matches!(ty, Type::Vector(..))).cloned().collect();
        self.random.pick(&vectors)
    }

    /// A constant enters a loop whose iterations may each replace it.
    pub fn carried_value(&mut self) {
        let ty = self.vector_type();
        let (name, counter, first) = (self.scope.fresh_name("v"), self.scope.fresh_name("i"), self.literal(&ty));
        let bound = if self.essl3 { self.random.pick(&["3", "three"]) } else { "3" };
        self.line(&format!("{} = {first};", ty.declare(&name)));
        self.scope.declare(&name, &ty, State::Writable);
        self.nested(|this| {
            this.surroundings.loops.push(3);
            this.braced(&format!("for (int {counter} = 0; {counter} < {bound}; {counter}++) {{"), "}", |this| {
                this.scope.declare(&counter, &INT, State::Counter(3));
                this.keep_or_replace(&name, &ty);
            });
        });
    }

    /// `target` has no side effect, so it can be repeated.
    fn keep_or_replace(&mut self, target: &str, ty: &Type) {
        let (keeps, is_zero) = (self.flag(), self.random.percent(60));
        let value = if is_zero { format!("{ty}(0)") } else { self.literal(ty) };
        let (scalar, size) = (ty.scalar(), ty.components());
        let is_integer = matches!(scalar, Some(Scalar::Int | Scalar::Uint));
        let mut spellings = vec![
            format!("if (!{keeps}) {target} = {value};"),
            format!("if ({keeps}) {{}} else {target} = {value};"),
            format!("{target} = {keeps} ? {target} : {value};"),
            format!("{{ {ty} next = {value}; if ({keeps}) next = {target}; {target} = next; }}"),
        ];
        if self.essl3 {
            spellings.push(format!("switch (int({keeps})) {{ case 1: break; default: {target} = {value}; }}"));
        }
        if scalar == Some(Scalar::Float) {
            spellings.push(format!("{target} = mix({target}, {value}, float(!{keeps}));"));
            spellings.push(format!("{target} -= ({target} - {value}) * step(float({keeps}), 0.5);"));
        }
        if ty.is_arithmetic() {
            spellings.push(format!("{target} = {target} * {ty}({keeps}) + {value} * {ty}(!{keeps});"));
            spellings.push(format!("{target} *= {ty}({keeps});"));
        }
        if is_integer && self.essl3 {
            spellings.push(format!("{target} &= {ty}(-int({keeps}));"));
        }
        if ty.is_arithmetic() && (self.essl3 || !is_integer) {
            spellings.push(format!("{target} = min({target}, {ty}({keeps}) * {ty}(15));"));
            spellings.push(format!("{target} = max({target} * {ty}({keeps}), {value});"));
        }
        if size == 1 {
            spellings.push(match scalar {
                Some(Scalar::Bool) => format!("{target} = {keeps} && {target};"),
                _ => format!("{target} = {ty}(choose({keeps}, float({target}), float({value})));"),
            });
        }
        let spelling = self.random.pick(&spellings);
        self.line(&spelling);
        self.size += 4;
    }

    /// Two selections with the same operands, the other way round.
    pub fn swapped_selections(&mut self) {
        let ty = if self.random.percent(50) { FLOAT } else { Type::Vector(Scalar::Float, 2) };
        let (swaps, first, second) = (self.flag(), self.scope.fresh_name("v"), self.scope.fresh_name("v"));
        let is_magnitude = ty == FLOAT && self.random.percent(30);
        let (signed, _) = self.tracked(|this| if is_magnitude { this.magnitude(0) } else { this.negation(&ty, 0) });
        let other = self.expression(&ty, Stored, 0);
        self.line(&format!("{ty} {first} = {signed}, {second} = {other};"));
        let spelling = self.random.pick(&[
            format!("if ({swaps}) {{ {ty} kept = {first}; {first} = {second}; {second} = kept; }}"),
            format!("{{ {ty} kept = {swaps} ? {first} : {second}; {first} = {swaps} ? {second} : {first}; {second} = kept; }}"),
        ]);
        self.line(&spelling);
        for name in [first, second] {
            self.scope.declare(&name, &ty, State::Writable);
        }
    }

    /// A `bool` variable. If it is one that an enclosing `if` has tested, an optimiser can tell its value.
    pub fn flag(&mut self) -> String {
        let flags = self.scope.readable().filter(|variable| variable.ty == BOOL && variable.name.starts_with('c'));
        if let Some(flag) = self.random.pick_if_any(flags)
            && self.random.percent(50)
        {
            return flag.name.clone();
        }
        let (name, test) = (self.scope.fresh_name("c"), self.condition(0));
        self.line(&format!("bool {name} = {test};"));
        self.scope.declare(&name, &BOOL, State::ReadOnly);
        name
    }
}
