//! The C API of subtend. `include/subtend.h` is made from this crate, and opens with the rules of ownership.
//!
//! Every function is unsafe in the same way: a pointer must be null, or valid for its type and count.

#![allow(clippy::missing_safety_doc)]

mod bytes;
mod compiler;
mod diagnostics;
mod queries;
mod reflection;
mod results;
mod settings;

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn subtend_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Hands what `make` returns to C. A panic would be a bug, and gives null.
fn into_raw<T>(make: impl FnOnce() -> Option<T>) -> *mut T {
    catch_unwind(AssertUnwindSafe(make))
        .ok()
        .flatten()
        .map_or(std::ptr::null_mut(), |made| Box::into_raw(Box::new(made)))
}

/// `pointer` must be null or come from [`into_raw`].
unsafe fn free<T: ?Sized>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(unsafe { Box::from_raw(pointer) });
    }
}

/// C may pass null for no items, which a slice may not have.
unsafe fn slice<'c, T>(items: *const T, count: usize) -> Option<&'c [T]> {
    match (items.is_null(), count) {
        (_, 0) => Some(&[]),
        (true, _) => None,
        _ => Some(unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

unsafe fn name<'c>(text: *const c_char) -> Option<&'c str> {
    if text.is_null() { None } else { unsafe { CStr::from_ptr(text) }.to_str().ok() }
}

/// C's form of a number that may be absent.
fn or_minus_one(number: Option<impl TryInto<i64>>) -> i64 {
    number.and_then(|it| it.try_into().ok()).unwrap_or(-1)
}
