//! Reflection as plain C structs, and the memory that they point into.

use std::any::Any;
use std::collections::HashMap;
use std::ffi::c_char;
use std::sync::Arc;

use subtend::reflect::{Binding, Block, BlockBinding, Interface, ShaderVariable, StructType, VariableType};
use subtend::tree::{Interpolation, Sampling};
use subtend::{Captured, Translation};

use crate::or_minus_one;

/// A varying's interpolation.
pub const SUBTEND_SMOOTH: u32 = 0;
pub const SUBTEND_FLAT: u32 = 1;
pub const SUBTEND_NOPERSPECTIVE: u32 = 2;

/// Where in a pixel a varying is sampled.
pub const SUBTEND_CENTER: u32 = 0;
pub const SUBTEND_CENTROID: u32 = 1;
pub const SUBTEND_SAMPLE: u32 = 2;

/// A declared variable, or a member of a struct or block.
#[repr(C)]
pub struct SubtendVariable {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    /// Such as `GL_FLOAT_VEC3`; 0 for a struct.
    pub gl_type: u32,
    /// Such as `GL_HIGH_FLOAT`; 0 unless it is made of floats or integers.
    pub gl_precision: u32,
    /// 0 if it is no array.
    pub array_size: u32,
    /// From `layout(location = N)`, or -1.
    pub location: i64,
    pub is_builtin: bool,
    pub is_statically_used: bool,
    pub is_active: bool,
    pub is_invariant: bool,
    /// For a struct.
    pub fields: *const SubtendVariable,
    pub field_count: usize,
    /// Empty if it is no struct, or one without a name.
    pub struct_name: *const c_char,
    /// Such as SUBTEND_FLAT.
    pub interpolation: u32,
    /// Such as SUBTEND_CENTROID.
    pub sampling: u32,
    /// From `layout(index = N)`, or -1.
    pub blend_index: i64,
    /// For a member of a block.
    pub is_row_major: bool,
}

/// An attribute, uniform, sampler, output or driver constant, as the GL API sees it.
#[repr(C)]
pub struct SubtendBinding {
    /// Such as `lights[1].color`. An array is named without `[0]`.
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    pub gl_type: u32,
    /// 0 if it is no array.
    pub array_size: u32,
    /// An attribute's or output's first location, or a sampler's first register.
    pub slot: u32,
    /// 1 for the second source of dual-source blending.
    pub blend_index: u32,
    /// In bytes, within its block, or for HLSL within its constant buffer.
    pub offset: u32,
    pub array_stride: u32,
    pub matrix_stride: u32,
    pub is_row_major: bool,
    pub gl_precision: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SubtendVariables {
    pub items: *const SubtendVariable,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SubtendBindings {
    pub items: *const SubtendBinding,
    pub count: usize,
}

/// A declared uniform block.
#[repr(C)]
pub struct SubtendBlock {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    /// 0 if it is no array.
    pub array_size: u32,
    pub bytes: u64,
    pub is_active: bool,
    /// Its members, flattened, with their std140 offsets.
    pub uniforms: SubtendBindings,
    /// Its members as they are declared.
    pub members: SubtendVariables,
    /// Empty if it has none.
    pub instance_name: *const c_char,
    pub is_statically_used: bool,
}

/// A name in the source, and that name in ESSL or GLSL.
#[repr(C)]
pub struct SubtendName {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
}

/// All that a stage declares, used or not.
#[repr(C)]
pub struct SubtendInterface {
    pub attributes: SubtendVariables,
    pub uniforms: SubtendVariables,
    pub varyings: SubtendVariables,
    pub outputs: SubtendVariables,
    pub blocks: *const SubtendBlock,
    pub block_count: usize,
    /// From `layout(num_views = N) in;`, or -1.
    pub view_count: i64,
    /// Those of all the variables, fields and blocks above that the author declared, sorted.
    pub names: *const SubtendName,
    pub name_count: usize,
}

/// A uniform block that needs a buffer, or one element of an array of them.
#[repr(C)]
pub struct SubtendBlockBinding {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    /// For HLSL: its constant buffer.
    pub slot: u32,
    pub bytes: u64,
}

/// For HLSL: components of the vertex shader's output `TEXCOORD<index>`.
#[repr(C)]
pub struct SubtendPiece {
    pub index: u32,
    pub component: u32,
    pub count: u32,
}

/// What transform feedback captures under one name.
#[repr(C)]
pub struct SubtendCaptured {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    pub gl_type: u32,
    pub size: u32,
    pub pieces: *const SubtendPiece,
    pub piece_count: usize,
}

/// Complete code for one stage, and where each active value goes.
#[repr(C)]
pub struct SubtendTranslation {
    /// Text; or for SUBTEND_DXBC the bytecode, which has zeros in it, so go by the length.
    pub code: *const c_char,
    pub code_length: usize,
    pub attributes: SubtendBindings,
    pub uniforms: SubtendBindings,
    pub samplers: SubtendBindings,
    pub outputs: SubtendBindings,
    pub driver_constants: SubtendBindings,
    pub blocks: *const SubtendBlockBinding,
    pub block_count: usize,
    pub captured: *const SubtendCaptured,
    pub captured_count: usize,
    /// For Direct3D: the bytes of `b0` and of `b1`.
    pub uniform_buffer_size: u64,
    pub driver_buffer_size: u64,
}

/// Owns what the structs above point to. A `Vec`'s items stay in place when it moves.
#[derive(Default)]
pub(crate) struct Storage {
    lists: Vec<Box<dyn Any>>,
    texts: Vec<Vec<u8>>,
    /// Variables of one struct share its fields and name, since copying nested structs could take exponential space.
    fields: HashMap<*const StructType, (SubtendVariables, *const c_char)>,
}

impl Storage {
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> (*const T, usize) {
        let place = (items.as_ptr(), items.len());
        if !items.is_empty() {
            self.lists.push(Box::new(items));
        }
        place
    }

    pub fn list<T, C: 'static>(&mut self, items: &[T], convert: fn(&mut Storage, &T) -> C) -> (*const C, usize) {
        let converted = items.iter().map(|item| convert(self, item)).collect();
        self.keep(converted)
    }

    pub fn text(&mut self, text: &str) -> *const c_char {
        self.terminated(text.as_bytes())
    }

    fn terminated(&mut self, bytes: &[u8]) -> *const c_char {
        let text = [bytes, b"\0"].concat();
        let start = text.as_ptr().cast();
        self.texts.push(text);
        start
    }

    pub fn interface(&mut self, interface: &Interface) -> SubtendInterface {
        let lists = [&interface.attributes, &interface.uniforms, &interface.varyings, &interface.outputs];
        let [attributes, uniforms, varyings, outputs] = lists.map(|list| self.variables(list));
        let (blocks, block_count) = self.list(&interface.blocks, Storage::block);
        let (names, name_count) = self.list(&Vec::from_iter(interface.name_map()), |storage, (name, mapped_name)| {
            SubtendName { name: storage.text(name), mapped_name: storage.text(mapped_name) }
        });
        let view_count = or_minus_one(interface.view_count);
        SubtendInterface { attributes, uniforms, varyings, outputs, blocks, block_count, view_count, names, name_count }
    }

    fn variables(&mut self, variables: &[ShaderVariable]) -> SubtendVariables {
        let (items, count) = self.list(variables, Storage::variable);
        SubtendVariables { items, count }
    }

    fn variable(&mut self, variable: &ShaderVariable) -> SubtendVariable {
        let (mut fields, mut struct_name) = (SubtendVariables { items: std::ptr::null(), count: 0 }, c"".as_ptr());
        if let VariableType::Struct(declared) = &variable.ty {
            let known = self.fields.get(&Arc::as_ptr(declared)).copied();
            (fields, struct_name) =
                known.unwrap_or_else(|| (self.variables(&declared.fields), self.text(&declared.name)));
            self.fields.insert(Arc::as_ptr(declared), (fields, struct_name));
        }
        SubtendVariable {
            name: self.text(&variable.name),
            mapped_name: self.text(&variable.mapped_name),
            gl_type: variable.gl_type(),
            gl_precision: variable.basic_type().map_or(0, |ty| variable.precision.gl_enum(ty)),
            array_size: variable.array_size.unwrap_or(0),
            location: or_minus_one(variable.location),
            is_builtin: variable.builtin.is_some(),
            is_statically_used: variable.is_statically_used,
            is_active: variable.is_active,
            is_invariant: variable.is_invariant,
            fields: fields.items,
            field_count: fields.count,
            struct_name,
            interpolation: match variable.interpolation {
                Interpolation::Smooth => SUBTEND_SMOOTH,
                Interpolation::Flat => SUBTEND_FLAT,
                Interpolation::NoPerspective => SUBTEND_NOPERSPECTIVE,
            },
            sampling: match variable.sampling {
                Sampling::Center => SUBTEND_CENTER,
                Sampling::Centroid => SUBTEND_CENTROID,
                Sampling::Sample => SUBTEND_SAMPLE,
            },
            blend_index: or_minus_one(variable.blend_index),
            is_row_major: variable.is_row_major,
        }
    }

    fn block(&mut self, block: &Block) -> SubtendBlock {
        SubtendBlock {
            name: self.text(&block.name),
            mapped_name: self.text(&block.mapped_name),
            array_size: block.array_size.unwrap_or(0),
            bytes: block.bytes,
            is_active: block.is_active,
            uniforms: self.bindings(&block.uniforms()),
            members: self.variables(&block.members),
            instance_name: self.text(block.instance_name.as_deref().unwrap_or_default()),
            is_statically_used: block.is_statically_used,
        }
    }

    pub fn bindings(&mut self, bindings: &[Binding]) -> SubtendBindings {
        let (items, count) = self.list(bindings, |storage, binding| SubtendBinding {
            name: storage.text(&binding.name),
            mapped_name: storage.text(&binding.mapped_name),
            gl_type: binding.gl_type(),
            array_size: binding.array_size.unwrap_or(0),
            slot: binding.slot,
            blend_index: binding.blend_index,
            offset: binding.offset,
            array_stride: binding.array_stride,
            matrix_stride: binding.matrix_stride,
            is_row_major: binding.is_row_major,
            gl_precision: binding.precision.gl_enum(binding.ty),
        });
        SubtendBindings { items, count }
    }

    fn block_binding(&mut self, block: &BlockBinding) -> SubtendBlockBinding {
        SubtendBlockBinding {
            name: self.text(&block.name),
            mapped_name: self.text(&block.mapped_name),
            slot: block.register,
            bytes: block.bytes,
        }
    }

    fn captured(&mut self, captured: &Captured) -> SubtendCaptured {
        let (pieces, piece_count) = self.list(&captured.pieces, |_, it| SubtendPiece {
            index: it.index,
            component: it.component,
            count: it.count,
        });
        let (name, mapped_name) = (self.text(&captured.name), self.text(&captured.mapped_name));
        SubtendCaptured {
            name,
            mapped_name,
            gl_type: captured.ty.gl_enum(),
            size: captured.size(),
            pieces,
            piece_count,
        }
    }

    pub fn translation(&mut self, translation: &Translation, captured: &[Captured]) -> SubtendTranslation {
        let code =
            if translation.bytecode().is_empty() { translation.code().as_bytes() } else { translation.bytecode() };
        let (blocks, block_count) = self.list(translation.blocks(), Storage::block_binding);
        let (captured, captured_count) = self.list(captured, Storage::captured);
        SubtendTranslation {
            code: self.terminated(code),
            code_length: code.len(),
            attributes: self.bindings(translation.attributes()),
            uniforms: self.bindings(translation.uniforms()),
            samplers: self.bindings(translation.samplers()),
            outputs: self.bindings(translation.outputs()),
            driver_constants: self.bindings(translation.driver_constants()),
            blocks,
            block_count,
            captured,
            captured_count,
            uniform_buffer_size: translation.uniform_buffer_size(),
            driver_buffer_size: translation.driver_buffer_size(),
        }
    }
}
