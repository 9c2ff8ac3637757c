//! An interpreter of the typed tree.
//!
//! A built-in that depends only on its arguments is an arm in `functions.rs`. One that needs a texture or the
//! neighbouring pixels is an arm in `lookups.rs`.

mod access;
mod expressions;
mod functions;
mod inputs;
mod lookups;
mod matrices;
mod operators;
mod stages;
mod statements;
mod std140;
mod value;

use subtend::reflect::Interface;
use subtend::tree::{Module, Node, Span};

use super::Fault;
use super::lanes::Mask;
use super::raster::Quad;
use super::scene::Scene;
use super::texture::Texture;
pub use stages::Corners;
use value::Value;

/// The most nodes that one run evaluates.
const STEP_BUDGET: u64 = 2_000_000;

/// What a tree may count on. Each safety pass takes away what it makes explicit.
#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    /// Otherwise an index out of range is a fault.
    pub indices_clamp: bool,
    /// Otherwise what was never written may be copied, but any other use of it is a fault.
    pub unwritten_is_zero: bool,
    /// Globals and outputs start at zero, and while `unwritten_is_zero` holds, `out` means `inout`.
    pub is_for_direct3d: bool,
    /// A discarded pixel always runs on for its neighbours' derivatives. With this, it even keeps a loop going.
    pub discard_ends_nothing: bool,
}

/// A tree, and all that it is run with.
#[derive(Clone, Copy)]
pub struct Interpreter<'r, 'a> {
    pub module: &'r Module<'a>,
    pub scene: &'r Scene,
    pub rules: Rules,
    /// How many variables the tree had as it was parsed. Outputs that a pass has added are ignored.
    pub source_variables: usize,
    /// For a tree that was read back from a translation: what knows the names that the scene uses.
    pub translated_from: Option<&'r Interface>,
}

#[derive(Clone, Copy)]
enum Invocations<'r> {
    Vertices { instance: u32 },
    Pixels { quad: &'r Quad, corners: &'r Corners },
}

/// One run of `main`, for four invocations.
struct Machine<'r, 'a> {
    setup: Interpreter<'r, 'a>,
    module: &'r Module<'a>,
    invocations: Invocations<'r>,
    /// By id, since GLSL has no recursion. Each gets its first value when it is first used.
    variables: Vec<Option<Value>>,
    bodies: Vec<Option<&'a Node<'a>>>,
    /// A sampler's value is a position in this list.
    textures: Vec<Texture>,
    active: Mask,
    broken: Mask,
    continued: Mask,
    discarded: Mask,
    /// The discarded pixels that will never run again.
    stopped: Mask,
    /// What the current function has returned so far.
    result: Value,
    steps: u64,
}

impl Machine<'_, '_> {
    fn fault(&self, node: &Node<'_>, what: &str) -> Fault {
        if node.span() == Span::NONE { what.to_owned() } else { format!("{}: {what}", self.module.locate(node.span())) }
    }

    fn count_step(&mut self, node: &Node<'_>) -> Result<(), Fault> {
        self.steps += 1;
        if self.steps > STEP_BUDGET { Err(self.fault(node, "it does not end within the step budget")) } else { Ok(()) }
    }
}
