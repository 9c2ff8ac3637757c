//! What inlining makes of each function. Compilers for Direct3D inline every call, so this is what they spend time on.

use crate::passes::analyze::{CallGraph, CallSite, call_sites, inlined_copies, node_count};
use crate::tree::{FunctionId, Module};

/// Sizes are in nodes of the tree, and every count saturates.
#[derive(Clone, Default)]
pub struct Size {
    pub own: u64,
    /// With a copy of the callee for each call.
    pub inlined: u64,
    /// How many copies of the function the entry point then holds.
    pub copies: u64,
    /// Each call of the function.
    pub call_sites: Vec<CallSite>,
}

/// By function. If the graph has a cycle, `inlined` and `copies` mean nothing.
pub fn sizes(module: &Module<'_>, graph: &CallGraph, entry: Option<FunctionId>) -> Vec<Size> {
    let mut sizes = vec![Size::default(); module.functions().len()];
    for (id, body) in module.definitions() {
        let own = node_count(module, body);
        sizes[id.index()] = Size { own, inlined: own, ..Size::default() };
    }
    let mut sites = call_sites(module);
    sites.iter().for_each(|&site| sizes[site.callee.index()].call_sites.push(site));

    let mut ranks = vec![0; sizes.len()];
    graph.callees_first().iter().enumerate().for_each(|(rank, id)| ranks[id.index()] = rank);
    sites.sort_by_key(|site| ranks[site.caller.index()]);
    for CallSite { caller, callee, .. } in &sites {
        sizes[caller.index()].inlined = sizes[caller.index()].inlined.saturating_add(sizes[callee.index()].inlined);
    }
    sizes.iter_mut().zip(inlined_copies(module, entry, &sites)).for_each(|(size, copies)| size.copies = copies);
    sizes
}
