//! The loop behind every traversal. A rewrite rebuilds only the nodes above an edit.

use super::context::{Frame, Side};
use super::{Cx, Edit, Flow, Mode, Read, Traverser};
use crate::tree::{Kind, Module, Node};

/// Reads the whole tree.
pub fn walk<'a>(module: &Module<'a>, pass: &mut (impl Traverser<'a> + ?Sized)) {
    walk_node(module, &module.root, pass);
}

/// Reads the subtree at `node`.
pub fn walk_node<'a>(module: &Module<'a>, node: &Node<'a>, pass: &mut (impl Traverser<'a> + ?Sized)) {
    run(&mut Cx::<Read>::new(module), node, pass);
}

/// Rewrites the whole tree.
pub fn rewrite<'a>(module: &mut Module<'a>, pass: &mut (impl Traverser<'a, Edit> + ?Sized)) {
    let root = module.root;
    let (root, functions) = edit(module, &root, pass);
    module.root = root;
    append(module, &functions);
}

/// Returns the rewritten subtree at `node`. If statements are inserted around it, the result is a block.
pub fn rewrite_node<'a>(
    module: &mut Module<'a>,
    node: &Node<'a>,
    pass: &mut (impl Traverser<'a, Edit> + ?Sized),
) -> Node<'a> {
    let (node, functions) = edit(module, node, pass);
    append(module, &functions);
    node
}

fn append<'a>(module: &mut Module<'a>, items: &[Node<'a>]) {
    if !items.is_empty() {
        module.root = module.block(&[module.root.children(), items].concat());
    }
}

fn edit<'a, T>(module: &mut Module<'a>, root: &Node<'a>, pass: &mut T) -> (Node<'a>, Vec<Node<'a>>)
where
    T: Traverser<'a, Edit> + ?Sized,
{
    let mut cx = Cx::<Edit>::new(module);
    if !run(&mut cx, root, pass) {
        return (*root, Vec::new());
    }
    let mut result = cx.replacement.map_or(*root, |replacement| replacement.unwrap_or_else(|| placeholder(root)));
    if !cx.inserted.is_empty() {
        let side =
            |wanted| cx.inserted.iter().filter(move |(side, _)| *side == wanted).map(|&(_, statement)| statement);
        result = cx.module.block(&side(Side::Before).chain([result]).chain(side(Side::After)).collect::<Vec<_>>());
    }
    (result, cx.functions)
}

/// What stands for a removed node where one must stand.
fn placeholder<'a>(removed: &Node<'a>) -> Node<'a> {
    Node::statement(if let Kind::Block(_) = removed.kind() { Kind::Block(&[]) } else { Kind::Empty })
}

/// The child at a position is replaced by all the nodes that are recorded for it, which may be none.
struct Change<'a> {
    position: usize,
    node: Option<Node<'a>>,
}

/// Returns false if the pass stopped. Otherwise the root's fate is in `cx.replacement`.
fn run<'c, 'a, M: Mode, T>(cx: &mut Cx<'c, 'a, M>, root: &'c Node<'a>, pass: &mut T) -> bool
where
    T: Traverser<'a, M> + ?Sized,
{
    let edits = Cx::<M>::EDITS;
    let (mut changes, mut scratch) = (Vec::new(), Vec::new());
    let mut node = root;
    'enter: loop {
        if edits {
            cx.last_inserted = cx.inserted.len();
        }
        match pass.pre(node, cx) {
            Flow::Stop => return false,
            Flow::Skip => {}
            _ if edits && cx.replacement.is_some() => {}
            flow => {
                let (children, is_reversed) = (node.children(), flow == Flow::RightToLeft);
                if children.is_empty() {
                    pass.post(node, cx);
                } else {
                    let position = if is_reversed { children.len() - 1 } else { 0 };
                    let (first_change, first_inserted) = (changes.len() as u32, cx.inserted.len() as u32);
                    if cx.frames.capacity() == 0 {
                        cx.frames.reserve(node.height().min(20) as usize);
                    }
                    cx.frames.push(Frame { node, children, position, is_reversed, first_change, first_inserted });
                    cx.max_depth = cx.max_depth.max(cx.frames.len());
                    node = &children[position];
                    continue 'enter;
                }
            }
        }
        // The current node is done. Go on with its next sibling, leaving each parent that has no more children.
        loop {
            let Some(frame) = cx.frames.last_mut() else { return true };
            if edits {
                cx.last_inserted = frame.first_inserted as usize;
                if cx.replacement.is_some() || cx.inserted.len() > cx.last_inserted {
                    record(frame, cx.replacement.take(), &mut cx.inserted, &mut changes);
                    if cx.module.is_too_large(changes.len() + cx.inserted.len()) {
                        cx.module.arena.exhaust();
                        return false;
                    }
                }
            }
            let (parent, first_change) = (frame.node, frame.first_change as usize);
            let next = if frame.is_reversed { frame.position.wrapping_sub(1) } else { frame.position + 1 };
            if let Some(sibling) = frame.children.get(next) {
                cx.is_between = true;
                let flow = pass.between(parent, next, cx);
                cx.is_between = false;
                match (flow, cx.frames.last_mut()) {
                    (Flow::Stop, _) | (_, None) => return false,
                    _ if edits && cx.replacement.is_some() => {
                        cx.frames.pop();
                        changes.truncate(first_change);
                        continue;
                    }
                    (Flow::Skip, _) => {}
                    (_, Some(frame)) => {
                        frame.position = next;
                        if edits && !matches!(parent.kind(), Kind::Block(_)) {
                            frame.first_inserted = cx.inserted.len() as u32;
                        }
                        node = sibling;
                        continue 'enter;
                    }
                }
            }
            cx.frames.pop();
            if edits && changes.len() > first_change {
                apply(parent.children(), &mut changes[first_change..], &mut scratch);
                changes.truncate(first_change);
                let rebuilt = parent.with_children(cx.module.arena, &scratch);
                pass.post(&rebuilt, cx);
                cx.replacement.get_or_insert(Some(rebuilt));
            } else {
                pass.post(parent, cx);
            }
        }
    }
}

/// Notes what became of the frame's current child. A block also takes the statements that were inserted within it.
#[inline(never)]
fn record<'a>(
    frame: &Frame<'_, 'a>,
    replacement: Option<Option<Node<'a>>>,
    inserted: &mut Vec<(Side, Node<'a>)>,
    changes: &mut Vec<Change<'a>>,
) {
    let (position, child) = (frame.position, &frame.children[frame.position]);
    if !matches!(frame.node.kind(), Kind::Block(_)) {
        changes.extend(
            replacement.map(|node| Change { position, node: Some(node.unwrap_or_else(|| placeholder(child))) }),
        );
        return;
    }
    let from = (frame.first_inserted as usize).min(inserted.len());
    let side = |wanted| inserted[from..].iter().filter(move |(side, _)| *side == wanted).map(|&(_, node)| Some(node));
    let nodes = side(Side::Before).chain([replacement.unwrap_or(Some(*child))]).chain(side(Side::After));
    changes.extend(nodes.map(|node| Change { position, node }));
    inserted.truncate(from);
}

#[inline(never)]
fn apply<'a>(children: &[Node<'a>], changes: &mut [Change<'a>], result: &mut Vec<Node<'a>>) {
    if !changes.is_sorted_by_key(|change| change.position) {
        changes.sort_by_key(|change| change.position);
    }
    result.clear();
    let mut copied = 0;
    for change in changes {
        result.extend_from_slice(children.get(copied..change.position).unwrap_or_default());
        result.extend(change.node);
        copied = change.position + 1;
    }
    result.extend_from_slice(&children[copied..]);
}
