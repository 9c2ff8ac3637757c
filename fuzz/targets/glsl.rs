//! The GLSL front end, and the analyses that any tree must bear.

#![no_main]

use subtend::passes::validate;
use subtend::tree::Arena;
use subtend::write;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (compiler, stage, source) = subtend_fuzz::shader(data);
    let arena = Arena::new();
    match compiler.parse(&arena, stage, &source) {
        Ok((module, _)) => {
            assert!(validate::check_tree(&module).is_empty() && write::source(&module).is_ok());
            drop((write::dump(&module), validate::check_timing(&module).info_log()));
        }
        Err(errors) => assert!(errors.has_errors() && errors.info_log().lines().count() == errors.len()),
    }
});
