//! All that a stage declares, as JSON. It is written straight from the interface, with one block's list at a time.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::compiler::{Compiler, Shader};
use crate::diagnostic::{Diagnostics, too_much_text};
use crate::reflect::{Binding, Block, Interface, LONGEST_LIST, ShaderVariable, StructType, VariableType};

/// Nested structs can stand for more entries than memory holds, so each is listed once, and named by its position.
#[derive(Default)]
struct Structs<'i>(IndexMap<*const StructType, &'i StructType>);

impl<'i> Structs<'i> {
    fn of(interface: &'i Interface) -> Structs<'i> {
        let mut structs = Structs::default();
        declarations(interface).for_each(|variable| structs.add(variable));
        structs
    }

    /// Each comes after those that it holds.
    fn add(&mut self, variable: &'i ShaderVariable) {
        if let VariableType::Struct(declared) = &variable.ty
            && !self.0.contains_key(&Arc::as_ptr(declared))
        {
            declared.fields.iter().for_each(|field| self.add(field));
            self.0.insert(Arc::as_ptr(declared), declared);
        }
    }

    fn position(&self, ty: &VariableType) -> Option<usize> {
        let VariableType::Struct(declared) = ty else { return None };
        self.0.get_index_of(&Arc::as_ptr(declared))
    }
}

fn declarations(interface: &Interface) -> impl Iterator<Item = &ShaderVariable> {
    let lists = [&interface.attributes, &interface.uniforms, &interface.varyings, &interface.outputs];
    lists.into_iter().chain(interface.blocks.iter().map(|block| &block.members)).flatten()
}

/// Refuses a shader whose [`StageInterface`] would take more than about `MaxOutputSize`.
pub fn check_interface(compiler: &Compiler, shader: &Shader) -> Result<(), Diagnostics> {
    let largest = compiler.largest_output();
    if estimated_length(shader.interface()) > largest.into() {
        return Err(too_much_text(&format!("the {} shader's interface", shader.stage()), largest).into());
    }
    Ok(())
}

/// About how many bytes the JSON takes. Saturates.
fn estimated_length(interface: &Interface) -> u64 {
    const ENTRY: u64 = 256;
    let structs = Structs::of(interface);
    let variables = declarations(interface).chain(structs.0.values().flat_map(|declared| &declared.fields));
    let declared = variables.map(|it| ENTRY + (it.name.len() + it.mapped_name.len() + it.type_name().len()) as u64);
    let flattened = interface.blocks.iter().map(|block| match block.flat_size() {
        size if size.weight() > LONGEST_LIST => u64::MAX,
        // A name is there twice: as it is, and mapped.
        size => ENTRY * (1 + size.entries) + 2 * (size.name_bytes + block.name.len() as u64),
    });
    declared.chain(flattened).fold(0, u64::saturating_add)
}

/// A list whose items are made as it is written.
pub struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// All that a stage declares. Call [`check_interface`] before writing it.
pub struct StageInterface<'i>(pub &'i Interface);

impl Serialize for StageInterface<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (interface, structs) = (self.0, &Structs::of(self.0));
        InterfaceEntry {
            attributes: Variables(&interface.attributes, structs),
            uniforms: Variables(&interface.uniforms, structs),
            varyings: Variables(&interface.varyings, structs),
            outputs: Variables(&interface.outputs, structs),
            blocks: Lazy(|| interface.blocks.iter().map(|block| BlockEntry::new(block, structs))),
            structs: Lazy(|| {
                structs.0.values().map(|it| StructEntry { name: &it.name, fields: Variables(&it.fields, structs) })
            }),
            views: interface.view_count,
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
struct InterfaceEntry<'i, BlockList, StructList> {
    attributes: Variables<'i>,
    uniforms: Variables<'i>,
    varyings: Variables<'i>,
    outputs: Variables<'i>,
    blocks: BlockList,
    structs: StructList,
    views: Option<u32>,
}

#[derive(Serialize)]
struct StructEntry<'i> {
    name: &'i str,
    fields: Variables<'i>,
}

struct Variables<'i>(&'i [ShaderVariable], &'i Structs<'i>);

impl Serialize for Variables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|variable| VariableEntry {
            name: &variable.name,
            mapped: &variable.mapped_name,
            r#type: variable.type_name(),
            gl_type: variable.gl_type(),
            r#struct: self.1.position(&variable.ty),
            array_size: variable.array_size,
            precision: variable.precision.name(),
            builtin: variable.builtin.is_some(),
            static_use: variable.is_statically_used,
            active: variable.is_active,
            invariant: variable.is_invariant,
            interpolation: variable.interpolation.name(),
            location: variable.location,
        }))
    }
}

#[derive(Serialize)]
struct VariableEntry<'i> {
    name: &'i str,
    mapped: &'i str,
    r#type: String,
    gl_type: u32,
    r#struct: Option<usize>,
    array_size: Option<u32>,
    precision: &'static str,
    builtin: bool,
    static_use: bool,
    active: bool,
    invariant: bool,
    interpolation: &'static str,
    location: Option<u32>,
}

#[derive(Serialize)]
struct BlockEntry<'i> {
    name: &'i str,
    mapped: &'i str,
    instance: Option<&'i str>,
    array_size: Option<u32>,
    bytes: u64,
    static_use: bool,
    active: bool,
    members: Variables<'i>,
    uniforms: Vec<UniformEntry>,
}

impl<'i> BlockEntry<'i> {
    fn new(block: &'i Block, structs: &'i Structs<'i>) -> BlockEntry<'i> {
        BlockEntry {
            name: &block.name,
            mapped: &block.mapped_name,
            instance: block.instance_name.as_deref(),
            array_size: block.array_size,
            bytes: block.bytes,
            static_use: block.is_statically_used,
            active: block.is_active,
            members: Variables(&block.members, structs),
            uniforms: block.uniforms().into_iter().map(UniformEntry::from).collect(),
        }
    }
}

#[derive(Serialize)]
struct UniformEntry {
    name: String,
    mapped: String,
    r#type: String,
    gl_type: u32,
    size: u32,
    offset: u32,
    array_stride: u32,
    matrix_stride: u32,
    row_major: bool,
}

impl From<Binding> for UniformEntry {
    fn from(uniform: Binding) -> UniformEntry {
        UniformEntry {
            r#type: uniform.ty.to_string(),
            gl_type: uniform.gl_type(),
            size: uniform.size(),
            offset: uniform.offset,
            array_stride: uniform.array_stride,
            matrix_stride: uniform.matrix_stride,
            row_major: uniform.is_row_major,
            name: uniform.name,
            mapped: uniform.mapped_name,
        }
    }
}
