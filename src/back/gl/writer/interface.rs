//! The declarations of uniforms, blocks, inputs and outputs.

use std::fmt::Write;

use super::Glsl;
use crate::back::text::printer::push_array_size;
use crate::back::text::statements::Dialect;
use crate::config::Stage;
use crate::passes::analyze::Usage;
use crate::reflect::naming::Class;
use crate::tree::{BuiltinVariable, Interpolation, Precision, Sampling, Storage, UniformBlock, Variable, VariableId};

impl<'a> Glsl<'a, '_> {
    /// The declarations that the code or the other stage needs, and those of the inputs and uniforms that are not read.
    pub(super) fn interface(&mut self, usage: &Usage) -> [String; 2] {
        let module = self.module;
        let (mut needed, mut unread) = (String::with_capacity(1024) + "\n", String::from("\n"));
        if let Some(count) = module.view_count {
            let _ = writeln!(needed, "layout(num_views = {count}) in;");
        }
        module.blocks().for_each(|(_, block)| self.block(&mut needed, block));
        for (id, variable) in module.variables() {
            if !self.has_room(needed.len() + unread.len()) {
                break;
            }
            let is_active = usage.is_active(id);
            match (variable.storage, variable.builtin) {
                (_, Some(builtin)) => self.builtin(&mut needed, id, builtin, is_active),
                (Storage::Input | Storage::Uniform, _) if !is_active => self.declare(&mut unread, id, variable),
                (Storage::Input | Storage::Uniform | Storage::Output | Storage::Driver, _) => {
                    self.declare(&mut needed, id, variable)
                }
                _ => {}
            }
        }
        [needed, unread].map(|text| if text.len() > 1 { text } else { String::new() })
    }

    fn block(&mut self, out: &mut String, block: &UniformBlock) {
        if !self.has_room(out.len()) {
            return;
        }
        out.push_str("layout(std140) uniform ");
        self.naming.write(out, Class::Block, 0, self.module.text(block.name));
        out.push(' ');
        self.members(out, block.members, Precision::None);
        if let Some(id) = block.instance {
            out.push(' ');
            self.variable(out, id);
            push_array_size(out, &self.module.types, self.module[id].ty);
        }
        out.push_str(";\n");
    }

    fn declare(&mut self, out: &mut String, id: VariableId, variable: &Variable<'a>) {
        // The stages may give a varying's members different precisions, and must still agree on a made-up name.
        if variable.storage != Storage::Uniform && self.is_nameless_struct(variable.ty) {
            self.struct_name(variable.ty, Precision::High);
        }
        if let Some(location) = variable.location {
            let index = variable.blend_index.map_or(String::new(), |index| format!(", index = {index}"));
            let _ = write!(out, "layout(location = {location}{index}) ");
        } else if variable.is_invariant {
            out.push_str("invariant ");
        }
        if variable.interpolation != Interpolation::Smooth {
            out.extend([variable.interpolation.name(), " "]);
        }
        out.push_str(match variable.sampling {
            Sampling::Center => "",
            Sampling::Centroid => "centroid ",
            Sampling::Sample => "sample ",
        });
        out.push_str(match variable.storage {
            Storage::Uniform | Storage::Driver => "uniform ",
            Storage::Input if self.flavor.is_modern() => "in ",
            Storage::Output if self.flavor.is_modern() => "out ",
            Storage::Input if self.module.stage == Some(Stage::Vertex) => "attribute ",
            _ => "varying ",
        });
        self.typed_name(out, id);
        out.push_str(";\n");
        // One declaration cannot have both qualifiers.
        if variable.is_invariant && variable.location.is_some() {
            self.make_invariant(out, id);
        }
    }

    fn make_invariant(&mut self, out: &mut String, id: VariableId) {
        out.push_str("invariant ");
        self.variable(out, id);
        out.push_str(";\n");
    }

    fn builtin(&mut self, out: &mut String, id: VariableId, builtin: BuiltinVariable, is_active: bool) {
        use BuiltinVariable::*;
        let (module, variable) = (self.module, &self.module[id]);
        let precision = if self.flavor.is_es() { "highp " } else { "" };
        match builtin {
            DrawId if is_active => self.declare(out, id, variable),
            FragColor | FragData | SecondaryFragColor | SecondaryFragData if self.flavor.is_modern() && is_active => {
                let is_dual =
                    [SecondaryFragColor, SecondaryFragData].iter().any(|&it| module.builtin_variable(it).is_some());
                let blend_index = is_dual.then(|| u32::from(matches!(builtin, SecondaryFragColor | SecondaryFragData)));
                let location = (is_dual || self.flavor.version >= 330).then_some(0);
                self.declare(out, id, &Variable { location, blend_index, ..*variable });
            }
            ClipDistance | CullDistance => {
                let direction = if module.stage == Some(Stage::Vertex) { "out" } else { "in" };
                let [clip_count, cull_count] = module.distance_counts;
                let count = if builtin == ClipDistance { clip_count } else { cull_count }.max(1);
                let _ = writeln!(out, "{direction} {precision}float {}[{count}];", builtin.name());
            }
            // It is only a promise, so a version that cannot hear it loses nothing.
            FragDepth if self.flavor.is_es() || self.flavor.version >= 420 => {
                out.extend(
                    module.depth_layout.map(|it| format!("layout({}) out {precision}float gl_FragDepth;\n", it.name())),
                );
            }
            _ => {}
        }
        if variable.is_invariant {
            self.make_invariant(out, id);
        }
    }
}
