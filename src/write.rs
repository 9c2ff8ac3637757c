//! Trees as text. [`source`] and [`dump`] show a tree as it is; [`translate`] gives code that a driver may be handed.

pub use crate::back::gl::source;
pub use crate::back::text::dump::{Description, dump, dump_within};
pub use crate::compiler::translate;
