//! Trees as text. [`source`] and [`dump`] show a tree as it is; [`translate`] gives code that a driver may be handed.

pub use crate::back::gl::source;
pub use crate::back::text::dump::{Description, dump};
pub use crate::compiler::translate;
