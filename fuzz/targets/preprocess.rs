//! The preprocessor alone.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (compiler, stage, source) = subtend_fuzz::shader(data);
    let [first, second] = [(); 2].map(|()| compiler.preprocess(stage, &source).map_err(|errors| errors.info_log()));
    assert_eq!(first, second);
});
