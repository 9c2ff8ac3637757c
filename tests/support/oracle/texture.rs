//! The texture behind every sampler: three levels, nearest filtering and repeat wrapping (OpenGL ES 3.0 §3.8.10).

use subtend::tree::{Sampler, Shape};

pub const LEVELS: i32 = 3;

/// A texel holds its own address, `(x, y, z, level + tag)`. A shadow texel's first component is its depth.
#[derive(Clone, Copy)]
pub struct Texture {
    pub sampler: Sampler,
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
            [(1.0 + x + z) / 16.0, 0.0, 0.0, 1.0]
        } else {
            [x, y, z, f64::from(level) + self.tag]
        }
    }

    pub fn sample(self, point: [f32; 3], detail: Detail, offset: [i32; 3]) -> Texel {
        let shape = self.sampler.shape;
        let (point, detail) = if shape == Shape::Cube { onto_face(point, detail) } else { (point, detail) };
        let level = self.level(detail);
        let size = self.size(level);
        let address = [0, 1, 2].map(|axis| {
            let texel = (point[axis] * size[axis] as f32).floor() as i64 + i64::from(offset[axis]);
            match (shape, axis) {
                (Shape::Layers | Shape::Cube, 2) => ((point[2] + 0.5).floor() as i32).clamp(0, size[2] - 1),
                (Shape::Cube, _) => texel.clamp(0, i64::from(size[axis]) - 1) as i32,
                _ => texel.rem_euclid(size[axis].into()) as i32,
            }
        });
        self.load(address, level)
    }

    /// A shadow lookup, with `LEQUAL`.
    pub fn compare(self, point: [f32; 3], detail: Detail, offset: [i32; 3], reference: f32) -> f32 {
        f32::from(f64::from(reference) <= self.sample(point, detail, offset)[0])
    }

    fn level(self, detail: Detail) -> i32 {
        let axes = if self.sampler.shape == Shape::Volume { 3 } else { 2 };
        let in_texels = |gradient: [f32; 3]| {
            (0..axes).map(|axis| (gradient[axis] * self.size(0)[axis] as f32).powi(2)).sum::<f32>().sqrt()
        };
        let lambda = match detail {
            Detail::Level(level) => level,
            Detail::Gradients([x, y], bias) => in_texels(x).max(in_texels(y)).log2() + bias,
        };
        ((lambda - 0.5).ceil() as i32).clamp(0, LEVELS - 1)
    }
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
