//! Control flow. A branch narrows the set of active invocations, and they join again at its end.

use std::mem::{replace, swap, take};

use super::decode::{Bank, Instruction, bits};
use super::opcodes::Opcode::*;
use super::{Fault, Machine, STAGE_REGISTERS, STEP_BUDGET, UNWRITTEN};
use crate::support::oracle::lanes::{Mask, lanes};

const DEEPEST_NESTING: usize = 64;

enum Block {
    /// `others` are not in the current arm.
    If {
        others: Mask,
    },
    Loop {
        start: usize,
        broken: Mask,
        continued: Mask,
    },
    /// `entries` is the label at which each invocation starts.
    Switch {
        entries: [Option<usize>; 4],
        broken: Mask,
    },
}

impl Machine<'_> {
    pub(super) fn run(&mut self) -> Result<(), Fault> {
        let (mut position, mut open, mut steps) = (0, Vec::new(), 0);
        while let Some(instruction) = self.code.instructions.get(position) {
            let located = |fault| format!("instruction {position}, {:?}: {fault}", instruction.opcode);
            steps += u64::from(self.active != 0);
            if steps > STEP_BUDGET {
                return Err(located("it does not end within the step budget".into()));
            }
            if open.len() > DEEPEST_NESTING {
                return Err(located("it is nested too deeply".into()));
            }
            position = 1 + self.step(instruction, position, &mut open).map_err(located)?;
        }
        if open.is_empty() && self.active == 0 { Ok(()) } else { Err("the code does not end in `ret`".into()) }
    }

    /// Returns the position after which to go on.
    fn step(&mut self, instruction: &Instruction, position: usize, open: &mut Vec<Block>) -> Result<usize, Fault> {
        match (instruction.opcode, open.last_mut()) {
            (If, _) => {
                let taken = self.leave(instruction)?;
                open.push(Block::If { others: replace(&mut self.active, taken) });
            }
            (Else, Some(Block::If { others })) => swap(&mut self.active, others),
            (Loop, _) => open.push(Block::Loop { start: position, broken: 0, continued: 0 }),
            (Endloop, Some(Block::Loop { start, continued, .. })) if self.active | *continued != 0 => {
                self.active |= take(continued);
                return Ok(*start);
            }
            (Switch, _) => open.push(self.enter_switch(instruction, position)?),
            (Case | DefaultCase, Some(Block::Switch { entries, .. })) => {
                self.active |= (0..4).filter(|&lane| entries[lane] == Some(position)).map(|it| 1 << it).sum::<Mask>();
            }
            (Endif, Some(&mut Block::If { others: waiting }))
            | (Endloop, Some(&mut Block::Loop { broken: waiting, .. }))
            | (Endswitch, Some(&mut Block::Switch { broken: waiting, .. })) => {
                self.active |= waiting;
                open.pop();
            }
            (Else | Endif | Endloop | Endswitch | Case | DefaultCase, _) => {
                return Err("it is in the wrong block".into());
            }
            (Break | Breakc | Continue | Continuec, _) => {
                let is_break = matches!(instruction.opcode, Break | Breakc);
                let target = open.iter_mut().rev().find_map(|block| match block {
                    Block::Loop { broken, .. } | Block::Switch { broken, .. } if is_break => Some(broken),
                    Block::Loop { continued, .. } => Some(continued),
                    _ => None,
                });
                *target.ok_or("it is in no loop")? |= self.leave(instruction)?;
            }
            (Ret | Retc, _) => drop(self.leave(instruction)?),
            // The pixel runs on, for its neighbours' derivatives.
            (Discard, _) => self.discarded |= self.test(instruction)?,
            (EmitStream, _) => {
                self.emitted.push((self.active, replace(&mut self.outputs, vec![UNWRITTEN; STAGE_REGISTERS])));
            }
            (CutStream, _) => {}
            _ if self.active == 0 => {}
            _ => self.compute(instruction)?,
        }
        Ok(position)
    }

    /// The active invocations in which an instruction's condition holds, or all if it has none.
    fn test(&self, instruction: &Instruction) -> Result<Mask, Fault> {
        let wants_nonzero = bits(instruction.token, 18, 1) == 1;
        lanes(self.active).try_fold(0, |mask, lane| {
            let holds = instruction.sources.is_empty() || (self.source(instruction, 0, 0, lane)? != 0) == wants_nonzero;
            Ok(mask | u8::from(holds) << lane)
        })
    }

    /// Takes those invocations out of the active ones.
    fn leave(&mut self, instruction: &Instruction) -> Result<Mask, Fault> {
        self.test(instruction).inspect(|leaving| self.active &= !leaving)
    }

    fn enter_switch(&mut self, switch: &Instruction, start: usize) -> Result<Block, Fault> {
        let (mut labels, mut depth) = (Vec::new(), 0);
        for (position, instruction) in self.code.instructions.iter().enumerate().skip(start + 1) {
            match instruction.opcode {
                Switch => depth += 1,
                Endswitch if depth == 0 => break,
                Endswitch => depth -= 1,
                Case | DefaultCase if depth == 0 => {
                    labels.push((instruction.sources.first().map(|it| it.bank), position))
                }
                _ => {}
            }
        }
        let find = |wanted| labels.iter().find(|(label, _)| *label == wanted).map(|&(_, position)| position);
        let (mut entries, mut broken) = ([None; 4], 0);
        for lane in lanes(take(&mut self.active)) {
            entries[lane] = find(Some(Bank::Literal([self.source(switch, 0, 0, lane)?; 4]))).or(find(None));
            broken |= u8::from(entries[lane].is_none()) << lane;
        }
        Ok(Block::Switch { entries, broken })
    }
}
