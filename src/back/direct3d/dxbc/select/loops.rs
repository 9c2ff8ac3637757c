//! Loops, `break` and `continue`. Unrolling is left to the driver.

use super::Selector;
use crate::back::direct3d::dxbc::ir::{Id, Lane, Op};
use crate::tree::{Kind, Node};

pub(super) struct Loop<'a> {
    /// The slots that it may write, and for each its load at the top.
    written: Vec<usize>,
    loads: Vec<Id>,
    /// For each of those: the stores and loads that a `break` can come after.
    exits: Vec<Vec<Id>>,
    step: Option<&'a Node<'a>>,
    /// In a flattened `if`, a real branch on this keeps the loop from running where the source's would not.
    outer_predicate: Lane,
}

impl<'a> Selector<'a, '_> {
    #[inline(never)]
    pub(super) fn begin_loop(&mut self, node: &Node<'a>) {
        let written = self.slots_written_in(node);
        let outer_predicate = std::mem::replace(&mut self.predicate, Lane::TRUE);
        if outer_predicate != Lane::TRUE {
            self.begin_real_branch(outer_predicate, written.clone());
        }
        self.store_changes(&written);
        self.code.open_loop();
        let loads = written.iter().map(|&at| self.load(at, self.slots[at].kept)).collect();
        let step = if let Kind::For(_, [_, _, step, _]) = node.kind() { Some(step) } else { None };
        self.loops.push(Loop { exits: vec![Vec::new(); written.len()], written, loads, step, outer_predicate });
    }

    /// Runs `action` on the innermost loop, once all that the loop carries is stored.
    fn with_changes_stored(&mut self, action: impl FnOnce(&mut Self, &mut Loop<'a>)) {
        let Some(mut innermost) = self.loops.pop() else { return };
        self.store_changes(&innermost.written);
        action(self, &mut innermost);
        self.loops.push(innermost);
    }

    pub(super) fn store_loop_changes(&mut self) {
        self.with_changes_stored(|_, _| ());
    }

    /// Takes the loop's condition, which has just been evaluated.
    #[inline(never)]
    pub(super) fn leave_unless_condition(&mut self) {
        if !self.is_unreachable {
            let condition = self.pop_condition();
            let fails = self.code.not(condition.into())[0];
            self.leave_loop_if(fails);
        }
    }

    pub(super) fn leave_loop(&mut self) {
        self.leave_loop_if(Lane::TRUE);
    }

    fn leave_loop_if(&mut self, condition: Lane) {
        if condition.is_zero() {
            return;
        }
        self.with_changes_stored(|selector, innermost| {
            for (&at, exits) in innermost.written.iter().zip(&mut innermost.exits) {
                let kept = selector.slots[at].kept;
                exits.extend(kept.filter(|_| exits.last().copied() != kept));
            }
        });
        self.code.jump_if(Op::Break, condition);
        self.is_unreachable = condition == Lane::TRUE;
    }

    /// Runs the step of the innermost loop, if it is a `for`.
    pub(super) fn step(&mut self) {
        if let Some(step) = self.loops.last().and_then(|innermost| innermost.step) {
            self.evaluate(step);
        }
    }

    fn pass_to_next_iteration(&mut self) {
        self.with_changes_stored(|selector, innermost| {
            for (&at, &load) in innermost.written.iter().zip(&innermost.loads) {
                selector.slots[at].kept.into_iter().for_each(|kept| selector.add_origin(load, kept));
            }
        });
    }

    /// `continue`. The step runs only on this way, so what it writes is put back for the code after an enclosing `if`.
    #[inline(never)]
    pub(super) fn repeat_loop(&mut self) {
        let before_step = self.loops.last().map(|innermost| self.states(&innermost.written)).unwrap_or_default();
        self.step();
        if self.failure.is_some() {
            return;
        }
        self.pass_to_next_iteration();
        self.code.jump_if(Op::Continue, Lane::TRUE);
        for (&at, slot) in self.loops.last().iter().flat_map(|innermost| &innermost.written).zip(before_step) {
            self.slots[at] = slot;
        }
        self.is_unreachable = true;
    }

    #[inline(never)]
    pub(super) fn end_loop(&mut self) {
        if self.failure.is_some() {
            return;
        }
        if !std::mem::take(&mut self.is_unreachable) {
            self.pass_to_next_iteration();
        }
        self.code.close_region(Op::EndLoop);
        let Some(Loop { written, loads, exits, outer_predicate, .. }) = self.loops.pop() else { return };
        for ((at, load), exits) in written.into_iter().zip(loads).zip(exits) {
            // What follows a loop without an exit never runs, but must still be well formed.
            let fallback = exits.is_empty().then_some(load);
            self.load(at, exits.into_iter().chain(fallback));
        }
        if outer_predicate != Lane::TRUE {
            self.begin_else(false);
            self.end_branch();
        }
        self.predicate = outer_predicate;
    }
}
