//! Bytes that the caller owns, shaders and programs as such bytes, and the keys for a cache of them.

use std::ffi::c_char;

use subtend::{CacheKey, Program, Shader, Source};

use crate::compiler::{SubtendLinkOptions, SubtendSource, decode, link_options, stage_of};
use crate::results::{SubtendProgram, SubtendShader};
use crate::settings::SubtendCompiler;
use crate::{free, into_raw, slice};

/// Bytes or text. A NUL follows them.
#[repr(C)]
pub struct SubtendBytes {
    pub data: *const c_char,
    pub length: usize,
}

impl SubtendBytes {
    pub(crate) fn new(bytes: impl Into<Vec<u8>>) -> SubtendBytes {
        let mut bytes = bytes.into();
        let length = bytes.len();
        bytes.push(0);
        SubtendBytes { data: Box::into_raw(bytes.into_boxed_slice()).cast(), length }
    }
}

impl Drop for SubtendBytes {
    fn drop(&mut self) {
        unsafe { free(std::ptr::slice_from_raw_parts_mut(self.data.cast_mut(), self.length + 1)) }
    }
}

/// A SHA-256 hash of all that a result depends on.
#[repr(C)]
pub struct SubtendKey {
    pub bytes: [u8; 32],
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_bytes_free(bytes: *mut SubtendBytes) {
    unsafe { free(bytes) }
}

/// The shader for a cache or another process; NULL if it is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_to_bytes(shader: *const SubtendShader) -> *mut SubtendBytes {
    into_raw(|| Some(SubtendBytes::new(unsafe { shader.as_ref() }?.compiled.as_ref().ok()?.to_bytes())))
}

/// NULL if the bytes are damaged or from another version. `compiler` has the limits for `subtend_shader_translation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_from_bytes(
    compiler: *const SubtendCompiler,
    data: *const c_char,
    length: usize,
) -> *mut SubtendShader {
    into_raw(|| {
        let (compiler, bytes) = unsafe { (compiler.as_ref()?, slice(data.cast::<u8>(), length)?) };
        Some(SubtendShader::new(compiler.configured(), Ok(Shader::from_bytes(bytes).ok()?)))
    })
}

/// The program for a cache or another process; NULL if it is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_to_bytes(program: *const SubtendProgram) -> *mut SubtendBytes {
    into_raw(|| Some(SubtendBytes::new(unsafe { program.as_ref() }?.linked.as_ref()?.to_bytes())))
}

/// NULL if the bytes are damaged or from another version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_from_bytes(data: *const c_char, length: usize) -> *mut SubtendProgram {
    into_raw(|| Some(SubtendProgram::new(Ok(Program::from_bytes(unsafe { slice(data.cast::<u8>(), length) }?).ok()?))))
}

unsafe fn write_key(key: *mut SubtendKey, make: impl FnOnce() -> Option<CacheKey>) -> bool {
    make().filter(|_| !key.is_null()).map(|CacheKey(bytes)| unsafe { key.write(SubtendKey { bytes }) }).is_some()
}

/// Sets `key` to one that changes with the version and with every setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_compiler_key(compiler: *const SubtendCompiler, key: *mut SubtendKey) -> bool {
    unsafe { write_key(key, || Some(compiler.as_ref()?.configured().cache_key())) }
}

/// Sets `key` to that of what `subtend_compile` gives for these arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_key(
    compiler: *const SubtendCompiler,
    stage: u32,
    sources: *const SubtendSource,
    count: usize,
    key: *mut SubtendKey,
) -> bool {
    let make = || {
        let (compiler, texts) = unsafe { (compiler.as_ref()?, decode(sources, count)?) };
        Some(compiler.configured().shader_key(stage_of(stage)?, &texts.iter().map(Source::from).collect::<Vec<_>>()))
    };
    unsafe { write_key(key, make) }
}

/// Sets `key` to that of what `subtend_link` gives for the shaders that have these keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_key(
    compiler: *const SubtendCompiler,
    vertex: SubtendKey,
    fragment: SubtendKey,
    options: *const SubtendLinkOptions,
    key: *mut SubtendKey,
) -> bool {
    let make = || {
        let (compiler, options) = unsafe { (compiler.as_ref()?, link_options(options)?) };
        Some(compiler.configured().program_key(CacheKey(vertex.bytes), CacheKey(fragment.bytes), &options))
    };
    unsafe { write_key(key, make) }
}
