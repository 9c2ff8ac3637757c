//! What a draw leaves in the targets.

use super::Fault;
use super::raster::{PIXELS, coordinates};
use super::scene::Scene;

pub const DRAW_BUFFERS: usize = 8;

#[derive(Clone, Copy)]
pub struct Pixel {
    pub colors: [[f64; 4]; DRAW_BUFFERS],
    pub depth: f64,
}

#[derive(Clone)]
pub struct Picture {
    pub pixels: [Pixel; PIXELS],
}

pub fn are_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 0.001 || a.is_nan() && b.is_nan()
}

impl Picture {
    pub const CLEARED: Picture = Picture { pixels: [Pixel { colors: [[0.0; 4]; DRAW_BUFFERS], depth: 1.0 }; PIXELS] };

    /// Compares every pixel with what a fixture's settings ask for.
    pub fn meets(&self, scene: &Scene) -> Result<(), Fault> {
        for (position, pixel) in self.pixels.iter().enumerate() {
            for (&location, wanted) in &scene.outputs {
                compare(&format!("output {location}"), position, &pixel.colors[location], wanted)?;
            }
            compare("the depth", position, &[pixel.depth], scene.depth.as_slice())?;
        }
        Ok(())
    }

    pub fn matches(&self, reference: &Picture) -> Result<(), Fault> {
        for (position, (pixel, wanted)) in self.pixels.iter().zip(&reference.pixels).enumerate() {
            for (location, (color, wanted)) in pixel.colors.iter().zip(&wanted.colors).enumerate() {
                compare(&format!("output {location}"), position, color, wanted)?;
            }
            compare("the depth", position, &[pixel.depth], &[wanted.depth])?;
        }
        Ok(())
    }
}

fn compare(target: &str, pixel: usize, found: &[f64], wanted: &[f64]) -> Result<(), Fault> {
    match found.iter().zip(wanted).all(|(&found, &wanted)| are_close(found, wanted)) {
        true => Ok(()),
        false => Err(format!("{target} at {:?} is {found:?}, not {wanted:?}", coordinates(pixel))),
    }
}
