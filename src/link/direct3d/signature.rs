//! The registers between the stages.
//!
//! Direct3D matches stages by position, and a register has one interpolation mode. So varyings are cut into vectors,
//! grouped by mode and packed, and both stages declare the same arrays of registers. What only the vertex shader
//! has comes last.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::super::varyings::Passed;
use super::super::{Captured, FeedbackPiece};
use super::line;
use crate::back::hlsl::numeric_name;
use crate::naming::push_number;
use crate::reflect::{Cursor, Interface, ShaderVariable, leaves};
use crate::tree::{BuiltinVariable, Interpolation, Sampling, ScalarKind, Ty};

const REGISTERS: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Interpolated(Interpolation, Sampling),
    /// As raw bits, so that floats and integers can share a register.
    Flat,
    /// Only for transform feedback.
    Captured,
}

impl Mode {
    /// The modifiers and type of its registers, and their name.
    fn spelling(self) -> (&'static str, &'static str) {
        use {Interpolation::NoPerspective, Sampling::*};
        match self {
            Mode::Interpolated(NoPerspective, Center) => ("noperspective float4 ", "linear_values"),
            Mode::Interpolated(NoPerspective, Centroid) => ("noperspective centroid float4 ", "linear_centroid_values"),
            Mode::Interpolated(NoPerspective, Sample) => ("noperspective sample float4 ", "linear_sample_values"),
            Mode::Interpolated(_, Center) => ("float4 ", "values"),
            Mode::Interpolated(_, Centroid) => ("centroid float4 ", "centroid_values"),
            Mode::Interpolated(_, Sample) => ("sample float4 ", "sample_values"),
            Mode::Flat => ("nointerpolation uint4 ", "flat_values"),
            Mode::Captured => ("nointerpolation uint4 ", "captured_values"),
        }
    }
}

/// A scalar, vector or matrix column of a varying.
struct Vector {
    /// The expression for it, in either stage.
    path: String,
    ty: Ty,
    mode: Mode,
    is_written: bool,
    is_read: bool,
    is_invariant: bool,
    /// More than one only where it had to be split. Each index counts within the mode.
    pieces: Vec<FeedbackPiece>,
}

pub(super) struct Signature {
    vectors: Vec<Vector>,
    /// The registers of each mode.
    rows: BTreeMap<Mode, u32>,
    pub has_point_coord: bool,
    pub has_point_size: bool,
    /// The lengths of `gl_ClipDistance` and `gl_CullDistance`.
    pub distances: [u32; 2],
}

/// The path of each vector of an array or a single value.
fn paths(name: &str, ty: Ty, elements: Option<std::ops::Range<u32>>) -> Vec<String> {
    let subscripts = |base: String, range: Option<std::ops::Range<u32>>| match range {
        Some(range) => range.map(|at| format!("{base}[{at}]")).collect(),
        None => vec![base],
    };
    subscripts(name.to_owned(), elements)
        .into_iter()
        .flat_map(|it| subscripts(it, ty.is_matrix().then(|| 0..ty.columns())))
        .collect()
}

impl Signature {
    /// Also fills in the pieces of `captured`. Returns nothing if the registers are too few.
    pub fn new(
        passed: &[Passed<'_>],
        captured: &mut [Captured],
        vertex: Option<&Interface>,
        has_point_coord: bool,
    ) -> Option<Signature> {
        if passed.iter().map(|it| it.input.unpacked_rows()).fold(0, u64::saturating_add) > 8 * u64::from(REGISTERS) {
            return None;
        }
        let active = |builtin| vertex.and_then(|vertex| vertex.active(builtin));
        let distances = [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance]
            .map(|it| active(it).and_then(|it| it.array_size).unwrap_or(0));
        let has_point_size = active(BuiltinVariable::PointSize).is_some();
        let mut signature =
            Signature { vectors: Vec::new(), rows: BTreeMap::new(), has_point_coord, has_point_size, distances };
        passed.iter().for_each(|passed| signature.add_passed(passed));
        let captured_vectors: Vec<Vec<usize>> = captured
            .iter()
            .zip(vertex.into_iter().cycle())
            .map(|(it, vertex)| signature.add_captured(it, &vertex.varyings[it.varying]))
            .collect();

        let others = 1 + u32::from(has_point_coord || has_point_size) + (distances[0] + distances[1]).div_ceil(4);
        // A vector is split across registers only if it must be, since that costs instructions.
        [false, true].into_iter().find(|&may_split| signature.pack(may_split) + others <= REGISTERS)?;
        for (captured, vectors) in captured.iter_mut().zip(captured_vectors) {
            for vector in vectors.into_iter().map(|at| &signature.vectors[at]) {
                let first: u32 = signature.rows.range(..vector.mode).map(|(_, rows)| rows).sum();
                captured
                    .pieces
                    .extend(vector.pieces.iter().map(|&piece| FeedbackPiece { index: first + piece.index, ..piece }));
            }
        }
        Some(signature)
    }

    fn add_passed(&mut self, &Passed { input, output }: &Passed<'_>) {
        let mode = if input.interpolation == Interpolation::Flat {
            Mode::Flat
        } else {
            Mode::Interpolated(input.interpolation, input.sampling)
        };
        let (is_written, is_invariant) =
            output.map_or((false, false), |output| (output.is_active, output.is_invariant));
        leaves(input, &mut Cursor::std140(), &mut |leaf| {
            let ty = leaf.ty.with_size(leaf.ty.rows());
            for path in paths(&leaf.mapped_name, leaf.ty, leaf.array_size.map(|size| 0..size)) {
                self.vectors.push(Vector {
                    path,
                    ty,
                    mode,
                    is_written,
                    is_read: input.is_active,
                    is_invariant,
                    pieces: Vec::new(),
                });
            }
        });
    }

    /// The positions of its vectors, which are shared with the fragment shader's where it reads them too.
    fn add_captured(&mut self, captured: &Captured, varying: &ShaderVariable) -> Vec<usize> {
        let ty = captured.ty.with_size(captured.ty.rows());
        let place = |path: String| {
            self.vectors.iter().position(|vector| vector.path == path).unwrap_or_else(|| {
                let (is_written, is_invariant) = (varying.is_active, varying.is_invariant);
                self.vectors.push(Vector {
                    path,
                    ty,
                    mode: Mode::Captured,
                    is_written,
                    is_read: false,
                    is_invariant,
                    pieces: Vec::new(),
                });
                self.vectors.len() - 1
            })
        };
        paths(&varying.mapped_name, captured.ty, varying.array_size.map(|_| captured.elements.clone()))
            .into_iter()
            .map(place)
            .collect()
    }

    /// Puts each vector in the first register with room for it, widest first. Returns the registers used.
    fn pack(&mut self, may_split: bool) -> u32 {
        let mut order: Vec<&mut Vector> = self.vectors.iter_mut().collect();
        order.sort_by_key(|vector| (vector.mode, Reverse(vector.ty.rows())));
        for vectors in order.chunk_by_mut(|a, b| a.mode == b.mode) {
            let mut filled: Vec<u32> = Vec::new();
            for vector in vectors.iter_mut() {
                vector.pieces.clear();
                let mut left = vector.ty.rows();
                while left > 0 {
                    let index = filled
                        .iter()
                        .position(|used| used + if may_split { 1 } else { left } <= 4)
                        .unwrap_or(filled.len());
                    filled.resize(filled.len().max(index + 1), 0);
                    let count = left.min(4 - filled[index]);
                    vector.pieces.push(FeedbackPiece { index: index as u32, component: filled[index], count });
                    (filled[index], left) = (filled[index] + count, left - count);
                }
            }
            self.rows.insert(vectors[0].mode, filled.len() as u32);
        }
        self.rows.values().sum()
    }

    /// The members that the fragment shader receives, which every stage declares first. Returns their names.
    pub fn declare_shared(&self, out: &mut String, is_position_invariant: bool) -> Vec<&'static str> {
        line(out, &[if is_position_invariant { "precise " } else { "" }, "float4 position : SV_Position"]);
        let mut names = self.declare_values(out, |mode| mode != Mode::Captured);
        if self.has_point_coord {
            line(out, &["float2 point_coord : POINTCOORD"]);
        }
        names.insert(0, "position");
        names
    }

    pub fn declare_captured(&self, out: &mut String) {
        self.declare_values(out, |mode| mode == Mode::Captured);
    }

    fn declare_values(&self, out: &mut String, is_wanted: impl Fn(Mode) -> bool) -> Vec<&'static str> {
        let (mut first, mut names) = (0, Vec::new());
        for (&mode, rows) in &self.rows {
            if is_wanted(mode) {
                let (ty, name) = mode.spelling();
                let precise =
                    if self.vectors.iter().any(|it| it.mode == mode && it.is_invariant) { "precise " } else { "" };
                let _ = writeln!(out, "    {precise}{ty}{name}[{rows}] : TEXCOORD{first};");
                names.push(name);
            }
            first += rows;
        }
        names
    }

    /// The clip and cull distances, four to a register. Returns each member's name, which array it is of, and from where.
    pub fn declare_distances(&self, out: &mut String) -> Vec<(String, usize, std::ops::Range<u32>)> {
        let mut members = Vec::new();
        let mut used = 0;
        for (which, semantic) in ["Clip", "Cull"].into_iter().enumerate() {
            let (mut from, mut index) = (0, 0);
            while from < self.distances[which] {
                let count = (self.distances[which] - from).min(4 - used % 4);
                let name = format!("{}{index}", semantic.to_lowercase());
                let _ = writeln!(
                    out,
                    "    {} {name} : SV_{semantic}Distance{index};",
                    numeric_name(Ty::FLOAT.with_size(count))
                );
                members.push((name, which, from..from + count));
                (from, used, index) = (from + count, used + count, index + 1);
            }
        }
        members
    }

    /// The assignments from the vertex shader's variables, or to the fragment shader's.
    pub fn copy(&self, out: &mut String, is_vertex: bool) {
        for vector in self.vectors.iter().filter(|vector| if is_vertex { vector.is_written } else { vector.is_read }) {
            let mut from = 0;
            for piece in &vector.pieces {
                let letters = |first: u32, whole: u32| {
                    if piece.count == whole {
                        ["", ""]
                    } else {
                        [".", &"xyzw"[first as usize..][..piece.count as usize]]
                    }
                };
                let variable = |out: &mut String| {
                    out.extend([vector.path.as_str()].into_iter().chain(letters(from, vector.ty.rows())))
                };
                let register = |out: &mut String| {
                    out.extend([if is_vertex { "output." } else { "input." }, vector.mode.spelling().1, "["]);
                    push_number(out, piece.index);
                    out.extend(["]"].into_iter().chain(letters(piece.component, 4)));
                };
                let cast = match vector.ty.scalar_kind() {
                    _ if matches!(vector.mode, Mode::Interpolated(..)) => "",
                    Some(ScalarKind::Float) if !is_vertex => "asfloat(",
                    Some(ScalarKind::Int) if !is_vertex => "asint(",
                    _ => "asuint(",
                };
                out.push_str("    ");
                if is_vertex {
                    register(out)
                } else {
                    variable(out)
                }
                out.extend([" = ", cast]);
                if is_vertex {
                    variable(out)
                } else {
                    register(out)
                }
                out.push_str(if cast.is_empty() { ";\n" } else { ");\n" });
                from += piece.count;
            }
        }
    }
}
