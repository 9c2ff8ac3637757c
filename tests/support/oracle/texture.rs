//! The texture behind every sampler: three levels, filtered and wrapped as its state says (OpenGL ES 3.0 §3.8.10).

use std::array::from_fn;

use subtend::tree::{Sampler, Shape};

use super::sampler_state::{Mipmap, SamplerState, Wrap};

pub const LEVELS: i32 = 3;

/// A texel holds its own address, `(x, y, z, level + tag)`. A shadow texel's first component is its depth.
#[derive(Clone, Copy)]
pub struct Texture {
    pub sampler: Sampler,
    pub state: SamplerState,
    pub tag: f64,
}

pub type Texel = [f64; 4];

#[derive(Clone, Copy)]
pub enum Detail {
    Level(f32),
    /// The coordinate's change along x and along y, and a bias.
    Gradients([[f32; 3]; 2], f32),
}

impl Texture {
    /// The width, the height, and the slices, layers or faces. Zero for a level that does not exist.
    pub fn size(self, level: i32) -> [i32; 3] {
        match self.sampler.shape {
            _ if !(0..LEVELS).contains(&level) => [0; 3],
            Shape::Flat => [8 >> level, 4 >> level, 1],
            Shape::Volume => [8 >> level, 4 >> level, 4 >> level],
            Shape::Layers => [8 >> level, 4 >> level, 3],
            Shape::Cube => [4 >> level, 4 >> level, 6],
        }
    }

    /// Zero outside the texture. A cube's `z` is the face.
    pub fn load(self, address: [i32; 3], level: i32) -> Texel {
        if !address.iter().zip(self.size(level)).all(|(at, size)| (0..size).contains(at)) {
            return [0.0; 4];
        }
        let [x, y, z] = address.map(f64::from);
        if self.sampler.is_shadow {
            [(1.0 + x + z) / 16.0 + y / 128.0 + f64::from(level) / 4.0, 0.0, 0.0, 1.0]
        } else {
            [x, y, z, f64::from(level) + self.tag]
        }
    }

    pub fn sample(self, point: [f32; 3], detail: Detail, offset: [i32; 3]) -> Texel {
        let texels = self.weighted_texels(point, detail, offset);
        from_fn(|channel| texels.iter().map(|(texel, weight)| texel[channel] * weight).sum())
    }

    /// A shadow lookup.
    pub fn compare(self, point: [f32; 3], detail: Detail, offset: [i32; 3], reference: f32) -> f32 {
        let texels = self.weighted_texels(point, detail, offset).into_iter();
        texels.map(|(texel, weight)| f64::from(self.state.passes(reference.into(), texel[0])) * weight).sum::<f64>()
            as f32
    }

    /// A cube is filtered within one face.
    fn weighted_texels(self, point: [f32; 3], detail: Detail, offset: [i32; 3]) -> Vec<(Texel, f64)> {
        let (point, detail) =
            if self.sampler.shape == Shape::Cube { onto_face(point, detail) } else { (point, detail) };
        let [min_lod, max_lod] = self.state.lod_range;
        let lambda = self.lambda(detail).max(min_lod).min(max_lod);
        let level = match self.state.mipmap {
            Mipmap::Linear => lambda,
            Mipmap::Nearest => (lambda - 0.5).ceil(),
            Mipmap::None => 0.0,
        };
        let is_linear = self.state.minifies_linearly && lambda > 0.0;
        let mut texels = Vec::new();
        for (level, weight) in between(level.clamp(0.0, (LEVELS - 1) as f32)) {
            let level = level as i32;
            let [xs, ys, zs] = from_fn(|axis| self.along(axis, point[axis], offset[axis], level, is_linear));
            for (x, across) in &xs {
                for (y, down) in &ys {
                    texels.extend(
                        zs.iter().map(|(z, deep)| (self.load([*x, *y, *z], level), weight * across * down * deep)),
                    );
                }
            }
        }
        texels
    }

    /// The texels that count on one axis, with their weights.
    fn along(self, axis: usize, coordinate: f32, offset: i32, level: i32, is_linear: bool) -> Vec<(i32, f64)> {
        let size = self.size(level)[axis];
        let (position, wrap) = match (self.sampler.shape, axis) {
            (Shape::Flat | Shape::Layers | Shape::Cube, 2) => ((coordinate + 0.5).floor(), Wrap::Clamp),
            (shape, _) => {
                let scaled = coordinate * size as f32;
                let wrap = if shape == Shape::Cube { Wrap::Clamp } else { self.state.wrap[axis] };
                (if is_linear { scaled - 0.5 } else { scaled.floor() }, wrap)
            }
        };
        let wrapped = |texel: i64| wrap.apply(texel + i64::from(offset), size.into()) as i32;
        between(position).map(|(texel, weight)| (wrapped(texel), weight)).collect()
    }

    fn lambda(self, detail: Detail) -> f32 {
        let axes = if self.sampler.shape == Shape::Volume { 3 } else { 2 };
        let in_texels = |gradient: [f32; 3]| {
            (0..axes).map(|axis| (gradient[axis] * self.size(0)[axis] as f32).powi(2)).sum::<f32>().sqrt()
        };
        match detail {
            Detail::Level(level) => level,
            Detail::Gradients([x, y], bias) => in_texels(x).max(in_texels(y)).log2() + bias,
        }
    }
}

/// The one or two whole numbers next to `position`, with their weights.
fn between(position: f32) -> impl Iterator<Item = (i64, f64)> {
    let position = if position.is_nan() { 0.0 } else { position.clamp(-1e9, 1e9) };
    let (below, fraction) = (position.floor() as i64, f64::from(position - position.floor()));
    [(below, 1.0 - fraction), (below + 1, fraction)].into_iter().filter(|&(_, weight)| weight > 0.0)
}

/// From a direction to `(s, t, face)`, and its gradients to those of `s` and `t` (table 3.21).
fn onto_face(direction: [f32; 3], detail: Detail) -> ([f32; 3], Detail) {
    let [x, y, z] = direction.map(f32::abs);
    let major_axis = match () {
        _ if z >= x && z >= y => 2,
        _ if y >= x => 1,
        _ => 0,
    };
    let face = 2 * major_axis + usize::from(direction[major_axis] < 0.0);
    let rotate = |[x, y, z]: [f32; 3]| match face {
        0 => [-z, -y, x],
        1 => [z, -y, -x],
        2 => [x, z, y],
        3 => [x, -z, -y],
        4 => [x, -y, z],
        _ => [-x, -y, -z],
    };
    let [s, t, major] = rotate(direction);
    let project = |gradient| {
        let [ds, dt, dmajor] = rotate(gradient);
        [ds * major - s * dmajor, dt * major - t * dmajor, 0.0].map(|it| 0.5 * it / (major * major))
    };
    let detail = match detail {
        Detail::Gradients(gradients, bias) => Detail::Gradients(gradients.map(project), bias),
        Detail::Level(_) => detail,
    };
    ([0.5 * s / major + 0.5, 0.5 * t / major + 0.5, face as f32], detail)
}
