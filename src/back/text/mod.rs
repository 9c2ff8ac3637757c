//! What the writers of text share: the output buffer, and the statements and operators that look the same in all.

pub(crate) mod dump;
pub(super) mod line_directives;
pub(super) mod printer;
pub(super) mod statements;
