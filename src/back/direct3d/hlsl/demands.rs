//! What a shader asks of the parts of Direct3D 11 that WebGL has no limit for, once FXC has inlined every call.

use crate::back::direct3d::limits::{NESTING, Need, REGISTERS};
use crate::tree::{Cx, Flow, Has, Hint, Kind, Module, Node, Storage, Traverser, Ty, Types, VariableId, walk};

/// Arrays share Direct3D's registers with the temporaries, which only FXC can count. This many are left for those.
const TEMPORARIES: u64 = 64;
pub(super) const ARRAY_REGISTERS: u64 = REGISTERS - TEMPORARIES;

/// Expects each function to follow those that it calls.
pub(super) fn demands(module: &Module<'_>) -> [Need; 3] {
    let mut search = Search {
        functions: vec![Demands::default(); module.functions().len()],
        current: Demands::default(),
        is_counted: vec![false; module.variables().len()],
        global_registers: 0,
        constant_registers: 0,
        nesting: 0,
        blocks: Vec::new(),
    };
    walk(module, &mut search);
    let main = module.main().map_or(Demands::default(), |id| search.functions[id.index()]);
    let registers = main.registers.saturating_add(search.global_registers).saturating_add(TEMPORARIES);
    [
        Need::new("levels of nested branches and loops", main.nesting, NESTING),
        Need::new("registers for temporaries and arrays that it indexes at run time", registers, REGISTERS),
        Need::new("registers for constant arrays that it indexes at run time", search.constant_registers, REGISTERS),
    ]
}

/// What one call of a function needs.
#[derive(Clone, Copy, Default)]
struct Demands {
    /// The deepest level of a statement that FXC cannot flatten; 0 if there is none.
    nesting: u64,
    /// For its locals and parameters, and those of each call that it makes. FXC shares none of them.
    registers: u64,
}

struct Search {
    functions: Vec<Demands>,
    current: Demands,
    is_counted: Vec<bool>,
    global_registers: u64,
    constant_registers: u64,
    nesting: u64,
    /// The nesting at the start of each open block.
    blocks: Vec<u64>,
}

/// In an array, each scalar, vector and column has a register of its own. Types nest only so deep.
pub(super) fn registers(types: &Types, ty: Ty) -> u64 {
    // Adding up the fields of a type that cannot fit anyway could take exponential time.
    if types.components(ty) > 4 * REGISTERS {
        return types.components(ty).div_ceil(4);
    }
    match types.as_array(ty) {
        Some((element, length)) => u64::from(length) * registers(types, element),
        None if ty.is_struct() => types.fields(ty).iter().map(|field| registers(types, field.ty)).sum(),
        None => ty.columns().into(),
    }
}

fn nests(node: &Node<'_>) -> bool {
    node.is_loop() || matches!(node.kind(), Kind::If(..))
}

impl Search {
    fn need(&mut self, levels: u64, registers: u64) {
        if levels > 0 {
            self.current.nesting = self.current.nesting.max(self.nesting + levels);
        }
        self.current.registers = self.current.registers.saturating_add(registers);
    }

    /// `array` is indexed at run time.
    fn index(&mut self, array: &Node<'_>, module: &Module<'_>) {
        let whole = |id: VariableId| registers(&module.types, module[id].ty);
        match array.root_variable() {
            Some(id) if module[id].storage == Storage::Uniform || module[id].storage.block().is_some() => {}
            // The writer reads an array that is not within an array variable from a copy.
            Some(id) if module[id].ty.is_array() => {
                if std::mem::replace(&mut self.is_counted[id.index()], true) {
                    return;
                }
                let total = match module[id].storage {
                    Storage::Const => &mut self.constant_registers,
                    _ if module[id].is_global => &mut self.global_registers,
                    _ => &mut self.current.registers,
                };
                *total = total.saturating_add(whole(id));
            }
            _ => self.need(0, registers(&module.types, array.ty())),
        }
    }
}

impl<'a> Traverser<'a> for Search {
    fn pre(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) -> Flow {
        if !node.has(Has::LOOP | Has::CALL | Has::DYNAMIC_INDEX | Has::RETURN) {
            return Flow::Skip;
        }
        match node.kind() {
            Kind::Block(_) => self.blocks.push(self.nesting),
            Kind::If(Hint::Branch, _) => self.need(1, 0),
            Kind::Call(id, _) => self.need(self.functions[id.index()].nesting, self.functions[id.index()].registers),
            Kind::Index([base, index]) if base.ty().is_array() && !index.is_constant() => self.index(base, cx.module),
            _ if node.is_loop() => self.need(1, 0),
            _ => {}
        }
        self.nesting += u64::from(nests(node));
        Flow::Children
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Cx<'_, 'a>) {
        match node.kind() {
            Kind::Function(id, _) => self.functions[id.index()] = std::mem::take(&mut self.current),
            Kind::Block(_) => self.nesting = self.blocks.pop().unwrap_or(0),
            _ => self.nesting -= u64::from(nests(node)),
        }
        // FXC nests all that follows an early `return` in its block.
        if node.has(Has::RETURN) && cx.is_statement() && cx.depth() > 1 {
            self.nesting += 1;
        }
    }
}
