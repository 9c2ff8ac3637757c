//! Prints random, well-defined programs as `subtend batch` requests, one a line, with values for their uniforms.
//!
//! ```sh
//! cargo run --example random_programs -- COUNT [FIRST_SEED]
//! ```

#[path = "../tests/generator/mod.rs"]
mod generator;

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let (count, first_seed) = match numbers.as_deref() {
        Ok(&[count]) => (count, 0),
        Ok(&[count, first_seed]) => (count, first_seed),
        _ => {
            eprintln!("usage: random_programs COUNT [FIRST_SEED]");
            return ExitCode::from(2);
        }
    };
    match print_programs(count, first_seed) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn print_programs(count: u64, first_seed: u64) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for seed in (0..count).map(|offset| first_seed.wrapping_add(offset)) {
        let program = generator::program(seed);
        let uniforms: serde_json::Map<_, _> =
            program.uniforms.into_iter().map(|uniform| (uniform.name, uniform.values.into())).collect();
        let case = serde_json::json!({
            "id": format!("random/{seed}"),
            "spec": program.spec,
            "vertex": program.vertex,
            "fragment": program.fragment,
            "uniforms": uniforms,
        });
        writeln!(out, "{case}")?;
    }
    Ok(())
}
