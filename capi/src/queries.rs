//! What the GL API asks of a program. -1 stands for "none" throughout.

use std::ffi::{CString, c_char};
use std::ptr::null;

use subtend::Program;
use subtend::reflect::{ActiveAttribute, ActiveBlock, ActiveUniform, Placement, ProgramInterface};

use crate::reflection::{Storage, SubtendBindings};
use crate::results::SubtendProgram;
use crate::{free, into_raw, name, or_minus_one};

/// What `getActiveAttrib` reports. Its size is always 1.
#[repr(C)]
pub struct SubtendActiveAttribute {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    pub gl_type: u32,
    /// -1 for `gl_VertexID` and `gl_InstanceID`.
    pub location: i64,
}

/// Where one stage of a program for Direct3D has a uniform that is in no block.
#[repr(C)]
#[derive(Default)]
pub struct SubtendPlacement {
    /// If not, the rest is zero.
    pub is_active: bool,
    /// For a sampler: its register.
    pub slot: u32,
    /// For any other: in bytes, within `b0`.
    pub offset: u32,
    pub array_stride: u32,
    pub matrix_stride: u32,
}

/// What `getActiveUniform` and `getActiveUniforms` report.
#[repr(C)]
pub struct SubtendActiveUniform {
    /// That of an array ends in `[0]`.
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    pub gl_type: u32,
    pub gl_precision: u32,
    pub size: u32,
    /// These four are -1 if it is in no block.
    pub block_index: i64,
    pub offset: i64,
    pub array_stride: i64,
    pub matrix_stride: i64,
    pub is_row_major: bool,
    pub vertex: SubtendPlacement,
    pub fragment: SubtendPlacement,
}

/// What `getActiveUniformBlockName` and `getActiveUniformBlockParameter` report.
#[repr(C)]
pub struct SubtendActiveBlock {
    pub name: *const c_char,
    pub mapped_name: *const c_char,
    pub bytes: u64,
    /// Its members have the indices from this one on.
    pub first_uniform: usize,
    pub uniform_count: usize,
    /// -1 if the stage does not reference it; otherwise its constant buffer there, for Direct3D.
    pub vertex_slot: i64,
    pub fragment_slot: i64,
}

/// A program's active resources, merged over its stages. A position in a list is the index that the GL API takes.
/// What transform feedback captures is in the vertex shader's translation.
#[repr(C)]
pub struct SubtendProgramInterface {
    pub attributes: *const SubtendActiveAttribute,
    pub attribute_count: usize,
    pub uniforms: *const SubtendActiveUniform,
    pub uniform_count: usize,
    pub blocks: *const SubtendActiveBlock,
    pub block_count: usize,
    /// The colour outputs that the author declared.
    pub outputs: SubtendBindings,
    /// `GL_INTERLEAVED_ATTRIBS` or `GL_SEPARATE_ATTRIBS`.
    pub feedback_mode: u32,
    pub view_count: i64,
}

/// What `getUniformLocation` finds: a uniform that is in no block, or one element of it.
#[repr(C)]
pub struct SubtendUniformLocation {
    pub index: usize,
    pub element: u32,
    /// The elements from this one to the end.
    pub count: u32,
    /// The name to give a GL driver.
    pub mapped_name: *const c_char,
    pub vertex: SubtendPlacement,
    pub fragment: SubtendPlacement,
}

impl Drop for SubtendUniformLocation {
    fn drop(&mut self) {
        drop(unsafe { CString::from_raw(self.mapped_name.cast_mut()) });
    }
}

fn placement(placement: Option<Placement>) -> SubtendPlacement {
    let convert = |Placement { register, offset, array_stride, matrix_stride, .. }| SubtendPlacement {
        is_active: true,
        slot: register,
        offset,
        array_stride,
        matrix_stride,
    };
    placement.map(convert).unwrap_or_default()
}

impl Storage {
    pub(crate) fn program_interface(&mut self, program: &Program) -> SubtendProgramInterface {
        let interface = program.interface();
        let (attributes, attribute_count) = self.list(&interface.attributes, Storage::active_attribute);
        let (uniforms, uniform_count) = self.list(&interface.uniforms, Storage::active_uniform);
        let (blocks, block_count) = self.list(&interface.blocks, Storage::active_block);
        SubtendProgramInterface {
            attributes,
            attribute_count,
            uniforms,
            uniform_count,
            blocks,
            block_count,
            outputs: self.bindings(&interface.outputs),
            feedback_mode: program.feedback_mode.gl_enum(),
            view_count: or_minus_one(interface.view_count),
        }
    }

    fn active_attribute(&mut self, attribute: &ActiveAttribute) -> SubtendActiveAttribute {
        SubtendActiveAttribute {
            name: self.text(&attribute.name),
            mapped_name: self.text(&attribute.mapped_name),
            gl_type: attribute.ty.gl_enum(),
            location: or_minus_one(attribute.location),
        }
    }

    fn active_uniform(&mut self, uniform: &ActiveUniform) -> SubtendActiveUniform {
        let member = uniform.member;
        SubtendActiveUniform {
            name: self.text(&uniform.name),
            mapped_name: self.text(&uniform.mapped_name),
            gl_type: uniform.ty.gl_enum(),
            gl_precision: uniform.precision.gl_enum(uniform.ty),
            size: uniform.size(),
            block_index: or_minus_one(member.map(|it| it.block)),
            offset: or_minus_one(member.map(|it| it.offset)),
            array_stride: or_minus_one(member.map(|it| it.array_stride)),
            matrix_stride: or_minus_one(member.map(|it| it.matrix_stride)),
            is_row_major: member.is_some_and(|it| it.is_row_major),
            vertex: placement(uniform.vertex),
            fragment: placement(uniform.fragment),
        }
    }

    fn active_block(&mut self, block: &ActiveBlock) -> SubtendActiveBlock {
        SubtendActiveBlock {
            name: self.text(&block.name),
            mapped_name: self.text(&block.mapped_name),
            bytes: block.bytes,
            first_uniform: block.uniforms.start,
            uniform_count: block.uniforms.len(),
            vertex_slot: or_minus_one(block.vertex),
            fragment_slot: or_minus_one(block.fragment),
        }
    }
}

unsafe fn look_up<T>(
    program: *const SubtendProgram,
    wanted: *const c_char,
    find: fn(&ProgramInterface, &str) -> Option<T>,
) -> Option<T> {
    let (program, wanted) = unsafe { (program.as_ref()?.linked.as_ref()?, name(wanted)?) };
    find(program.interface(), wanted)
}

/// The program's active resources; NULL if it is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_interface(program: *const SubtendProgram) -> *const SubtendProgramInterface {
    unsafe { program.as_ref() }.and_then(SubtendProgram::interface).map_or(null(), std::ptr::from_ref)
}

/// `getAttribLocation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_attribute_location(
    program: *const SubtendProgram,
    name: *const c_char,
) -> i64 {
    or_minus_one(unsafe { look_up(program, name, ProgramInterface::attribute_location) })
}

/// `getUniformIndices`, for one name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_uniform_index(program: *const SubtendProgram, name: *const c_char) -> i64 {
    or_minus_one(unsafe { look_up(program, name, ProgramInterface::uniform_index) })
}

/// `getUniformBlockIndex`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_block_index(program: *const SubtendProgram, name: *const c_char) -> i64 {
    or_minus_one(unsafe { look_up(program, name, ProgramInterface::block_index) })
}

/// `getFragDataLocation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_output_location(program: *const SubtendProgram, name: *const c_char) -> i64 {
    or_minus_one(unsafe { look_up(program, name, ProgramInterface::output_location) })
}

/// `getFragDataIndexEXT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_output_blend_index(
    program: *const SubtendProgram,
    name: *const c_char,
) -> i64 {
    or_minus_one(unsafe { look_up(program, name, ProgramInterface::output_blend_index) })
}

/// `getUniformLocation`, for a name such as "lights[2].color"; NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_program_uniform_location(
    program: *const SubtendProgram,
    name: *const c_char,
) -> *mut SubtendUniformLocation {
    into_raw(|| {
        let found = unsafe { look_up(program, name, ProgramInterface::uniform_location) }?;
        Some(SubtendUniformLocation {
            index: found.index,
            element: found.element,
            count: found.count,
            mapped_name: CString::new(found.mapped_name).ok()?.into_raw(),
            vertex: placement(found.vertex),
            fragment: placement(found.fragment),
        })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn subtend_uniform_location_free(location: *mut SubtendUniformLocation) {
    unsafe { free(location) }
}
