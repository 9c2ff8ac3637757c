//! Source to every target and back, with the tree checker after each pass; and the link of a source with itself.

#![no_main]

use subtend::{LinkOptions, Stage, Target};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (compiler, stage, source) = subtend_fuzz::shader(data);
    if subtend_fuzz::invariants::check(&compiler, stage, &source) {
        let compiler = compiler.target(Target::Hlsl);
        if let [Ok(vertex), Ok(fragment)] =
            [Stage::Vertex, Stage::Fragment].map(|stage| compiler.compile(stage, &source))
        {
            drop(compiler.link(&vertex, &fragment, &LinkOptions::default()));
        }
    }
});
