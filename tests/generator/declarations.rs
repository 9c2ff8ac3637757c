//! The shader that computes, from top to bottom: structs, globals, functions and `main`.

use super::calls::{Direction, Function};
use super::effects::Access;
use super::scope::State;
use super::stages::NOTES;
use super::statements::{Exit, Surroundings};
use super::types::{BOOL, FLOAT, INT, Scalar, Type};
use super::{Generator, UNIFORM};

impl Generator {
    pub fn shader(&mut self) {
        self.header();
        self.choose_palette();
        self.globals();
        for _ in 0..self.random.between(1, 2) + usize::from(self.is_large) {
            self.function();
        }
        self.main();
    }

    pub fn numeric_scalar(&mut self) -> Scalar {
        let scalars = [Scalar::Float, Scalar::Float, Scalar::Int, Scalar::Int, Scalar::Uint];
        self.random.pick(&scalars[..if self.essl3 { 5 } else { 4 }])
    }

    fn matrix_type(&mut self) -> Type {
        let sizes = [2, 2, 2, 3, 3, 4];
        let columns = self.random.pick(&sizes);
        Type::Matrix { columns, rows: if self.essl3 { self.random.pick(&sizes) } else { columns } }
    }

    /// The palette's types that an expression can have. ESSL 1.00 can do nothing with an array but index it.
    pub fn value_types(&self) -> Vec<Type> {
        self.palette.iter().filter(|ty| self.essl3 || !matches!(ty, Type::Array(..))).cloned().collect()
    }

    pub fn value_type(&mut self) -> Type {
        self.random.pick(&self.value_types())
    }

    fn choose_palette(&mut self) {
        let floats = Type::Vector(Scalar::Float, self.random.between(2, 4));
        let scalar = if self.random.percent(15) { Scalar::Bool } else { self.numeric_scalar() };
        let others = Type::Vector(scalar, self.random.between(1, 4));
        self.palette = vec![FLOAT, INT, BOOL, floats, others, self.matrix_type()];
        for number in 0..self.random.between(2, 3) {
            let is_array = self.random.percent(50);
            let ty = if is_array { self.array_type() } else { self.struct_type(number) };
            self.palette.push(ty);
        }
    }

    pub fn array_type(&mut self) -> Type {
        let elements: Vec<Type> = self.palette.iter().filter(|ty| !matches!(ty, Type::Array(..))).cloned().collect();
        Type::Array(self.random.pick(&elements).into(), self.random.between(2, 3))
    }

    fn struct_type(&mut self, number: usize) -> Type {
        let fields: Vec<Type> = (0..self.random.between(1, 3))
            .map(|_| if self.essl3 && self.random.percent(30) { self.array_type() } else { self.value_type() })
            .collect();
        let members: Vec<String> = fields.iter().enumerate().map(|(at, ty)| ty.declare(&format!("m{at}"))).collect();
        let ty = Type::Struct { number, fields: fields.into() };
        self.line(&format!("struct {ty} {{ {}; }};", members.join("; ")));
        ty
    }

    fn globals(&mut self) {
        self.declare_uniforms();
        if self.has_textures {
            self.declare_textures();
        }
        self.declare_spelling_helpers();
        self.line(&format!("ivec2 cell;\nvec2 pixel;\n{NOTES}"));
        self.scope.declare("cell", &Type::Vector(Scalar::Int, 2), State::Writable);
        self.scope.declare("pixel", &Type::Vector(Scalar::Float, 2), State::Writable);
        for _ in 0..self.random.between(1, 3) {
            let (name, ty) = (self.scope.fresh_name("g"), self.value_type());
            let (qualifier, state) =
                if self.random.percent(20) { ("const ", State::ReadOnly) } else { ("", State::Writable) };
            let value = self.literal(&ty);
            self.line(&format!("{qualifier}{} = {value};", ty.declare(&name)));
            self.scope.declare(&name, &ty, state);
        }
        self.define_paint();
    }

    fn start_function(&mut self, exit: Exit) {
        self.surroundings = Surroundings { exit, ..Surroundings::default() };
        (self.access, self.size, self.steps) = (Access::default(), 0, 0);
    }

    fn function(&mut self) {
        let name = self.scope.fresh_name("f");
        let result = self.random.percent(85).then(|| self.value_type());
        let directions = [Direction::In, Direction::In, Direction::Out, Direction::InOut];
        let parameters: Vec<(Direction, Type)> =
            (0..self.random.between(0, 3)).map(|_| (self.random.pick(&directions), self.value_type())).collect();
        let declared: Vec<String> = parameters.iter().enumerate().map(declare_parameter).collect();
        let result_name = result.as_ref().map_or("void".to_owned(), Type::to_string);

        self.start_function(result.clone().map_or(Exit::Void, Exit::Value));
        self.braced(&format!("{result_name} {name}({}) {{", declared.join(", ")), "}", |this| {
            for (at, (direction, ty)) in parameters.iter().enumerate() {
                let state = if *direction == Direction::Out { State::Undefined } else { State::Writable };
                this.scope.declare(&format!("p{at}"), ty, state);
            }
            this.define_current_block();
            this.statements(1, if this.is_large { 3 } else { 2 });
            let last = this.return_statement();
            this.line(&last);
        });

        let globals = self.scope.everything();
        let access = Access { reads: self.access.reads & globals, writes: self.access.writes & globals, late_reads: 0 };
        self.functions.push(Function { name, parameters, result, access, size: self.size, steps: self.steps });
    }

    fn main(&mut self) {
        self.start_function(Exit::Main);
        self.braced("void main() {", "}", |this| {
            let pixel = if this.is_vertex { format!("vec2({UNIFORM}.zw)") } else { "floor(gl_FragCoord.xy)".into() };
            this.line(&format!("pixel = {pixel};"));
            this.line(&format!("cell = ivec2(pixel) + {UNIFORM}.xy;"));
            if this.has_textures && !this.is_vertex {
                this.lookups_with_derivatives();
            }
            for _ in 0..2 {
                let ty = this.random.pick(&this.palette);
                this.local_variable(&ty);
            }
            if this.is_large {
                this.statements(3, 5)
            } else {
                this.statements(1, 2)
            }
            this.call_last_function();
            this.line("paint();");
        });
    }

    /// No other function can call the last one, so without this it would often be dead code.
    fn call_last_function(&mut self) {
        let Some(function) = self.functions.pop() else { return };
        self.braced("{", "}", |this| {
            for (_, ty) in function.parameters.iter().filter(|(direction, _)| *direction != Direction::In) {
                this.local_variable(ty);
            }
            match (this.call(&function, 1), &function.result) {
                (Some(call), Some(ty)) => {
                    this.line(&format!("{} = {call};", ty.declare("result")));
                    this.note("result", ty);
                }
                (Some(call), None) => this.line(&format!("{call};")),
                (None, _) => {}
            }
            this.note_current_block();
        });
    }
}

fn declare_parameter((at, (direction, ty)): (usize, &(Direction, Type))) -> String {
    let qualifier = match direction {
        Direction::In => "",
        Direction::Out => "out ",
        Direction::InOut => "inout ",
    };
    format!("{qualifier}{}", ty.declare(&format!("p{at}")))
}
