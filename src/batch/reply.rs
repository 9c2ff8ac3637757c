//! A reply, as JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::reflect::{Binding, BlockBinding, Interface};
use crate::{Captured, Target, Translation};

#[derive(Default, Serialize)]
pub struct Reply<'r> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertex: Option<Step<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fragment: Option<Step<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Step<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Step<'r>>,
}

/// The outcome of a compile or a link.
#[derive(Default)]
pub struct Step<'r> {
    pub ok: bool,
    pub log: String,
    pub translation: Option<(&'r Translation, Target)>,
    pub feedback: &'r [Captured],
    pub interface: Option<&'r Interface>,
    pub program: Option<super::program::Described<'r>>,
}

impl Serialize for Step<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ok", &self.ok)?;
        map.serialize_entry("log", &self.log)?;
        if let Some((translation, target)) = self.translation {
            let is_direct3d = target.is_direct3d();
            match target {
                Target::Dxbc => map.serialize_entry("bytecode", &BASE64_STANDARD.encode(translation.bytecode()))?,
                _ => map.serialize_entry("code", translation.code())?,
            }
            let lists = [
                ("attributes", List::Located, translation.attributes()),
                ("uniforms", List::Placed, translation.uniforms()),
                ("samplers", List::Registered, translation.samplers()),
                ("outputs", List::Located, translation.outputs()),
                ("driver", List::Placed, translation.driver_constants()),
            ];
            for (name, list, bindings) in lists {
                map.serialize_entry(
                    name,
                    &bindings.iter().map(|binding| Entry { binding, list, is_direct3d }).collect::<Vec<_>>(),
                )?;
            }
            map.serialize_entry(
                "blocks",
                &translation.blocks().iter().map(|it| block(it, is_direct3d)).collect::<Vec<_>>(),
            )?;
        }
        if let Some(interface) = self.interface {
            map.serialize_entry("interface", &super::interface::Described(interface))?;
        }
        if let Some(program) = &self.program {
            map.serialize_entry("interface", program)?;
        }
        if !self.feedback.is_empty() {
            map.serialize_entry("feedback", &self.feedback.iter().map(captured).collect::<Vec<_>>())?;
        }
        map.end()
    }
}

/// What says where a list's entries go.
#[derive(Clone, Copy)]
enum List {
    Located,
    Placed,
    Registered,
}

struct Entry<'r> {
    binding: &'r Binding,
    list: List,
    is_direct3d: bool,
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let binding = self.binding;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &binding.name)?;
        map.serialize_entry("type", &format_args!("{}", binding.ty))?;
        map.serialize_entry("size", &binding.size())?;
        if binding.array_size.is_some() {
            map.serialize_entry("array", &true)?;
        }
        if !self.is_direct3d {
            map.serialize_entry("mapped", &binding.mapped_name)?;
        }
        match self.list {
            List::Located => map.serialize_entry("location", &binding.slot)?,
            List::Registered if self.is_direct3d => map.serialize_entry("register", &binding.slot)?,
            List::Placed if self.is_direct3d => {
                map.serialize_entry("offset", &binding.offset)?;
                map.serialize_entry("array_stride", &binding.array_stride)?;
                map.serialize_entry("matrix_stride", &binding.matrix_stride)?;
            }
            _ => {}
        }
        if binding.blend_index != 0 {
            map.serialize_entry("index", &binding.blend_index)?;
        }
        map.end()
    }
}

fn block(block: &BlockBinding, is_direct3d: bool) -> Value {
    match is_direct3d {
        true => json!({"name": block.name, "register": block.register, "bytes": block.bytes}),
        false => json!({"name": block.name, "mapped": block.mapped_name, "bytes": block.bytes}),
    }
}

fn captured(captured: &Captured) -> Value {
    let pieces: Vec<Value> = captured
        .pieces
        .iter()
        .map(|it| json!({"index": it.index, "component": it.component, "count": it.count}))
        .collect();
    json!({"name": captured.name, "mapped": captured.mapped_name, "type": captured.ty.to_string(), "size": captured.size(), "pieces": pieces})
}
