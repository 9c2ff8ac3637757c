//! What a check finds out about valid HLSL, as JSON.

use serde_json::{Value, json};

use crate::hlsl::{Constant, Element, EntryPoint, Resource, Shader};

/// An object with the lists `entry_points` and `resources`.
pub fn hlsl_shader(shader: &Shader) -> Value {
    let entry_points: Value = shader.entry_points.iter().map(entry_point).collect();
    let resources: Value = shader.resources.iter().map(resource).collect();
    Value::from_iter([("entry_points", entry_points), ("resources", resources)])
}

fn entry_point(entry: &EntryPoint) -> Value {
    let elements = |list: &[Element]| list.iter().map(element).collect::<Value>();
    json!({
        "name": entry.name,
        "stage": entry.stage.name(),
        "threads": entry.threads,
        "inputs": elements(&entry.inputs),
        "outputs": elements(&entry.outputs),
        "patch_constants": elements(&entry.patch_constants),
        "resources": entry.resources,
    })
}

fn element(element: &Element) -> Value {
    json!({
        "name": element.name,
        "type": element.type_name,
        "semantic": element.semantic,
        "index": element.index,
        "rows": element.rows,
        "system_value": element.is_system_value,
        "interpolation": element.interpolation,
    })
}

fn resource(resource: &Resource) -> Value {
    let mut data = json!({
        "name": resource.name,
        "type": resource.type_name,
        "class": resource.class.letter(),
        "register": resource.register,
        "space": resource.space,
        "count": resource.count,
    });
    if let Some(bytes) = resource.bytes {
        data["bytes"] = json!(bytes);
        data["constants"] = resource.constants.iter().map(constant).collect();
    }
    data
}

fn constant(constant: &Constant) -> Value {
    let mut data = json!({
        "name": constant.name,
        "type": constant.type_name,
        "offset": constant.offset,
        "bytes": constant.bytes,
        "array_stride": constant.array_stride,
        "row_major": constant.is_row_major,
    });
    if let Some(bits) = &constant.bits {
        (data["first_bit"], data["bits"]) = (json!(bits.start), json!(bits.len()));
    }
    data
}
