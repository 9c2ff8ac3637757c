//! The container: a header with a checksum, and the chunks for the two signatures and the code.

use super::ports::{Placed, Row};
use crate::back::direct3d::dxbc::ir::ALL_COMPONENTS;
use crate::back::direct3d::dxbc::tokens::ProgramType;
use crate::tree::ScalarKind;

const CHUNKS: usize = 3;
const CHECKSUM: std::ops::Range<usize> = 4..20;
const SIZE_FIELD: usize = 24;
const FIRST_OFFSET_FIELD: usize = 32;
/// What FXC pads with. A driver's cache wants the same bytes each time.
const PADDING: u8 = 0xAB;

pub(super) fn assemble(stage: ProgramType, inputs: &Placed<'_>, outputs: &Placed<'_>, code: [&[u32]; 2]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1024 + 4 * (code[0].len() + code[1].len()));
    bytes.extend(b"DXBC");
    push_words(&mut bytes, &[0, 0, 0, 0, 1, 0, CHUNKS as u32]);
    push_words(&mut bytes, &[0; CHUNKS]);
    chunk(&mut bytes, 0, b"ISGN", |bytes| signature(bytes, inputs, false, true));
    let has_streams = stage == ProgramType::Geometry;
    chunk(&mut bytes, 1, if has_streams { b"OSG5" } else { b"OSGN" }, |bytes| {
        signature(bytes, outputs, has_streams, false)
    });
    chunk(&mut bytes, 2, b"SHEX", |bytes| code.iter().for_each(|tokens| push_words(bytes, tokens)));
    let size = bytes.len();
    set_word(&mut bytes, SIZE_FIELD, size);
    let sum = checksum(&bytes[CHECKSUM.end..]);
    bytes[CHECKSUM].copy_from_slice(sum.map(u32::to_le_bytes).as_flattened());
    bytes
}

fn push_words(bytes: &mut Vec<u8>, words: &[u32]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

fn set_word(bytes: &mut [u8], at: usize, value: usize) {
    bytes[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
}

fn chunk(bytes: &mut Vec<u8>, position: usize, tag: &[u8; 4], content: impl FnOnce(&mut Vec<u8>)) {
    let start = bytes.len();
    set_word(bytes, FIRST_OFFSET_FIELD + 4 * position, start);
    bytes.extend(tag.iter().chain(&[0; 4]));
    content(bytes);
    bytes.resize(bytes.len().next_multiple_of(4), PADDING);
    let length = bytes.len() - start - 8;
    set_word(bytes, start + 4, length);
}

fn signature(bytes: &mut Vec<u8>, placed: &Placed<'_>, has_streams: bool, is_input: bool) {
    // The coverage that comes in has a register but no entry.
    let rows = placed.order().into_iter().map(|position| &placed.rows[position]);
    let rows: Vec<&Row<'_>> = rows.filter(|row| !is_input || row.register.is_some()).collect();
    push_words(bytes, &[rows.len() as u32, 8]);
    let first_name = 8 + rows.len() * if has_streams { 28 } else { 24 };
    let (mut names, mut offsets) = (Vec::new(), Vec::new());
    for row in rows {
        let semantic = row.element.semantic;
        let known = offsets.iter().find(|(other, _)| *other == semantic).map(|&(_, offset)| offset);
        let name = known.unwrap_or_else(|| {
            let offset = (first_name + names.len()) as u32;
            names.extend(semantic.name().bytes().chain([0]));
            offsets.push((semantic, offset));
            offset
        });
        let component_type = match row.element.ty.scalar_kind() {
            Some(ScalarKind::Float) => 3,
            Some(ScalarKind::Int) => 2,
            _ => 1,
        };
        // For an input the components that are read, and for an output those that are never written.
        let usage = if is_input { row.read } else { ALL_COMPONENTS & !row.mask };
        let (system_value, masks) =
            (row.system_value().map_or(0, |it| it as u32), u32::from_le_bytes([row.mask, usage, 0, 0]));
        let entry = [0, name, row.index, system_value, component_type, row.register.unwrap_or(u32::MAX), masks];
        push_words(bytes, &entry[usize::from(!has_streams)..]);
    }
    bytes.extend(names);
}

/// MD5 with another last block, which starts with the length. Microsoft has published it (hlsl-specs INF-0004).
fn checksum(data: &[u8]) -> [u32; 4] {
    let mut state = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];
    let (blocks, rest) = data.as_chunks::<64>();
    md5::block_api::compress(&mut state, blocks);

    // The rest and its end mark follow the length if they fit, and else take a block of their own.
    let mut tail = [[0; 64]; 2];
    let (last, rest_at) = if rest.len() < 56 { (0, 4) } else { (1, 0) };
    tail[0][rest_at..][..rest.len()].copy_from_slice(rest);
    tail[0][rest_at + rest.len()] = 0x80;
    set_word(&mut tail[last], 0, data.len().wrapping_mul(8));
    set_word(&mut tail[last], 60, data.len().wrapping_mul(2) | 1);
    md5::block_api::compress(&mut state, &tail[..=last]);
    state
}
