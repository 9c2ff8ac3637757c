//! What each pass changes, as a diff.

use std::time::Instant;

use similar::{ChangeTag, TextDiff};

use crate::compiler::Snapshot;

/// What one pass did to the shader.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The name of the pass.
    pub pass: String,
    /// The lines that it added.
    pub added: usize,
    /// The lines that it removed.
    pub removed: usize,
    /// A unified diff.
    pub diff: String,
}

/// Compares each result of [`Compiler::explain`](crate::Compiler::explain) with the one before, for every pass or for
/// `only` one. Small diffs take time to find, so past the `deadline` they are larger.
pub fn changes(snapshots: &[Snapshot], only: Option<&str>, deadline: Option<Instant>) -> Vec<Change> {
    let mut differ = TextDiff::configure();
    deadline.into_iter().for_each(|deadline| _ = differ.deadline(deadline));
    let change = |pair: &[Snapshot]| {
        let (pass, diff) = (&pair[1].pass, differ.diff_lines(&pair[0].text, &pair[1].text));
        let lines = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count();
        Change {
            pass: pass.clone(),
            added: lines(ChangeTag::Insert),
            removed: lines(ChangeTag::Delete),
            diff: diff.unified_diff().header(&format!("before {pass}"), &format!("after {pass}")).to_string(),
        }
    };
    snapshots.windows(2).filter(|pair| only.is_none_or(|wanted| wanted == pair[1].pass)).map(change).collect()
}
