//! Loads from and stores to indexable arrays. A constant that has just been stored is not loaded again.

use foldhash::HashMap;

use super::Builder;
use crate::back::direct3d::dxbc::ir::{Lane, Op, Vector};

/// The constants that arrays hold since the last branch, loop or store at a variable index. Other values are not kept,
/// since they would have to stay in registers too.
#[derive(Default)]
pub(super) struct StoredConstants {
    /// By array and register, with the epoch in which they were stored.
    lanes: HashMap<(u32, u32), (u32, Vector)>,
    epoch: u32,
}

impl StoredConstants {
    pub fn forget(&mut self) {
        self.epoch += 1;
    }

    fn get(&self, array: u32, register: u32) -> Vector {
        let known = self.lanes.get(&(array, register)).filter(|(epoch, _)| *epoch == self.epoch);
        known.map_or(Vector::EMPTY, |&(_, lanes)| lanes)
    }
}

impl Builder {
    /// The first `size` components of the array's `register`, or of the one that is `index` further on.
    pub fn load_from_array(&mut self, array: u32, register: u32, index: Option<Lane>, size: usize) -> Vector {
        let known = &self.stored_constants.get(array, register).0[..size];
        if index.is_none() && !known.contains(&Lane::NONE) {
            return known.iter().copied().collect();
        }
        let index = self.in_temporary(index);
        Vector::of(self.push(Op::ArrayLoad { array, register }, [index]), size)
    }

    /// `index` is from [`in_temporary`](Self::in_temporary). A gap in `lanes` leaves that component as it is.
    pub fn store_in_array(&mut self, array: u32, register: u32, index: Vector, lanes: Vector) {
        self.push(Op::ArrayStore { array, register }, [index, lanes]);
        if index != Vector::EMPTY {
            return self.stored_constants.forget();
        }
        let mut known = self.stored_constants.get(array, register);
        for (known, lane) in known.0.iter_mut().zip(lanes.0).filter(|(_, lane)| *lane != Lane::NONE) {
            *known = if lane.value().is_none() { lane } else { Lane::NONE };
        }
        self.stored_constants.lanes.insert((array, register), (self.stored_constants.epoch, known));
    }
}
