//! What the paths to a point have written, for each variable that is followed.

use crate::passes::analyze::Components;

#[derive(Clone, Copy)]
pub(super) struct Written {
    pub on_some: Components,
    pub on_all: Components,
}

impl Written {
    pub const NOTHING: Written = Written { on_some: 0, on_all: 0 };
    const EVERYTHING: Written = Written { on_some: Components::MAX, on_all: Components::MAX };
}

/// By the position of the variable among those that are followed. The default is a point that no path reaches.
#[derive(Clone, Default)]
pub(super) struct Paths(Option<Vec<Written>>);

impl Paths {
    pub fn entry() -> Paths {
        Paths(Some(Vec::new()))
    }

    pub fn are_none(&self) -> bool {
        self.0.is_none()
    }

    /// A variable whose declaration a `case` label has jumped past counts as written.
    pub fn get(&self, position: usize) -> Written {
        self.0.as_ref().and_then(|all| all.get(position)).copied().unwrap_or(Written::EVERYTHING)
    }

    /// Also forgets the variables from `position` on, which are out of scope.
    pub fn declare(&mut self, position: usize) {
        if let Some(all) = &mut self.0 {
            all.resize(position, Written::EVERYTHING);
            all.push(Written::NOTHING);
        }
    }

    pub fn write(&mut self, position: usize, components: Components) {
        if let Some(written) = self.0.as_mut().and_then(|all| all.get_mut(position)) {
            written.on_some |= components;
            written.on_all |= components;
        }
    }

    pub fn join(&mut self, other: Paths) {
        match (&mut self.0, other.0) {
            (Some(all), Some(others)) => {
                all.truncate(others.len());
                for (written, other) in all.iter_mut().zip(others) {
                    written.on_some |= other.on_some;
                    written.on_all &= other.on_all;
                }
            }
            (None, others) => self.0 = others,
            (Some(_), None) => {}
        }
    }

    /// For after a loop or `switch`, whose author may know that it runs or has a label for every value.
    pub fn trust_every_write(&mut self) {
        self.0.iter_mut().flatten().for_each(|written| written.on_all = written.on_some);
    }
}
