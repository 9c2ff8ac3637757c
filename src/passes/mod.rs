//! Everything that is done to a tree between the front end and a writer. One file is one pass.

pub mod analyze;
pub(crate) mod lint;
pub mod rewrite;
pub mod validate;
