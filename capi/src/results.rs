//! Shaders and programs, and what C can ask of them.

use std::ffi::c_char;
use std::ptr::null;
use std::sync::OnceLock;

use subtend::reflect::Interface;
use subtend::{Captured, Compiler, Diagnostics, LinkOptions, Program, Shader, Stage, Translation};

use crate::bytes::SubtendBytes;
use crate::compiler::{SUBTEND_FRAGMENT, SUBTEND_GEOMETRY, SUBTEND_VERTEX};
use crate::diagnostics::SubtendDiagnostics;
use crate::queries::SubtendProgramInterface;
use crate::reflection::{Storage, SubtendInterface, SubtendTranslation};
use crate::{free, into_raw};

/// The outcome of a compile.
pub struct SubtendShader {
    pub(crate) compiled: Result<Shader, Diagnostics>,
    compiler: Compiler,
    log: *const c_char,
    diagnostics: SubtendDiagnostics,
    code: *const c_char,
    /// These two are made on request, since a host that links has no use for them.
    interface: OnceLock<(SubtendInterface, Storage)>,
    alone: OnceLock<Option<(SubtendTranslation, Storage)>>,
    _storage: Storage,
}

impl SubtendShader {
    pub(crate) fn new(compiler: Compiler, compiled: Result<Shader, Diagnostics>) -> SubtendShader {
        let mut storage = Storage::default();
        let (log, diagnostics) = storage.diagnostics(compiled.as_ref().map_or_else(|errors| errors, Shader::warnings));
        let code = compiled.as_ref().ok().and_then(Shader::code).map_or(null(), |code| storage.text(code));
        SubtendShader {
            compiled,
            compiler,
            log,
            diagnostics,
            code,
            interface: OnceLock::new(),
            alone: OnceLock::new(),
            _storage: storage,
        }
    }

    fn interface(&self) -> Option<&SubtendInterface> {
        let shader = self.compiled.as_ref().ok()?;
        let describe = || {
            let mut storage = Storage::default();
            (storage.interface(shader.interface()), storage)
        };
        Some(&self.interface.get_or_init(describe).0)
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
    pub(crate) linked: Option<Program>,
    log: *const c_char,
    diagnostics: SubtendDiagnostics,
    /// Empty if the link failed.
    stages: Vec<(u32, SubtendTranslation)>,
    /// Made on request.
    interface: OnceLock<(SubtendProgramInterface, Storage)>,
    storage: Storage,
}

impl SubtendProgram {
    pub(crate) fn new(linked: Result<Program, Diagnostics>) -> SubtendProgram {
        let mut made = SubtendProgram::without_stages(linked.as_ref().err());
        if let Ok(program) = &linked {
            made.add(SUBTEND_VERTEX, &program.vertex, &program.feedback);
            made.add(SUBTEND_FRAGMENT, &program.fragment, &[]);
            program.geometry.iter().for_each(|geometry| made.add(SUBTEND_GEOMETRY, geometry, &[]));
        }
        SubtendProgram { linked: linked.ok(), ..made }
    }

    pub(crate) fn alone(translated: Result<(Stage, Translation), Diagnostics>) -> SubtendProgram {
        let mut made = SubtendProgram::without_stages(translated.as_ref().err());
        translated.iter().for_each(|(stage, translation)| made.add(stage.gl_enum(), translation, &[]));
        made
    }

    fn without_stages(errors: Option<&Diagnostics>) -> SubtendProgram {
        let mut storage = Storage::default();
        let (log, diagnostics) = storage.diagnostics(errors.unwrap_or(&Diagnostics::default()));
        SubtendProgram { linked: None, log, diagnostics, stages: Vec::new(), interface: OnceLock::new(), storage }
    }

    fn add(&mut self, stage: u32, translation: &Translation, captured: &[Captured]) {
        self.stages.push((stage, self.storage.translation(translation, captured)));
    }

    pub(crate) fn interface(&self) -> Option<&SubtendProgramInterface> {
        let program = self.linked.as_ref()?;
        let describe = || {
            let mut storage = Storage::default();
            (storage.program_interface(program), storage)
        };
        Some(&self.interface.get_or_init(describe).0)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_is_valid(shader: *const SubtendShader) -> bool {
    unsafe { valid(shader) }.is_some()
}

/// What `getShaderInfoLog` returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_log(shader: *const SubtendShader) -> *const c_char {
    unsafe { shader.as_ref() }.map_or(null(), |shader| shader.log)
}

/// The entries of that log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_diagnostics(shader: *const SubtendShader) -> SubtendDiagnostics {
    unsafe { shader.as_ref() }.map_or(SubtendDiagnostics::NONE, |shader| shader.diagnostics)
}

unsafe fn valid<'c>(shader: *const SubtendShader) -> Option<&'c Shader> {
    unsafe { shader.as_ref() }?.compiled.as_ref().ok()
}

/// SUBTEND_VERTEX or SUBTEND_FRAGMENT; 0 if the shader is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_stage(shader: *const SubtendShader) -> u32 {
    unsafe { valid(shader) }.map_or(0, |shader| shader.stage().gl_enum())
}

/// The version of ESSL that the shader is written in, 100 or 300; 0 if it is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_version(shader: *const SubtendShader) -> u32 {
    unsafe { valid(shader) }.map_or(0, |shader| shader.version().number())
}

/// Its ESSL or GLSL, which is complete without a link; NULL if it is invalid or for another target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_code(shader: *const SubtendShader) -> *const c_char {
    unsafe { shader.as_ref() }.map_or(null(), |shader| shader.code)
}

unsafe fn translate_name(
    shader: *const SubtendShader,
    name: *const c_char,
    translate: fn(&Interface, &str) -> Option<String>,
) -> *mut SubtendBytes {
    into_raw(|| unsafe { translate(valid(shader)?.interface(), crate::name(name)?) }.map(SubtendBytes::new))
}

/// A name of the GL API, such as "lights[1].color", as it is in the code; NULL if the shader has none such.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_mapped_name(
    shader: *const SubtendShader,
    name: *const c_char,
) -> *mut SubtendBytes {
    unsafe { translate_name(shader, name, Interface::mapped_name) }
}

/// A name that the driver reports, as the author wrote it; NULL if the shader has none such.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_source_name(
    shader: *const SubtendShader,
    name: *const c_char,
) -> *mut SubtendBytes {
    unsafe { translate_name(shader, name, Interface::source_name) }
}

/// All that the shader declares; NULL if it is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_shader_interface(shader: *const SubtendShader) -> *const SubtendInterface {
    unsafe { shader.as_ref() }.and_then(SubtendShader::interface).map_or(null(), std::ptr::from_ref)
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

/// The entries of that log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_diagnostics(program: *const SubtendProgram) -> SubtendDiagnostics {
    unsafe { program.as_ref() }.map_or(SubtendDiagnostics::NONE, |program| program.diagnostics)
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
