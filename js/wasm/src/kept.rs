//! The newest shaders and programs. JavaScript makes an older one again if it needs it, so it never has to free one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use subtend::{Compiler, Program, Shader, Target};

/// From 1. It crosses to JavaScript as a `BigInt`.
pub type Id = u64;

const MOST: usize = 256;
/// A link needs two shaders, and makes a program.
const FEWEST: usize = 3;
/// Once the memory has grown to this many bytes, only the `FEWEST` are kept.
const LARGE_MEMORY: usize = 128 << 20;
const PAGE: usize = 1 << 16;

pub struct KeptShader {
    pub compiler: Compiler,
    pub target: Option<Target>,
    pub shader: Shader,
}

#[derive(Clone)]
pub enum Kept {
    Shader(Rc<KeptShader>),
    Program(Rc<Program>),
}

thread_local! {
    static KEPT: RefCell<BTreeMap<Id, Kept>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn keep(value: Kept) -> Id {
    let most = if core::arch::wasm32::memory_size(0) < LARGE_MEMORY / PAGE { MOST } else { FEWEST };
    KEPT.with_borrow_mut(|kept| {
        let id = kept.last_key_value().map_or(1, |(newest, _)| newest + 1);
        kept.insert(id, value);
        while kept.len() > most {
            kept.pop_first();
        }
        id
    })
}

/// Makes it the newest, if it is still here, and returns its new id.
pub fn renew(id: Id) -> Option<Id> {
    KEPT.with_borrow_mut(|kept| {
        let new_id = kept.last_key_value()?.0 + 1;
        let value = kept.remove(&id)?;
        kept.insert(new_id, value);
        Some(new_id)
    })
}

/// The one whose id is the next argument. JavaScript has just renewed it.
fn receive() -> Option<Kept> {
    let id = crate::host::receive().parse().ok()?;
    KEPT.with_borrow(|kept| kept.get(&id).cloned())
}

pub fn receive_shader() -> Result<Rc<KeptShader>, crate::Misuse> {
    if let Some(Kept::Shader(shader)) = receive() { Ok(shader) } else { Err("expected a shader".into()) }
}

pub fn receive_program() -> Result<Rc<Program>, crate::Misuse> {
    if let Some(Kept::Program(program)) = receive() { Ok(program) } else { Err("expected a program".into()) }
}
