//! Lays the constant arrays out in the immediate constant buffer. Narrow ones stand side by side, as FXC has them.

use crate::back::direct3d::dxbc::ir::Table;

/// The register and component at which a table starts.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub register: u32,
    pub component: usize,
}

/// The registers that are taken in each of the four components.
#[derive(Default)]
pub(super) struct Columns([usize; 4]);

impl Columns {
    /// Copies `table` into `buffer`, as near the start as it fits.
    pub fn place(&mut self, table: &Table, buffer: &mut Vec<[u32; 4]>) -> Corner {
        let starts = self.0.windows(table.width).map(|heights| heights.iter().copied().max().unwrap_or(0));
        let (start, component) = starts.zip(0..).min().unwrap_or_default();
        let (end, components) = (start + table.rows.len(), component..component + table.width);
        self.0[components.clone()].fill(end);
        buffer.resize(buffer.len().max(end), [0; 4]);
        for (register, row) in buffer[start..].iter_mut().zip(&table.rows) {
            register[components.clone()].copy_from_slice(&row[..table.width]);
        }
        Corner { register: start as u32, component }
    }
}
