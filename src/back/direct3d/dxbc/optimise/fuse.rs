//! Makes one instruction of a product and the sums that are its only uses, and of a result and its saturation.

use crate::back::direct3d::dxbc::ir::{Alu, Id, Instruction, Mask, Modifier, Op, Program, Vector};

/// Also drops the dead components of each operand. `is_precise` picks the results that must be computed as written.
pub fn fuse(program: &mut Program, live: &mut [Mask], is_precise: impl Fn(Id) -> bool) {
    let count = program.instructions.len();
    let mut uses = vec![0u32; count];
    for (instruction, &mask) in program.instructions.iter_mut().zip(&*live).filter(|(_, mask)| **mask != 0) {
        if instruction.op.is_component_wise() {
            instruction.sources = instruction.sources.map(|source| source.only(mask));
        }
        for source in &instruction.sources {
            match source.only_value() {
                Some(value) => uses[value] += 1,
                None => source.lanes().filter_map(|lane| lane.value()).for_each(|value| uses[value] += 1),
            }
        }
    }
    // Each sum picks one product. A product goes away if all its uses pick it.
    let (mut picks, mut unpicked_uses) = (Vec::new(), uses.clone());
    for id in (0..count).filter(|&id| live[id] != 0 && !is_precise(id)) {
        let products = [0, 1].into_iter().filter_map(|side| Some((side, product(program, id, side)?)));
        if let Some((side, product)) = products.min_by_key(|&(_, product)| uses[product]) {
            unpicked_uses[product] -= 1;
            picks.push((id, side, product));
        }
    }
    for (id, side, product) in picks.into_iter().filter(|&(_, _, product)| unpicked_uses[product] == 0) {
        fuse_product(program, id, side, product);
        if uses[product] > 1 {
            // Its operands now have several users, which is all that matters below.
            program.instructions[product].lanes().filter_map(|lane| lane.value()).for_each(|value| uses[value] += 1);
        }
        live[product] = 0;
    }
    for id in 0..count {
        if live[id] != 0 && program.instructions[id].op == Op::Alu(Alu::Saturate) {
            fuse_saturation(program, live, id, &uses);
        }
    }
}

/// The product that the operand on one `side` of a sum is, perhaps negated.
fn product(program: &Program, sum: Id, side: usize) -> Option<Id> {
    let instruction = &program.instructions[sum];
    let wanted = match instruction.op {
        Op::Alu(Alu::Add) => Alu::Multiply,
        Op::Alu(Alu::IntAdd) => Alu::IntMultiply,
        _ => return None,
    };
    let operand = instruction.sources[side];
    let is_plain = operand.only_modifier().is_some_and(|modifier| !modifier.is_absolute);
    operand.only_value().filter(|&value| is_plain && program.instructions[value].op == Op::Alu(wanted))
}

/// The operands of the component-wise instruction whose components `result` names, in that order.
fn operands_for(instruction: &Instruction, result: Vector) -> [Vector; 3] {
    instruction.sources.map(|source| result.map(|lane| source[lane.component()]))
}

fn fuse_product(program: &mut Program, sum: Id, side: usize, product: Id) {
    let Instruction { op, sources, .. } = program.instructions[sum];
    let [a, b, _] = operands_for(&program.instructions[product], sources[side]);
    let a = program.modified(a, sources[side].only_modifier().unwrap_or_default());
    let fused = if op == Op::Alu(Alu::Add) { Alu::MultiplyAdd } else { Alu::IntMultiplyAdd };
    let instruction = &mut program.instructions[sum];
    (instruction.op, instruction.sources) = (Op::Alu(fused), [a, b, sources[1 - side]]);
}

fn fuse_saturation(program: &mut Program, live: &mut [Mask], id: Id, uses: &[u32]) {
    let Instruction { sources: [operand, ..], region, .. } = program.instructions[id];
    let can_take_it = |&value: &Id| {
        let producer = &program.instructions[value];
        let is_plain = operand.only_modifier() == Some(Modifier::default());
        is_plain && uses[value] == 1 && producer.region == region && producer.op.can_saturate()
    };
    let (op, sources) = match operand.only_value().filter(can_take_it) {
        Some(value) => {
            let producer = &program.instructions[value];
            live[value] = 0;
            (producer.op, if producer.op == Op::Dot { producer.sources } else { operands_for(producer, operand) })
        }
        None => (Op::Alu(Alu::Move), program.instructions[id].sources),
    };
    program.instructions[id] = Instruction { op, sources, saturates: true, ..program.instructions[id] };
}
