//! The settings of a compiler. Each function returns whether it took effect.

use std::ffi::c_char;

use subtend::{Compiler, Extension, Extensions, Limit, Limits, Target, Workaround, Workarounds};

use crate::name;

/// An option. Puts `#line` in HLSL.
pub const SUBTEND_LINE_DIRECTIVES: u32 = 0;
/// Refuses shaders whose running time could depend on a texel.
pub const SUBTEND_RESTRICT_TIMING: u32 = 1;
/// Refuses a name that contains `__`, as ANGLE does.
pub const SUBTEND_REFUSE_DOUBLE_UNDERSCORES: u32 = 2;
/// Refuses uniforms that do not pack into the limits. It alone is on by default.
pub const SUBTEND_CHECK_UNIFORM_PACKING: u32 = 3;
/// Adds the warnings for authors to a shader's diagnostics. They stay out of its log.
pub const SUBTEND_LINT: u32 = 4;

/// The settings of one context.
pub struct SubtendCompiler {
    base: Compiler,
    target: Option<Target>,
    limits: Limits,
    extensions: Extensions,
    workarounds: Workarounds,
}

impl SubtendCompiler {
    pub(crate) fn new(base: Compiler, target: Option<Target>) -> SubtendCompiler {
        let (limits, extensions, workarounds) = Default::default();
        SubtendCompiler { base, target, limits, extensions, workarounds }
    }

    pub(crate) fn configured(&self) -> Compiler {
        let base = self.base.clone().target(self.target);
        base.limits(self.limits.clone()).extensions(self.extensions).workarounds(self.workarounds)
    }
}

unsafe fn change(compiler: *mut SubtendCompiler, change: impl FnOnce(Compiler) -> Compiler) -> bool {
    unsafe { compiler.as_mut() }.map(|compiler| compiler.base = change(compiler.base.clone())).is_some()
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

/// Turns on an extension such as "WEBGL_draw_buffers" or "GL_EXT_draw_buffers". False if it adds nothing to the
/// shading language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_enable_extension(
    compiler: *mut SubtendCompiler,
    extension: *const c_char,
) -> bool {
    let (compiler, extension) = unsafe { (compiler.as_mut(), name(extension).and_then(Extension::from_name)) };
    compiler.zip(extension).map(|(compiler, extension)| compiler.extensions.set(extension, true)).is_some()
}

/// Turns a workaround of docs/workarounds.md, such as "clamp_point_size", on or off. False if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_set_workaround(
    compiler: *mut SubtendCompiler,
    workaround: *const c_char,
    is_on: bool,
) -> bool {
    let (compiler, workaround) = unsafe { (compiler.as_mut(), name(workaround).and_then(Workaround::named)) };
    compiler.zip(workaround).map(|(compiler, workaround)| workaround.set(&mut compiler.workarounds, is_on)).is_some()
}

/// Replaces the workarounds by those for a driver: give `GL_VENDOR` and `GL_RENDERER`, or for Direct3D the adapter's
/// description as either. False if the compiler only validates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_choose_workarounds(
    compiler: *mut SubtendCompiler,
    vendor: *const c_char,
    renderer: *const c_char,
) -> bool {
    let choose = |compiler: &mut SubtendCompiler| {
        let (vendor, renderer) = unsafe { (name(vendor)?, name(renderer)?) };
        compiler.workarounds = Workarounds::for_driver(compiler.target?, vendor, renderer);
        Some(())
    };
    unsafe { compiler.as_mut() }.and_then(choose).is_some()
}

/// Turns an option such as SUBTEND_LINE_DIRECTIVES on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_set_option(compiler: *mut SubtendCompiler, option: u32, is_on: bool) -> bool {
    let set = match option {
        SUBTEND_LINE_DIRECTIVES => Compiler::line_directives,
        SUBTEND_RESTRICT_TIMING => Compiler::restrict_timing,
        SUBTEND_REFUSE_DOUBLE_UNDERSCORES => Compiler::refuse_double_underscores,
        SUBTEND_CHECK_UNIFORM_PACKING => Compiler::check_uniform_packing,
        SUBTEND_LINT => Compiler::lint,
        _ => return false,
    };
    unsafe { change(compiler, |base| set(base, is_on)) }
}

/// Defines a macro before each shader, as `#define` would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_define(
    compiler: *mut SubtendCompiler,
    macro_name: *const c_char,
    body: *const c_char,
) -> bool {
    let Some((macro_name, body)) = (unsafe { name(macro_name).zip(name(body)) }) else { return false };
    unsafe { change(compiler, |base| base.define(macro_name, body)) }
}

/// Reads `text` before each shader, and after any prelude that was added earlier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_add_prelude(compiler: *mut SubtendCompiler, text: *const c_char) -> bool {
    unsafe { name(text).is_some_and(|text| change(compiler, |base| base.prelude(text))) }
}

/// Shortens names in ESSL and GLSL to this length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_set_longest_name(compiler: *mut SubtendCompiler, characters: u32) -> bool {
    unsafe { change(compiler, |base| base.longest_name(characters)) }
}

/// Writes names in ESSL and GLSL as `webgl_` and their hash. `hash` may be called from any thread that compiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_hash_names(
    compiler: *mut SubtendCompiler,
    hash: Option<unsafe extern "C" fn(name: *const c_char, length: usize) -> u64>,
) -> bool {
    let Some(hash) = hash else { return false };
    let hash = move |name: &str| unsafe { hash(format!("{name}\0").as_ptr().cast(), name.len()) };
    unsafe { change(compiler, |base| base.hash_names(hash)) }
}
