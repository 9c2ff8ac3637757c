//! Shaders and programs, and what C can ask of them.

use std::ffi::c_char;
use std::ptr::null;
use std::sync::OnceLock;

use subtend::{Compiler, Diagnostics, LinkOptions, Program, Shader};

use crate::compiler::{SUBTEND_FRAGMENT, SUBTEND_GEOMETRY, SUBTEND_VERTEX};
use crate::free;
use crate::reflection::{Storage, SubtendInterface, SubtendTranslation};

/// The outcome of a compile.
pub struct SubtendShader {
    pub(crate) compiled: Result<Shader, Diagnostics>,
    compiler: Compiler,
    log: *const c_char,
    interface: Option<SubtendInterface>,
    /// Made on request, since a host that links has no use for it.
    alone: OnceLock<Option<(SubtendTranslation, Storage)>>,
    _storage: Storage,
}

impl SubtendShader {
    pub(crate) fn new(compiler: Compiler, compiled: Result<Shader, Diagnostics>) -> SubtendShader {
        let mut storage = Storage::default();
        let log = storage.text(&compiled.as_ref().map_or_else(|errors| errors, Shader::warnings).info_log());
        let interface = compiled.as_ref().ok().map(|shader| storage.interface(shader.interface()));
        SubtendShader { compiled, compiler, log, interface, alone: OnceLock::new(), _storage: storage }
    }

    fn alone(&self) -> Option<&SubtendTranslation> {
        let translate = || {
            let translation =
                self.compiler.translate_alone(self.compiled.as_ref().ok()?, &LinkOptions::default()).ok()?;
            let mut storage = Storage::default();
            Some((storage.translation(&translation, &[]), storage))
        };
        self.alone.get_or_init(translate).as_ref().map(|(translation, _)| translation)
    }
}

/// The outcome of a link.
pub struct SubtendProgram {
    log: *const c_char,
    /// Empty if the link failed.
    stages: Vec<(u32, SubtendTranslation)>,
    _storage: Storage,
}

impl SubtendProgram {
    pub(crate) fn new(linked: Result<Program, Diagnostics>) -> SubtendProgram {
        let (mut storage, mut stages) = (Storage::default(), Vec::new());
        if let Ok(program) = &linked {
            stages.push((SUBTEND_VERTEX, storage.translation(&program.vertex, &program.feedback)));
            stages.push((SUBTEND_FRAGMENT, storage.translation(&program.fragment, &[])));
            stages
                .extend(program.geometry.iter().map(|geometry| (SUBTEND_GEOMETRY, storage.translation(geometry, &[]))));
        }
        SubtendProgram { log: storage.text(&linked.err().unwrap_or_default().info_log()), stages, _storage: storage }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_is_valid(shader: *const SubtendShader) -> bool {
    unsafe { shader.as_ref() }.is_some_and(|shader| shader.compiled.is_ok())
}

/// What `getShaderInfoLog` returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_log(shader: *const SubtendShader) -> *const c_char {
    unsafe { shader.as_ref() }.map_or(null(), |shader| shader.log)
}

/// All that the shader declares; NULL if it is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_interface(shader: *const SubtendShader) -> *const SubtendInterface {
    unsafe { shader.as_ref() }.and_then(|shader| shader.interface.as_ref()).map_or(null(), std::ptr::from_ref)
}

/// The shader's code without a link; NULL if it is invalid, or if no link of it could succeed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_translation(shader: *const SubtendShader) -> *const SubtendTranslation {
    unsafe { shader.as_ref() }.and_then(SubtendShader::alone).map_or(null(), std::ptr::from_ref)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_free(shader: *mut SubtendShader) {
    unsafe { free(shader) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_is_valid(program: *const SubtendProgram) -> bool {
    unsafe { program.as_ref() }.is_some_and(|program| !program.stages.is_empty())
}

/// What `getProgramInfoLog` returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_log(program: *const SubtendProgram) -> *const c_char {
    unsafe { program.as_ref() }.map_or(null(), |program| program.log)
}

/// The code of one stage; NULL if the program is invalid or has no such stage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_translation(
    program: *const SubtendProgram,
    stage: u32,
) -> *const SubtendTranslation {
    let found = unsafe { program.as_ref() }.and_then(|program| program.stages.iter().find(|(it, _)| *it == stage));
    found.map_or(null(), |(_, translation)| translation)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_free(program: *mut SubtendProgram) {
    unsafe { free(program) }
}
