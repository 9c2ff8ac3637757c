//! Prototypes that mention a struct before its definition. Each waits, and is read once that struct is complete.

use foldhash::{HashMap, HashSet};

use crate::front::hlsl::scopes::Namespace;
use crate::front::hlsl::syntax::Pair;
use crate::front::hlsl::{Builder, span_of};
use crate::front::kinds;
use crate::tree::{Name, Span};

#[derive(Default)]
pub(super) struct Prototypes<'b> {
    /// The structs that have been named without a definition.
    announced: HashSet<Name>,
    /// By the struct that each waits for.
    waiting: HashMap<Name, Vec<(Pair<'b>, Namespace)>>,
    ready: Vec<(Pair<'b>, Namespace)>,
}

impl Prototypes<'_> {
    pub fn announce(&mut self, name: Name) {
        self.announced.insert(name);
    }

    pub fn complete(&mut self, name: Name) {
        self.ready.extend(self.waiting.remove(&name).unwrap_or_default());
    }
}

impl<'b> Builder<'_, 'b> {
    /// Whether this declaration of a function has to wait.
    pub(super) fn postpone_prototype(&mut self, declaration: &Pair<'b>) -> bool {
        let span = span_of(declaration);
        if self.kind(span.end - 1) != b';' || !self.attributes.is_empty() {
            return false;
        }
        let is_missing = |&at: &u32| {
            let follows_keyword = at > span.start && self.kind(at - 1) == kinds::STRUCT && self.kind(at + 1) != b'{';
            let is_announced = follows_keyword || self.structures.prototypes.announced.contains(&self.name(at));
            self.kind(at) == kinds::NAME && is_announced && self.scopes.find(self.name(at)).is_none()
        };
        let Some(name) = (span.start..span.end).find(is_missing).map(|at| self.name(at)) else { return false };
        self.structures.prototypes.announce(name);
        self.structures.prototypes.waiting.entry(name).or_default().push((declaration.clone(), self.scopes.namespace));
        true
    }

    pub(in crate::front::hlsl) fn declare_waiting_prototypes(&mut self) {
        let outer = self.scopes.namespace;
        for (declaration, namespace) in std::mem::take(&mut self.structures.prototypes.ready) {
            let Span { start, end } = span_of(&declaration);
            if self.charge_search((end - start) as usize, Span::token(start)) {
                self.scopes.namespace = namespace;
                self.declaration(declaration);
            }
        }
        self.scopes.namespace = outer;
    }
}
