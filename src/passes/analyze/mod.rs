//! Passes that read a tree and return facts about it.

mod call_graph;
mod counted_loop;
mod dependencies;
mod discontinuity;
mod gradients;
mod unique_names;
mod usage;

pub use call_graph::{Call, CallGraph};
pub use counted_loop::CountedLoop;
pub(crate) use counted_loop::HeaderPart;
pub use dependencies::{DependencyGraph, Flows, Test, Vertex, VertexId};
pub use discontinuity::Divergence;
pub use gradients::Gradients;
pub use unique_names::UniqueNames;
pub use usage::Usage;
