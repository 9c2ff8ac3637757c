//! What replaces a jump out of the middle of a block: a flag that the rest of the block tests.
//!
//! ```glsl
//! if (a) jump;  x();  if (b) jump;  y();
//! // becomes
//! if (a) is_running = false;  if (is_running) { x(); if (b) is_running = false; }  if (is_running) { y(); }
//! ```

use crate::tree::{Cx, Edit, Flow, Has, Kind, Module, Node, Traverser, rewrite_node};

/// A section that declares a variable has the later ones inside it, so that they can see it. Past this many levels
/// the declarations move out instead, and the sections stand side by side.
const DEEPEST_NESTING: usize = 2;

/// `statement` with `is_running = false` for each `jump` that leaves it, which is a `break` or a `continue`.
pub(crate) fn replace_jumps<'a>(
    module: &mut Module<'a>,
    statement: &Node<'a>,
    jump: Has,
    is_running: Node<'a>,
) -> Node<'a> {
    rewrite_node(module, statement, &mut Jumps { jump, is_running, blocks: Vec::new() })
}

struct Jumps<'a> {
    jump: Has,
    is_running: Node<'a>,
    /// The statements of each open block, as they were while they had their jumps.
    blocks: Vec<&'a [Node<'a>]>,
}

impl<'a> Traverser<'a, Edit> for Jumps<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) -> Flow {
        match node.kind() {
            _ if !node.has(self.jump) => return Flow::Skip,
            Kind::Break | Kind::Continue => {
                cx.replace(cx.module.assign(self.is_running, cx.module.bool(false)).at(node.span()));
            }
            Kind::Block(statements) => self.blocks.push(statements),
            _ => {}
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a, Edit>) {
        if let Some(originals) = self.blocks.pop_if(|_| matches!(node.kind(), Kind::Block(_))) {
            let guarded = guard_rest(cx.module, node, originals, self.jump, self.is_running);
            cx.replace(guarded);
        }
    }
}

/// `block`, with all that follows a statement which had a `jump` put under `if (is_running)`. `originals` are its
/// statements as they were before each such jump became `is_running = false`.
pub(super) fn guard_rest<'a>(
    module: &mut Module<'a>,
    block: &Node<'a>,
    originals: &[Node<'a>],
    jump: Has,
    is_running: Node<'a>,
) -> Node<'a> {
    let mut sections = split_after_jumps(block.children(), originals, jump);
    // What follows the section at hand, last statement first.
    let mut later = Vec::new();
    let mut nesting = 1;
    for mut section in sections.drain(1..).rev() {
        let declares = section.iter().any(|statement| matches!(statement.kind(), Kind::Declare(..)));
        let mut hoisted = Vec::new();
        if declares && !later.is_empty() {
            if nesting < DEEPEST_NESTING {
                nesting += 1;
                section.extend(later.drain(..).rev());
            } else {
                (hoisted, section) = hoist_declarations(module, &section);
            }
        }
        later.push(module.if_else(is_running, &section, &[]));
        later.extend(hoisted.into_iter().rev());
    }
    let statements: Vec<_> = sections.into_iter().flatten().chain(later.into_iter().rev()).collect();
    module.block(&statements).at(block.span())
}

/// At least one section. Each but the last ends in a statement that may have jumped.
fn split_after_jumps<'a>(statements: &[Node<'a>], originals: &[Node<'a>], jump: Has) -> Vec<Vec<Node<'a>>> {
    let (mut sections, mut section) = (Vec::new(), Vec::new());
    let mut follows_jump = false;
    for (statement, original) in statements.iter().zip(originals) {
        if follows_jump {
            sections.push(std::mem::take(&mut section));
        }
        match statement.kind() {
            // What stands for the jump itself needs no braces.
            Kind::Block(parts) if !matches!(original.kind(), Kind::Block(_)) => section.extend(parts),
            _ => section.push(*statement),
        }
        follows_jump = original.has(jump);
    }
    sections.push(section);
    sections
}

/// The declarations of `section`, and what is left of it. A variable starts at zero, since the next compiler cannot
/// tell that a later section runs only if this one did.
fn hoist_declarations<'a>(module: &mut Module<'a>, section: &[Node<'a>]) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
    let (mut declarations, mut rest) = (Vec::new(), Vec::new());
    for statement in section {
        match statement.kind() {
            Kind::Declare(id, _) if !module[id].storage.is_writable() => declarations.push(*statement),
            Kind::Declare(id, initialiser) => {
                declarations.push(module.declare(id, Some(module.zero(module[id].ty))).at(statement.span()));
                let Some(mut value) = initialiser.copied() else { continue };
                // Once unfolded, the constructor of an array or struct stands only as an initialiser.
                if value.has(Has::NEW_AGGREGATE) {
                    let copy = module.temporary(value.ty(), value.precision());
                    rest.push(module.declare(copy, Some(value)));
                    value = module.variable(copy);
                }
                rest.push(module.assign(module.variable(id), value).at(statement.span()));
            }
            _ => rest.push(*statement),
        }
    }
    (declarations, rest)
}
