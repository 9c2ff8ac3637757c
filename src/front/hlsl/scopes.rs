//! What each name means at the current point of the shader: in blocks, in namespaces, and as a built-in.

use foldhash::HashMap;

use super::builtins::Template;
use super::declarations::Modifiers;
use crate::tree::{Name, Span, Ty, VariableId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Namespace(usize);

impl Namespace {
    pub const GLOBAL: Namespace = Namespace(0);
}

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Variable(VariableId),
    /// Within a method: the field at this position of its struct.
    Field(Ty, u32),
    /// A built-in type, a struct, or a `typedef` with its modifiers.
    Type(Ty, Modifiers),
    Template(&'static Template),
    /// A struct, alias or variable template of the author's, by its position in `Templates`.
    Family(usize),
    /// A struct between its own braces.
    Incomplete(Namespace),
    /// A set of overloads, by its position in `Functions`.
    Functions(usize),
    Namespace(Namespace),
    /// The type of its values, and their names.
    Enumeration(Ty, Namespace),
    /// A name that was reported as unknown, and should not be again.
    Reported,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub symbol: Symbol,
    /// Its name in the declaration; `Span::NONE` for a built-in.
    pub span: Span,
}

#[derive(Clone, Copy)]
struct Local {
    binding: Binding,
    depth: u32,
    /// Left over from a `for` that has ended, so that a new declaration may replace it.
    has_leaked: bool,
}

/// Blocks share one table and a log that undoes each when it closes, so a look-up costs the same at any depth.
#[derive(Default)]
pub(super) struct Blocks {
    locals: HashMap<Name, Local>,
    /// For each open block, what its declarations replaced.
    log: Vec<(Name, Option<Local>)>,
    marks: Vec<usize>,
    /// From `using namespace`, with the depth of its block.
    imports: Vec<(usize, Namespace)>,
}

pub(super) struct Scopes {
    pub blocks: Blocks,
    /// From `using namespace`, by the namespace that it stands in.
    imports: HashMap<Namespace, Vec<Namespace>>,
    /// The names of those that `namespace` declares.
    pub names: HashMap<Namespace, Name>,
    members: HashMap<(Namespace, Name), Binding>,
    parents: Vec<Option<Namespace>>,
    /// For the namespace of a struct that inherits: that of its base.
    pub bases: HashMap<Namespace, Namespace>,
    pub namespace: Namespace,
    /// What each undeclared name mentioned so far means.
    pub outermost: HashMap<Name, Option<Symbol>>,
    pub of_structs: HashMap<Ty, Namespace>,
    /// Structs whose name a variable or function of the same scope has taken.
    pub hidden_structs: HashMap<Name, Ty>,
}

impl Scopes {
    pub fn new() -> Scopes {
        Scopes {
            blocks: Blocks::default(),
            imports: HashMap::default(),
            names: HashMap::default(),
            members: HashMap::default(),
            parents: vec![None],
            bases: HashMap::default(),
            namespace: Namespace::GLOBAL,
            outermost: HashMap::default(),
            of_structs: HashMap::default(),
            hidden_structs: HashMap::default(),
        }
    }

    /// Whether no function is open.
    pub fn is_global(&self) -> bool {
        self.blocks.marks.is_empty()
    }

    pub fn open(&mut self) {
        self.blocks.marks.push(self.blocks.log.len());
    }

    pub fn close(&mut self) {
        while self.blocks.imports.pop_if(|(depth, _)| *depth == self.blocks.marks.len()).is_some() {}
        let mark = self.blocks.marks.pop().unwrap_or(0);
        for (name, earlier) in self.blocks.log.drain(mark..).rev() {
            match earlier {
                Some(earlier) => self.blocks.locals.insert(name, earlier),
                None => self.blocks.locals.remove(&name),
            };
        }
    }

    /// Closes the scope of a `for` as FXC does, which leaves the loop's own variables in the scope around it.
    pub fn close_leaking(&mut self) {
        let declared = self.blocks.log[self.blocks.marks.last().copied().unwrap_or(0)..].iter();
        let own =
            declared.filter_map(|(name, _)| Some((*name, *self.blocks.locals.get(name).filter(|it| !it.has_leaked)?)));
        let leaked: Vec<(Name, Local)> = own.collect();
        self.close();
        for (name, local) in leaked {
            if self.find_here(name).is_none() {
                self.bind_local(name, local.binding, true);
            }
        }
    }

    /// A new namespace within the current one.
    pub fn add_namespace(&mut self) -> Namespace {
        self.parents.push(Some(self.namespace));
        Namespace(self.parents.len() - 1)
    }

    /// The current namespace, then each that holds it.
    pub fn namespaces(&self) -> impl Iterator<Item = Namespace> {
        std::iter::successors(Some(self.namespace), |namespace| self.parents[namespace.0])
    }

    pub fn parent(&self, namespace: Namespace) -> Option<Namespace> {
        self.parents[namespace.0]
    }

    /// The names of the `namespace`s around the current point, outermost first.
    pub fn qualifiers(&self) -> Vec<Name> {
        let mut names: Vec<Name> = self.namespaces().filter_map(|it| self.names.get(&it).copied()).collect();
        names.reverse();
        names
    }

    /// `using namespace`, which also brings in what that one has imported so far. Returns how many that makes.
    pub fn import(&mut self, namespace: Namespace) -> usize {
        let mut all = self.imported(Some(namespace));
        all.push(namespace);
        let (count, depth) = (all.len(), self.blocks.marks.len());
        if self.is_global() {
            let imports = self.imports.entry(self.namespace).or_default();
            imports.extend(all);
            imports.sort_unstable_by_key(|it| it.0);
            imports.dedup();
            return imports.len();
        }
        self.blocks.imports.extend(all.into_iter().map(|it| (depth, it)));
        count
    }

    /// The namespaces that `using namespace` makes visible here, or as a part of `within`.
    pub fn imported(&self, within: Option<Namespace>) -> Vec<Namespace> {
        let of = |namespace| self.imports.get(&namespace).into_iter().flatten().copied();
        match within {
            _ if self.imports.is_empty() && self.blocks.imports.is_empty() => Vec::new(),
            Some(namespace) => of(namespace).collect(),
            None => self.blocks.imports.iter().map(|&(_, it)| it).chain(self.namespaces().flat_map(of)).collect(),
        }
    }

    /// What the author has declared `name` to be.
    pub fn find(&self, name: Name) -> Option<Binding> {
        let local = self.blocks.locals.get(&name).map(|local| local.binding);
        local.or_else(|| self.namespaces().find_map(|namespace| self.find_in(namespace, name)))
    }

    pub fn find_in(&self, namespace: Namespace, name: Name) -> Option<Binding> {
        let mut inherited = std::iter::successors(Some(namespace), |derived| self.bases.get(derived).copied());
        inherited.find_map(|namespace| self.members.get(&(namespace, name)).copied())
    }

    /// What `name` means in the innermost scope itself.
    pub fn find_here(&self, name: Name) -> Option<Binding> {
        if self.is_global() {
            return self.members.get(&(self.namespace, name)).copied();
        }
        self.blocks
            .locals
            .get(&name)
            .filter(|it| it.depth as usize == self.blocks.marks.len() && !it.has_leaked)
            .map(|it| it.binding)
    }

    /// Binds `name` in the innermost scope, whatever it meant there.
    pub fn bind(&mut self, name: Name, binding: Binding) {
        if self.is_global() {
            self.bind_in(self.namespace, name, binding)
        } else {
            self.bind_local(name, binding, false)
        }
    }

    pub fn bind_in(&mut self, namespace: Namespace, name: Name, binding: Binding) {
        self.members.insert((namespace, name), binding);
    }

    fn bind_local(&mut self, name: Name, binding: Binding, has_leaked: bool) {
        let earlier =
            self.blocks.locals.insert(name, Local { binding, depth: self.blocks.marks.len() as u32, has_leaked });
        self.blocks.log.push((name, earlier));
    }

    /// The names that are visible here, or that are members of `within`; the latest declared first.
    pub fn visible(&self, within: Option<Namespace>) -> Vec<(Name, Binding)> {
        // Each unknown name asks, so a huge shader goes without suggestions.
        const MOST: usize = 20_000;
        if self.members.len() + self.blocks.locals.len() > MOST {
            return Vec::new();
        }
        let open: Vec<Namespace> = within.map_or_else(|| self.namespaces().collect(), |it| vec![it]);
        let members = self.members.iter().filter(|((namespace, _), _)| open.contains(namespace));
        let locals = self.blocks.locals.iter().filter(|_| within.is_none()).map(|(&name, local)| (name, local.binding));
        let mut all: Vec<_> = members.map(|(&(_, name), &binding)| (name, binding)).chain(locals).collect();
        all.sort_unstable_by_key(|(_, binding)| std::cmp::Reverse(binding.span.start));
        all
    }
}
