//! Blocks, local variables, `if`, jumps, and the notes that carry values into the picture.

use super::Generator;
use super::range::Range::Stored;
use super::scope::{DIGEST, State};
use super::types::{BOOL, Scalar, Type};

const MAX_NESTING: usize = 3;
/// Past this inlined size, a function gets no more control flow.
const CROWDED: usize = 250;
pub const DEPTH: usize = 2;

#[derive(Clone, Default)]
pub enum Exit {
    #[default]
    Main,
    Void,
    Value(Type),
}

/// What encloses the statement under construction.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub exit: Exit,
    pub nesting: usize,
    /// The most turns of each enclosing loop.
    pub loops: Vec<usize>,
    /// Those inside the innermost loop.
    pub switches: usize,
    /// At a `continue`, Mesa looks the names in a `do` loop's condition up again, so nothing may hide them.
    pub in_do_loop: bool,
}

impl Surroundings {
    pub fn turns(&self) -> usize {
        self.loops.iter().product()
    }
}

impl Generator {
    /// Ends by noting what the block declared.
    pub fn statements(&mut self, least: usize, most: usize) {
        for _ in 0..self.random.between(least, most) {
            self.statement();
        }
        self.note_current_block();
    }

    /// Runs `generate` one level deeper. Its changes to the surroundings end with it.
    pub fn nested(&mut self, generate: impl FnOnce(&mut Self)) {
        let outer = self.surroundings.clone();
        self.surroundings.nesting += 1;
        generate(self);
        self.surroundings = outer;
    }

    fn statement(&mut self) {
        let roomy =
            self.surroundings.nesting < MAX_NESTING && self.size < if self.is_large { CROWDED } else { CROWDED / 3 };
        let breakable = !self.surroundings.loops.is_empty() || self.surroundings.switches > 0;
        if self.discards && self.random.percent(10) {
            self.guarded_discard();
        }
        match self.random.below(22) {
            0 | 1 if roomy => self.nested(Self::if_statement),
            2..=4 if roomy && self.surroundings.loops.len() < 2 => self.nested(Self::loop_statement),
            5 | 6 if roomy && self.essl3 => self.nested(Self::switch_statement),
            7 | 8 if breakable => self.guarded_jump(),
            7 if !matches!(self.surroundings.exit, Exit::Main) => self.guarded_jump(),
            9..=11 => {
                let ty = self.random.pick(&self.palette);
                self.local_variable(&ty);
            }
            12 | 13 => match self.affordable_call(1, |_| true) {
                Some(call) => self.line(&format!("{call};")),
                None => self.assignment_statement(),
            },
            14 => self.conditional_store(),
            15 if roomy && self.surroundings.loops.len() < 2 => self.carried_value(),
            16 => self.swapped_selections(),
            17 if roomy && self.essl3 => self.nested(Self::guarded_index),
            18 if self.has_textures && self.essl3 => self.lookup_at_level(),
            _ => self.assignment_statement(),
        }
    }

    pub fn assignment_statement(&mut self) {
        let ty = self.value_type();
        match self.assignment(&ty, DEPTH) {
            Some(assignment) => self.line(&format!("{assignment};")),
            None => self.local_variable(&ty),
        }
    }

    pub fn local_variable(&mut self, ty: &Type) {
        let hidden = self.random.pick_if_any(self.scope.shadowable()).map(|variable| variable.name.clone());
        match (ty, hidden) {
            // ESSL 1.00 cannot initialize an array.
            (Type::Array(element, length), _) if !self.essl3 => {
                let name = self.scope.fresh_name("v");
                self.line(&format!("{};", ty.declare(&name)));
                for at in 0..*length {
                    self.assign(&format!("{name}[{at}]"), element);
                }
                self.scope.declare(&name, ty, State::Writable);
            }
            (_, Some(name)) if !self.surroundings.in_do_loop && self.random.percent(25) => self.initialize(&name, ty),
            _ => {
                let name = self.scope.fresh_name("v");
                self.initialize(&name, ty);
            }
        }
    }

    fn initialize(&mut self, name: &str, ty: &Type) {
        let value = self.expression(ty, Stored, DEPTH);
        self.line(&format!("{} = {value};", ty.declare(name)));
        self.scope.declare(name, ty, State::Writable);
    }

    fn assign(&mut self, target: &str, ty: &Type) {
        let value = self.expression(ty, Stored, 1);
        self.line(&format!("{target} = {value};"));
    }

    /// Gives a value to each variable of the current block that has none.
    pub fn define_current_block(&mut self) {
        for at in 0..self.scope.current_block().len() {
            let variable = self.scope.current_block()[at].clone();
            if variable.state == State::Undefined {
                self.assign(&variable.name, &variable.ty);
                self.scope.current_block()[at].state = State::Writable;
            }
        }
    }

    pub fn test(&mut self) -> String {
        if self.random.percent(50) { self.condition(1) } else { self.expression(&BOOL, Stored, DEPTH) }
    }

    fn if_statement(&mut self) {
        let mut keyword = "if";
        let flag = self.random.percent(30).then(|| self.flag());
        loop {
            let test = match &flag {
                Some(flag) if self.random.percent(70) => format!("{}{flag}", self.random.pick(&["", "!"])),
                _ => self.test(),
            };
            let opening = format!("{keyword} ({test}) {{");
            self.braced(&opening, "}", |this| this.statements(1, 2));
            keyword = "else if";
            if self.random.percent(75) {
                break;
            }
        }
        if self.random.percent(40) {
            self.braced("else {", "}", |this| this.statements(1, 2));
        }
    }

    /// A number that is often out of range, and serves as an index where it is not.
    fn guarded_index(&mut self) {
        let (name, value) = (self.scope.fresh_name("k"), self.wrapped(Scalar::Int, 1, 4, 0));
        let test = self.random.pick(&[format!("{name} >= 0 && {name} < 2"), format!("uint({name}) < 2u")]);
        self.line(&format!("int {name} = {value} - 1;"));
        self.braced(&format!("if ({test}) {{"), "}", |this| this.counted_body(&name, 2));
    }

    fn guarded_jump(&mut self) {
        let (test, jump) = (self.test(), self.jump());
        self.line(&format!("if ({test}) {jump}"));
    }

    /// Takes at most one column of pixels, so that most of the picture is left.
    fn guarded_discard(&mut self) {
        let (column, test) = (self.random.below(32), self.test());
        let after = if self.random.percent(40) { self.jump() } else { String::new() };
        self.line(&format!("if (int(gl_FragCoord.x) == {column} && ({test})) {{ discard; {after} }}"));
    }

    pub fn jump(&mut self) -> String {
        let (in_loop, switches) = (!self.surroundings.loops.is_empty(), self.surroundings.switches);
        match self.random.below(5) {
            // Mesa lets a `continue` leave only one of two nested switches.
            0..=2 if in_loop && switches < 2 => "continue;".to_owned(),
            0..=3 if in_loop || switches > 0 => "break;".to_owned(),
            _ => self.return_statement(),
        }
    }

    pub fn return_statement(&mut self) -> String {
        match self.surroundings.exit.clone() {
            Exit::Main => "{ paint(); return; }".to_owned(),
            Exit::Void => "return;".to_owned(),
            Exit::Value(ty) => format!("return {};", self.expression(&ty, Stored, DEPTH)),
        }
    }

    pub fn note_current_block(&mut self) {
        for variable in self.scope.current_block().to_vec() {
            if variable.state != State::Undefined {
                self.note(&variable.name, &variable.ty);
            }
        }
    }

    /// Folds every component of a variable, or of a part of one, into the digest.
    pub fn note(&mut self, place: &str, ty: &Type) {
        match *ty {
            Type::Vector(_, size) => {
                let floats = format!("{}({place})", Type::Vector(Scalar::Float, size));
                self.line(&format!("note({floats});"));
                self.access.reads |= DIGEST;
                self.access.writes |= DIGEST;
                self.size += 2;
            }
            _ => {
                for (at, part) in ty.parts().iter().enumerate() {
                    self.note(&format!("{place}{}", ty.selector(at)), part);
                }
            }
        }
    }
}
