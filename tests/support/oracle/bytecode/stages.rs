//! One draw: the vertex shader, the geometry shader for points, and the pixel shader, joined by register.

use std::array::from_fn;

use subtend::tree::Interpolation;
use subtend::{Program, Translation};

use super::bindings::Bindings;
use super::container::{self, CLIP_DISTANCE, Element, INSTANCE_ID, IS_FRONT_FACE, POSITION, SAMPLE_INDEX, VERTEX_ID};
use super::decode::{Code, PixelInput, decode};
use super::{Fault, Machine, Register, STAGE_REGISTERS, UNWRITTEN};
use crate::support::oracle::buffer::encode;
use crate::support::oracle::lanes::{ALL, contains, lanes};
use crate::support::oracle::picture::{Picture, Pixel};
use crate::support::oracle::raster::{self, Quad};
use crate::support::oracle::scene::Scene;

/// The registers that a stage passes on, with an invocation for each of four corners.
type Corners = Vec<Register>;

struct Stage<'r> {
    name: &'static str,
    translation: &'r Translation,
    inputs: Vec<Element>,
    outputs: Vec<Element>,
    code: Code,
    bindings: Bindings,
}

pub fn draw(program: &Program, scene: &Scene) -> Result<Picture, Fault> {
    let stage = |name, translation| Stage::new(name, translation, scene);
    let (vertex, pixel) = (&stage("vertex", &program.vertex)?, &stage("pixel", &program.fragment)?);
    let geometry = program.geometry.as_ref().map(|it| stage("geometry", it)).transpose()?;
    let geometry = geometry.as_ref().filter(|_| scene.draws_points);
    let last = geometry.unwrap_or(vertex);
    geometry.map_or(Ok(()), |geometry| geometry.check_join(vertex))?;
    pixel.check_join(last)?;

    let mut picture = Picture::CLEARED;
    for instance in 0..scene.instances {
        let corners = vertex.shade_vertices(instance, scene)?;
        let strips = match geometry {
            Some(geometry) => geometry.expand_points(corners)?,
            None => vec![corners],
        };
        for corners in &strips {
            let positions = last.positions(corners)?;
            let quads = match scene.draws_points && geometry.is_none() {
                true => raster::points(&positions, [1.0; 4], scene),
                false => raster::triangles(&positions, scene),
            };
            quads.iter().try_for_each(|quad| pixel.shade_pixels(quad, corners, scene, &mut picture))?;
        }
    }
    Ok(picture)
}

fn components(mask: u8) -> impl Iterator<Item = usize> {
    (0..4).filter(move |component| mask >> component & 1 != 0)
}

impl<'r> Stage<'r> {
    fn new(name: &'static str, translation: &'r Translation, scene: &Scene) -> Result<Self, Fault> {
        let named = |fault| format!("{name} shader: {fault}");
        let container::Container { inputs, outputs, tokens } =
            container::read(translation.bytecode()).map_err(named)?;
        let (code, bindings) = (decode(&tokens).map_err(named)?, Bindings::new(translation, scene));
        Ok(Stage { name, translation, inputs, outputs, code, bindings })
    }

    fn fault(&self, what: &str) -> Fault {
        format!("{} shader: {what}", self.name)
    }

    fn run(&self, inputs: Vec<Register>) -> Result<Machine<'_>, Fault> {
        let arrays = self.code.array_lengths.iter().map(|(&slot, &length)| (slot, vec![UNWRITTEN; length as usize]));
        let mut machine = Machine {
            code: &self.code,
            bindings: &self.bindings,
            inputs,
            outputs: vec![UNWRITTEN; STAGE_REGISTERS],
            depth: UNWRITTEN,
            coverage: UNWRITTEN,
            temporaries: vec![UNWRITTEN; self.code.temporaries],
            arrays: arrays.collect(),
            emitted: Vec::new(),
            active: ALL,
            discarded: 0,
        };
        machine.run().map_err(|fault| self.fault(&fault))?;
        Ok(machine)
    }

    /// Each input that the rasteriser does not make must be where the stage before has it.
    fn check_join(&self, before: &Stage) -> Result<(), Fault> {
        let key = |it: &Element| (it.semantic.clone(), it.index, it.register, it.component_type);
        let is_fed = |input: &Element| {
            matches!(input.system_value, IS_FRONT_FACE | SAMPLE_INDEX)
                || input.register == u32::MAX
                || before.outputs.iter().any(|output| key(output) == key(input) && input.mask & !output.mask == 0)
        };
        let unfed = self.inputs.iter().find(|input| !is_fed(input));
        unfed.map_or(Ok(()), |input| Err(self.fault(&format!("the stage before has no {input:?}"))))
    }

    /// The components of an output that the signature says are written.
    fn written(&self, output: &Element, register: &Register, lane: usize) -> Result<Vec<u32>, Fault> {
        let bits: Option<_> = components(output.mask & !output.usage).map(|it| register[it][lane]).collect();
        bits.ok_or_else(|| self.fault(&format!("the output {}{} is not all written", output.semantic, output.index)))
    }

    fn check_outputs(&self, corners: Corners) -> Result<Corners, Fault> {
        for output in &self.outputs {
            for lane in lanes(ALL) {
                let bits = self.written(output, &corners[output.register as usize], lane)?;
                if output.system_value == CLIP_DISTANCE && bits.into_iter().any(|bits| f32::from_bits(bits) < 0.0) {
                    return Err(self.fault("a distance clips although it is not turned on"));
                }
            }
        }
        Ok(corners)
    }

    fn shade_vertices(&self, instance: u32, scene: &Scene) -> Result<Corners, Fault> {
        let mut inputs = vec![UNWRITTEN; STAGE_REGISTERS];
        for input in &self.inputs {
            let attribute = self.translation.attributes().iter().find(|attribute| {
                let locations = attribute.slot..attribute.slot + attribute.ty.columns();
                input.semantic == "TEXCOORD" && locations.contains(&input.index)
            });
            for row in components(input.mask) {
                inputs[input.register as usize][row] = from_fn(|corner| match (input.system_value, attribute) {
                    (VERTEX_ID, _) => Some(corner as u32),
                    (INSTANCE_ID, _) => Some(instance),
                    (_, attribute) => attribute.map(|it| {
                        let (rows, column) = (it.ty.rows() as usize, (input.index - it.slot) as usize);
                        encode(scene.attribute(&it.name, corner, rows, [column, row]), it.ty.scalar_kind().unwrap())
                    }),
                });
            }
        }
        self.check_outputs(self.run(inputs)?.outputs)
    }

    /// A strip of two triangles for each of four points.
    fn expand_points(&self, points: Corners) -> Result<Vec<Corners>, Fault> {
        let emitted = self.run(points)?.emitted;
        let strip = |point: usize| {
            let vertices: Vec<_> = emitted.iter().filter(|(mask, _)| contains(*mask, point)).collect();
            let register = |at: usize| from_fn(|component| from_fn(|corner| vertices[corner].1[at][component][point]));
            match vertices.len() {
                0 => None,
                4 => Some(self.check_outputs((0..STAGE_REGISTERS).map(register).collect())),
                _ => Some(Err(self.fault("a point is not four vertices"))),
            }
        };
        lanes(ALL).filter_map(strip).collect()
    }

    /// In GL's clip space, whose window has the same rows.
    fn positions(&self, corners: &Corners) -> Result<[[f32; 4]; 4], Fault> {
        let position = self.outputs.iter().find(|output| output.system_value == POSITION);
        let register = &corners[position.ok_or_else(|| self.fault("there is no position"))?.register as usize];
        Ok(from_fn(|corner| {
            let [x, y, z, w] = register.map(|component| component[corner].map_or(f32::NAN, f32::from_bits));
            [x, -y, 2.0 * z - w, w]
        }))
    }

    fn pixel_input(&self, input: &PixelInput, component: usize, quad: &Quad, corners: &Corners) -> [Option<u32>; 4] {
        let is_here = |it: &&Element| it.register as usize == input.register && it.mask >> component & 1 != 0;
        let written = corners[input.register][component];
        let interpolate = |how, lane| quad.interpolate(written.map(|it| it.map(f32::from_bits)), how, lane);
        from_fn(|lane| match (self.inputs.iter().find(is_here)?.system_value, input.interpolation) {
            (POSITION, _) if component == 3 => Some(quad.frag_coord[lane][3].recip().to_bits()),
            (POSITION, _) => Some(quad.frag_coord[lane][component].to_bits()),
            (IS_FRONT_FACE, _) => Some(if quad.is_front_facing { u32::MAX } else { 0 }),
            (SAMPLE_INDEX, _) => Some(0),
            (_, 1) => written[quad.provoking],
            (_, 4 | 5 | 7) => interpolate(Interpolation::NoPerspective, lane).map(f32::to_bits),
            _ => interpolate(Interpolation::Smooth, lane).map(f32::to_bits),
        })
    }

    fn shade_pixels(&self, quad: &Quad, corners: &Corners, scene: &Scene, picture: &mut Picture) -> Result<(), Fault> {
        let mut inputs = vec![UNWRITTEN; STAGE_REGISTERS];
        for input in &self.code.pixel_inputs {
            for component in components(input.mask) {
                inputs[input.register][component] = self.pixel_input(input, component, quad, corners);
            }
        }
        let machine = self.run(inputs)?;
        for lane in lanes(quad.covered & !machine.discarded) {
            let pixel = &mut picture.pixels[quad.first_pixel + lane];
            pixel.depth = quad.frag_coord[lane][2].into();
            self.outputs.iter().try_for_each(|output| self.paint(output, &machine, lane, scene, pixel))?;
        }
        Ok(())
    }

    fn paint(
        &self,
        output: &Element,
        run: &Machine,
        lane: usize,
        scene: &Scene,
        pixel: &mut Pixel,
    ) -> Result<(), Fault> {
        let number = |bits: u32| match output.component_type {
            1 => f64::from(bits),
            2 => f64::from(bits as i32),
            _ => f64::from(f32::from_bits(bits)),
        };
        match output.semantic.as_str() {
            "SV_TARGET" => {
                let color = self.written(output, &run.outputs[output.register as usize], lane)?;
                pixel.colors[output.index as usize].iter_mut().zip(color).for_each(|(it, bits)| *it = number(bits));
            }
            "SV_COVERAGE" => drop(self.written(output, &run.coverage, lane)?),
            _ => pixel.depth = scene.clamp_depth(number(self.written(output, &run.depth, lane)?[0])),
        }
        Ok(())
    }
}
