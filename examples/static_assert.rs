//! A keyword-like built-in that only checks: `static_assert(condition);`, at file scope or in a function.

use std::error::Error;

use subtend::plugin::{Call, Checked, Declaration, Plugin, RegistrationError};
use subtend::tree::{Scalar, Ty};
use subtend::{Compiler, Spec, Stage};

struct StaticAssert;

impl Plugin for StaticAssert {
    fn check<'a>(&self, call: &mut Call<'_, 'a>) -> Checked<'a> {
        let condition = call.arguments[0];
        match condition.as_scalar() {
            Some(Scalar::Bool(true)) => Checked::Type(Ty::VOID),
            Some(_) => call.refuse(condition.span(), "this assertion is false"),
            None => call.refuse(condition.span(), "`static_assert` needs a constant expression"),
        }
    }
}

pub fn register(compiler: Compiler) -> Result<Compiler, RegistrationError> {
    let declaration = Declaration::keyword("example.static_assert", "static_assert").overload(Ty::VOID, &[Ty::BOOL]);
    compiler.plugin(declaration, StaticAssert)
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let compiler = register(Compiler::new(Spec::WebGl1))?;
    for lights in ["4", "40"] {
        let source = "static_assert(LIGHTS <= gl_MaxVaryingVectors); void main() {}";
        match compiler.clone().define("LIGHTS", lights).compile(Stage::Vertex, source) {
            Ok(_) => println!("{lights} lights: valid"),
            Err(errors) => print!("{lights} lights: {errors}"),
        }
    }
    Ok(())
}
