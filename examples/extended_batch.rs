//! `subtend batch` with the other examples' built-ins and loop cap added. It draws `fixtures/extending`:
//!
//! ```sh
//! cargo build --example extended_batch
//! examples/direct3d/run --folder fixtures/extending --bin target/debug/examples/extended_batch
//! ```

// Their own `main` is not called from here.
#![allow(dead_code)]

mod cap_loops;
mod member_count;
mod saturate;
mod static_assert;

use std::io::{stdin, stdout};

fn main() -> std::io::Result<()> {
    subtend::batch::serve(stdin().lock(), stdout().lock(), |compiler| {
        let extended = saturate::register(compiler).and_then(member_count::register).and_then(static_assert::register);
        cap_loops::register(extended.expect("the three names are free"), 1000)
    })
}
