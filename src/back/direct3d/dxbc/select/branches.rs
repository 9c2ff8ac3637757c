//! `if`. It becomes a branch, or is flattened: both arms run, and selections keep the right one's results.
//!
//! It is flattened if it is cheap; if it takes a gradient and may part the pixels of a quad, which Direct3D does not
//! allow in a branch (Direct3D 11.3 §16.8.2); or if few levels of nesting are left.

use super::Selector;
use super::slots::Slot;
use crate::back::direct3d::dxbc::ir::{Alu, Lane, Op};
use crate::tree::{Has, Node, Ty};

/// Arms that cost no more than this together take about as long as a branch round them.
const CHEAP: u32 = 12;
/// Of Direct3D's 64 levels, the rest is left for loops and for what cannot be flattened.
const DEEPEST_BRANCH: usize = 48;

pub(super) struct Branch {
    form: Form,
    /// The slots that the arms may write, as they were before, and after the first arm unless that jumps away.
    written: Vec<usize>,
    before: Vec<Slot>,
    after_first: Option<Vec<Slot>>,
}

#[derive(Clone, Copy)]
enum Form {
    /// The condition is this constant.
    Decided(bool),
    Flattened {
        condition: Lane,
        outer_predicate: Lane,
    },
    Real,
}

impl<'a> Selector<'a, '_> {
    /// Whether the child at `position` of the innermost `if` is an arm that never runs.
    pub(super) fn skips_arm(&self, position: usize) -> bool {
        matches!(self.branches.last(), Some(&Branch { form: Form::Decided(holds), .. }) if holds != (position == 1))
    }

    pub(super) fn pop_condition(&mut self) -> Lane {
        let condition = self.pop();
        self.vector(condition, Ty::BOOL)[0]
    }

    #[inline(never)]
    pub(super) fn begin_branch(&mut self, node: &Node<'a>) {
        let condition = self.pop_condition();
        if condition.is_literal() {
            let form = Form::Decided(!condition.is_zero());
            return self.branches.push(Branch { form, written: Vec::new(), before: Vec::new(), after_first: None });
        }
        let jumps = node.has(Has::BREAK | Has::CONTINUE);
        let is_worth_flattening = self.survey.statements.get(&node.key()).is_some_and(|contents| {
            contents.cost <= CHEAP || contents.takes_gradient && self.code.is_varying(condition.into())
        });
        let written = self.slots_written_in(node);
        if !jumps && (is_worth_flattening || self.code.depth() >= DEEPEST_BRANCH) {
            let (before, form) =
                (self.states(&written), Form::Flattened { condition, outer_predicate: self.predicate });
            self.speculate(&written, &before, self.predicate, condition);
            return self.branches.push(Branch { form, written, before, after_first: None });
        }
        // Stored here, they are stored once for all the jumps that follow.
        if jumps {
            self.store_loop_changes();
        }
        self.begin_real_branch(condition, written);
    }

    pub(super) fn begin_real_branch(&mut self, condition: Lane, written: Vec<usize>) {
        self.store_changes(&written);
        self.code.open_if(condition);
        let (before, form) = (self.states(&written), Form::Real);
        self.branches.push(Branch { form, written, before, after_first: None });
    }

    pub(super) fn states(&self, slots: &[usize]) -> Vec<Slot> {
        slots.iter().map(|&at| self.slots[at]).collect()
    }

    /// Starts an arm that runs whether or not it should. Any loop in it must leave the slots' old registers alone.
    fn speculate(&mut self, written: &[usize], before: &[Slot], outer_predicate: Lane, condition: Lane) {
        written.iter().zip(before).for_each(|(&at, slot)| self.slots[at] = Slot::new(slot.lanes));
        self.predicate = self.code.alu(Alu::And, [outer_predicate.into(), condition.into()])[0];
    }

    /// The state of `written` at the end of an arm of a real branch, unless control does not get there.
    fn end_real_arm(&mut self, written: &[usize]) -> Option<Vec<Slot>> {
        if std::mem::take(&mut self.is_unreachable) {
            return None;
        }
        self.store_changes(written);
        Some(self.states(written))
    }

    #[inline(never)]
    pub(super) fn begin_else(&mut self, has_else: bool) {
        let Some(mut branch) = self.branches.pop() else { return };
        match branch.form {
            Form::Decided(_) => {}
            Form::Flattened { condition, outer_predicate } => {
                branch.after_first = Some(self.states(&branch.written));
                let opposite = if has_else { self.code.not(condition.into())[0] } else { Lane::ZERO };
                self.speculate(&branch.written, &branch.before, outer_predicate, opposite);
            }
            Form::Real => {
                branch.after_first = self.end_real_arm(&branch.written);
                if has_else {
                    self.code.open_else();
                }
                for (&at, &slot) in branch.written.iter().zip(&branch.before) {
                    self.slots[at] = slot;
                    // The first arm may then overwrite the old value where it lies.
                    if has_else && !slot.lanes.is_literal() {
                        self.load(at, slot.kept);
                    }
                }
            }
        }
        self.branches.push(branch);
    }

    pub(super) fn end_branch(&mut self) {
        let Some(Branch { form, written, before, after_first }) = self.branches.pop() else { return };
        match form {
            Form::Decided(_) => {}
            Form::Flattened { condition, outer_predicate } => {
                for ((&at, before), first) in written.iter().zip(before).zip(after_first.unwrap_or_default()) {
                    let chosen = self.code.select(condition.into(), first.lanes, self.slots[at].lanes);
                    self.slots[at] = before;
                    self.slots[at].write(chosen);
                }
                self.predicate = outer_predicate;
            }
            Form::Real => {
                let arms = [after_first, self.end_real_arm(&written)];
                self.code.close_region(Op::EndIf);
                self.is_unreachable = arms.iter().all(Option::is_none);
                for (position, (&at, before)) in written.iter().zip(before).enumerate() {
                    let ends = arms.iter().flatten().map(|states| states[position]);
                    self.slots[at] = before;
                    if !before.lanes.is_literal() || ends.clone().any(|end| end.kept != before.kept) {
                        self.load(at, ends.filter_map(|end| end.kept));
                    }
                }
            }
        }
    }
}
