use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Language, Name, Precision, Span, Ty};
use crate::source::Names;

/// A member of a struct or uniform block.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Ty,
    /// Its precision, stated or by default.
    pub precision: Precision,
    /// In a uniform block: whether its matrices are stored by row.
    pub is_row_major: bool,
    /// In HLSL: whether it is a bit field in the same integer as the field before it.
    pub shares_storage: bool,
    /// Its name in the declaration.
    pub span: Span,
}

impl Field {
    /// A field with no location in the source.
    pub fn new(name: Name, ty: Ty, precision: Precision) -> Field {
        Field { name, ty, precision, is_row_major: false, shares_storage: false, span: Span::NONE }
    }
}

/// A struct type, or the members of a uniform block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Struct {
    /// Its name, or [`Name::NONE`].
    pub name: Name,
    /// Its members, in order.
    pub fields: Vec<Field>,
    /// Its name in the declaration, or the keyword `struct`.
    pub span: Span,
    /// Whether it is declared at file scope.
    pub is_global: bool,
    depth: u32,
    components: u64,
    samplers: u64,
    /// By field, if there is any sampler: how many the earlier fields hold.
    samplers_before: Vec<u64>,
    has_array: bool,
}

/// One of HLSL's built-in object types, such as `Texture2D<float4>` or `InputPatch<Corner, 3>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Object {
    /// Its name without the angle brackets.
    pub template: &'static str,
    /// The type between the angle brackets.
    pub element: Option<Ty>,
    /// The number between the angle brackets.
    pub count: Option<u32>,
}

/// The structs, arrays and objects of a module.
#[derive(Clone, Default)]
pub struct Types {
    structs: Vec<Struct>,
    arrays: IndexSet<(Ty, u32), RandomState>,
    objects: IndexSet<Object, RandomState>,
    /// Only for wide structs: searching a narrow one is faster than hashing.
    field_positions: HashMap<(Ty, Name), u32>,
}

const WIDE: usize = 16;

impl Types {
    /// The type `element[length]`.
    pub fn array(&mut self, element: Ty, length: u32) -> Ty {
        Ty::array_at(self.arrays.insert_full((element, length)).0, element)
    }

    pub(crate) fn object(&mut self, object: Object) -> Ty {
        Ty::object_at(self.objects.insert_full(object).0)
    }

    /// What the type says, if it is an object.
    pub fn as_object(&self, ty: Ty) -> Option<Object> {
        ty.is_object().then(|| self.objects[ty.index()])
    }

    /// Declares a new struct type, different from every other.
    pub fn declare_struct(&mut self, name: Name, fields: Vec<Field>, span: Span, is_global: bool) -> Ty {
        let ty = Ty::struct_at(self.structs.len(), fields.iter().any(|field| field.ty.is_opaque()));
        if fields.len() > WIDE {
            self.field_positions.extend(fields.iter().zip(0..).map(|(field, position)| ((ty, field.name), position)));
        }
        let total =
            |count: fn(&Types, Ty) -> u64| fields.iter().fold(0u64, |sum, it| sum.saturating_add(count(self, it.ty)));
        let (components, samplers) = (total(Types::components), total(Types::samplers));
        let depth = 1 + fields.iter().map(|field| self.struct_depth(field.ty)).max().unwrap_or(0);
        let has_array = fields.iter().any(|field| self.has_array(field.ty));
        let mut samplers_before = Vec::new();
        if samplers > 0 {
            let mut count = 0u64;
            for field in &fields {
                samplers_before.push(count);
                count = count.saturating_add(self.samplers(field.ty));
            }
        }
        let declared =
            Struct { name, fields, span, is_global, depth, components, samplers, samplers_before, has_array };
        self.structs.push(declared);
        ty
    }

    /// The element type and length, if `ty` is an array. An HLSL array of resources without a bound has length 0.
    pub fn as_array(&self, ty: Ty) -> Option<(Ty, u32)> {
        ty.is_array().then(|| self.arrays[ty.index()])
    }

    /// The declaration, if `ty` is a struct.
    pub fn as_struct(&self, ty: Ty) -> Option<&Struct> {
        ty.is_struct().then(|| &self.structs[ty.index()])
    }

    /// Every struct type. Each comes after those that it holds.
    pub fn structs(&self) -> impl DoubleEndedIterator<Item = (Ty, &Struct)> + ExactSizeIterator {
        self.structs.iter().enumerate().map(|(index, it)| (Ty::struct_at(index, it.samplers > 0), it))
    }

    /// A type as an author would write it.
    pub(super) fn name(&self, ty: Ty, language: Language, names: &Names<'_>) -> String {
        if language == Language::Hlsl {
            return self.hlsl_name(ty, names);
        }
        match (self.as_array(ty), self.as_struct(ty)) {
            (Some((element, length)), _) => format!("{}[{length}]", self.name(element, language, names)),
            (_, Some(declared)) if declared.name != Name::NONE => names.text(declared.name).to_owned(),
            _ => ty.to_string(),
        }
    }

    fn hlsl_name(&self, ty: Ty, names: &Names<'_>) -> String {
        let base = self.innermost(ty);
        let mut name = match (base.scalar_kind(), self.as_object(base)) {
            (Some(kind), _) if base.is_matrix() => format!("{}{}x{}", kind.name(), base.columns(), base.rows()),
            (Some(kind), _) if base.is_vector() => format!("{}{}", kind.name(), base.rows()),
            (_, Some(Object { template, element, count })) => {
                let element = element.map(|element| self.hlsl_name(element, names));
                let arguments: Vec<String> = element.into_iter().chain(count.map(|it| it.to_string())).collect();
                if arguments.is_empty() { template.to_owned() } else { format!("{template}<{}>", arguments.join(", ")) }
            }
            _ => self.name(base, Language::Glsl, names),
        };
        name.extend(self.dimensions(ty).map(|length| if length == 0 { "[]".into() } else { format!("[{length}]") }));
        name
    }

    /// The lengths of an array of arrays, outermost first; none for any other type.
    pub fn dimensions(&self, ty: Ty) -> impl Iterator<Item = u32> {
        std::iter::successors(self.as_array(ty), |&(element, _)| self.as_array(element)).map(|(_, length)| length)
    }

    /// The type without any of its array dimensions.
    pub fn innermost(&self, mut ty: Ty) -> Ty {
        while let Some((element, _)) = self.as_array(ty) {
            ty = element;
        }
        ty
    }

    /// The fields of a struct; none for any other type.
    pub fn fields(&self, ty: Ty) -> &[Field] {
        self.as_struct(ty).map_or(&[], |it| &it.fields)
    }

    pub(crate) fn rename_field(&mut self, ty: Ty, position: u32, name: Name) {
        let old = std::mem::replace(&mut self.structs[ty.index()].fields[position as usize].name, name);
        if self.field_positions.get(&(ty, old)) == Some(&position) {
            self.field_positions.remove(&(ty, old));
        }
        if self.fields(ty).len() > WIDE {
            self.field_positions.insert((ty, name), position);
        }
    }

    /// The position of the field called `name`.
    pub fn find_field(&self, ty: Ty, name: Name) -> Option<u32> {
        match self.fields(ty) {
            fields if fields.len() > WIDE => self.field_positions.get(&(ty, name)).copied(),
            fields => fields.iter().position(|field| field.name == name).map(|position| position as u32),
        }
    }

    /// An array's element type; any other type itself.
    pub fn element(&self, ty: Ty) -> Ty {
        self.as_array(ty).map_or(ty, |(element, _)| element)
    }

    /// An array's length; 1 for any other type.
    pub fn length(&self, ty: Ty) -> u32 {
        self.as_array(ty).map_or(1, |(_, length)| length)
    }

    /// What indexing `ty` gives and how many there are, for an array, matrix or vector.
    pub fn indexed(&self, ty: Ty) -> Option<(Ty, u32)> {
        match ty {
            _ if ty.is_matrix() => Some((ty.part(), ty.columns())),
            _ if ty.is_vector() => Some((ty.part(), ty.rows())),
            _ => self.as_array(ty),
        }
    }

    /// The scalars and samplers in a value of the type. Saturates.
    pub fn components(&self, ty: Ty) -> u64 {
        match self.as_array(ty) {
            Some((element, length)) => self.components(element).saturating_mul(length.into()),
            None => self.as_struct(ty).map_or(ty.components().into(), |it| it.components),
        }
    }

    /// The samplers in a value of the type. Saturates.
    pub fn samplers(&self, ty: Ty) -> u64 {
        match self.as_array(ty) {
            Some((element, length)) => self.samplers(element).saturating_mul(length.into()),
            None => self.as_struct(ty).map_or(ty.is_opaque().into(), |it| it.samplers),
        }
    }

    /// The samplers that come before the field at `position` in a struct. Saturates.
    pub(crate) fn samplers_before(&self, ty: Ty, position: u32) -> u64 {
        self.as_struct(ty).and_then(|it| it.samplers_before.get(position as usize)).copied().unwrap_or(0)
    }

    /// Whether a value of the type has any part that is no sampler.
    pub fn has_data(&self, ty: Ty) -> bool {
        !ty.is_opaque() || self.components(ty) > self.samplers(ty)
    }

    /// Levels of struct within struct: 0 for a type without any.
    pub fn struct_depth(&self, ty: Ty) -> u32 {
        self.as_struct(self.innermost(ty)).map_or(0, |it| it.depth)
    }

    /// Whether the type is an array, or holds one.
    pub fn has_array(&self, ty: Ty) -> bool {
        ty.is_array() || self.as_struct(ty).is_some_and(|it| it.has_array)
    }
}
