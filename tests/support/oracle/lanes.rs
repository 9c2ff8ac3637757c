//! Four invocations run in lockstep: the four corners, or a quad of pixels in the order (0, 0), (1, 0), (0, 1), (1, 1).

/// A set of invocations, a bit for each.
pub type Mask = u8;

pub const ALL: Mask = 0b1111;

pub fn lanes(mask: Mask) -> impl Iterator<Item = usize> {
    (0..4).filter(move |&lane| contains(mask, lane))
}

pub fn contains(mask: Mask, lane: usize) -> bool {
    mask >> lane & 1 != 0
}

#[derive(Clone, Copy)]
pub enum Axis {
    X,
    Y,
}

/// The change along a pixel's own row or column of the quad. Where a neighbour has taken another branch it is
/// undefined, and here zero.
pub fn derivative(values: [Option<f32>; 4], axis: Axis, lane: usize) -> f32 {
    let step = match axis {
        Axis::X => 1,
        Axis::Y => 2,
    };
    values[lane | step].zip(values[lane & !step]).map_or(0.0, |(after, before)| after - before)
}
