//! What needs the whole instruction list: finding dead code, and fusing instructions.

mod fuse;
mod liveness;

pub use fuse::fuse;
pub use liveness::{Liveness, Needs};
