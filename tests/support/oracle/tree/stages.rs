//! Runs each stage, and collects what it writes.

use std::collections::BTreeMap;

use subtend::Extension;
use subtend::tree::{BuiltinVariable, Node, Scalar, Storage, Variable, VariableId};

use super::value::{Value, number};
use super::{Fault, Interpreter, Invocations, Machine};
use crate::support::oracle::lanes::{ALL, lanes};
use crate::support::oracle::picture::{DRAW_BUFFERS, Picture, Pixel, are_close};
use crate::support::oracle::raster::{self, Quad};
use crate::support::oracle::scene::Scene;

/// What the vertex shader writes for one instance, by name.
pub struct Corners {
    pub(super) outputs: BTreeMap<String, Value>,
}

impl Corners {
    pub fn matches(&self, reference: &Corners) -> Result<(), Fault> {
        for (name, wanted) in &reference.outputs {
            let found = self.outputs.get(name).ok_or_else(|| format!("`{name}` is missing"))?;
            let mut pairs = found.as_flattened().iter().zip(wanted.as_flattened());
            if let Some((found, wanted)) = pairs.find(|(a, b)| !are_close(number(a.unwrap()), number(b.unwrap()))) {
                return Err(format!("`{name}` has {}, not {}", found.unwrap(), wanted.unwrap()));
            }
        }
        Ok(())
    }

    fn rasterise(&self, scene: &Scene) -> Vec<Quad> {
        let float = |name: &str, component: usize, corner: usize| {
            self.outputs.get(name).and_then(|value| value[component][corner]).map_or(0.0, Scalar::to_f32)
        };
        let positions = std::array::from_fn(|corner| std::array::from_fn(|axis| float("gl_Position", axis, corner)));
        match scene.draws_points {
            true => raster::points(&positions, std::array::from_fn(|corner| float("gl_PointSize", 0, corner)), scene),
            false => raster::triangles(&positions, scene),
        }
    }
}

fn mark_variables(node: &Node<'_>, is_mentioned: &mut [bool]) {
    if let Some(id) = node.as_variable() {
        is_mentioned[id.index()] = true;
    }
    node.children().iter().for_each(|child| mark_variables(child, is_mentioned));
}

impl<'r, 'a> Interpreter<'r, 'a> {
    /// The corners of each instance.
    pub fn shade_vertices(self) -> Result<Vec<Corners>, Fault> {
        use BuiltinVariable::{ClipDistance, CullDistance};
        // No distance is turned on, so a translation may write what it likes there.
        let outputs = self.outputs(|variable, is_mentioned| match variable.builtin {
            Some(builtin) => is_mentioned && builtin != ClipDistance && builtin != CullDistance,
            None => true,
        });
        let shade = |instance| {
            let mut machine = self.run(Invocations::Vertices { instance })?;
            let output = |&id: &VariableId| {
                lanes(ALL).try_for_each(|lane| machine.output(id, lane).map(drop))?;
                Ok((self.source_name(self.module.text(self.module[id].name)), machine.variable(id)?.clone()))
            };
            Ok(Corners { outputs: outputs.iter().map(output).collect::<Result<_, Fault>>()? })
        };
        (0..self.scene.instances).map(shade).collect()
    }

    pub fn shade_pixels(self, instances: &[Corners]) -> Result<Picture, Fault> {
        let (outputs, mut picture) = (self.outputs(|_, is_mentioned| is_mentioned), Picture::CLEARED);
        for corners in instances {
            for quad in &corners.rasterise(self.scene) {
                let mut machine = self.run(Invocations::Pixels { quad, corners })?;
                for lane in lanes(quad.covered & !machine.discarded) {
                    let pixel = &mut picture.pixels[quad.first_pixel + lane];
                    pixel.depth = quad.frag_coord[lane][2].into();
                    for &id in &outputs {
                        self.paint(&self.module[id], &machine.output(id, lane)?, pixel);
                    }
                }
            }
        }
        Ok(picture)
    }

    fn outputs(self, is_wanted: impl Fn(&Variable<'_>, bool) -> bool) -> Vec<VariableId> {
        let mut is_mentioned = vec![false; self.module.variables().len()];
        mark_variables(&self.module.root, &mut is_mentioned);
        let outputs =
            self.module.variables().take(self.source_variables).filter(|(_, it)| it.storage == Storage::Output);
        outputs.filter(|(id, variable)| is_wanted(variable, is_mentioned[id.index()])).map(|(id, _)| id).collect()
    }

    fn paint(self, output: &Variable<'_>, numbers: &[f64], pixel: &mut Pixel) {
        use BuiltinVariable::*;
        let first_location = output.location.unwrap_or(0) as usize;
        let is_broadcast = self.module.extensions.contains(Extension::DrawBuffers) && !output.ty.is_array();
        let colors = numbers.chunks(self.module.types.element(output.ty).rows() as usize);
        let (first_location, copies) = match output.builtin {
            Some(FragDepth) => return pixel.depth = self.scene.clamp_depth(numbers[0]),
            Some(FragColor) if is_broadcast => (0, DRAW_BUFFERS),
            Some(SecondaryFragColor | SecondaryFragData) => (1, 1),
            Some(FragColor | FragData) | None => (first_location + output.blend_index.unwrap_or(0) as usize, 1),
            Some(_) => return,
        };
        let colors = colors.flat_map(|color| std::iter::repeat_n(color, copies));
        for (target, color) in pixel.colors[first_location..].iter_mut().zip(colors) {
            target[..color.len()].copy_from_slice(color);
        }
    }

    fn run<'m>(self, invocations: Invocations<'m>) -> Result<Machine<'m, 'a>, Fault>
    where
        'r: 'm,
    {
        let module = self.module;
        let mut bodies = vec![None; module.functions().len()];
        module.definitions().for_each(|(id, body)| bodies[id.index()] = Some(body));
        let mut machine = Machine {
            setup: self,
            module,
            invocations,
            variables: vec![None; module.variables().len()],
            bodies,
            textures: Vec::new(),
            active: ALL,
            broken: 0,
            continued: 0,
            discarded: 0,
            stopped: 0,
            result: Vec::new(),
            steps: 0,
        };
        machine.execute(&module.root)?;
        machine.call(module.main().ok_or("there is no `main`")?, &[])?;
        Ok(machine)
    }
}

impl Machine<'_, '_> {
    fn output(&mut self, id: VariableId, lane: usize) -> Result<Vec<f64>, Fault> {
        let numbers: Option<_> = self.variable(id)?.iter().map(|component| component[lane].map(number)).collect();
        numbers.ok_or_else(|| format!("the output `{}` is not all written", self.module.text(self.module[id].name)))
    }
}
