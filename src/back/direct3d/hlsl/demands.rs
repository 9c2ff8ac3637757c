//! What a shader asks of the parts of Direct3D 11 that WebGL has no limit for.

use foldhash::HashSet;

use crate::tree::{Cx, Flow, Has, Kind, Module, Node, Storage, Traverser, Ty, Types, VariableId, walk};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demands {
    /// The most branches and loops, through calls, that a loop stands in, itself included.
    pub loop_nesting: u64,
    /// The registers for the variables that are indexed at run time, and for the constants that are.
    pub array_registers: u64,
    pub constant_registers: u64,
}

impl Demands {
    /// Expects each function to follow those that it calls.
    pub fn new(module: &Module<'_>) -> Demands {
        let mut search = Search {
            demands: Demands::default(),
            indexed: HashSet::default(),
            nesting: 0,
            loop_nesting: vec![0; module.functions().len()],
        };
        walk(module, &mut search);
        Demands { loop_nesting: search.loop_nesting.into_iter().max().unwrap_or(0), ..search.demands }
    }
}

struct Search {
    demands: Demands,
    indexed: HashSet<VariableId>,
    nesting: u64,
    /// By function; 0 if it neither holds nor calls a loop.
    loop_nesting: Vec<u64>,
}

/// At least this many: a struct's fields may not pack so tightly.
fn registers(types: &Types, ty: Ty) -> u64 {
    let element = types.element(ty);
    u64::from(types.length(ty)) * types.components(element).div_ceil(4).max(element.columns().into())
}

fn nests(node: &Node<'_>) -> bool {
    node.is_loop() || matches!(node.kind(), Kind::If(..))
}

impl<'a> Traverser<'a> for Search {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if !node.has(Has::LOOP | Has::CALL | Has::DYNAMIC_INDEX) {
            return Flow::Skip;
        }
        self.nesting += u64::from(nests(node));
        let reached = match node.kind() {
            Kind::Call(id, _) if self.loop_nesting[id.index()] > 0 => self.nesting + self.loop_nesting[id.index()],
            _ if node.is_loop() => self.nesting,
            _ => 0,
        };
        if let Some(id) = cx.function().filter(|_| reached > 0) {
            self.loop_nesting[id.index()] = self.loop_nesting[id.index()].max(reached);
        }
        if let Kind::Index([base, index]) = node.kind()
            && base.ty().is_array()
            && !index.is_constant()
            && let Some(id) = base.root_variable().filter(|&id| self.indexed.insert(id))
        {
            match cx.module[id].storage {
                Storage::Private => self.demands.array_registers += registers(&cx.module.types, base.ty()),
                Storage::Const => {
                    self.demands.constant_registers =
                        self.demands.constant_registers.max(registers(&cx.module.types, base.ty()))
                }
                _ => {}
            }
        }
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, _: &mut Cx<'_, 'a>) {
        self.nesting -= u64::from(nests(node));
    }
}
