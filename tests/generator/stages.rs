//! Where a program's results go: to the colour, or from the vertex shader through flat varyings.

use super::Generator;
use super::scope::{State, Variable};
use super::types::{Scalar, Type};

/// Multiplying by an odd number loses nothing modulo 4096, so one wrong value anywhere changes the pixel.
pub const NOTES: &str = "\
float digest = 0.0;
void note(float x) { digest = mod(digest * 5.0 + x, 4096.0); }
void note(vec2 v) { note(dot(v, vec2(1.0, 3.0))); }
void note(vec3 v) { note(dot(v, vec3(1.0, 3.0, 7.0))); }
void note(vec4 v) { note(dot(v, vec4(1.0, 3.0, 7.0, 13.0))); }";

const DIGEST_AS_COLOR: &str = "mod(floor(digest / vec3(1.0, 16.0, 256.0)), 16.0) / 16.0";

impl Generator {
    pub fn header(&mut self) {
        match (self.essl3, self.is_vertex) {
            (true, true) => self.line("#version 300 es\nin vec4 position;"),
            (true, false) => self.line("#version 300 es\nout highp vec4 color;"),
            (false, _) => {}
        }
        self.line("precision highp float;\nprecision highp int;");
    }

    /// Defines `paint`, which ends every run: it notes the globals, and writes the outputs.
    pub fn define_paint(&mut self) {
        let mut globals = self.scope.current_block().to_vec();
        globals.retain(|global| global.state == State::Writable);
        if self.is_vertex {
            let is_passed = |global: &&Variable| global.ty.is_arithmetic();
            self.varyings = globals.iter().filter(is_passed).map(|it| (it.name.clone(), it.ty.clone())).collect();
            self.varyings.push(("digest".to_owned(), Type::Vector(Scalar::Float, 1)));
            self.declare_varyings("out");
        }
        self.braced("void paint() {", "}", |this| {
            for global in &globals {
                this.note(&global.name, &global.ty);
            }
            if this.is_vertex {
                for (name, _) in this.varyings.clone() {
                    this.line(&format!("passed_{name} = {name};"));
                }
                this.line("gl_Position = position;");
            } else {
                this.write_color();
            }
        });
    }

    fn declare_varyings(&mut self, direction: &str) {
        for (name, ty) in self.varyings.clone() {
            self.line(&format!("flat {direction} {ty} passed_{name};"));
        }
    }

    fn write_color(&mut self) {
        let output = if self.essl3 { "color" } else { "gl_FragColor" };
        let alpha = if self.has_textures { "tint" } else { "1.0" };
        self.line(&format!("{output} = vec4({DIGEST_AS_COLOR}, {alpha});"));
    }

    /// The fragment shader for this vertex shader.
    pub fn painter_of_varyings(&self) -> String {
        let mut painter = Generator { essl3: true, varyings: self.varyings.clone(), ..Generator::default() };
        painter.header();
        painter.declare_varyings("in");
        painter.line(NOTES);
        painter.braced("void main() {", "}", |this| {
            for (name, ty) in &self.varyings {
                this.note(&format!("passed_{name}"), ty);
            }
            this.line("note(floor(gl_FragCoord.xy));");
            this.write_color();
        });
        painter.text
    }
}
