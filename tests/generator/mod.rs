//! Random WebGL programs that have exactly one right picture, for comparing a translation with a GL driver.
//!
//! Three rules keep a program well defined, each in a module of its own:
//! - every number is a small integer, so floats are exact and nothing overflows ([`range`]);
//! - no operand writes what another one uses, unless GLSL ES orders the two ([`effects`]);
//! - no variable is read before it is written ([`scope`]).
//!
//! One of the two shaders folds the values that it computes, in order, into one digest, which is painted.

mod assignments;
mod calls;
mod declarations;
mod effects;
mod expressions;
mod loops;
mod places;
mod random;
mod range;
mod scope;
mod spellings;
mod stages;
mod statements;
mod switches;
mod textures;
mod types;
mod uniforms;

use calls::Function;
use effects::{Access, Bans};
pub use random::Random;
use scope::Scope;
use statements::Surroundings;
use types::Type;

/// The `ivec4` uniform that every program has. Any components from -500 to 500 keep it well defined.
pub const UNIFORM: &str = "knobs";

/// Its one attribute is `position`. It may sample `image`, a `sampler2D`, and `counts`, an `isampler2D`: any texels will do.
pub struct Program {
    pub vertex: String,
    pub fragment: String,
    /// `webgl1` or `webgl2`.
    pub spec: &'static str,
    /// The values to draw with, for every uniform and block member.
    pub uniforms: Vec<Uniform>,
}

/// A scalar, vector or matrix, or an array of them.
pub struct Uniform {
    /// As the GL API has it, such as `u3[1].m0`, without a last `[0]`.
    pub name: String,
    /// The block that it is a member of, which has no instance name.
    #[allow(dead_code, reason = "not every user tells the two apart")]
    pub block: Option<&'static str>,
    /// Element by element and column by column. A `bool` is 0 or 1, and floats are whole too.
    pub values: Vec<i32>,
}

/// The same seed always gives the same program. One in five is ESSL 1.00, within the limits of its Appendix A.
pub fn program(seed: u64) -> Program {
    let mut random = Random::new(seed);
    let essl3 = random.percent(80);
    let (is_vertex, has_textures) = (essl3 && random.percent(15), random.percent(25));
    let (is_large, discards) = (seed.is_multiple_of(25), seed % 4 == 3 && !is_vertex);
    let mut generator =
        Generator { random, essl3, is_vertex, has_textures, is_large, discards, ..Generator::default() };
    generator.shader();
    let (spec, prefix) = if essl3 { ("webgl2", "#version 300 es\nin") } else { ("webgl1", "attribute") };
    let (fragment, vertex) = if is_vertex {
        (generator.painter_of_varyings(), generator.text)
    } else {
        (generator.text, format!("{prefix} vec4 position;\nvoid main() {{ gl_Position = position; }}\n"))
    };
    Program { vertex, fragment, spec, uniforms: generator.uniforms }
}

#[derive(Default)]
struct Generator {
    random: Random,
    essl3: bool,
    /// Whether the vertex shader is the one that computes.
    is_vertex: bool,
    has_textures: bool,
    /// FXC takes a second over a large program, so few are.
    is_large: bool,
    discards: bool,
    /// The few types that this program's variables have, so that values often fit one another.
    palette: Vec<Type>,
    uniforms: Vec<Uniform>,
    /// The globals that a vertex shader passes on.
    varyings: Vec<(String, Type)>,
    functions: Vec<Function>,
    scope: Scope,
    surroundings: Surroundings,
    /// What the code under construction has used so far.
    access: Access,
    /// What the operand under construction must leave alone.
    bans: Bans,
    /// Whether it is a part of a uniform.
    reads_uniform: bool,
    /// How many subscripts enclose it.
    open_subscripts: usize,
    /// The current function's count of expressions with every call inlined, which FXC's time follows.
    size: usize,
    /// The most expressions that one run of the current function can evaluate.
    steps: usize,
    text: String,
    indent: usize,
}

impl Generator {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.indent));
    }

    /// Writes `opening`, the indented lines of `body`, and `closing`. What `body` declares ends with it.
    fn braced(&mut self, opening: &str, closing: &str, body: impl FnOnce(&mut Self)) {
        self.line(opening);
        self.indent += 1;
        self.scope.enter();
        body(self);
        self.scope.leave();
        self.indent -= 1;
        self.line(closing);
    }
}
