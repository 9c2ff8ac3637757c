//! A function-like built-in: `saturate(x)` clamps a float or vector to the range from 0 to 1.

use std::error::Error;

use subtend::plugin::{Declaration, Lowered, Plugin, RegistrationError};
use subtend::tree::{Builtin, Cx, Edit, Node, Ty};
use subtend::{Compiler, Spec, Stage, Target};

struct Saturate;

impl Plugin for Saturate {
    fn lower<'a>(&self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Lowered<'a> {
        let arguments = [node.children()[0], cx.module.float(0.0), cx.module.float(1.0)];
        Lowered::Tree(cx.module.builtin(Builtin::Clamp, node.ty(), &arguments))
    }
}

pub fn register(compiler: Compiler) -> Result<Compiler, RegistrationError> {
    let types = [Ty::FLOAT, Ty::VEC2, Ty::VEC3, Ty::VEC4];
    let declaration =
        types.into_iter().fold(Declaration::function("example.saturate", "saturate"), |it, ty| it.overload(ty, &[ty]));
    compiler.plugin(declaration, Saturate)
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let compiler = register(Compiler::new(Spec::WebGl1).target(Target::Essl))?;
    let shader =
        compiler.compile(Stage::Fragment, "varying lowp vec4 tint; void main() { gl_FragColor = saturate(tint); }")?;
    print!("{}", shader.code().unwrap_or_default());
    Ok(())
}
