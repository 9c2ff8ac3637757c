//! The signatures at the two ends of the pipeline, which the host's bindings decide.

use super::{Element, Semantic, Signature, Wire, find};
use crate::back::direct3d::entry::{Port, Ports};
use crate::reflect::Binding;
use crate::tree::Ty;

pub(in crate::back::direct3d) fn vertex_inputs(ports: &Ports, attributes: &[Binding]) -> Signature {
    let (mut signature, mut register) = (Signature::default(), 0);
    for (ordinal, attribute) in attributes.iter().enumerate() {
        let (rows, columns) = (attribute.ty.rows(), attribute.ty.columns());
        signature.elements.push(Element {
            index: Some(attribute.slot),
            array_size: attribute.ty.is_matrix().then_some(columns),
            ..Element::new(attribute.mapped_name.clone(), Semantic::TexCoord, attribute.ty.with_size(rows), register)
        });
        signature.wires.extend((0..columns).map(|column| {
            let port = find(&ports.inputs, Port::Attribute { ordinal, column });
            Wire { row: column, ..Wire::whole(port, rows, ordinal) }
        }));
        register += columns;
    }
    let ids =
        [(Port::VertexId, "vertex_id", Semantic::VertexId), (Port::InstanceId, "instance_id", Semantic::InstanceId)];
    for (port, name, semantic) in ids {
        if let port @ Some(_) = find(&ports.inputs, port) {
            signature.add(Element::new(name, semantic, Ty::UINT, register), port);
            register += 1;
        }
    }
    signature
}

pub(in crate::back::direct3d) fn fragment_outputs(ports: &Ports) -> Signature {
    let mut signature = Signature::default();
    for (position, &(port, ty)) in ports.outputs.iter().enumerate() {
        let element = match port {
            Port::Target(target) => {
                Element { index: Some(target), ..Element::new(format!("target{target}"), Semantic::Target, ty, target) }
            }
            Port::Depth(layout) => Element::new("depth", Semantic::Depth(layout), ty, None),
            Port::Coverage => Element::new("coverage", Semantic::Coverage, Ty::UINT, None),
            _ => continue,
        };
        signature.add(element, Some(position));
    }
    signature
}
