//! Packs varyings into registers. A register has one interpolation mode, so they are cut into vectors, grouped by
//! mode, and packed within each group.

use std::cmp::Reverse;

use super::{FLAT, Mode};
use crate::back::direct3d::entry::Port;
use crate::back::direct3d::limits::MOST_VECTORS_IN_VARYING;
use crate::link::{Captured, FeedbackPiece, Passed};
use crate::reflect::{Interface, leaves};
use crate::tree::layout::Cursor;
use crate::tree::{Interpolation, Sampling};

/// Registers that are interpolated alike. They are declared in this order, so flat ones come after the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    /// Flat values are raw bits, so that floats and integers can share a register.
    Passed(Mode),
    /// Only for transform feedback.
    Captured,
}

/// A scalar, vector or matrix column of a varying.
pub(super) struct Vector {
    /// Its port in the vertex shader, and in the fragment shader.
    pub output: Option<Port>,
    pub input: Option<Port>,
    size: u32,
    pub group: Group,
    pub is_invariant: bool,
    /// Whether it is `centroid`, and has been moved to a group that is not.
    pub is_at_centroid: bool,
    /// More than one only where it had to be split. Each index counts within the group.
    pub pieces: Vec<FeedbackPiece>,
}

#[derive(Default)]
pub(super) struct Varyings {
    pub vectors: Vec<Vector>,
    /// For each group, in order: how many components of each of its registers are taken.
    pub groups: Vec<(Group, Vec<u32>)>,
    /// For each captured name, the positions of its vectors.
    captured: Vec<Vec<usize>>,
}

impl Varyings {
    /// Returns nothing if they are far too many to pack.
    pub fn new(passed: &[Passed<'_>], captured: &[Captured], vertex: Option<&Interface>) -> Option<Varyings> {
        let captured_variables = captured.iter().filter_map(|it| vertex.map(|vertex| &vertex.varyings[it.varying]));
        let largest_captured = captured_variables.clone().map(|it| it.unpacked_rows()).max().unwrap_or(0);
        let passed_rows = passed.iter().map(|it| it.input.variable.unpacked_rows()).fold(0, u64::saturating_add);
        if passed_rows.max(largest_captured) > MOST_VECTORS_IN_VARYING {
            return None;
        }
        let mut varyings = Varyings::default();
        passed.iter().for_each(|passed| varyings.add_passed(passed));
        for (captured, variable) in captured.iter().zip(captured_variables) {
            varyings.add_captured(captured, variable.is_invariant);
        }
        Some(varyings)
    }

    fn add_passed(&mut self, &Passed { input, output }: &Passed<'_>) {
        let (interpolation, sampling) = (input.variable.interpolation, input.variable.sampling);
        let group = Group::Passed(if interpolation == Interpolation::Flat { FLAT } else { (interpolation, sampling) });
        let is_invariant = output.is_some_and(|output| output.variable.is_invariant);
        let mut vectors = 0..;
        leaves(input.variable, &mut Cursor::std140(), &mut |leaf| {
            let count = leaf.size() * leaf.ty.columns();
            self.vectors.extend(vectors.by_ref().take(count as usize).map(|vector| Vector {
                output: output.map(|output| Port::Varying { position: output.position, vector }),
                input: Some(Port::Varying { position: input.position, vector }),
                size: leaf.ty.rows(),
                group,
                is_invariant,
                is_at_centroid: false,
                pieces: Vec::new(),
            }));
        });
    }

    /// Its vectors are shared with the fragment shader's, where that reads them too.
    fn add_captured(&mut self, captured: &Captured, is_invariant: bool) {
        let (size, columns) = (captured.ty.rows(), captured.ty.columns());
        let position_of = |vector: u32| {
            let output = Some(Port::Varying { position: captured.varying, vector });
            self.vectors.iter().position(|known| known.output == output).unwrap_or_else(|| {
                let group = Group::Captured;
                self.vectors.push(Vector {
                    output,
                    input: None,
                    size,
                    group,
                    is_invariant,
                    is_at_centroid: false,
                    pieces: Vec::new(),
                });
                self.vectors.len() - 1
            })
        };
        let positions = (captured.elements.start * columns..captured.elements.end * columns).map(position_of).collect();
        self.captured.push(positions);
    }

    /// Saves the registers that `centroid` varyings only partly fill.
    pub fn merge_centroid_groups(&mut self) {
        for vector in &mut self.vectors {
            if let Group::Passed((interpolation, Sampling::Centroid)) = vector.group {
                (vector.group, vector.is_at_centroid) = (Group::Passed((interpolation, Sampling::Center)), true);
            }
        }
    }

    /// Puts each vector in the first register with room for it, widest first.
    pub fn pack(&mut self, may_split: bool) {
        let mut order: Vec<&mut Vector> = self.vectors.iter_mut().collect();
        order.sort_by_key(|vector| (vector.group, Reverse(vector.size)));
        self.groups.clear();
        for vectors in order.chunk_by_mut(|a, b| a.group == b.group) {
            let mut taken: Vec<u32> = Vec::new();
            for vector in vectors.iter_mut() {
                vector.pieces.clear();
                let mut left = vector.size;
                while left > 0 {
                    let wanted = if may_split { 1 } else { left };
                    let index = taken.iter().position(|used| used + wanted <= 4).unwrap_or(taken.len());
                    taken.resize(taken.len().max(index + 1), 0);
                    let count = left.min(4 - taken[index]);
                    vector.pieces.push(FeedbackPiece { index: index as u32, component: taken[index], count });
                    (taken[index], left) = (taken[index] + count, left - count);
                }
            }
            self.groups.push((vectors[0].group, taken));
        }
    }

    /// The registers of the groups before `group`, which is also the index of its first `TEXCOORD`.
    pub fn registers_before(&self, group: Group) -> u32 {
        self.groups.iter().filter(|(other, _)| *other < group).map(|(_, taken)| taken.len() as u32).sum()
    }

    pub fn registers(&self) -> u32 {
        self.groups.iter().map(|(_, taken)| taken.len() as u32).sum()
    }

    /// Tells each captured name which outputs hold it.
    pub fn fill_pieces(&self, captured: &mut [Captured]) {
        for (captured, positions) in captured.iter_mut().zip(&self.captured) {
            for vector in positions.iter().map(|&at| &self.vectors[at]) {
                let first = self.registers_before(vector.group);
                let pieces = vector.pieces.iter().map(|&piece| FeedbackPiece { index: first + piece.index, ..piece });
                captured.pieces.extend(pieces);
            }
        }
    }
}
