//! From four corners in GL's clip space to the quads of pixels that they cover.

use std::array::from_fn;

use subtend::tree::Interpolation;

use super::lanes::{ALL, Mask, lanes};
use super::scene::{SIZE, Scene};

/// Only these quads of the target are drawn, to save time. Each of the usual two triangles covers one.
const ORIGINS: [[u32; 2]; 2] = [[0, 2], [6, 4]];

pub const PIXELS: usize = 4 * ORIGINS.len();

pub fn coordinates(pixel: usize) -> [u32; 2] {
    let [x, y] = ORIGINS[pixel / 4];
    [x + pixel as u32 % 2, y + pixel as u32 / 2 % 2]
}

/// How much each corner counts at a pixel.
type Weights = [f64; 4];

pub struct Quad {
    pub first_pixel: usize,
    /// The others run only for the derivatives.
    pub covered: Mask,
    pub is_front_facing: bool,
    pub frag_coord: [[f32; 4]; 4],
    pub point_coord: [[f32; 2]; 4],
    /// The corner that a `flat` varying comes from.
    pub provoking: usize,
    smooth: [Weights; 4],
    linear: [Weights; 4],
}

impl Quad {
    /// `None` if a corner that counts has no value.
    pub fn interpolate(&self, corners: [Option<f32>; 4], how: Interpolation, lane: usize) -> Option<f32> {
        let weights = match how {
            Interpolation::Flat => return corners[self.provoking],
            Interpolation::Smooth => self.smooth[lane],
            Interpolation::NoPerspective => self.linear[lane],
        };
        let terms = weights.iter().zip(corners).filter(|(weight, _)| **weight != 0.0);
        terms.map(|(weight, value)| Some(weight * f64::from(value?))).sum::<Option<f64>>().map(|sum| sum as f32)
    }
}

type Positions = [[f32; 4]; 4];

fn in_window(position: [f32; 4]) -> [f64; 2] {
    [0, 1].map(|axis| (f64::from(position[axis]) / f64::from(position[3]) + 1.0) * SIZE / 2.0)
}

/// Twice the area of a triangle; positive if it runs counter-clockwise.
fn area(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
}

/// The triangles (0, 1, 2) and (2, 1, 3).
pub fn triangles(positions: &Positions, scene: &Scene) -> Vec<Quad> {
    let triangle = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|corner| in_window(positions[corner]));
        let locate = move |pixel| {
            let mut weights = [0.0; 4];
            for (corner, part) in corners.into_iter().zip([area(pixel, b, c), area(a, pixel, c), area(a, b, pixel)]) {
                weights[corner] = part / area(a, b, c);
            }
            Sample { weights, is_inside: weights.iter().all(|&it| it >= 0.0), point_coord: [0.0; 2] }
        };
        quads(positions, scene, corners[2], area(a, b, c) > 0.0, locate)
    };
    [[0, 1, 2], [2, 1, 3]].into_iter().flat_map(triangle).collect()
}

pub fn points(positions: &Positions, sizes: [f32; 4], scene: &Scene) -> Vec<Quad> {
    let point = |corner: usize| {
        let (center, size) = (in_window(positions[corner]), f64::from(sizes[corner].clamp(1.0, 1024.0)));
        let locate = move |pixel: [f64; 2]| {
            let point_coord = [0.5 + (pixel[0] - center[0]) / size, 0.5 - (pixel[1] - center[1]) / size];
            let is_inside = point_coord.iter().all(|it| (0.0..1.0).contains(it));
            Sample { weights: from_fn(|other| f64::from(other == corner)), is_inside, point_coord }
        };
        quads(positions, scene, corner, true, locate)
    };
    (0..4).flat_map(point).collect()
}

/// Where a pixel's centre lies in a primitive.
struct Sample {
    weights: Weights,
    is_inside: bool,
    point_coord: [f64; 2],
}

fn quads(
    positions: &Positions,
    scene: &Scene,
    provoking: usize,
    is_front_facing: bool,
    locate: impl Fn([f64; 2]) -> Sample,
) -> Vec<Quad> {
    let [near, far] = scene.depth_range;
    let quad = |first_pixel: usize| {
        let mut quad = Quad {
            first_pixel,
            covered: 0,
            is_front_facing,
            frag_coord: [[0.0; 4]; 4],
            point_coord: [[0.0; 2]; 4],
            provoking,
            smooth: [[0.0; 4]; 4],
            linear: [[0.0; 4]; 4],
        };
        for lane in lanes(ALL) {
            let [x, y] = coordinates(first_pixel + lane).map(|it| f64::from(it) + 0.5);
            let Sample { weights, is_inside, point_coord } = locate([x, y]);
            let over_w: Weights = from_fn(|corner| weights[corner] / f64::from(positions[corner][3]));
            let inverse_w: f64 = over_w.iter().sum();
            let z: f64 = over_w.iter().zip(positions).map(|(weight, position)| weight * f64::from(position[2])).sum();
            quad.covered |= u8::from(is_inside && (z as f32).abs() <= 1.0) << lane;
            quad.frag_coord[lane] = [x, y, near + (far - near) * (z + 1.0) / 2.0, inverse_w].map(|it| it as f32);
            quad.point_coord[lane] = point_coord.map(|it| it as f32);
            (quad.linear[lane], quad.smooth[lane]) = (weights, over_w.map(|it| it / inverse_w));
        }
        quad
    };
    (0..PIXELS).step_by(4).map(quad).filter(|quad| quad.covered != 0).collect()
}
