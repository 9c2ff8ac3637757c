//! The names of types, and the declarations that they need.

use super::helpers::Helper;
use super::{Hlsl, textures};
use crate::back::text::printer::push_array_size;
use crate::back::text::statements::Dialect;
use crate::reflect::naming::{Class, Naming};
use crate::tree::Ty;

/// The name of a scalar, vector or matrix type; `void` for any other.
#[inline]
pub(crate) fn numeric_name(ty: Ty) -> &'static str {
    const VECTORS: [[&str; 4]; 4] = [
        ["bool", "bool2", "bool3", "bool4"],
        ["int", "int2", "int3", "int4"],
        ["uint", "uint2", "uint3", "uint4"],
        ["float", "float2", "float3", "float4"],
    ];
    const MATRICES: [[&str; 3]; 3] = [
        ["float2x2", "float2x3", "float2x4"],
        ["float3x2", "float3x3", "float3x4"],
        ["float4x2", "float4x3", "float4x4"],
    ];
    match ty.scalar_kind() {
        Some(_) if ty.is_matrix() => MATRICES[ty.columns() as usize - 2][ty.rows() as usize - 2],
        Some(kind) => VECTORS[kind as usize][ty.rows() as usize - 1],
        None => "void",
    }
}

impl Hlsl<'_, '_> {
    /// The name of `ty`, or of its elements if it is an array.
    #[inline]
    pub(super) fn element_name(&mut self, out: &mut String, ty: Ty) {
        let element = self.module.types.element(ty);
        match element.as_sampler() {
            Some(sampler) => out.push_str(&textures::texture_type(sampler)),
            None if element.is_struct() => self.struct_name(out, element),
            None => out.push_str(numeric_name(element)),
        }
    }

    /// `ty` and `name` as they stand in a declaration.
    pub(super) fn declared(&mut self, ty: Ty, name: &str) -> String {
        let mut text = String::new();
        self.element_name(&mut text, ty);
        text.extend([" ", name]);
        push_array_size(&mut text, &self.module.types, ty);
        text
    }

    /// A function can return an array only through a `typedef`.
    pub(super) fn result_name(&mut self, out: &mut String, ty: Ty) {
        if !ty.is_array() {
            return self.element_name(out, ty);
        }
        out.push_str(
            self.helper(Helper::ArrayType, &[ty], |hlsl, name| format!("typedef {};\n", hlsl.declared(ty, name))),
        );
    }

    fn struct_name(&mut self, out: &mut String, ty: Ty) {
        let module = self.module;
        let name = module.types.as_struct(ty).map_or("", |declared| module.text(declared.name));
        Naming::ClassPrefix.write(out, Class::Struct, self.names.structure(ty), name);
        if std::mem::replace(&mut self.is_declared[ty.index()], true) {
            return;
        }
        // The structs that it holds come first, so that only one declaration at a time is still uncounted.
        for held in module.types.fields(ty).iter().map(|field| module.types.element(field.ty)) {
            if held.is_struct() && module.types.has_data(held) && !self.is_declared[held.index()] {
                self.struct_name(&mut String::new(), held);
            }
        }
        let mut text = String::from("\nstruct ");
        self.struct_name(&mut text, ty);
        text.push_str(" {\n");
        // Samplers live in registers of their own.
        for (field, position) in
            module.types.fields(ty).iter().zip(0..).filter(|(field, _)| module.types.has_data(field.ty))
        {
            if !self.has_room(text.len()) {
                break;
            }
            text.push_str(if module.types.element(field.ty).is_matrix() { "    row_major " } else { "    " });
            self.element_name(&mut text, field.ty);
            text.push(' ');
            self.field(&mut text, ty, position);
            push_array_size(&mut text, &self.module.types, field.ty);
            text.push_str(";\n");
        }
        self.structs.extend([&text, "};\n"]);
    }
}
