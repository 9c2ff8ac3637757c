//! WebGL 2's shader and program queries, and a disk cache: `cargo run --example engine --features serde`.
//!
//! Each query only picks an answer and gives it WebGL's form; `None` stands for null. What is left for an engine is the
//! state that it or its driver keeps: attachments, deletion, `validateProgram`, precision formats, the values of
//! uniforms and the bindings of blocks.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use subtend::reflect::{ActiveUniform, ProgramInterface, UniformLocation};
use subtend::{
    CacheKey, Compiler, Diagnostics, Extension, FeedbackMode, GlslVersion, LinkOptions, LoadError, Program, Shader,
    Spec, Stage, Target,
};

const INVALID_INDEX: u32 = u32::MAX;

struct Context {
    compiler: Compiler,
    cache: PathBuf,
}

impl Context {
    fn compile_shader(&self, stage: Stage, source: &str) -> ShaderObject {
        let key = self.compiler.shader_key(stage, &[source.into()]);
        let compiled = self.cached(key, Shader::from_bytes, Shader::to_bytes, || self.compiler.compile(stage, source));
        ShaderObject { stage, source: source.to_owned(), key, compiled }
    }

    fn link_program(&self, vertex: &ShaderObject, fragment: &ShaderObject, options: &LinkOptions) -> ProgramObject {
        let key = self.compiler.program_key(vertex.key, fragment.key, options);
        let link = || self.compiler.link(&vertex.compiled.clone()?, &fragment.compiled.clone()?, options);
        ProgramObject { linked: self.cached(key, Program::from_bytes, Program::to_bytes, link) }
    }

    /// A file that is missing, half written or out of date is only a miss.
    fn cached<T>(
        &self,
        key: CacheKey,
        load: fn(&[u8]) -> Result<T, LoadError>,
        save: fn(&T) -> Vec<u8>,
        make: impl FnOnce() -> Result<T, Diagnostics>,
    ) -> Result<T, Diagnostics> {
        let path = self.cache.join(key.to_string());
        let found = fs::read(&path).ok().and_then(|bytes| load(&bytes).ok());
        found.map_or_else(|| make().inspect(|made| _ = fs::write(&path, save(made))), Ok)
    }
}

/// What WebGL's `any` can be here.
#[derive(Debug, PartialEq)]
enum Value {
    Boolean(bool),
    Number(i64),
    Indices(Vec<usize>),
}

use Value::{Boolean, Indices, Number};

struct ShaderObject {
    stage: Stage,
    source: String,
    key: CacheKey,
    compiled: Result<Shader, Diagnostics>,
}

impl ShaderObject {
    fn get_shader_parameter(&self, name: &str) -> Option<Value> {
        Some(match name {
            "COMPILE_STATUS" => Boolean(self.compiled.is_ok()),
            "SHADER_TYPE" => Number(self.stage.gl_enum().into()),
            _ => return None,
        })
    }

    fn get_shader_info_log(&self) -> String {
        self.compiled.as_ref().map_or_else(|errors| errors, Shader::warnings).info_log()
    }

    fn get_shader_source(&self) -> &str {
        &self.source
    }

    fn get_translated_shader_source(&self) -> &str {
        self.compiled.as_ref().ok().and_then(Shader::code).unwrap_or_default()
    }
}

/// `WebGLActiveInfo`: the name, type and size.
type ActiveInfo<'p> = (&'p str, u32, u32);

struct ProgramObject {
    linked: Result<Program, Diagnostics>,
}

impl ProgramObject {
    fn program(&self) -> Option<&Program> {
        self.linked.as_ref().ok()
    }

    fn interface(&self) -> Option<&ProgramInterface> {
        self.program().map(Program::interface)
    }

    fn get_program_parameter(&self, name: &str) -> Option<Value> {
        let count = |count: fn(&Program) -> usize| Number(self.program().map_or(0, count) as i64);
        let mode = self.program().map(|program| program.feedback_mode).unwrap_or_default();
        Some(match name {
            "LINK_STATUS" => Boolean(self.linked.is_ok()),
            "ACTIVE_ATTRIBUTES" => count(|program| program.interface().attributes.len()),
            "ACTIVE_UNIFORMS" => count(|program| program.interface().uniforms.len()),
            "ACTIVE_UNIFORM_BLOCKS" => count(|program| program.interface().blocks.len()),
            "TRANSFORM_FEEDBACK_VARYINGS" => count(|program| program.feedback.len()),
            "TRANSFORM_FEEDBACK_BUFFER_MODE" => Number(mode.gl_enum().into()),
            _ => return None,
        })
    }

    fn get_program_info_log(&self) -> String {
        self.linked.as_ref().err().map(Diagnostics::info_log).unwrap_or_default()
    }

    fn get_active_attrib(&self, index: usize) -> Option<ActiveInfo<'_>> {
        self.interface()?.attributes.get(index).map(|it| (&*it.name, it.ty.gl_enum(), 1))
    }

    fn get_attrib_location(&self, name: &str) -> i64 {
        self.interface().and_then(|it| it.attribute_location(name)).map_or(-1, i64::from)
    }

    fn get_active_uniform(&self, index: usize) -> Option<ActiveInfo<'_>> {
        self.interface()?.uniforms.get(index).map(|it| (&*it.name, it.ty.gl_enum(), it.size()))
    }

    fn get_uniform_location(&self, name: &str) -> Option<UniformLocation> {
        self.interface()?.uniform_location(name)
    }

    fn get_uniform_indices(&self, names: &[&str]) -> Option<Vec<u32>> {
        let interface = self.interface()?;
        Some(names.iter().map(|name| interface.uniform_index(name).map_or(INVALID_INDEX, |it| it as u32)).collect())
    }

    fn get_active_uniforms(&self, indices: &[usize], name: &str) -> Option<Vec<Value>> {
        let answer: fn(&ActiveUniform) -> Value = match name {
            "UNIFORM_TYPE" => |it| Number(it.ty.gl_enum().into()),
            "UNIFORM_SIZE" => |it| Number(it.size().into()),
            "UNIFORM_BLOCK_INDEX" => |it| Number(it.member.map_or(-1, |it| it.block as i64)),
            "UNIFORM_OFFSET" => |it| Number(it.member.map_or(-1, |it| it.offset.into())),
            "UNIFORM_ARRAY_STRIDE" => |it| Number(it.member.map_or(-1, |it| it.array_stride.into())),
            "UNIFORM_MATRIX_STRIDE" => |it| Number(it.member.map_or(-1, |it| it.matrix_stride.into())),
            "UNIFORM_IS_ROW_MAJOR" => |it| Boolean(it.member.is_some_and(|it| it.is_row_major)),
            _ => return None,
        };
        indices.iter().map(|&index| self.interface()?.uniforms.get(index).map(answer)).collect()
    }

    fn get_uniform_block_index(&self, name: &str) -> u32 {
        self.interface().and_then(|it| it.block_index(name)).map_or(INVALID_INDEX, |it| it as u32)
    }

    fn get_active_uniform_block_name(&self, index: usize) -> Option<&str> {
        Some(&self.interface()?.blocks.get(index)?.name)
    }

    fn get_active_uniform_block_parameter(&self, index: usize, name: &str) -> Option<Value> {
        let block = self.interface()?.blocks.get(index)?;
        Some(match name {
            "UNIFORM_BLOCK_DATA_SIZE" => Number(block.bytes as i64),
            "UNIFORM_BLOCK_ACTIVE_UNIFORMS" => Number(block.uniforms.len() as i64),
            "UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES" => Indices(block.uniforms.clone().collect()),
            "UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER" => Boolean(block.vertex.is_some()),
            "UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER" => Boolean(block.fragment.is_some()),
            _ => return None,
        })
    }

    fn get_frag_data_location(&self, name: &str) -> i64 {
        self.interface().and_then(|it| it.output_location(name)).map_or(-1, i64::from)
    }

    fn get_transform_feedback_varying(&self, index: usize) -> Option<ActiveInfo<'_>> {
        self.program()?.feedback.get(index).map(|it| (&*it.name, it.ty.gl_enum(), it.size()))
    }
}

const VERTEX: &str = "#version 300 es
    uniform Camera { float zoom; mat4 view; };
    in vec4 corner;
    out float depth;
    void main() { gl_Position = view * corner; depth = zoom * float(gl_InstanceID); }";

const FRAGMENT: &str = "#version 300 es
    uniform struct Light { lowp vec4 color; mediump float falloff[2]; } lights[3];
    layout(location = 1) out lowp vec4 color;
    void main() { color = lights[2].color; }";

/// What a page might ask.
fn page(gl: &Context) {
    let (vertex, fragment) = (gl.compile_shader(Stage::Vertex, VERTEX), gl.compile_shader(Stage::Fragment, FRAGMENT));
    assert_eq!(vertex.get_shader_parameter("COMPILE_STATUS"), Some(Boolean(true)), "{}", vertex.get_shader_info_log());
    assert_eq!(vertex.get_shader_source(), VERTEX);
    assert!(vertex.get_translated_shader_source().starts_with("#version 330"));

    let options = LinkOptions::default().bind_attribute("corner", 2).capture(["depth"], FeedbackMode::Separate);
    let program = gl.link_program(&vertex, &fragment, &options);
    drop((vertex, fragment));
    assert_eq!(program.get_program_parameter("ACTIVE_UNIFORMS"), Some(Number(8)), "{}", program.get_program_info_log());
    assert_eq!(program.get_active_attrib(1), Some(("gl_InstanceID", 0x1404, 1)));
    assert_eq!(program.get_attrib_location("corner"), 2);
    assert_eq!(program.get_active_uniform(1), Some(("lights[0].falloff[0]", 0x1406, 2)));
    assert_eq!(program.get_uniform_location("lights[2].color").unwrap().mapped_name, "_ulights[2]._ucolor");
    assert_eq!(program.get_uniform_indices(&["view", "missing"]), Some(vec![7, INVALID_INDEX]));
    assert_eq!(program.get_active_uniforms(&[0, 7], "UNIFORM_OFFSET"), Some(vec![Number(-1), Number(16)]));
    assert_eq!(program.get_uniform_block_index("Camera"), 0);
    assert_eq!(program.get_active_uniform_block_name(0), Some("Camera"));
    assert_eq!(program.get_active_uniform_block_parameter(0, "UNIFORM_BLOCK_DATA_SIZE"), Some(Number(80)));
    assert_eq!(program.get_frag_data_location("color"), 1);
    assert_eq!(program.get_transform_feedback_varying(0), Some(("depth", 0x1406, 1)));
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let extensions = ["WEBGL_multi_draw", "OES_texture_float_linear"].into_iter().filter_map(Extension::from_name);
    let compiler = Compiler::new(Spec::WebGl2).target(Target::Glsl(GlslVersion::V330)).extensions(extensions.collect());
    let gl = Context { compiler, cache: folder.path().to_owned() };

    // The second visit compiles and links nothing.
    for visit in ["first", "second"] {
        page(&gl);
        println!("after the {visit} visit, the cache has {} files", fs::read_dir(&gl.cache)?.count());
    }
    Ok(())
}
