//! Which loops and branches can go different ways for neighbouring pixels.

use super::{DependencyGraph, Flows, Vertex};
use crate::tree::{Module, Node, Storage, VariableId};

/// Tells the conditions that are the same for all pixels, or all vertices, from those that may not be.
pub struct Divergence<'g> {
    graph: &'g DependencyGraph,
    from_inputs: Flows<'g>,
}

impl<'g> Divergence<'g> {
    /// Everything that no input flows into is made of uniforms and constants.
    pub fn new(module: &Module<'_>, graph: &'g DependencyGraph) -> Divergence<'g> {
        Divergence::from_sources(graph, |id| module[id].storage == Storage::Input)
    }

    /// The same, with the variables that `varies` picks in the place of the inputs.
    pub(crate) fn from_sources(graph: &'g DependencyGraph, varies: impl Fn(VariableId) -> bool) -> Divergence<'g> {
        let from_inputs = graph.flows_from(|vertex| matches!(vertex, Vertex::Variable(id) if varies(id)));
        Divergence { graph, from_inputs }
    }

    /// Whether the pixels that reach an `if`, `switch`, `?:`, `&&` or `||` may take different sides of it.
    pub fn varies(&self, node: &Node<'_>) -> bool {
        self.graph.test_of(node).is_none_or(|test| self.from_inputs.reaches(test))
    }

    /// Whether the pixels that enter a loop may leave it at different turns, by its test, a `break` or a `return`.
    /// Gradients in such a loop are undefined.
    pub fn is_discontinuous(&self, node: &Node<'_>) -> bool {
        node.is_loop() && self.varies(node)
    }
}
