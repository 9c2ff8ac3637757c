//! A keyword-like built-in that gives a constant: `member_count(S)` is the number of fields of a struct type or value.

use std::error::Error;

use subtend::plugin::{Call, Checked, Declaration, Plugin, RegistrationError};
use subtend::{Compiler, Spec, Stage, Target};

struct MemberCount;

impl Plugin for MemberCount {
    fn check<'a>(&self, call: &mut Call<'_, 'a>) -> Checked<'a> {
        let [argument] = call.arguments else { return call.refuse(call.span, "`member_count` takes one argument") };
        match call.module.types.as_struct(argument.ty()) {
            Some(declared) => Checked::Constant(call.module.int(declared.fields.len() as i32)),
            None => call.refuse(argument.span(), format!("`{}` is not a struct", call.module.type_name(argument.ty()))),
        }
    }
}

pub fn register(compiler: Compiler) -> Result<Compiler, RegistrationError> {
    compiler.plugin(Declaration::keyword("example.member_count", "member_count"), MemberCount)
}

const SHADER: &str = "
struct Light { vec3 position; vec3 color; float range; };
uniform float weights[member_count(Light)];
void main() { gl_PointSize = weights[2]; }";

pub fn main() -> Result<(), Box<dyn Error>> {
    let compiler = register(Compiler::new(Spec::WebGl1).target(Target::Essl))?;
    print!("{}", compiler.compile(Stage::Vertex, SHADER)?.code().unwrap_or_default());
    Ok(())
}
