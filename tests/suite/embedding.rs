//! What an engine relies on: reflection, names, the GL targets, and the `mozangle` interface.

use subtend::mozangle::{BuiltInResources, CompileOptions, Output, ShaderSpec, ShaderValidator};
use subtend::{
    Code, Compiler, Diagnostics, Extensions, FeedbackMode, GlslVersion, LinkOptions, Program, Shader, Source, Spec,
    Stage, Target,
};

use crate::support;

const VERTEX: u32 = 0x8B31;
const FRAGMENT: u32 = 0x8B30;

fn link(compiler: &Compiler, vertex: &str, fragment: &str, options: &LinkOptions) -> Result<Program, Diagnostics> {
    compiler.link(&compiler.compile(Stage::Vertex, vertex)?, &compiler.compile(Stage::Fragment, fragment)?, options)
}

#[test]
fn results_and_compilers_cross_threads() {
    fn is_shared<T: Send + Sync + 'static>() {}
    is_shared::<(Compiler, Shader, Program, Diagnostics)>();
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl);
    let compile = || compiler.compile(Stage::Vertex, "void main() { gl_PointSize = 2.0; }").unwrap();
    let elsewhere = std::thread::scope(|scope| scope.spawn(compile).join().unwrap());
    assert_eq!(elsewhere.code(), compile().code());
}

#[test]
fn strings_are_joined_and_numbered() {
    let strings = ["void ma", "in() {\n", "\n  oops;\n}"].map(Source::from);
    let errors = Compiler::new(Spec::WebGl1).compile_strings(Stage::Vertex, &strings).unwrap_err();
    assert_eq!(errors.info_log(), "ERROR: 2:2: there is no variable called `oops`\n");
}

#[test]
fn a_block_has_its_std140_offsets() {
    let source = "#version 300 es\nstruct S { vec2 a; mat2x3 m; };
        layout(row_major) uniform B { float x; vec3 v; S s[2]; layout(column_major) mat2x3 c; bool b[2]; } block[2];
        void main() {}";
    let shader = Compiler::new(Spec::WebGl2).target(Target::Essl).compile(Stage::Vertex, source).unwrap();
    let block = &shader.interface().blocks[0];
    let members = block.uniforms();
    let layout: Vec<_> = members
        .iter()
        .map(|it| (it.name.as_str(), it.gl_type(), it.offset, it.array_stride, it.is_row_major))
        .collect();
    let expected = [
        ("B.x", 0x1406, 0, 0, false),
        ("B.v", 0x8B51, 16, 0, false),
        ("B.s[0].a", 0x8B50, 32, 0, false),
        ("B.s[0].m", 0x8B65, 48, 0, true),
        ("B.s[1].a", 0x8B50, 96, 0, false),
        ("B.s[1].m", 0x8B65, 112, 0, true),
        ("B.c", 0x8B65, 160, 0, false),
        ("B.b", 0x8B56, 192, 16, false),
    ];
    assert_eq!((layout.as_slice(), block.bytes), (expected.as_slice(), 224));
    assert_eq!(shader.interface().mapped_name("B.s[1].m").unwrap(), "_uB._us[1]._um");
    assert_eq!(shader.interface().source_name("_uB[1]").unwrap(), "B[1]");
    assert_eq!(shader.interface().mapped_name("B.missing"), None);
}

#[test]
fn a_link_places_attributes_and_captures_varyings() {
    let vertex = "#version 300 es\nlayout(location = 1) in vec4 a; in mat2 b; in float c; out vec3 v[2];
        void main() { gl_Position = a * vec4(b) * c; v[1] = a.xyz; }";
    let options = LinkOptions::default()
        .bind_attribute("a", 7)
        .bind_attribute("c", 2)
        .capture(["v[1]", "gl_Position"], FeedbackMode::Separate);
    let program =
        link(&Compiler::new(Spec::WebGl2).target(Target::Hlsl), vertex, "#version 300 es\nvoid main() {}", &options)
            .unwrap();
    assert_eq!(program.vertex.attributes().iter().map(|it| it.slot).collect::<Vec<_>>(), [1, 3, 2]);
    let pieces: Vec<Vec<_>> =
        program.feedback.iter().map(|it| it.pieces.iter().map(|it| (it.index, it.count)).collect()).collect();
    assert_eq!(pieces, [[(1, 3)], [(0, 4)]]);
    assert!(program.vertex.code().contains("output.captured_values[0] = asuint(gl_Position);"));
}

#[test]
fn no_name_is_too_long_and_none_meet() {
    for (version, longest) in [("", 256), ("#version 300 es\n", 1024)] {
        let name = "n".repeat(longest - 2);
        let declarations = format!("{version}uniform lowp float {name}, {name}a, {name}b, a__b;");
        let source = format!("{declarations} void main() {{ {name}a; {name}b; a__b; lowp float {name} = {name}; }}");
        let program = link(
            &Compiler::new(Spec::for_source(&source)).target(Target::Essl),
            &source,
            &source,
            &LinkOptions::default(),
        )
        .unwrap();
        let mapped: Vec<&str> = program.vertex.uniforms().iter().map(|it| it.mapped_name.as_str()).collect();
        assert_eq!(program.vertex.uniforms(), program.fragment.uniforms());
        assert!(mapped[0] == format!("_u{name}") && mapped[1] != mapped[2]);
        let mut words = program.vertex.code().split(|c: char| !c.is_alphanumeric() && c != '_');
        assert!(words.all(|word| word.len() <= longest && !word.contains("__")));
    }
}

#[test]
fn names_with_one_hash_are_refused() {
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl).hash_names(|name| name.len() as u64);
    let within = compiler.compile(Stage::Vertex, "uniform float a, b; void main() {}").unwrap_err();
    let across = link(
        &compiler,
        "uniform float a; void main() {}",
        "uniform lowp float b; void main() {}",
        &LinkOptions::default(),
    );
    assert_eq!([within[0].code, across.unwrap_err()[0].code], [Code::BeyondTarget; 2]);
}

#[test]
fn unread_uniforms_stay_for_a_drivers_link_but_not_after_ours() {
    let compiler = Compiler::new(Spec::WebGl1).target(Target::Essl);
    let source = "uniform int count; void main() {}";
    assert!(compiler.compile(Stage::Vertex, source).unwrap().code().unwrap().contains("uniform highp int _ucount;"));
    assert!(!link(&compiler, source, source, &LinkOptions::default()).unwrap().vertex.code().contains("count"));
}

#[test]
fn a_version_refuses_by_name_what_it_cannot_express() {
    let source = "#version 300 es\n#extension GL_OES_shader_multisample_interpolation : require\nsample in lowp float v; void main() {}";
    let compile = |version| {
        Compiler::new(Spec::WebGl2)
            .extensions(Extensions::all())
            .target(Target::Glsl(version))
            .compile(Stage::Fragment, source)
    };
    assert!(compile(GlslVersion::V140).unwrap_err().info_log().contains("GL_OES_shader_multisample_interpolation"));
    assert!(
        compile(GlslVersion::V150)
            .unwrap()
            .code()
            .unwrap()
            .starts_with("#version 150\n#extension GL_ARB_gpu_shader5 : require\n")
    );
    assert!(compile(GlslVersion::Compatibility).unwrap().code().unwrap().starts_with("#version 400\n\n"));
}

#[test]
fn each_mozangle_option_does_its_job() {
    let source = "#version 300 es\nuniform highp sampler2DArray map; uniform int k; invariant centroid out float v;
        void main() {
            struct S { int x; } s;
            { struct S { float y; } t; v += atan(t.y, 2.0); }
            for (int i = 0; i < abs(k); i++) if (isnan(v) || k > s.x) v += texelFetchOffset(map, ivec3(k), 0, ivec2(1, 2)).x;
        }";
    let resources = BuiltInResources { MaxVertexTextureImageUnits: 1, ..Default::default() };
    let validator = ShaderValidator::for_webgl2(VERTEX, Output::Glsl430Core, &resources).unwrap();
    let code = |set: fn(&mut CompileOptions, u64), value| {
        let mut options = CompileOptions::mozangle();
        set(&mut options, value);
        validator.compile(&[source], options).unwrap();
        validator.object_code()
    };
    type Setter = fn(&mut CompileOptions, u64);
    let changes: [(Setter, &str); 8] = [
        (CompileOptions::set_objectCode, "void main()"),
        (CompileOptions::set_emulateAbsIntFunction, "abs_int(_uk)"),
        (CompileOptions::set_emulateIsnanFloatFunction, "isnan_float(_uv)"),
        (CompileOptions::set_emulateAtan2FloatFunction, "atan_float(_ut._uy, 2.0)"),
        (CompileOptions::set_unfoldShortCircuit, "? true : _uk > _us._ux"),
        (CompileOptions::set_removeInvariantAndCentroidForESSL3, "\nout float _uv;"),
        (CompileOptions::set_addAndTrueToLoopCondition, " && true;"),
        (CompileOptions::set_rewriteTexelFetchOffsetToTexelFetch, "texelFetch(_umap, ivec3(_uk) + ivec3(1, 2, 0), 0)"),
    ];
    for (set, text) in changes {
        assert_eq!([0, 1].map(|value| code(set, value).contains(text)), [false, true], "{text}");
    }
    let always: [(Setter, &str); 5] = [
        (CompileOptions::set_initGLPosition, "gl_Position = vec4(0.0);"),
        (CompileOptions::set_initOutputVariables, "_uv = 0.0;"),
        (CompileOptions::set_initializeUninitializedLocals, "_uzero(_us);"),
        (CompileOptions::set_regenerateStructNames, "struct _1uS {"),
        (CompileOptions::set_clampIndirectArrayBounds, "void main()"),
    ];
    for (set, text) in always {
        assert!(code(set, 0) == code(set, 1) && code(set, 0).contains(text), "{text}");
    }
}

#[test]
fn mozangle_limits_apply_unless_they_are_turned_off() {
    let resources = BuiltInResources { MaxCallStackDepth: 1, MaxExpressionComplexity: 8, ..Default::default() };
    let validator = ShaderValidator::for_webgl(FRAGMENT, Output::Essl, &resources).unwrap();
    type Setter = fn(&mut CompileOptions, u64);
    let cases: [(Setter, &str); 3] = [
        (CompileOptions::set_limitCallStackDepth, "void f() {} void main() { f(); }"),
        (
            CompileOptions::set_limitExpressionComplexity,
            "uniform int k; void main() { k + k + k + k + k + k + k + k; }",
        ),
        (
            CompileOptions::set_enforcePackingRestrictions,
            "uniform lowp vec4 a[17]; void main() { gl_FragColor = a[0]; }",
        ),
    ];
    for (set, source) in cases {
        let mut options = CompileOptions::mozangle();
        assert!(validator.compile(&[source], options).is_err() && validator.object_code().is_empty());
        assert!(validator.info_log().starts_with("ERROR: 0:1:"));
        set(&mut options, 0);
        assert_eq!(validator.compile(&[source], options), Ok(()));
    }
    assert!(validator.compile_and_translate(&["highp float x; void main() {}"]).is_err());
    assert!(ShaderValidator::new(VERTEX, ShaderSpec::WebGL3, Output::Essl, &resources).is_none());
}

#[test]
fn mozangle_keeps_the_contexts_constants_and_refuses_double_underscores() {
    let validator = ShaderValidator::for_webgl(VERTEX, Output::Essl, &BuiltInResources::default()).unwrap();
    let mut options = CompileOptions::mozangle();
    options.set_enforcePackingRestrictions(0);
    validator.compile(&["void main() { gl_PointSize = float(gl_MaxVertexUniformVectors); }"], options).unwrap();
    assert!(validator.object_code().contains("gl_PointSize = 128.0;"));

    let source = "uniform float u__x; void main() { gl_PointSize = u__x; }";
    assert!(validator.compile(&[source], options).is_err());
    let native =
        |is_refused| Compiler::new(Spec::WebGl1).refuse_double_underscores(is_refused).compile(Stage::Vertex, source);
    assert!(native(false).is_ok() && native(true).is_err());
}

#[test]
fn mozangle_hashes_and_counts() {
    extern "C" fn length(_: *const std::ffi::c_char, length: usize) -> u64 {
        length as u64 + 0xa0
    }
    let resources = BuiltInResources { HashFunction: Some(length), ..Default::default() };
    let validator = ShaderValidator::for_webgl(VERTEX, Output::Glsl, &resources).unwrap();
    let source =
        "uniform mat3 m; varying mat3 ab[2]; varying vec2 unused; void main() { ab[0] = m; gl_Position = vec4(0); }";
    assert!(validator.compile_and_translate(&[source]).unwrap().starts_with("#version 110\n"));
    assert_eq!(validator.uniform_name_map()["m"], "webgl_a1");
    assert_eq!(validator.get_num_unpacked_varying_vectors(), 7);
}

#[test]
fn what_fxc_would_refuse_fails_to_link_for_direct3d_only() {
    use support::shapes::{each, shader};
    let nested = format!("void f() {{ {} o.x++; }}", each(40, "for (int i@ = 0; i@ < k; i@++)"));
    let table = format!("const float a[] = float[](0.0{});", each(4096, ", @.0"));
    let half_table = |name| format!("const float {name}[] = float[](0.0{});", each(2100, ", @.0"));
    let mut doubling = String::from("float f0(float x) { return sin(x); }");
    doubling.extend((1..=24).map(|at| format!("float f{at}(float x) {{ return f{0}(f{0}(x)); }}", at - 1)));
    let cases = [
        (shader(&nested, &format!("{} f();", "if (o.x < u)".repeat(30))), "70 levels"),
        (shader("", "float a[3000], b[3000]; a[k] = b[k];"), "6064 registers"),
        (shader("float f(int i) { float a[2500]; a[i] = u; return a[k]; }", "o.x = f(k) + f(-k);"), "5064 registers"),
        (shader("struct S { float x; int y; bool z; };", "S a[1500]; a[k].x = u; o.x = a[-k].x;"), "4564 registers"),
        (shader(&[half_table("a"), half_table("b")].concat(), "o.x = a[k] + b[k];"), "4202 registers"),
        (shader(&doubling, "o.x = f24(u);"), "MaxInlinedSize"),
        (shader(&table, "o.x = a[k];"), "4097 registers"),
    ];
    for (fragment, need) in cases {
        let vertex = "#version 300 es\nvoid main() {}";
        let link =
            |target| link(&Compiler::new(Spec::WebGl2).target(target), vertex, &fragment, &LinkOptions::default());
        assert!(link(Target::Hlsl).unwrap_err().info_log().contains(need) && link(Target::Essl).is_ok(), "{need}");
    }
}
