//! The container: its checksum, chunks and signatures.

use super::Fault;

pub const POSITION: u32 = 1;
pub const CLIP_DISTANCE: u32 = 2;
pub const VERTEX_ID: u32 = 6;
pub const INSTANCE_ID: u32 = 8;
pub const IS_FRONT_FACE: u32 = 9;
pub const SAMPLE_INDEX: u32 = 10;

#[derive(Debug)]
pub struct Element {
    pub semantic: String,
    pub index: u32,
    pub system_value: u32,
    /// 1 for `uint`, 2 for `int` and 3 for `float`.
    pub component_type: u32,
    /// All ones for depth and coverage.
    pub register: u32,
    pub mask: u8,
    /// For an input, the components that are read; for an output, those that are never written.
    pub usage: u8,
}

pub struct Container {
    pub inputs: Vec<Element>,
    pub outputs: Vec<Element>,
    pub tokens: Vec<u32>,
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.chunks_exact(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect()
}

pub fn read(bytes: &[u8]) -> Result<Container, Fault> {
    let all = words(bytes);
    if !bytes.starts_with(b"DXBC") || all.len() < 8 || all[5..7] != [1, bytes.len() as u32] {
        return Err("the container's header is wrong".into());
    }
    if all[1..5] != checksum(&bytes[20..]) {
        return Err("the container's checksum is wrong".into());
    }
    let chunk = |tag: &str| {
        let mut starts = all[8..].iter().take(all[7] as usize).map(|&start| start as usize);
        let start = starts.find(|&start| bytes.get(start..start + 4) == Some(tag.as_bytes()));
        let content = start.and_then(|start| bytes.get(start + 8..)?.get(..all[start / 4 + 1] as usize));
        content.ok_or_else(|| format!("there is no {tag} chunk"))
    };
    let outputs = match chunk("OSG5") {
        Ok(with_streams) => signature(with_streams, 1),
        Err(_) => signature(chunk("OSGN")?, 0),
    };
    Ok(Container { inputs: signature(chunk("ISGN")?, 0), outputs, tokens: words(chunk("SHEX")?) })
}

fn signature(chunk: &[u8], words_before_name: usize) -> Vec<Element> {
    let words = words(chunk);
    let element = |row: &[u32]| {
        let [name, index, system_value, component_type, register, masks] = row[words_before_name..].try_into().unwrap();
        let semantic = chunk[name as usize..].iter().take_while(|&&byte| byte != 0);
        let semantic = semantic.map(|byte| char::from(byte.to_ascii_uppercase())).collect();
        Element {
            semantic,
            index,
            system_value,
            component_type,
            register,
            mask: masks as u8,
            usage: (masks >> 8) as u8,
        }
    };
    words[words[1] as usize / 4..].chunks(6 + words_before_name).take(words[0] as usize).map(element).collect()
}

/// MD5 (RFC 1321) with other padding: the last block starts with the length in bits, and ends with twice that in bytes.
fn checksum(bytes: &[u8]) -> [u32; 4] {
    let (length, mut message) = (bytes.len() as u32, words(bytes));
    let left_over = message.len() % 16;
    message.push(0x80);
    if left_over < 14 {
        message.insert(message.len() - 1 - left_over, length * 8);
    } else {
        message.resize(message.len().next_multiple_of(16), 0);
        message.push(length * 8);
    }
    message.resize(message.len().next_multiple_of(16), 0);
    *message.last_mut().unwrap() = (length * 2) | 1;
    message.chunks(16).fold([0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476], md5_block)
}

fn md5_block(state: [u32; 4], block: &[u32]) -> [u32; 4] {
    let [mut a, mut b, mut c, mut d] = state;
    for step in 0..64 {
        let (mixed, word, rotations) = match step / 16 {
            0 => (b & c | !b & d, step, [7, 12, 17, 22]),
            1 => (b & d | c & !d, 5 * step + 1, [5, 9, 14, 20]),
            2 => (b ^ c ^ d, 3 * step + 5, [4, 11, 16, 23]),
            _ => (c ^ (b | !d), 7 * step, [6, 10, 15, 21]),
        };
        let constant = (((step + 1) as f64).sin().abs() * 2f64.powi(32)) as u32;
        let sum = [mixed, constant, block[word % 16]].into_iter().fold(a, u32::wrapping_add);
        [a, b, c, d] = [d, b.wrapping_add(sum.rotate_left(rotations[step % 4])), b, c];
    }
    std::array::from_fn(|word| state[word].wrapping_add([a, b, c, d][word]))
}
