//! Making a compiler, compiling and linking.

use std::ffi::c_char;

use subtend::{
    Compiler, Extension, Extensions, FeedbackMode, GlslVersion, Limit, Limits, LinkOptions, Source, Spec, Stage, Target,
};

use crate::results::{SubtendProgram, SubtendShader};
use crate::{free, into_raw, name, slice};

/// A spec.
pub const SUBTEND_WEBGL1: u32 = 0;
pub const SUBTEND_WEBGL2: u32 = 1;
pub const SUBTEND_GLES2: u32 = 2;
pub const SUBTEND_GLES3: u32 = 3;

/// A target. So is a version of desktop GLSL, from 130 to 450.
pub const SUBTEND_VALIDATE_ONLY: u32 = 0;
pub const SUBTEND_HLSL: u32 = 1;
pub const SUBTEND_ESSL: u32 = 2;
pub const SUBTEND_GLSL_COMPATIBILITY: u32 = 3;
pub const SUBTEND_DXBC: u32 = 4;

/// A stage, with GL's own value. Only a program for Direct3D can have a geometry stage.
pub const SUBTEND_VERTEX: u32 = 0x8B31;
pub const SUBTEND_FRAGMENT: u32 = 0x8B30;
pub const SUBTEND_GEOMETRY: u32 = 0x8DD9;

/// The settings of one context.
pub struct SubtendCompiler {
    base: Compiler,
    limits: Limits,
    extensions: Extensions,
}

impl SubtendCompiler {
    fn configured(&self) -> Compiler {
        self.base.clone().limits(self.limits.clone()).extensions(self.extensions)
    }
}

/// A piece of source. It need not end in a NUL. Bytes that are not UTF-8 are allowed in comments.
#[repr(C)]
pub struct SubtendSource {
    pub text: *const c_char,
    pub length: usize,
}

/// A call of `bindAttribLocation`.
#[repr(C)]
pub struct SubtendAttributeLocation {
    pub name: *const c_char,
    pub location: u32,
}

/// What the host has set on a program before linking it. All zero is a valid choice.
#[repr(C)]
pub struct SubtendLinkOptions {
    pub locations: *const SubtendAttributeLocation,
    pub location_count: usize,
    /// The names given to `transformFeedbackVaryings`.
    pub captured: *const *const c_char,
    pub captured_count: usize,
    pub is_separate: bool,
}

/// A compiler with the default limits and no extensions.
#[unsafe(no_mangle)]
pub extern "C" fn subtend_compiler_new(spec: u32, target: u32) -> *mut SubtendCompiler {
    into_raw(|| {
        let spec = match spec {
            SUBTEND_WEBGL1 => Spec::WebGl1,
            SUBTEND_WEBGL2 => Spec::WebGl2,
            SUBTEND_GLES2 => Spec::Gles2,
            SUBTEND_GLES3 => Spec::Gles3,
            _ => return None,
        };
        let target = match target {
            SUBTEND_VALIDATE_ONLY => None,
            SUBTEND_HLSL => Some(Target::Hlsl),
            SUBTEND_DXBC => Some(Target::Dxbc),
            SUBTEND_ESSL => Some(Target::Essl),
            SUBTEND_GLSL_COMPATIBILITY => Some(Target::Glsl(GlslVersion::Compatibility)),
            number => Some(Target::Glsl(GlslVersion::ALL.into_iter().find(|it| it.number() == Some(number))?)),
        };
        Some(SubtendCompiler {
            base: Compiler::new(spec).target(target),
            limits: Limits::default(),
            extensions: Extensions::default(),
        })
    })
}

/// Sets a limit of docs/limits.md, such as "MaxDrawBuffers". False if there is none, or the value is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_set_limit(
    compiler: *mut SubtendCompiler,
    limit: *const c_char,
    value: i64,
) -> bool {
    let (compiler, limit) = unsafe { (compiler.as_mut(), name(limit).and_then(Limit::named)) };
    compiler.zip(limit).is_some_and(|(compiler, limit)| limit.set(&mut compiler.limits, value))
}

/// Turns on an extension such as "GL_EXT_frag_depth". False if it adds nothing to the shading language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_enable_extension(
    compiler: *mut SubtendCompiler,
    extension: *const c_char,
) -> bool {
    let (compiler, extension) = unsafe { (compiler.as_mut(), name(extension).and_then(Extension::from_name)) };
    compiler.zip(extension).map(|(compiler, extension)| compiler.extensions.set(extension, true)).is_some()
}

/// Writes names in ESSL and GLSL as `webgl_` and their hash. `hash` may be called from any thread that compiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_hash_names(
    compiler: *mut SubtendCompiler,
    hash: Option<unsafe extern "C" fn(name: *const c_char, length: usize) -> u64>,
) -> bool {
    let Some((compiler, hash)) = unsafe { compiler.as_mut() }.zip(hash) else { return false };
    compiler.base =
        compiler.base.clone().hash_names(move |name| unsafe { hash(format!("{name}\0").as_ptr().cast(), name.len()) });
    true
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_free(compiler: *mut SubtendCompiler) {
    unsafe { free(compiler) }
}

/// Compiles one stage from `count` pieces, joined end to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compile(
    compiler: *const SubtendCompiler,
    stage: u32,
    sources: *const SubtendSource,
    count: usize,
) -> *mut SubtendShader {
    into_raw(|| {
        let stage = match stage {
            SUBTEND_VERTEX => Stage::Vertex,
            SUBTEND_FRAGMENT => Stage::Fragment,
            _ => return None,
        };
        let decode = |source: &SubtendSource| {
            unsafe { slice(source.text.cast::<u8>(), source.length) }.map(String::from_utf8_lossy)
        };
        let texts: Vec<_> = unsafe { slice(sources, count) }?.iter().map(decode).collect::<Option<_>>()?;
        let compiler = unsafe { compiler.as_ref() }?.configured();
        let compiled = compiler.compile_strings(stage, &texts.iter().map(Source::from).collect::<Vec<_>>());
        Some(SubtendShader::new(compiler, compiled))
    })
}

/// Links two stages. `options` may be NULL. If either stage is invalid, so is the program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_link(
    compiler: *const SubtendCompiler,
    vertex: *const SubtendShader,
    fragment: *const SubtendShader,
    options: *const SubtendLinkOptions,
) -> *mut SubtendProgram {
    into_raw(|| {
        let (compiler, vertex, fragment) = unsafe { (compiler.as_ref()?, vertex.as_ref()?, fragment.as_ref()?) };
        let options =
            unsafe { options.as_ref() }.map_or(Some(LinkOptions::default()), |given| unsafe { link_options(given) })?;
        let linked = match (&vertex.compiled, &fragment.compiled) {
            (Ok(vertex), Ok(fragment)) => compiler.configured().link(vertex, fragment, &options),
            (Err(errors), _) | (_, Err(errors)) => Err(errors.clone()),
        };
        Some(SubtendProgram::new(linked))
    })
}

unsafe fn link_options(given: &SubtendLinkOptions) -> Option<LinkOptions> {
    let (locations, captured) =
        unsafe { (slice(given.locations, given.location_count)?, slice(given.captured, given.captured_count)?) };
    let captured: Vec<&str> = captured.iter().map(|&it| unsafe { name(it) }).collect::<Option<_>>()?;
    let options = LinkOptions::default()
        .capture(captured, if given.is_separate { FeedbackMode::Separate } else { FeedbackMode::Interleaved });
    locations
        .iter()
        .try_fold(options, |options, it| Some(options.bind_attribute(unsafe { name(it.name) }?, it.location)))
}
