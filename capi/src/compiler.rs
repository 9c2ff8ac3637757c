//! Making a compiler, compiling and linking.

use std::borrow::Cow;
use std::ffi::c_char;

use subtend::tree::Ty;
use subtend::{Compiler, FeedbackMode, GlslVersion, LinkOptions, Shader, Source, Spec, Stage, Target};

use crate::results::{SubtendProgram, SubtendShader};
use crate::settings::SubtendCompiler;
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

/// A variable for `subtend_fits_in_rows`. `size` is 1 if it is no array.
#[repr(C)]
pub struct SubtendPacked {
    pub gl_type: u32,
    pub size: u32,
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
        Some(SubtendCompiler::new(Compiler::new(spec), target))
    })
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
        let (stage, texts) = (stage_of(stage)?, unsafe { decode(sources, count) }?);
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
        let options = unsafe { link_options(options) }?;
        let linked = match (&vertex.compiled, &fragment.compiled) {
            (Ok(vertex), Ok(fragment)) => compiler.configured().link(vertex, fragment, &options),
            (Err(errors), _) | (_, Err(errors)) => Err(errors.clone()),
        };
        Some(SubtendProgram::new(linked))
    })
}

/// Completes one stage without the other, as `subtend_shader_translation` does but with the attribute locations of
/// `options`. The result has that stage's translation and a log, and answers no other query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_translate_alone(
    compiler: *const SubtendCompiler,
    shader: *const SubtendShader,
    options: *const SubtendLinkOptions,
) -> *mut SubtendProgram {
    into_raw(|| {
        let (compiler, shader, options) = unsafe { (compiler.as_ref()?, shader.as_ref()?, link_options(options)?) };
        let translate =
            |shader: &Shader| compiler.configured().translate_alone(shader, &options).map(|it| (shader.stage(), it));
        Some(SubtendProgram::alone(shader.compiled.as_ref().map_err(Clone::clone).and_then(translate)))
    })
}

/// Whether the arrays fit in `rows` of four components, by ESSL 1.00 Appendix A.7. Samplers take no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_fits_in_rows(arrays: *const SubtendPacked, count: usize, rows: u32) -> bool {
    let typed = |array: &SubtendPacked| Some((Ty::numeric_from_gl_enum(array.gl_type)?, array.size));
    let Some(arrays) = (unsafe { slice(arrays, count) }) else { return false };
    subtend::reflect::fits_in_rows(arrays.iter().filter_map(typed), rows)
}

pub(crate) fn stage_of(gl_enum: u32) -> Option<Stage> {
    [Stage::Vertex, Stage::Fragment].into_iter().find(|stage| stage.gl_enum() == gl_enum)
}

pub(crate) unsafe fn decode<'c>(sources: *const SubtendSource, count: usize) -> Option<Vec<Cow<'c, str>>> {
    // Checking is much faster than repairing.
    let text = |bytes: &'c [u8]| str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
    let decode = |it: &SubtendSource| unsafe { slice(it.text.cast::<u8>(), it.length) }.map(text);
    unsafe { slice(sources, count) }?.iter().map(decode).collect()
}

pub(crate) unsafe fn link_options(given: *const SubtendLinkOptions) -> Option<LinkOptions> {
    let Some(given) = (unsafe { given.as_ref() }) else { return Some(LinkOptions::default()) };
    let (locations, captured) =
        unsafe { (slice(given.locations, given.location_count)?, slice(given.captured, given.captured_count)?) };
    let captured: Vec<&str> = captured.iter().map(|&it| unsafe { name(it) }).collect::<Option<_>>()?;
    let options = LinkOptions::default()
        .capture(captured, if given.is_separate { FeedbackMode::Separate } else { FeedbackMode::Interleaved });
    locations
        .iter()
        .try_fold(options, |options, it| Some(options.bind_attribute(unsafe { name(it.name) }?, it.location)))
}
