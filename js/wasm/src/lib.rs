//! The WebAssembly side of the npm package; `js/src/engine.ts` is the other. For any other target it is empty.
//!
//! A call names an operation, and has a list of strings for its arguments. It is answered with a list of parts. The
//! last is JSON, in which code stands as its position in the list, so that it is never escaped.

#![cfg(target_arch = "wasm32")]
#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod host;
mod inspect;
mod kept;
mod loop_limit;
mod options;
mod reply;
mod shaders;

/// What was wrong with the arguments.
type Misuse = String;

fn answer(operation: &str) -> Result<(), Misuse> {
    match operation {
        "check" => shaders::check(),
        "compile" => shaders::compile(),
        "translate" => shaders::translate(),
        "link" => shaders::link(),
        "shaderInterface" => shaders::shader_interface(),
        "programInterface" => shaders::program_interface(),
        "lookUp" => shaders::look_up(),
        "tree" => inspect::tree(),
        "callGraph" => inspect::call_graph(),
        "explain" => inspect::explain(),
        "checkHlsl" => inspect::check_hlsl(),
        _ => Err(format!("unknown operation `{operation}`")),
    }
}

#[allow(unsafe_code)]
mod exports {
    use super::{answer, host, kept, reply};

    #[unsafe(no_mangle)]
    extern "C" fn call() {
        if let Err(misuse) = answer(&host::receive()) {
            reply::send(&serde_json::json!({"misuse": misuse}));
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn renew(id: kept::Id) -> kept::Id {
        kept::renew(id).unwrap_or(0)
    }
}
