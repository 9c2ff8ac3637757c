//! The declarations of constant buffers, textures, and the variables that stand for inputs and outputs.

use std::fmt::Write;

use super::{Hlsl, numeric_name, textures};
use crate::back::direct3d::driver;
use crate::back::direct3d::hlsl::flatten_blocks::BufferVariable;
use crate::passes::analyze::Usage;
use crate::reflect::naming::{Class, Naming, push_number};
use crate::reflect::{Binding, Bindings};
use crate::tree::{Storage, Ty, VariableId};

fn push_packoffset(out: &mut String, offset: u64) {
    out.push_str(" : packoffset(c");
    push_number(out, (offset / 16).min(u32::MAX.into()) as u32);
    out.push_str([");\n", ".y);\n", ".z);\n", ".w);\n"][offset as usize % 16 / 4]);
}

/// The name of a uniform's texture or sampler state, such as `tex2_shadows`.
pub(super) fn push_resource_name(out: &mut String, prefix: &str, register: u32, uniform: &str) {
    out.push_str(prefix);
    push_number(out, register);
    out.extend(["_", uniform]);
}

pub(super) fn declare_driver_constants(out: &mut String, constants: &[Binding]) {
    if constants.is_empty() {
        return;
    }
    out.reserve(64 * (constants.len() + 1));
    out.push_str("\ncbuffer Driver : register(b");
    push_number(out, driver::REGISTER);
    out.push_str(") {\n");
    for constant in constants {
        out.extend(["    ", numeric_name(constant.ty), " ", &constant.name]);
        out.extend(constant.array_size.map(|size| format!("[{size}]")));
        push_packoffset(out, constant.offset.into());
    }
    out.push_str("};\n");
}

impl Hlsl<'_, '_> {
    pub(super) fn resources(&mut self, usage: &Usage, bindings: &Bindings, buffers: &[BufferVariable]) -> String {
        let module = self.module;
        let (mut out, mut samplers) = (String::with_capacity(1024), String::new());
        out.push_str(if bindings.uniforms.is_empty() { "" } else { "\ncbuffer Uniforms : register(b0) {\n" });
        let uniforms = module.variables().filter(|(_, variable)| variable.storage == Storage::Uniform);
        for ((id, uniform), &(offset, first_sampler)) in uniforms.zip(&bindings.starts) {
            if !usage.is_active(id) || uniform.builtin.is_some() {
                continue;
            }
            if module.types.has_data(uniform.ty) {
                self.buffer_member(&mut out, id, offset.into(), false);
            }
            self.first_samplers[id.index()] = first_sampler;
            self.declare_samplers(&mut samplers, module.text(uniform.name), uniform.ty, &mut { first_sampler });
        }
        out.push_str(if bindings.uniforms.is_empty() { "" } else { "};\n" });

        self.declare_blocks(&mut out, bindings, buffers);
        out.extend([if samplers.is_empty() { "" } else { "\n" }, &samplers, "\n"]);
        for (id, variable) in module.variables() {
            let is_copied = matches!(variable.storage, Storage::Input | Storage::Output) || variable.builtin.is_some();
            if is_copied && usage.is_active(id) && self.has_room(out.len()) {
                out.push_str("static ");
                self.typed_name(&mut out, id);
                out.push_str(";\n");
            }
        }
        out
    }

    fn buffer_member(&mut self, out: &mut String, id: VariableId, offset: u64, is_row_major: bool) {
        if !self.has_room(out.len()) {
            return;
        }
        out.push_str(match self.module.types.element(self.module[id].ty).is_matrix() {
            // GLSL's columns are HLSL's rows.
            true if is_row_major => "    column_major ",
            true => "    row_major ",
            false => "    ",
        });
        self.typed_name(out, id);
        push_packoffset(out, offset);
    }

    fn block_member(&mut self, out: &mut String, member: &BufferVariable) {
        let Some((last, offset)) = member.end else {
            return self.buffer_member(out, member.variable, member.offset, member.is_row_major);
        };
        out.push_str("    uint4 ");
        self.name(out, Class::Uniform, member.variable);
        out.push_str("[2]");
        push_packoffset(out, member.offset);
        self.buffer_member(out, last, offset, false);
    }

    fn declare_blocks(&mut self, out: &mut String, bindings: &Bindings, buffers: &[BufferVariable]) {
        let mut sorted: Vec<&BufferVariable> = buffers.iter().collect();
        sorted.sort_by_key(|member| (member.block, member.element, member.offset));
        for members in sorted.chunk_by(|a, b| (a.block, a.element) == (b.block, b.element)) {
            let BufferVariable { block, element, .. } = *members[0];
            let first = bindings.blocks.partition_point(|binding| binding.block < block.index());
            let Some(binding) = bindings.blocks.get(first + element as usize) else { continue };
            out.push_str("\ncbuffer ");
            Naming::ClassPrefix.write(out, Class::Block, element, self.module.text(self.module[block].name));
            let _ = writeln!(out, " : register(b{}) {{", binding.register);
            members.iter().for_each(|member| self.block_member(out, member));
            out.push_str("};\n");
        }
    }

    fn declare_samplers(&self, out: &mut String, name: &str, ty: Ty, register: &mut u32) {
        let types = &self.module.types;
        match (ty.as_sampler(), types.as_array(ty)) {
            _ if !ty.is_opaque() || !self.has_room(out.len()) => {}
            (Some(sampler), _) => {
                let mut declare = |ty: &str, prefix: &str, bank: &str| {
                    out.extend([ty, " "]);
                    push_resource_name(out, prefix, *register, name);
                    out.extend([" : register(", bank]);
                    push_number(out, *register);
                    out.push_str(");\n");
                };
                declare(&textures::texture_type(sampler), "tex", "t");
                textures::state_type(sampler).into_iter().for_each(|state| declare(state, "smp", "s"));
                *register += 1;
            }
            (_, Some((element, length))) => {
                (0..length).for_each(|_| self.declare_samplers(out, name, element, register))
            }
            _ => types.fields(ty).iter().for_each(|field| self.declare_samplers(out, name, field.ty, register)),
        }
    }
}
