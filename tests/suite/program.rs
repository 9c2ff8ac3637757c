//! The program object: what it reports, what it finds by name, and what `compile_module` lets into one.

use subtend::tree::Arena;
use subtend::{Code, Compiler, Extension, Extensions, FeedbackMode, LinkOptions, Program, Spec, Stage, Target};

pub const VERTEX: &str = "#version 300 es
    struct Light { vec3 color; float falloff[2]; };
    uniform Light lights[3];
    uniform float one[1], single, unread;
    uniform Camera { mat4 view; layout(row_major) mat2 spin; };
    uniform Unused { int nothing; };
    uniform Tints { vec4 tint[2]; } tints[2];
    in mat2 turn;
    in vec4 corner, idle;
    out vec2 trail[3];
    void main() {
        trail[1] = turn * spin * vec2(gl_VertexID, gl_InstanceID);
        gl_PointSize = one[0] + single + lights[2].falloff[1] + gl_DepthRange.near;
        gl_Position = view * corner;
    }";

pub const FRAGMENT: &str = "#version 300 es
    precision highp float;
    uniform vec4 first;
    uniform float single;
    uniform sampler2D base, maps[3];
    uniform Tints { vec4 tint[2]; } renamed[2];
    layout(location = 0) out vec4 color;
    layout(location = 2) out vec4 layers[2];
    void main() {
        color = first * single * gl_DepthRange.far + renamed[1].tint[0];
        layers[1] = texture(base, vec2(0)) + texture(maps[2], vec2(0));
    }";

pub fn options() -> LinkOptions {
    LinkOptions::default().bind_attribute("corner", 5).capture(["trail[1]"], FeedbackMode::Separate)
}

fn program(target: impl Into<Option<Target>>) -> Program {
    let compiler = Compiler::new(Spec::WebGl2).target(target);
    let (vertex, fragment) = (compiler.compile(Stage::Vertex, VERTEX), compiler.compile(Stage::Fragment, FRAGMENT));
    compiler.link(&vertex.unwrap(), &fragment.unwrap(), &options()).unwrap()
}

#[test]
fn every_target_lists_the_same_resources() {
    for target in [None, Some(Target::Essl), Some(Target::Hlsl), Some(Target::Dxbc)] {
        let program = program(target);
        let interface = program.interface();
        let attributes: Vec<_> = interface.attributes.iter().map(|it| (it.name.as_str(), it.location)).collect();
        assert_eq!(
            attributes,
            [("turn", Some(0)), ("corner", Some(5)), ("gl_VertexID", None), ("gl_InstanceID", None)]
        );

        let uniforms: Vec<_> = interface.uniforms.iter().map(|it| it.name.as_str()).collect();
        let expected = "lights[0].color lights[0].falloff[0] lights[1].color lights[1].falloff[0] lights[2].color \
            lights[2].falloff[0] one[0] single gl_DepthRange.near gl_DepthRange.far gl_DepthRange.diff first base \
            maps[0] view spin nothing Tints.tint[0]";
        assert_eq!(uniforms.join(" "), expected);
        let spin = interface.uniforms[15].member.unwrap();
        assert_eq!((spin.block, spin.offset, spin.array_stride, spin.matrix_stride), (0, 64, 0, 16));
        assert!(spin.is_row_major && interface.uniforms[17].member.unwrap().block == 2);

        let blocks = interface.blocks.iter();
        let blocks = blocks.map(|it| (&*it.name, it.bytes, it.uniforms.clone(), it.vertex.is_some(), it.fragment));
        let expected = [
            ("Camera", 96, 14..16, true, None),
            ("Unused", 16, 16..17, false, None),
            ("Tints[0]", 32, 17..18, false, Some(2)),
            ("Tints[1]", 32, 17..18, false, Some(3)),
        ];
        assert_eq!(blocks.collect::<Vec<_>>(), expected);
        assert_eq!((program.feedback[0].size(), program.feedback_mode), (1, FeedbackMode::Separate));
    }
}

#[test]
fn names_are_found_as_gl_finds_them() {
    let program = program(Target::Essl);
    let interface = program.interface();
    let location = |name| interface.uniform_location(name).map(|it| (it.index, it.count, it.mapped_name));
    assert_eq!(location("lights[2].color"), Some((4, 1, "_ulights[2]._ucolor".into())));
    assert_eq!(location("lights[0].falloff"), Some((1, 2, "_ulights[0]._ufalloff[0]".into())));
    assert_eq!(location("lights[0].falloff[1]"), Some((1, 1, "_ulights[0]._ufalloff[1]".into())));
    assert_eq!(location("one[0]"), location("one"));
    let absent = "single[0] one[1] one[00] one[+0] one[-0] one[] one[0][0] one] maps[01] maps[4294967296] lights \
        lights[0] lights.color lights[3].color unread view Tints.tint gl_DepthRange.near _usingle";
    for name in absent.split_whitespace().chain(["", "maps[ 1]", "maps[1 ]"]) {
        assert_eq!(location(name), None, "{name}");
    }
    let indices =
        ["maps", "maps[0]", "maps[1]", "Tints.tint", "gl_DepthRange.far"].map(|it| interface.uniform_index(it));
    assert_eq!(indices, [Some(13), Some(13), None, Some(17), Some(9)]);
    let blocks = ["Tints[1]", "Tints", "Tints[2]", "Camera[0]", "tints"].map(|it| interface.block_index(it));
    assert_eq!(blocks, [Some(3), Some(2), None, None, None]);
    let outputs = ["color", "color[0]", "layers", "layers[1]", "layers[2]"].map(|it| interface.output_location(it));
    assert_eq!(outputs, [Some(0), None, Some(2), Some(3), None]);
    let attributes = ["corner", "idle", "gl_VertexID"].map(|it| interface.attribute_location(it));
    assert_eq!(attributes, [Some(5), None, None]);
}

#[test]
fn a_location_on_direct3d_is_that_of_its_element() {
    let program = program(Target::Hlsl);
    let location = |name| program.interface().uniform_location(name).unwrap();
    let offset = |name| [location(name).vertex, location(name).fragment].map(|it| it.map(|it| it.offset));
    assert_eq!(offset("lights[0].falloff[1]"), [Some(32), None]);
    assert_eq!(offset("single")[1], Some(16));
    assert_eq!(location("maps[2]").fragment.unwrap().register, 3);
    assert_eq!(program.fragment.uniform_buffer_size(), 32);
    let driver = program.fragment.driver_constants().iter();
    let last = driver.map(|it| it.offset + it.array_stride * (it.size() - 1)).max().unwrap();
    assert_eq!(program.fragment.driver_buffer_size(), u64::from(last / 16 + 1) * 16);
}

#[cfg(feature = "batch")]
#[test]
fn batch_describes_the_program() {
    use serde_json::{Value, json};

    let request = json!({"spec": "webgl2", "to": "essl", "vertex": VERTEX, "fragment": FRAGMENT, "interface": true,
        "uniform_locations": ["maps[1]", "single[0]"]});
    let mut reply = Vec::new();
    subtend::batch::serve(request.to_string().as_bytes(), &mut reply, |compiler| compiler).unwrap();
    let reply: Value = serde_json::from_slice(&reply).unwrap();
    let [one, single] = [6, 7].map(|at| &reply["vertex"]["uniforms"][at]);
    assert_eq!((&one["array"], &single["array"]), (&json!(true), &Value::Null));
    let program = &reply["link"]["interface"];
    assert_eq!(
        (&program["uniforms"][6]["name"], &program["uniforms"][6]["gl_type"]),
        (&json!("one[0]"), &json!(0x1406))
    );
    assert_eq!(program["blocks"][3]["name"], "Tints[1]");
    assert_eq!(program["uniform_locations"][0]["mapped"], "_umaps[1]");
    assert_eq!(program["uniform_locations"][1], Value::Null);
}

#[test]
fn extensions_go_by_their_webgl_names_too() {
    assert_eq!(Extension::from_name("WEBGL_draw_buffers"), Some(Extension::DrawBuffers));
    assert_eq!(Extension::from_name("oes_standard_derivatives"), Some(Extension::StandardDerivatives));
    assert_eq!(Extension::from_name("OES_texture_float"), None);
    assert!(Extension::ALL.iter().all(|&it| Extension::from_name(it.webgl_name()) == Some(it)));
}

#[test]
fn a_tree_keeps_its_warnings_and_meets_the_rules_of_the_compiler_that_finishes_it() {
    let finish = |reader: Spec, finisher: Compiler, source: &str| {
        let arena = Arena::new();
        let reader = Compiler::new(reader).extensions(Extensions::all());
        finisher.compile_module(reader.parse(&arena, Stage::Fragment, source).unwrap().0)
    };
    let webgl1 = || Compiler::new(Spec::WebGl1);
    let doubtful = "#extension GL_unknown : warn\nvoid main() {}";
    for reader in [Spec::WebGl1, Spec::Gles3] {
        assert_eq!(finish(reader, webgl1(), doubtful).unwrap().warnings().len(), 1);
    }
    let extended = "#extension GL_EXT_frag_depth : enable\nvoid main() { gl_FragDepthEXT = 0.5; }";
    assert_eq!(finish(Spec::WebGl1, webgl1(), extended).unwrap_err()[0].code, Code::InvalidTree);
    assert!(finish(Spec::WebGl1, webgl1().extensions(Extensions::all()), extended).is_ok());
    assert!(finish(Spec::WebGl1, Compiler::new(Spec::WebGl2).extensions(Extensions::all()), extended).is_err());
    assert!(finish(Spec::WebGl2, webgl1(), "#version 300 es\nvoid main() {}").is_err());
    assert!(finish(Spec::Gles2, webgl1(), "int webgl_mine; void main() {}").is_err());
}
