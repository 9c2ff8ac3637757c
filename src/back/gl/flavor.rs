//! The version of GLSL that is written, and what that means for the first lines and the built-in variables.

use crate::config::{Extension, GlslVersion, Limits, Stage, Version};
use crate::diagnostic::{Code, Diagnostic};
use crate::passes::analyze::{GlslNeeds, Usage};
use crate::reflect::Binding;
use crate::reflect::naming::push_number;
use crate::tree::{BuiltinVariable, Module, Precision, Span, VariableId};

/// The driver constant that has a bit for each clip distance that is turned on, and its name in the code.
pub(super) const CLIP_DISTANCES: &str = "clip_distances";
const CLIP_DISTANCES_UNIFORM: &str = "webgl_EnabledClipDistances";

/// The name in the code of the driver constant `name`.
pub(super) fn driver_uniform_name(name: &str) -> String {
    if name == CLIP_DISTANCES { CLIP_DISTANCES_UNIFORM.to_owned() } else { format!("webgl_{name}") }
}

pub(crate) struct Flavor {
    /// The number after `#version`.
    pub version: u32,
    /// For ESSL: the highest precision that the stage has.
    pub highest_precision: Option<Precision>,
    extensions: Vec<&'static str>,
}

impl Flavor {
    pub fn es(module: &Module<'_>, limits: &Limits) -> Result<Flavor, Box<Diagnostic<Span>>> {
        let (stage, version) = module.stage_and_version()?;
        let lacks_highp = version == Version::Es100 && stage == Stage::Fragment && limits.fragment_precision_high == 0;
        // `gl_DrawID` becomes a uniform.
        let enabled = module.extensions.iter().filter(|&it| it != Extension::MultiDraw);
        let mut extensions: Vec<&str> = enabled.map(Extension::native_name).collect();
        // A context without cull distances can have its clip distances only under this name.
        if module.extensions.contains(Extension::ClipCullDistance) && limits.max_cull_distances == 0 {
            extensions.push(Extension::ClipCullDistance.name());
        }
        let highest_precision = Some(if lacks_highp { Precision::Medium } else { Precision::High });
        Ok(Flavor { version: version.number(), highest_precision, extensions })
    }

    pub fn desktop(module: &Module<'_>, wanted: GlslVersion) -> Result<Flavor, Box<Diagnostic<Span>>> {
        let needs = GlslNeeds::new(module);
        let version = wanted.number().unwrap_or_else(|| needs.lowest_version());
        let extensions = needs.extensions(version).map_err(|(feature, span)| {
            let message = format!("GLSL {version} cannot express {}", feature.description);
            Diagnostic::error(Code::BeyondTarget, span, message).note(format!("GLSL {} can", needs.lowest_version()))
        })?;
        Ok(Flavor { version, highest_precision: None, extensions })
    }

    pub fn is_es(&self) -> bool {
        self.highest_precision.is_some()
    }

    /// Whether it has `in`, `out` and `texture` in the place of `varying`, `gl_FragColor` and `texture2D`.
    pub fn is_modern(&self) -> bool {
        self.version >= 130
    }

    pub fn builtin_name(&self, builtin: BuiltinVariable) -> &'static str {
        use BuiltinVariable::*;
        match builtin {
            DrawId => "webgl_DrawID",
            FragDepth if self.version == 100 => "gl_FragDepthEXT",

            FragColor if self.is_modern() => "webgl_FragColor",
            FragData if self.is_modern() => "webgl_FragData",
            SecondaryFragColor if self.is_modern() => "webgl_SecondaryFragColor",
            SecondaryFragData if self.is_modern() => "webgl_SecondaryFragData",
            _ => builtin.name(),
        }
    }

    /// The uniforms that the host must set itself.
    pub fn driver_uniforms(&self, module: &Module<'_>, usage: &Usage) -> Vec<Binding> {
        let draw_id = module.builtin_variable(BuiltinVariable::DrawId).filter(|&id| usage.is_active(id));
        let uniforms = [
            (draw_id, "draw_id", self.builtin_name(BuiltinVariable::DrawId)),
            (module.find_driver_constant(CLIP_DISTANCES), CLIP_DISTANCES, CLIP_DISTANCES_UNIFORM),
        ];
        let binding = |(id, name, mapped_name): (Option<VariableId>, &str, &str)| {
            Some(Binding::new(name.to_owned(), mapped_name.to_owned(), module[id?].ty, None))
        };
        let of_host = module.host_constants().map(|id| {
            let name = module.text(module[id].name);
            Binding::new(name.to_owned(), driver_uniform_name(name), module[id].ty, None)
        });
        uniforms.into_iter().filter_map(binding).chain(of_host).collect()
    }

    pub fn header(&self, module: &Module<'_>) -> String {
        let mut out = String::with_capacity(128);
        out.push_str("#version ");
        push_number(&mut out, self.version);
        out.push_str(if self.version == 300 { " es\n" } else { "\n" });
        // ESSL names every extension that the author enabled, used or not, so a missing one must not be an error.
        let behaviour = if self.is_es() { " : enable\n" } else { " : require\n" };
        self.extensions.iter().for_each(|name| out.extend(["#extension ", name, behaviour]));
        // In 1.30, glslang knows the word `layout` only with this extension. A driver that lacks it just warns.
        if self.version == 130 && module.blocks().len() > 0 {
            out.push_str("#extension GL_ARB_explicit_attrib_location : enable\n");
        }
        // Every declaration states its precision. This is for the operations that have no declared operand.
        if let Some(precision) = self.highest_precision.filter(|_| module.stage == Some(Stage::Fragment)) {
            out.extend(["precision ", precision.name(), " float;\nprecision ", precision.name(), " int;\n"]);
        }
        out
    }
}
