//! The HLSL front end and its checks. A last comment names the profile, and every `#include` gives the source itself.

#![no_main]

use subtend::hlsl::{Checker, Include, IncludedFile};
use subtend::passes::analyze::DependencyGraph;
use subtend::tree::Arena;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let source = String::from_utf8_lossy(data).into_owned();
    let (text, mut limits) = (source.clone(), subtend_fuzz::limits());
    limits.max_includes = 16;
    let profile = source.rsplit_once("//").and_then(|(_, last)| last.parse().ok());
    let checker = Checker::new(profile.unwrap_or_else(|| "ps_6_0".parse().unwrap()))
        .limits(limits)
        .includes(move |include: Include<'_>| Ok(IncludedFile { name: include.path.to_owned(), text: text.clone() }));
    let arena = Arena::new();
    match checker.parse(&arena, &source) {
        Ok(parsed) => {
            drop((subtend::write::dump(&parsed.module), DependencyGraph::new(&parsed.module)));
            let [first, second] = [(); 2].map(|()| format!("{:?}", checker.finish(&parsed)));
            assert_eq!(first, second);
        }
        Err(errors) => assert!(errors.has_errors()),
    }
});
