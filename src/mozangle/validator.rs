//! One stage's compiler, which remembers its latest compile.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::{BuiltInResources, CompileOptions};
use crate::config::{GlslVersion, Limits, Spec, Stage, Target};
use crate::reflect::Interface;
use crate::{Compiler, Source};

/// The rules that decide a shader's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ShaderSpec {
    Gles2,
    WebGL,
    Gles3,
    WebGL2,
    /// ESSL 3.10, which no browser ships. There is no validator for it.
    WebGL3,
}

/// The language to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Output {
    Essl,
    /// As `GlslCompat`.
    Glsl,
    /// The lowest version that the shader needs.
    GlslCompat,
    /// As `Glsl130`.
    GlslCore,
    Glsl130,
    Glsl140,
    Glsl150Core,
    Glsl330Core,
    Glsl400Core,
    Glsl410Core,
    Glsl420Core,
    Glsl430Core,
    Glsl440Core,
    Glsl450Core,
}

impl Output {
    fn target(self) -> Target {
        Target::Glsl(match self {
            Output::Essl => return Target::Essl,
            Output::Glsl | Output::GlslCompat => GlslVersion::Compatibility,
            Output::GlslCore | Output::Glsl130 => GlslVersion::V130,
            Output::Glsl140 => GlslVersion::V140,
            Output::Glsl150Core => GlslVersion::V150,
            Output::Glsl330Core => GlslVersion::V330,
            Output::Glsl400Core => GlslVersion::V400,
            Output::Glsl410Core => GlslVersion::V410,
            Output::Glsl420Core => GlslVersion::V420,
            Output::Glsl430Core => GlslVersion::V430,
            Output::Glsl440Core => GlslVersion::V440,
            Output::Glsl450Core => GlslVersion::V450,
        })
    }
}

/// Validates and translates shaders of one stage, and holds the results of the latest.
#[derive(Debug)]
pub struct ShaderValidator {
    stage: Stage,
    spec: Spec,
    target: Target,
    resources: BuiltInResources,
    latest: RefCell<Results>,
}

#[derive(Debug, Default)]
struct Results {
    code: String,
    log: String,
    interface: Interface,
}

impl ShaderValidator {
    /// `shader_type` is `GL_VERTEX_SHADER` or `GL_FRAGMENT_SHADER`. For any other, and for WebGL 3, there is none.
    pub fn new(
        shader_type: u32,
        spec: ShaderSpec,
        output: Output,
        resources: &BuiltInResources,
    ) -> Option<ShaderValidator> {
        let stage = match shader_type {
            0x8B31 => Stage::Vertex,
            0x8B30 => Stage::Fragment,
            _ => return None,
        };
        let spec = match spec {
            ShaderSpec::Gles2 => Spec::Gles2,
            ShaderSpec::WebGL => Spec::WebGl1,
            ShaderSpec::Gles3 => Spec::Gles3,
            ShaderSpec::WebGL2 => Spec::WebGl2,
            ShaderSpec::WebGL3 => return None,
        };
        Some(ShaderValidator {
            stage,
            spec,
            target: output.target(),
            resources: *resources,
            latest: RefCell::default(),
        })
    }

    /// A validator for WebGL 1.
    pub fn for_webgl(shader_type: u32, output: Output, resources: &BuiltInResources) -> Option<ShaderValidator> {
        ShaderValidator::new(shader_type, ShaderSpec::WebGL, output, resources)
    }

    /// A validator for WebGL 2.
    pub fn for_webgl2(shader_type: u32, output: Output, resources: &BuiltInResources) -> Option<ShaderValidator> {
        ShaderValidator::new(shader_type, ShaderSpec::WebGL2, output, resources)
    }

    fn limits(&self, options: &CompileOptions) -> Limits {
        let mut limits = self.resources.limits();
        if !options.limitExpressionComplexity {
            (limits.max_expression_complexity, limits.max_function_parameters) = (u32::MAX, u32::MAX);
        }
        if !options.limitCallStackDepth {
            limits.max_call_depth = u32::MAX;
        }
        limits
    }

    fn compiler(&self, options: &CompileOptions) -> Compiler {
        // Engines put `_u` before a name themselves, so none is shortened that ANGLE would prefix, and WebGL's
        // shaders have none with `__`, which would be hashed.
        let compiler = Compiler::new(self.spec)
            .target(options.objectCode.then_some(self.target))
            .limits(self.limits(options))
            .extensions(self.resources.extensions())
            .workarounds(options.workarounds())
            .check_uniform_packing(options.enforcePackingRestrictions)
            .refuse_double_underscores(self.spec.is_webgl())
            .longest_name(1024);
        match self.resources.HashFunction {
            Some(hash) => compiler.hash_names(move |name| hash(format!("{name}\0").as_ptr().cast(), name.len())),
            None => compiler,
        }
    }

    /// Compiles the strings, joined end to end. If that fails, [`info_log`](Self::info_log) says why.
    pub fn compile(&self, strings: &[&str], options: CompileOptions) -> Result<(), &'static str> {
        let strings: Vec<Source<'_>> = strings.iter().copied().map(Source::from).collect();
        let (results, outcome) = match self.compiler(&options).compile_strings(self.stage, &strings) {
            Ok(shader) => {
                let (code, log) = (shader.code().unwrap_or_default().to_owned(), shader.warnings().info_log());
                let interface = if options.variables {
                    Arc::unwrap_or_clone(shader.reflection).interface
                } else {
                    Interface::default()
                };
                (Results { code, log, interface }, Ok(()))
            }
            Err(errors) => (Results { log: errors.info_log(), ..Results::default() }, Err("Couldn't compile shader")),
        };
        self.latest.replace(results);
        outcome
    }

    /// Compiles with [`CompileOptions::mozangle`], and returns the code.
    pub fn compile_and_translate(&self, strings: &[&str]) -> Result<String, &'static str> {
        self.compile(strings, CompileOptions::mozangle()).map(|()| self.object_code())
    }

    /// The latest translation; empty after a failure.
    pub fn object_code(&self) -> String {
        self.latest.borrow().code.clone()
    }

    /// The latest errors and warnings.
    pub fn info_log(&self) -> String {
        self.latest.borrow().log.clone()
    }

    /// From the name of each uniform outside a block to its name in the code.
    pub fn uniform_name_map(&self) -> HashMap<String, String> {
        self.latest.borrow().interface.uniforms.iter().map(|it| (it.name.clone(), it.mapped_name.clone())).collect()
    }

    /// The rows that the active varyings take if none shares one, `gl_Position` and its like included.
    pub fn get_num_unpacked_varying_vectors(&self) -> i32 {
        let latest = self.latest.borrow();
        let rows = latest.interface.varyings.iter().filter(|it| it.is_active).map(|it| it.unpacked_rows());
        rows.fold(0, u64::saturating_add).try_into().unwrap_or(i32::MAX)
    }
}
