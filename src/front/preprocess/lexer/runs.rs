//! Measures runs of bytes of one class. A window of them is tested at once, since the end of a loop cannot be predicted.

use wide::{CmpEq, CmpGt, CmpLt, i8x16};

use crate::source::{WINDOW, window};

/// How many of `bytes` at the start pass `test`, up to a window of them.
#[inline(always)]
pub fn run_length(bytes: &[u8], test: impl Fn(i8x16) -> i8x16) -> usize {
    test(i8x16::new(window(bytes).map(|byte| byte as i8))).move_mask().trailing_ones() as usize
}

/// The same, however many they are.
#[inline(always)]
pub fn long_run_length(bytes: &[u8], test: impl Fn(i8x16) -> i8x16) -> usize {
    let mut total = 0;
    loop {
        let length = run_length(&bytes[total..], &test);
        total += length;
        if length < WINDOW {
            return total;
        }
    }
}

#[inline(always)]
fn within(bytes: i8x16, first: u8, last: u8) -> i8x16 {
    bytes.cmp_gt(i8x16::splat(first as i8 - 1)) & bytes.cmp_lt(i8x16::splat(last as i8 + 1))
}

#[inline(always)]
pub fn is_in_word(bytes: i8x16) -> i8x16 {
    within(bytes | i8x16::splat(0x20), b'a', b'z') | within(bytes, b'0', b'9') | bytes.cmp_eq(i8x16::splat(b'_' as i8))
}

#[inline(always)]
pub fn is_in_number(bytes: i8x16) -> i8x16 {
    is_in_word(bytes) | bytes.cmp_eq(i8x16::splat(b'.' as i8))
}

/// Blanks and line breaks.
#[inline(always)]
pub fn is_white(bytes: i8x16) -> i8x16 {
    within(bytes, b'\t', b'\r') | bytes.cmp_eq(i8x16::splat(b' ' as i8))
}
