//! What each name means, and the default precisions, at the current point of the shader.

use crate::config::Stage;
use crate::tree::{FunctionId, Name, Precision, Sampler, ScalarKind, Shape, Span, Ty, VariableId};

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Variable(VariableId),
    Struct(Ty),
    /// One or more overloads, of which this is the first.
    Function(FunctionId),
    Block(Span),
    /// A name that was reported as unknown, and should not be again.
    Reported,
}

#[derive(Clone, Copy)]
struct Binding {
    symbol: Symbol,
    depth: u32,
}

enum Undo {
    Open,
    Name(Name, Option<Binding>),
    Precision(usize, Precision),
}

/// One table by name, and a log that undoes a scope when it closes, so that a look-up costs the same at any depth.
pub(super) struct Scopes {
    bindings: Vec<Option<Binding>>,
    precisions: [Precision; PRECISION_SLOTS],
    log: Vec<Undo>,
    depth: u32,
}

const PRECISION_SLOTS: usize = 2 + 32;

fn precision_slot(ty: Ty) -> Option<usize> {
    match (ty.scalar_kind(), ty.as_sampler()) {
        (Some(ScalarKind::Float), _) => Some(0),
        (Some(ScalarKind::Int | ScalarKind::Uint), _) => Some(1),
        (_, Some(it)) => Some(2 + it.texel as usize * 8 + it.shape as usize * 2 + usize::from(it.is_shadow)),
        _ => None,
    }
}

/// Whether values of this type, which is no array, have a precision.
pub(super) fn has_precision(ty: Ty) -> bool {
    precision_slot(ty).is_some()
}

impl Scopes {
    /// The global scope, with the default precisions of ESSL 3.00 §4.5.4.
    pub fn new(names: usize, stage: Stage) -> Scopes {
        let precisions = [Precision::None; PRECISION_SLOTS];
        let mut scopes = Scopes { bindings: vec![None; names], precisions, log: Vec::with_capacity(24), depth: 0 };
        for shape in [Shape::Flat, Shape::Cube] {
            scopes.set_precision(
                Ty::sampler(Sampler { texel: ScalarKind::Float, shape, is_shadow: false }),
                Precision::Low,
            );
        }
        let is_vertex = stage == Stage::Vertex;
        scopes.set_precision(Ty::FLOAT, if is_vertex { Precision::High } else { Precision::None });
        scopes.set_precision(Ty::INT, if is_vertex { Precision::High } else { Precision::Medium });
        scopes
    }

    pub fn is_global(&self) -> bool {
        self.depth == 0
    }

    pub fn open(&mut self) {
        self.depth += 1;
        self.log.push(Undo::Open);
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        while let Some(undo) = self.log.pop() {
            match undo {
                Undo::Open => break,
                Undo::Name(name, earlier) => self.bindings[name.index()] = earlier,
                Undo::Precision(slot, earlier) => self.precisions[slot] = earlier,
            }
        }
    }

    #[inline]
    pub fn find(&self, name: Name) -> Option<Symbol> {
        self.bindings[name.index()].map(|binding| binding.symbol)
    }

    /// Binds `name` in the current scope, or returns what it already means there.
    pub fn declare(&mut self, name: Name, symbol: Symbol) -> Result<(), Symbol> {
        let slot = &mut self.bindings[name.index()];
        match *slot {
            Some(Binding { symbol: earlier, depth }) if depth == self.depth && !matches!(earlier, Symbol::Reported) => {
                Err(earlier)
            }
            earlier => {
                *slot = Some(Binding { symbol, depth: self.depth });
                if self.depth > 0 {
                    self.log.push(Undo::Name(name, earlier));
                }
                Ok(())
            }
        }
    }

    /// Binds a name that has no meaning yet, for the rest of the shader.
    pub fn declare_global(&mut self, name: Name, symbol: Symbol) {
        self.bindings[name.index()] = Some(Binding { symbol, depth: 0 });
    }

    /// The position in the table of names of each that is visible, with its meaning.
    pub fn visible(&self) -> impl Iterator<Item = (usize, Symbol)> {
        self.bindings.iter().enumerate().filter_map(|(index, binding)| Some((index, (*binding)?.symbol)))
    }

    pub fn precision(&self, ty: Ty) -> Precision {
        precision_slot(ty).map_or(Precision::None, |slot| self.precisions[slot])
    }

    pub fn set_precision(&mut self, ty: Ty, precision: Precision) {
        if let Some(slot) = precision_slot(ty) {
            let earlier = std::mem::replace(&mut self.precisions[slot], precision);
            if self.depth > 0 {
                self.log.push(Undo::Precision(slot, earlier));
            }
        }
    }
}
