//! Slots: the vectors of the variables that are not indexed at run time.
//!
//! Within straight code a slot just says which lanes it holds. A value that crosses a branch or loop goes through a
//! register: it is stored before, and loaded after. The edges between those tell later which stores are needed.

use std::ops::Range;

use super::Selector;
use super::locations::Space;
use super::survey::Event;
use crate::back::direct3d::dxbc::ir::{ALL_COMPONENTS, Edge, Id, Lane, Mask, Op, Vector, components};
use crate::tree::Node;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub lanes: Vector,
    /// The last store or load, whose register holds all but the `dirty` components.
    pub kept: Option<Id>,
    pub dirty: Mask,
    /// The last search that found it.
    search: u32,
}

impl Slot {
    pub fn new(lanes: Vector) -> Slot {
        Slot { lanes, kept: None, dirty: lanes.mask(), search: 0 }
    }

    /// Takes on the lanes that `lanes` has.
    pub fn write(&mut self, lanes: Vector) {
        for component in components(lanes.mask()) {
            self.dirty |= Mask::from(self.lanes[component] != lanes[component]) << component;
            self.lanes[component] = lanes[component];
        }
    }
}

impl<'a> Selector<'a, '_> {
    /// The slots that an `if` or loop may write, among those that outlive it.
    pub(super) fn slots_written_in(&mut self, statement: &Node<'a>) -> Vec<usize> {
        let survey = self.survey;
        self.search += 1;
        let mut written = Vec::new();
        let own = survey.statements.get(&statement.key()).map_or(0..0, |contents| contents.events.clone());
        let (mut current, mut callees) = (Some((own, false)), Vec::new());
        while let Some((events, is_callee)) = current.take().or_else(|| callees.pop()) {
            if !self.charge(events.len()) {
                break;
            }
            for event in &survey.events[events] {
                match *event {
                    // It may still have the location of an earlier call.
                    Event::Declare(id) if !is_callee => self.locations[id.index()] = None,
                    Event::Write(id, ref part) if !is_callee || self.module[id].is_global => {
                        if let Some(location) = self.locations[id.index()].filter(|it| it.space == Space::Slots) {
                            let first = location.register() as usize;
                            self.add_new_slots(first + part.start as usize..first + part.end as usize, &mut written);
                        }
                    }
                    Event::Call(id) if self.searched[id.index()] != self.search => {
                        self.searched[id.index()] = self.search;
                        callees.push((survey.functions[id.index()].events.clone(), true));
                    }
                    _ => {}
                }
            }
        }
        written
    }

    fn add_new_slots(&mut self, slots: Range<usize>, written: &mut Vec<usize>) {
        if self.charge(slots.len()) {
            let search = self.search;
            written.extend(slots.filter(|&at| std::mem::replace(&mut self.slots[at].search, search) != search));
        }
    }

    /// Stores what has changed in each of `slots`, so that its register holds it whole.
    pub(super) fn store_changes(&mut self, slots: &[usize]) {
        self.charge(slots.len());
        for &at in slots {
            let Slot { lanes, kept, dirty, .. } = self.slots[at];
            if dirty != 0 {
                let store = self.code.push(Op::Store, [lanes.only(dirty)]);
                let unchanged = lanes.mask() & !dirty;
                let passed_on = kept.filter(|_| unchanged != 0).map(|from| Edge { to: store, from, mask: unchanged });
                self.code.program.edges.extend(passed_on);
                (self.slots[at].kept, self.slots[at].dirty) = (Some(store), 0);
            }
        }
    }

    /// Makes a slot hold whichever of the stores or loads in `origins` ran last. Returns the load.
    pub(super) fn load(&mut self, slot: usize, origins: impl IntoIterator<Item = Id>) -> Id {
        let load = self.code.push(Op::Load, []);
        origins.into_iter().for_each(|origin| self.add_origin(load, origin));
        let slot = &mut self.slots[slot];
        (slot.lanes, slot.kept, slot.dirty) = (Vector::of(load, slot.lanes.len()), Some(load), 0);
        load
    }

    pub(super) fn add_origin(&mut self, load: Id, origin: Id) {
        if origin != load {
            self.code.program.edges.push(Edge { to: load, from: origin, mask: ALL_COMPONENTS });
        }
    }

    /// Adds a slot for each vector of `vectors`, and returns the first.
    pub(super) fn new_slots(&mut self, vectors: impl IntoIterator<Item = Vector>) -> usize {
        let first = self.slots.len();
        self.slots.extend(vectors.into_iter().map(Slot::new));
        self.charge(self.slots.len() - first);
        first
    }

    pub(super) fn holds_literals(&self, slots: Range<usize>) -> bool {
        self.slots[slots].iter().all(|slot| slot.lanes.lanes().all(Lane::is_literal))
    }
}
