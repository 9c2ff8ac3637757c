//! `#include` and preludes in GLSL, through the library.

use subtend::{Code, Compiler, Include, IncludedFile, Limits, Source, Spec, Stage, Version};

fn with_file(text: &str) -> Compiler {
    let file = IncludedFile { name: "lib.glsl".into(), text: text.to_owned() };
    Compiler::new(Spec::WebGl2).includes(move |_: Include<'_>| Ok(file.clone()))
}

fn first_error(compiler: &Compiler, source: &str) -> Code {
    compiler.compile(Stage::Vertex, source).unwrap_err()[0].code
}

#[test]
fn a_browser_knows_nothing_of_includes() {
    let browser = Compiler::new(Spec::WebGl2);
    assert_eq!(first_error(&browser, "#include \"lib\"\nvoid main() {}"), Code::UnknownDirective);
    assert_eq!(first_error(&browser, "#extension GL_GOOGLE_include_directive : require"), Code::UnsupportedExtension);
    assert_eq!(first_error(&browser.prelude("float x;"), "#include <lib>"), Code::UnknownDirective);
}

#[test]
fn quotes_make_a_string_only_in_the_directive() {
    assert_eq!(first_error(&with_file(""), "#include \"a//b\"\nvoid main() { \"text\"; }"), Code::InvalidCharacter);
    assert_eq!(first_error(&with_file("\"text\";"), "#include \"a\"\nvoid main() {}"), Code::InvalidCharacter);
}

#[test]
fn the_info_log_names_the_included_file() {
    let errors = with_file("\n\n#error stop").compile(Stage::Vertex, "#include <lib>").unwrap_err();
    assert_eq!(errors.info_log(), "ERROR: 0:3: #error stop; in lib.glsl\n");
}

#[test]
fn a_file_closes_what_it_opens() {
    assert_eq!(first_error(&with_file("#if 1"), "#include <lib>\n#endif"), Code::UnbalancedConditional);
    assert_eq!(first_error(&with_file("#endif"), "#if 1\n#include <lib>"), Code::UnbalancedConditional);
    assert_eq!(first_error(&with_file("/*"), "#include <lib>\n*/"), Code::UnterminatedComment);
    assert_eq!(first_error(&with_file("#version 100"), "#include <lib>"), Code::BadVersion);
}

#[test]
fn depth_count_and_size_are_bounded() {
    assert_eq!(first_error(&with_file("#include <lib>"), "#include <lib>"), Code::TooManyIncludes);
    assert_eq!(first_error(&with_file(""), &"#include <lib>\n".repeat(5000)), Code::TooManyIncludes);
    let mut limits = Limits::default();
    limits.max_source_size = 100;
    let (blanks, source) = (" ".repeat(40), "#include <lib>\n#include <lib>\n");
    assert_eq!(first_error(&with_file(&blanks).limits(limits.clone()), source), Code::SourceTooLarge);
    assert_eq!(
        first_error(&with_file("").limits(limits).prelude(&blanks).prelude(&blanks), source),
        Code::SourceTooLarge
    );
}

#[test]
fn the_prelude_or_the_shader_gives_the_version() {
    let version = |prelude: &str, shader: &str| {
        let compiler =
            Compiler::new(Spec::WebGl2).prelude(Source { name: "head", text: &format!("{prelude}float x;") });
        let compiled = compiler.compile(Stage::Vertex, &format!("{shader}void main() {{ gl_PointSize = x; }}"));
        compiled.map(|shader| shader.version()).map_err(|errors| errors[0].code)
    };
    let (old, new) = ("#version 100\n", "#version 300 es\n");
    for (prelude, shader) in [("", ""), (old, ""), ("", old), (old, old)] {
        assert_eq!(version(prelude, shader), Ok(Version::Es100));
    }
    for (prelude, shader) in [(new, ""), ("", new), (new, new)] {
        assert_eq!(version(prelude, shader), Ok(Version::Es300));
    }
    for (prelude, shader) in [(old, new), (new, old), (new, "float y;\n#version 300 es\n"), ("", "\n#version 300 es\n")]
    {
        assert_eq!(version(prelude, shader), Err(Code::BadVersion));
    }
}
