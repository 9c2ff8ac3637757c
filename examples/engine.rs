//! What a browser engine does: it compiles each stage as it arrives, on any thread, and links later.

use subtend::{Compiler, Diagnostics, Extension, GlslVersion, Limits, LinkOptions, Spec, Stage, Target};

pub fn main() -> Result<(), Diagnostics> {
    let mut limits = Limits::default();
    limits.max_vertex_uniform_vectors = 256;
    let compiler = Compiler::new(Spec::WebGl2)
        .target(Target::Glsl(GlslVersion::V330))
        .limits(limits)
        .extensions([Extension::MultiDraw].into_iter().collect());

    // compileShader
    let (vertex, fragment) = std::thread::scope(|scope| {
        let vertex = scope.spawn(|| compiler.compile(Stage::Vertex, include_str!("../fixtures/programs/skinned.vert")));
        let fragment = compiler.compile(Stage::Fragment, include_str!("../fixtures/programs/skinned.frag"));
        (vertex.join().expect("a compile does not panic"), fragment)
    });
    let (vertex, fragment) = (vertex?, fragment?);

    // bindAttribLocation, linkProgram
    let program = compiler.link(&vertex, &fragment, &LinkOptions::default().bind_attribute("position", 0))?;

    // getActiveAttrib, getActiveUniform, getActiveUniforms
    for attribute in program.vertex.attributes() {
        println!("attribute {} of type {:#x} at location {}", attribute.name, attribute.gl_type(), attribute.slot);
    }
    for uniform in
        [&program.vertex, &program.fragment].into_iter().flat_map(|it| it.uniforms().iter().chain(it.samplers()))
    {
        println!("uniform {} × {}, which the driver calls {}", uniform.name, uniform.size(), uniform.mapped_name);
    }
    for member in vertex.interface().blocks.iter().flat_map(|block| block.uniforms()) {
        println!("block member {} at byte {}", member.name, member.offset);
    }
    Ok(())
}
