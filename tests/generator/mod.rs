//! Random WebGL programs that have exactly one right picture, for comparing a translation with a GL driver.
//!
//! Three rules keep a program well defined, each in a module of its own:
//! - every number is a small integer, so floats are exact and nothing overflows ([`range`]);
//! - no operand writes what another one uses, unless GLSL ES orders the two ([`effects`]);
//! - no variable is read before it is written ([`scope`]).
//!
//! The fragment shader folds the values that it computes, in order, into one digest and paints that.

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
mod statements;
mod switches;
mod types;

use calls::Function;
use effects::{Access, Bans};
pub use random::Random;
use scope::Scope;
use statements::Surroundings;
use types::Type;

/// The programs' only uniform, an `ivec4`. Any components from -500 to 500 keep them well defined.
pub const UNIFORM: &str = "knobs";

pub struct Program {
    pub vertex: String,
    pub fragment: String,
    /// `webgl1` or `webgl2`.
    pub spec: &'static str,
}

/// The same seed always gives the same program. One in five is ESSL 1.00, within the limits of its Appendix A.
pub fn program(seed: u64) -> Program {
    let mut random = Random::new(seed);
    let essl3 = random.percent(80);
    let (spec, prefix) = if essl3 { ("webgl2", "#version 300 es\nin") } else { ("webgl1", "attribute") };
    let vertex = format!("{prefix} vec4 position;\nvoid main() {{ gl_Position = position; }}\n");
    let (is_large, discards) = (seed.is_multiple_of(10), seed % 4 == 3);
    let fragment = Generator { random, essl3, is_large, discards, ..Generator::default() }.fragment_shader();
    Program { vertex, fragment, spec }
}

#[derive(Default)]
struct Generator {
    random: Random,
    essl3: bool,
    /// FXC takes a second over a large program, so only one in ten is.
    is_large: bool,
    discards: bool,
    /// The few types that this program's variables have, so that values often fit one another.
    palette: Vec<Type>,
    functions: Vec<Function>,
    scope: Scope,
    surroundings: Surroundings,
    /// What the code under construction has used so far.
    access: Access,
    /// What the operand under construction must leave alone.
    bans: Bans,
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
