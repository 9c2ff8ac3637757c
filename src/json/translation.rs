//! Where a translated stage has each active value, as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::interface::Lazy;
use crate::compiler::Translation;
use crate::config::Target;
use crate::link::Captured;
use crate::reflect::{Binding, BlockBinding};

/// The lists `attributes`, `uniforms`, `samplers`, `outputs`, `driver` and `blocks`.
pub struct StageBindings<'t> {
    /// The stage.
    pub translation: &'t Translation,
    /// What it was translated to, which decides the fields of an entry.
    pub target: Target,
}

impl StageBindings<'_> {
    /// Adds the lists to an object that is being written.
    pub fn add_to<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let (translation, is_direct3d) = (self.translation, self.target.is_direct3d());
        let lists = [
            ("attributes", List::Located, translation.attributes()),
            ("uniforms", List::Placed, translation.uniforms()),
            ("samplers", List::Registered, translation.samplers()),
            ("outputs", List::Located, translation.outputs()),
            ("driver", List::Placed, translation.driver_constants()),
        ];

        for (name, list, bindings) in lists {
            map.serialize_entry(name, &Lazy(|| bindings.iter().map(|binding| Entry { binding, list, is_direct3d })))?;
        }
        map.serialize_entry("blocks", &Lazy(|| translation.blocks().iter().map(|it| block(it, is_direct3d))))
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

/// A varying that transform feedback captures.
pub fn captured(captured: &Captured) -> Value {
    let pieces: Vec<Value> = captured
        .pieces
        .iter()
        .map(|it| json!({"index": it.index, "component": it.component, "count": it.count}))
        .collect();
    json!({"name": captured.name, "mapped": captured.mapped_name, "type": captured.ty.to_string(), "size": captured.size(), "pieces": pieces})
}
