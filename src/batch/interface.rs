//! All that a stage declares, as JSON.

use serde_json::{Value, json};

use crate::reflect::{Binding, Block, Interface, ShaderVariable, VariableType};

/// Nested structs can stand for more entries than memory holds, so each is listed once, and named by its position.
#[derive(Default)]
struct Structs {
    positions: foldhash::HashMap<*const crate::reflect::StructType, usize>,
    list: Vec<Value>,
}

pub fn describe(interface: &Interface) -> Value {
    let mut structs = Structs::default();
    json!({
        "attributes": structs.variables(&interface.attributes),
        "uniforms": structs.variables(&interface.uniforms),
        "varyings": structs.variables(&interface.varyings),
        "outputs": structs.variables(&interface.outputs),
        "blocks": interface.blocks.iter().map(|block| structs.block(block)).collect::<Vec<_>>(),
        "structs": structs.list,
        "views": interface.view_count,
    })
}

impl Structs {
    fn variables(&mut self, variables: &[ShaderVariable]) -> Vec<Value> {
        variables.iter().map(|variable| self.variable(variable)).collect()
    }

    fn variable(&mut self, variable: &ShaderVariable) -> Value {
        json!({
            "name": variable.name,
            "mapped": variable.mapped_name,
            "type": variable.type_name(),
            "gl_type": variable.gl_type(),
            "struct": self.position(&variable.ty),
            "array_size": variable.array_size,
            "precision": variable.precision.name(),
            "builtin": variable.builtin.is_some(),
            "static_use": variable.is_statically_used,
            "active": variable.is_active,
            "invariant": variable.is_invariant,
            "interpolation": variable.interpolation.name(),
            "location": variable.location,
        })
    }

    fn position(&mut self, ty: &VariableType) -> Option<usize> {
        let VariableType::Struct(declared) = ty else { return None };
        let key = std::sync::Arc::as_ptr(declared);
        if !self.positions.contains_key(&key) {
            let described = json!({"name": declared.name, "fields": self.variables(&declared.fields)});
            self.positions.insert(key, self.list.len());
            self.list.push(described);
        }
        self.positions.get(&key).copied()
    }

    fn block(&mut self, block: &Block) -> Value {
        json!({
            "name": block.name,
            "mapped": block.mapped_name,
            "instance": block.instance_name,
            "array_size": block.array_size,
            "bytes": block.bytes,
            "static_use": block.is_statically_used,
            "active": block.is_active,
            "members": self.variables(&block.members),
            "uniforms": block.uniforms().iter().map(placed).collect::<Vec<_>>(),
        })
    }
}

fn placed(uniform: &Binding) -> Value {
    json!({
        "name": uniform.name,
        "mapped": uniform.mapped_name,
        "type": uniform.ty.to_string(),
        "gl_type": uniform.gl_type(),
        "size": uniform.size(),
        "offset": uniform.offset,
        "array_stride": uniform.array_stride,
        "matrix_stride": uniform.matrix_stride,
        "row_major": uniform.is_row_major,
    })
}
