//! Uniforms and a uniform block of the program's own types, and the values to draw with.

use super::scope::State;
use super::types::{Scalar, Type};
use super::{Generator, UNIFORM, Uniform};

const BLOCK: &str = "Block";

impl Generator {
    pub fn declare_uniforms(&mut self) {
        self.line(&format!("uniform ivec4 {UNIFORM};"));
        self.scope.declare(UNIFORM, &Type::Vector(Scalar::Int, 4), State::ReadOnly);
        self.uniforms.push(Uniform { name: UNIFORM.to_owned(), block: None, values: vec![3, -5, 6, 9] });
        self.line("uniform int three;");
        self.uniforms.push(Uniform { name: "three".to_owned(), block: None, values: vec![3] });
        if self.random.percent(40) {
            let declaration = self.uniform(None);
            self.line(&format!("uniform {declaration};"));
        }
        if self.essl3 && self.random.percent(35) {
            let order = self.random.pick(&["", ", row_major"]);
            let members: Vec<String> = (0..self.random.between(1, 3)).map(|_| self.uniform(Some(BLOCK))).collect();
            self.line(&format!("layout(std140{order}) uniform {BLOCK} {{ {}; }};", members.join("; ")));
        }
    }

    /// Brings a new uniform into scope, and returns its declaration.
    fn uniform(&mut self, block: Option<&'static str>) -> String {
        let name = self.scope.fresh_name("u");
        let ty = if self.random.percent(30) { self.array_type() } else { self.random.pick(&self.palette) };
        self.choose_values(&name, &ty, block);
        self.scope.declare(&name, &ty, if ty.has_matrix() { State::Fractional } else { State::ReadOnly });
        ty.declare(&name)
    }

    fn choose_values(&mut self, name: &str, ty: &Type, block: Option<&'static str>) {
        let element = if let Type::Array(element, _) = ty { element } else { ty };
        let Some(scalar) = element.scalar() else {
            for (at, part) in ty.parts().iter().enumerate() {
                self.choose_values(&format!("{name}{}", ty.selector(at)), part, block);
            }
            return;
        };
        let (least, most) = if scalar == Scalar::Bool { (0, 1) } else { (2, 15) };
        let values = (0..ty.components()).map(|_| self.random.between(least, most) as i32).collect();
        self.uniforms.push(Uniform { name: name.to_owned(), block, values });
    }
}
