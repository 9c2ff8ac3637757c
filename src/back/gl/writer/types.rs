//! The names of types, and the declarations of structs, which all stand at file scope.

use super::Glsl;
use crate::back::text::printer::push_array_size;
use crate::back::text::statements::Dialect;
use crate::passes::analyze::stable_hash;
use crate::reflect::naming::Class;
use crate::tree::{Name, Precision, ScalarKind, Ty};

/// The name of a scalar, vector or matrix type; `void` for any other.
#[inline]
pub(super) fn numeric_name(ty: Ty) -> &'static str {
    let [scalar, two, three, four] = match (ty.scalar_kind(), ty.columns()) {
        (None, _) => return "void",
        (_, 2) => ["vec2", "mat2", "mat2x3", "mat2x4"],
        (_, 3) => ["vec3", "mat3x2", "mat3", "mat3x4"],
        (_, 4) => ["vec4", "mat4x2", "mat4x3", "mat4"],
        (Some(ScalarKind::Bool), _) => ["bool", "bvec2", "bvec3", "bvec4"],
        (Some(ScalarKind::Int), _) => ["int", "ivec2", "ivec3", "ivec4"],
        (Some(ScalarKind::Uint), _) => ["uint", "uvec2", "uvec3", "uvec4"],
        (Some(_), _) => ["float", "vec2", "vec3", "vec4"],
    };
    match ty.rows() {
        1 => scalar,
        2 => two,
        3 => three,
        _ => four,
    }
}

impl<'a> Glsl<'a, '_> {
    /// The name of `ty`, or of its elements if it is an array.
    #[inline]
    pub(super) fn element_name(&mut self, out: &mut String, ty: Ty) {
        let element = self.module.types.element(ty);
        match element {
            _ if element.is_struct() => out.push_str(self.struct_name(element, Precision::None)),
            _ if element.is_opaque() => out.push_str(&element.to_string()),
            _ => out.push_str(numeric_name(element)),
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

    pub(super) fn is_nameless_struct(&self, ty: Ty) -> bool {
        self.module.types.as_struct(ty).is_some_and(|declared| declared.name == Name::NONE)
    }

    /// Declares the struct at its first mention, with members of at least the precision `least`.
    pub(super) fn struct_name(&mut self, ty: Ty, least: Precision) -> &'a str {
        if let Some(name) = self.struct_names[ty.index()] {
            return name;
        }
        let module = self.module;
        let given = module.types.as_struct(ty).map_or("", |declared| module.text(declared.name));
        if given.starts_with("gl_") {
            return given;
        }
        // The structs that it holds come first, so that only one declaration at a time is still uncounted.
        for held in module.types.fields(ty).iter().map(|field| module.types.element(field.ty)) {
            if held.is_struct() {
                self.struct_name(held, Precision::None);
            }
        }
        let mut members = String::new();
        self.members(&mut members, ty, least);
        let name = if given.is_empty() {
            self.declare_nameless(members)
        } else {
            let mut name = String::new();
            self.naming.write(&mut name, Class::Struct, self.names.structure(ty), given);
            self.declare_struct(&name, &members)
        };
        self.struct_names[ty.index()].insert(name)
    }

    /// A uniform's or varying's struct needs the same name in both stages, whatever else each declares. So the name is
    /// made from the members alone, and nameless structs with the same members are one struct.
    fn declare_nameless(&mut self, members: String) -> &'a str {
        let hash = stable_hash([members.as_str()]);
        let same_hash = self.made_up.get(&hash).map_or(&[][..], Vec::as_slice);
        if let Some(&(_, name)) = same_hash.iter().find(|(others, _)| *others == members) {
            return name;
        }
        let name = self.declare_struct(&format!("_s{hash:016x}_{}", same_hash.len()), &members);
        self.made_up.entry(hash).or_default().push((members, name));
        name
    }

    fn declare_struct(&mut self, name: &str, members: &str) -> &'a str {
        self.structs.extend(["\nstruct ", name, " ", members, ";\n"]);
        self.module.arena.text(name)
    }

    /// The members of a struct or block, in braces, with at least the precision `least`.
    pub(super) fn members(&mut self, out: &mut String, ty: Ty, least: Precision) {
        let types = &self.module.types;
        out.push_str("{\n");
        for (field, position) in types.fields(ty).iter().zip(0..) {
            if !self.has_room(out.len()) {
                break;
            }
            let may_hold_matrix = types.element(field.ty).is_matrix() || types.element(field.ty).is_struct();
            out.push_str(if field.is_row_major && may_hold_matrix { "    layout(row_major) " } else { "    " });
            self.qualified_element(out, field.ty, field.precision.max(least));
            out.push(' ');
            self.field(out, ty, position);
            push_array_size(out, types, field.ty);
            out.push_str(";\n");
        }
        out.push('}');
    }
}
