//! The names of types, and the declarations of structs, which all stand at file scope.

use super::Glsl;
use crate::back::text::printer::push_array_size;
use crate::back::text::statements::Dialect;
use crate::passes::analyze::stable_hash;
use crate::reflect::naming::Class;
use crate::tree::{Precision, ScalarKind, Struct, Ty};

/// The name of a scalar, vector or matrix type; `void` for any other.
#[inline]
pub(super) fn numeric_name(ty: Ty) -> &'static str {
    const VECTORS: [[&str; 4]; 4] = [
        ["bool", "bvec2", "bvec3", "bvec4"],
        ["int", "ivec2", "ivec3", "ivec4"],
        ["uint", "uvec2", "uvec3", "uvec4"],
        ["float", "vec2", "vec3", "vec4"],
    ];
    const MATRICES: [[&str; 3]; 3] =
        [["mat2", "mat2x3", "mat2x4"], ["mat3x2", "mat3", "mat3x4"], ["mat4x2", "mat4x3", "mat4"]];
    match ty.scalar_kind() {
        Some(_) if ty.is_matrix() => MATRICES[ty.columns() as usize - 2][ty.rows() as usize - 2],
        Some(kind) => VECTORS[kind as usize][ty.rows() as usize - 1],
        None => "void",
    }
}

impl<'a> Glsl<'a, '_> {
    /// The name of `ty`, or of its elements if it is an array.
    #[inline]
    pub(super) fn element_name(&mut self, out: &mut String, ty: Ty) {
        let element = self.module.types.element(ty);
        match self.module.types.as_struct(element) {
            Some(declared) => out.push_str(self.struct_name(element, declared)),
            None if element.is_opaque() => out.push_str(&element.to_string()),
            None => out.push_str(numeric_name(element)),
        }
    }

    /// The same, after its precision where the target and the type have one.
    #[inline]
    pub(super) fn qualified_element(&mut self, out: &mut String, ty: Ty, precision: Precision) {
        let element = self.module.types.element(ty);
        let has_precision = !element.is_struct() && element != Ty::VOID && !element.is_of(ScalarKind::Bool);
        if let Some(highest) = self.flavor.highest_precision.filter(|_| has_precision) {
            out.push_str(if precision == Precision::None { highest } else { precision.min(highest) }.name());
            out.push(' ');
        }
        self.element_name(out, element);
    }

    fn struct_name(&mut self, ty: Ty, declared: &Struct) -> &'a str {
        if let Some(name) = self.struct_names[ty.index()] {
            return name;
        }
        let mut name = String::new();
        match self.module.text(declared.name) {
            builtin if builtin.starts_with("gl_") => return builtin,
            // A uniform's struct needs the same name in both stages, so it is made from what they share.
            "" => {
                let hash = stable_hash(declared.fields.iter().map(|field| self.module.text(field.name)));
                let ordinal = if self.made_up.insert(hash) { 0 } else { ty.index() };
                name = format!("_s{hash:016x}_{ordinal}");
            }
            text => self.naming.write(&mut name, Class::Struct, self.names.structure(ty), text),
        }
        let mut text = ["\nstruct ", &name, " "].concat();
        self.members(&mut text, ty);
        self.structs.extend([&text, ";\n"]);
        self.struct_names[ty.index()].insert(self.module.arena.text(&name))
    }

    /// The members of a struct or block, in braces.
    pub(super) fn members(&mut self, out: &mut String, ty: Ty) {
        let types = &self.module.types;
        out.push_str("{\n");
        for (field, position) in types.fields(ty).iter().zip(0..) {
            let may_hold_matrix = types.element(field.ty).is_matrix() || types.element(field.ty).is_struct();
            out.push_str(if field.is_row_major && may_hold_matrix { "    layout(row_major) " } else { "    " });
            self.qualified_element(out, field.ty, field.precision);
            out.push(' ');
            self.field(out, ty, position);
            push_array_size(out, types, field.ty);
            out.push_str(";\n");
        }
        out.push('}');
    }
}
