//! Turns the members of uniform blocks into variables that a constant buffer can hold at std140's offsets.
//!
//! HLSL lays out scalars, vectors, matrices and arrays of them as std140 does, given the offset of each. It packs
//! structs more tightly, so a member that is or holds a struct becomes an array of registers, and reads decode it.
//!
//! ```glsl
//! uniform Lights { vec3 ambient; Light all[4]; } lights;   … lights.ambient … lights.all[i].range …
//! // becomes
//! vec3 ambient;  uvec4 all[8];   … ambient … uintBitsToFloat(all[i * 2 + 1].w) …
//! ```
//!
//! So does a long array. FXC takes seconds over one that is declared with thousands of registers, and Direct3D bounds
//! a read only by the size of the buffer. So the array is declared short, and its last register apart. A hidden zero
//! that is made of that register keeps the buffer's size, and keeps FXC from checking the indices:
//! `fixtures/draw/slow-large-block-array.frag`.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::quirks::hidden_zero;
use crate::tree::layout::{Layout, Rules};
use crate::tree::{
    BinaryOp, BlockId, Builtin, Cx, Edit, Flow, Function, FunctionId, Has, Kind, Module, Node, Precision, ScalarKind,
    Storage, Swizzle, Traverser, Ty, Variable, VariableId, rewrite,
};

/// FXC takes some tens of milliseconds over an array of this many registers.
const MOST_DECLARED: u64 = 512;

/// A variable that stands for a member of a block.
pub(crate) struct BufferVariable {
    pub block: BlockId,
    /// Which of an array of blocks.
    pub element: u32,
    pub variable: VariableId,
    pub offset: u64,
    pub is_row_major: bool,
    /// If the array is to be declared short: an array of its last register, and that one's offset.
    pub end: Option<(VariableId, u64)>,
}

/// Afterwards the tree mentions no block but through the variables that are returned.
pub(crate) fn flatten_blocks(module: &mut Module<'_>) -> Vec<BufferVariable> {
    let mut pass = Flatten {
        layout: Layout::new(&module.types, Rules::Std140),
        members: IndexMap::default(),
        loaders: HashMap::default(),
    };
    rewrite(module, &mut pass);
    pass.members.into_values().collect()
}

struct Flatten {
    layout: Layout,
    /// By block, element and position.
    members: IndexMap<(BlockId, u32, u32), BufferVariable, RandomState>,
    loaders: HashMap<(VariableId, Ty, bool), FunctionId>,
}

/// A value within an array of registers.
#[derive(Clone, Copy)]
struct Address<'a> {
    registers: VariableId,
    /// The part of the register's number that is not constant.
    variable_part: Option<Node<'a>>,
    offset: u64,
    ty: Ty,
    is_row_major: bool,
}

enum Step<'a> {
    Field(u32),
    Element(Node<'a>),
}

type Context<'c, 'a> = Cx<'c, 'a, Edit>;

/// An `int` zero, for which FXC must read `last`, an array of one register.
fn zero_that_reads<'a>(module: &mut Module<'a>, last: VariableId) -> Node<'a> {
    let bits = module.swizzle(module.index(module.variable(last), module.int(0)), Swizzle::new(0..1));
    let zero = hidden_zero(module, ScalarKind::Int);
    module.binary(BinaryOp::BitAnd, module.convert(bits, ScalarKind::Int), zero)
}

impl Flatten {
    fn member(
        &mut self,
        module: &mut Module<'_>,
        root: VariableId,
        key @ (block, element, position): (BlockId, u32, u32),
    ) -> &BufferVariable {
        self.members.entry(key).or_insert_with(|| {
            let members = module[block].members;
            let field = module.types.fields(members)[position as usize];
            let mut ty = field.ty;
            let registers = self.layout.size(&module.types, ty, field.is_row_major) / 16;
            let is_long = registers > MOST_DECLARED;
            if module.types.element(ty).is_struct() || is_long {
                ty = module.types.array(Ty::UINT.with_size(4), registers.min(u32::MAX.into()) as u32);
            }
            let storage = Storage::BlockMember(block, position);
            let fresh = Variable {
                storage,
                is_global: true,
                location: Some(element),
                ..Variable::new(field.name, ty, field.precision)
            };
            let variable = if (module[root].storage, module[root].ty) == (storage, ty) && !is_long {
                root
            } else {
                module.add_variable(fresh)
            };
            let offset = self.layout.field_offset(members, position, false);
            let end = is_long.then(|| {
                let ty = module.types.array(Ty::UINT.with_size(4), 1);
                (module.add_variable(Variable { ty, ..fresh }), offset + (registers - 1) * 16)
            });
            BufferVariable { block, element, variable, offset, is_row_major: field.is_row_major, end }
        })
    }

    /// The field or element of what is at `address`.
    fn step<'a>(&self, address: Address<'a>, access: Step<'a>, module: &mut Module<'a>) -> Address<'a> {
        let index = match access {
            Step::Field(position) => {
                let offset = address.offset + self.layout.field_offset(address.ty, position, address.is_row_major);
                return Address { offset, ty: module.types.fields(address.ty)[position as usize].ty, ..address };
            }
            Step::Element(index) => index,
        };
        let ty = module.types.element(address.ty);
        let stride = self.layout.stride(ty, address.is_row_major);
        if let Some(position) = index.as_scalar() {
            return Address { offset: address.offset + position.to_i64() as u64 * stride, ty, ..address };
        }
        let skipped =
            module.binary(BinaryOp::Multiply, module.convert(index, ScalarKind::Int), module.int((stride / 16) as i32));
        let variable_part =
            address.variable_part.map_or(skipped, |earlier| module.binary(BinaryOp::Add, earlier, skipped));
        Address { variable_part: Some(variable_part), ty, ..address }
    }

    fn load<'a>(&mut self, address: Address<'a>, cx: &mut Context<'_, 'a>) -> Node<'a> {
        let (module, ty) = (&mut *cx.module, address.ty);
        let fixed = module.int((address.offset / 16) as i32);
        let register = match address.variable_part {
            Some(part) if address.offset >= 16 => module.binary(BinaryOp::Add, part, fixed),
            part => part.unwrap_or(fixed),
        };
        if !ty.is_scalar() && !ty.is_vector() {
            let loader = self.loader(address, cx);
            return cx.module.call(loader, &[register]);
        }
        let first = (address.offset % 16 / 4) as u8;
        let whole = module.index(module.variable(address.registers), register);
        let bits =
            if ty.rows() == 4 { whole } else { module.swizzle(whole, Swizzle::new(first..first + ty.rows() as u8)) };
        match ty.scalar_kind() {
            Some(ScalarKind::Float) => module.builtin(Builtin::UintBitsToFloat, ty, &[bits]),
            kind => module.convert(bits, kind.unwrap_or(ScalarKind::Uint)),
        }
    }

    /// A function from a register's number to the matrix, struct or array that starts there.
    fn loader<'a>(&mut self, address: Address<'a>, cx: &mut Context<'_, 'a>) -> FunctionId {
        let Address { registers, ty, is_row_major, .. } = address;
        if let Some(&function) = self.loaders.get(&(registers, ty, is_row_major)) {
            return function;
        }
        let parameter = cx.module.parameter("register", Ty::INT, Precision::High);
        let start = Address { variable_part: Some(cx.module.variable(parameter)), offset: 0, ..address };
        let mut body = Vec::new();
        let value = if ty.is_matrix() {
            let stored = if is_row_major { Ty::matrix(ty.rows(), ty.columns()) } else { ty };
            let vector = |at: u32| Address { offset: u64::from(at) * 16, ty: stored.part(), ..start };
            let vectors: Vec<_> = (0..stored.columns()).map(|at| self.load(vector(at), cx)).collect();
            let matrix = cx.module.construct(stored, &vectors);
            if is_row_major { cx.module.builtin(Builtin::Transpose, ty, &[matrix]) } else { matrix }
        } else if let Some((_, length)) = cx.module.types.as_array(ty) {
            let (array, index) =
                (cx.module.temporary(ty, Precision::High), cx.module.temporary(Ty::INT, Precision::High));
            let element = self.step(start, Step::Element(cx.module.variable(index)), cx.module);
            let element = self.load(element, cx);
            let fill = cx.module.counted_loop(length, |module, at| {
                vec![module.declare(index, Some(at)), module.assign(module.index(module.variable(array), at), element)]
            });
            body.extend([cx.module.declare(array, None), fill]);
            cx.module.variable(array)
        } else {
            let count = cx.module.types.fields(ty).len() as u32;
            let load_field = |at: u32| {
                let field = self.step(start, Step::Field(at), cx.module);
                self.load(field, cx)
            };
            let fields: Vec<_> = (0..count).map(load_field).collect();
            cx.module.construct(ty, &fields)
        };
        body.push(cx.module.return_value(value));
        let name = cx.module.intern("load");
        let function = cx.module.add_function(Function::new(name, vec![parameter], ty, Precision::High));
        cx.add_function(function, &body);
        self.loaders.insert((registers, ty, is_row_major), function);
        function
    }

    fn read<'a>(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) -> Option<Node<'a>> {
        let mut accesses: Vec<&Node<'a>> = node.access_chain().collect();
        let root = accesses.pop()?.as_variable()?;
        let key = match cx.module[root].storage {
            Storage::BlockMember(block, position) => (block, 0, position),
            Storage::BlockInstance(block) => {
                let element = accesses
                    .pop_if(|access| matches!(access.kind(), Kind::Index(_)))
                    .and_then(|it| it.children()[1].as_scalar());
                let Kind::Field(position, _) = accesses.pop()?.kind() else { return None };
                (block, element.map_or(0, |it| it.to_i64() as u32), position)
            }
            _ => return None,
        };
        let ty = cx.module.types.fields(cx.module[key.0].members)[key.2 as usize].ty;
        let &BufferVariable { variable, is_row_major, end, .. } = self.member(cx.module, root, key);
        let mut value = cx.module.variable(variable);
        if value.ty() != ty || end.is_some() {
            let variable_part = end.map(|(last, _)| zero_that_reads(cx.module, last));
            let mut address = Address { registers: variable, variable_part, offset: 0, ty, is_row_major };
            while let Some(access) = accesses.pop_if(|_| address.ty.is_aggregate()) {
                let access = if let Kind::Field(position, _) = access.kind() {
                    Step::Field(position)
                } else {
                    Step::Element(access.children()[1])
                };
                address = self.step(address, access, cx.module);
            }
            value = self.load(address, cx);
        }
        Some(accesses.into_iter().rev().fold(value, |base, access| cx.module.rebase(access, base)))
    }
}

impl<'a> Traverser<'a, Edit> for Flatten {
    fn pre(&mut self, node: &Node<'a>, _: &mut Context<'_, 'a>) -> Flow {
        Flow::enter_if(node.has(Has::BLOCK_VARIABLE))
    }

    fn post(&mut self, node: &Node<'a>, cx: &mut Context<'_, 'a>) {
        let is_selected_from = cx.position() == 0 && cx.parent().is_some_and(|parent| parent.base().is_some());
        if !is_selected_from
            && node.root_variable().is_some()
            && let Some(value) = self.read(node, cx)
        {
            cx.replace(value.at(node.span()));
        }
    }
}
