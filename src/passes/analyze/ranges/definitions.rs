//! Finds everything that gives a value to each local `int` and `uint`, parameters included.

use foldhash::HashMap;

use crate::passes::analyze::CountedLoop;
use crate::tree::{Cx, Direction, Flow, Has, Kind, Module, Node, Storage, Traverser, Ty, VariableId, walk, walk_node};

#[derive(Clone, Copy)]
pub(super) enum Definition<'a> {
    /// A declaration without an initialiser.
    Zero,
    /// An initialiser, an argument, or the right of a plain assignment.
    Value(&'a Node<'a>),
    /// The header of a loop, with its start and its step. Only the loop's body sees the index.
    Loop(CountedLoop<'a>),
    /// Any other write.
    Unknown,
}

pub(super) type Definitions<'a> = HashMap<VariableId, Vec<Definition<'a>>>;

/// Leaves out the functions whose variables can reach no index.
pub(super) fn find<'a>(module: &Module<'a>) -> Definitions<'a> {
    let mut search = Search { definitions: Definitions::default() };
    walk(module, &mut search);
    search.definitions
}

pub(super) fn is_integer_scalar(ty: Ty) -> bool {
    matches!(ty, Ty::INT | Ty::UINT)
}

struct Search<'a> {
    definitions: Definitions<'a>,
}

impl<'a> Search<'a> {
    fn add(&mut self, id: VariableId, definition: Definition<'a>, module: &Module<'a>) {
        if is_integer_scalar(module[id].ty) && !module[id].is_global {
            self.definitions.entry(id).or_default().push(definition);
        }
    }

    fn add_writes(&mut self, node: &Node<'a>, module: &Module<'a>) {
        for (position, target) in node.children().iter().enumerate() {
            if let Some(id) = target.as_variable().filter(|_| module.writes_child(node, position)) {
                let definition = match node.kind() {
                    Kind::Assign(None, [_, value]) => Definition::Value(value),
                    _ => Definition::Unknown,
                };
                self.add(id, definition, module);
            }
        }
    }
}

impl<'a> Traverser<'a> for Search<'a> {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if !node.has(Has::EFFECT | Has::DECLARATION | Has::CALL) {
            return Flow::Skip;
        }
        let header = cx.parent().and_then(CountedLoop::of);
        match (node.kind(), header) {
            (Kind::Function(..), _) => return Flow::enter_if(node.has(Has::DYNAMIC_INDEX | Has::CALL)),
            (Kind::Declare(id, _), Some(header)) => {
                // A bound that mentions the index also sees the value that ends the loop.
                let is_seen_outside = mentions(cx.module, header.bound, id);
                self.add(id, if is_seen_outside { Definition::Unknown } else { Definition::Loop(header) }, cx.module);
            }
            (_, Some(_)) if cx.position() == CountedLoop::STEP => return Flow::Skip,
            (Kind::Declare(id, value), None) => {
                self.add(id, value.map_or(Definition::Zero, Definition::Value), cx.module)
            }
            (Kind::Call(function, arguments), _) => {
                for (&parameter, argument) in cx.module[function].parameters.iter().zip(arguments) {
                    let is_passed_in = cx.module[parameter].storage != Storage::Parameter(Direction::Out);
                    let definition = if is_passed_in { Definition::Value(argument) } else { Definition::Unknown };
                    self.add(parameter, definition, cx.module);
                }
            }
            _ => {}
        }
        if node.is_effectful() {
            self.add_writes(node, cx.module);
        }
        Flow::Children
    }
}

fn mentions<'a>(module: &Module<'a>, expression: &Node<'a>, id: VariableId) -> bool {
    struct Mention {
        id: VariableId,
        is_found: bool,
    }
    impl<'a> Traverser<'a> for Mention {
        fn visit_symbol(&mut self, id: VariableId, _: &Node<'a>, _: &mut Cx<'_, 'a>) -> Flow {
            self.is_found |= id == self.id;
            Flow::Skip
        }
    }
    let mut search = Mention { id, is_found: false };
    walk_node(module, expression, &mut search);
    search.is_found
}
