//! What the GL API reports of a linked program, as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::interface::Lazy;
use super::text::Text;
use crate::compiler::{Program, Translation};
use crate::link::{Captured, FeedbackMode};
use crate::reflect::{ActiveAttribute, ActiveBlock, ActiveUniform, Binding, Placement, UniformLocation};
use crate::tree::Ty;

/// What the GL API reports of a linked program.
pub struct LinkedInterface<'p> {
    /// The program.
    pub program: &'p Program,
    /// The names to look up as `getUniformLocation` does, for the list `uniform_locations`.
    pub wanted: Option<&'p [Text]>,
}

impl Serialize for LinkedInterface<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (program, interface) = (self.program, self.program.interface());
        let mode = match program.feedback_mode {
            FeedbackMode::Interleaved => "interleaved",
            FeedbackMode::Separate => "separate",
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("attributes", &Lazy(|| interface.attributes.iter().map(attribute)))?;
        map.serialize_entry("uniforms", &Lazy(|| interface.uniforms.iter().map(uniform)))?;
        map.serialize_entry("blocks", &Lazy(|| interface.blocks.iter().map(block)))?;
        map.serialize_entry("outputs", &Lazy(|| interface.outputs.iter().map(output)))?;
        map.serialize_entry("feedback", &Lazy(|| program.feedback.iter().map(captured)))?;
        map.serialize_entry("feedback_mode", mode)?;
        map.serialize_entry("views", &interface.view_count)?;
        let buffers = json!({"vertex": buffers(&program.vertex), "fragment": buffers(&program.fragment)});
        map.serialize_entry("buffers", &buffers)?;
        if let Some(wanted) = self.wanted {
            let locations = || wanted.iter().map(|name| interface.uniform_location(&name.0).map(uniform_location));
            map.serialize_entry("uniform_locations", &Lazy(locations))?;
        }
        map.end()
    }
}

/// What `WebGLActiveInfo` has, and the mapped name.
fn active_info(name: &str, mapped_name: &str, ty: Ty, size: u32) -> Value {
    json!({"name": name, "mapped": mapped_name, "type": ty.to_string(), "gl_type": ty.gl_enum(), "size": size})
}

fn attribute(attribute: &ActiveAttribute) -> Value {
    let mut entry = active_info(&attribute.name, &attribute.mapped_name, attribute.ty, 1);
    entry["location"] = json!(attribute.location);
    entry
}

fn uniform(uniform: &ActiveUniform) -> Value {
    let mut entry = active_info(&uniform.name, &uniform.mapped_name, uniform.ty, uniform.size());
    entry["member"] = json!(uniform.member.map(|it| json!({
        "block": it.block,
        "offset": it.offset,
        "array_stride": it.array_stride,
        "matrix_stride": it.matrix_stride,
        "row_major": it.is_row_major,
    })));
    (entry["vertex"], entry["fragment"]) = (placement(uniform.vertex), placement(uniform.fragment));
    entry
}

fn placement(placement: Option<Placement>) -> Value {
    let Some(Placement { register, offset, array_stride, matrix_stride }) = placement else { return Value::Null };
    json!({"register": register, "offset": offset, "array_stride": array_stride, "matrix_stride": matrix_stride})
}

fn block(block: &ActiveBlock) -> Value {
    json!({
        "name": block.name,
        "mapped": block.mapped_name,
        "bytes": block.bytes,
        "first_uniform": block.uniforms.start,
        "uniform_count": block.uniforms.len(),
        "vertex": block.vertex,
        "fragment": block.fragment,
    })
}

fn output(output: &Binding) -> Value {
    let mut entry = active_info(&output.name, &output.mapped_name, output.ty, output.size());
    (entry["location"], entry["index"]) = (output.slot.into(), output.blend_index.into());
    entry["array"] = output.array_size.is_some().into();
    entry
}

fn captured(captured: &Captured) -> Value {
    active_info(&captured.name, &captured.mapped_name, captured.ty, captured.size())
}

fn buffers(stage: &Translation) -> Value {
    json!({"uniforms": stage.uniform_buffer_size(), "driver": stage.driver_buffer_size()})
}

/// What `getUniformLocation` finds.
pub fn uniform_location(location: UniformLocation) -> Value {
    json!({
        "index": location.index,
        "element": location.element,
        "count": location.count,
        "mapped": location.mapped_name,
        "vertex": placement(location.vertex),
        "fragment": placement(location.fragment),
    })
}
