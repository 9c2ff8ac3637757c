use std::ops::{Index, IndexMut};

use super::{
    Arena, BlockId, BuiltinVariable, Function, FunctionId, Kind, Name, Node, PluginId, Precision, Span, Storage, Ty,
    Types, UniformBlock, Variable, VariableId,
};
use crate::config::{Extensions, Spec, Stage, Version};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::{Location, Names, Source, Sources};

/// No driver constant of our own starts with this.
const HOST_PREFIX: &str = "host_";

/// What a shader promises about the depth that it writes (`GL_EXT_conservative_depth`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum DepthLayout {
    /// Nothing.
    Any,
    /// It is never less than the primitive's.
    Greater,
    /// It is never greater than the primitive's.
    Less,
    /// It is the primitive's.
    Unchanged,
}

impl DepthLayout {
    pub(crate) const ALL: [DepthLayout; 4] = [Self::Any, Self::Greater, Self::Less, Self::Unchanged];

    /// Its layout qualifier.
    pub fn name(self) -> &'static str {
        match self {
            DepthLayout::Any => "depth_any",
            DepthLayout::Greater => "depth_greater",
            DepthLayout::Less => "depth_less",
            DepthLayout::Unchanged => "depth_unchanged",
        }
    }
}

/// The language that a tree was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// GLSL ES. Such a tree can be validated, rewritten and written to any target.
    Glsl,
    /// HLSL. Such a tree is for analysis: the writers refuse it, and it has no `stage` or `version`.
    Hlsl,
}

/// What a tree that was handed to a host was read from, and how.
#[derive(Clone)]
pub(crate) struct Provenance<'a> {
    pub spec: Spec,
    pub source: Source<'a>,
    pub warnings: Diagnostics,
}

/// One shader: its tree, and the tables that the tree's ids point into.
///
/// A clone shares the nodes, so one parse can serve several targets.
#[derive(Clone)]
pub struct Module<'a> {
    /// Where its nodes live.
    pub arena: &'a Arena<'a>,
    /// A block of the global declarations and function definitions.
    pub root: Node<'a>,
    /// Its structs and arrays.
    pub types: Types,
    /// The language that it was read from.
    pub language: Language,
    /// The stage that it is written for. A tree from HLSL has none, since it may hold many entry points.
    pub stage: Option<Stage>,
    /// The version of GLSL ES that it is written in. A tree from HLSL has none.
    pub version: Option<Version>,
    /// The extensions that it enables.
    pub extensions: Extensions,
    /// From `layout(num_views = …) in;`.
    pub view_count: Option<u32>,
    /// From a redeclaration of `gl_FragDepth`.
    pub depth_layout: Option<DepthLayout>,
    /// How many elements of `gl_ClipDistance` and of `gl_CullDistance` it declares or uses.
    pub distance_counts: [u32; 2],
    pub(crate) names: Names<'a>,
    pub(crate) sources: Sources,
    pub(crate) provenance: Option<Box<Provenance<'a>>>,
    variables: Vec<Variable<'a>>,
    functions: Vec<Function>,
    blocks: Vec<UniformBlock>,
    plugin_ids: Vec<Name>,
    driver_constants: Vec<VariableId>,
    builtins: Vec<(BuiltinVariable, VariableId)>,
    /// What is left of the allowance for comparing constant aggregates; `None` once it has run out.
    pub(crate) folding_budget: Option<u64>,
    /// The count of the arena's nodes past which a rewrite gives up, and the compile with it.
    pub(crate) last_node: usize,
}

impl<'a> Module<'a> {
    pub(crate) fn glsl(
        arena: &'a Arena<'a>,
        names: Names<'a>,
        sources: Sources,
        stage: Stage,
        version: Version,
    ) -> Self {
        Module { stage: Some(stage), version: Some(version), ..Module::new(arena, names, sources, Language::Glsl) }
    }

    pub(crate) fn new(arena: &'a Arena<'a>, names: Names<'a>, sources: Sources, language: Language) -> Self {
        Module {
            arena,
            root: Node::statement(Kind::Block(&[])),
            types: Types::default(),
            language,
            plugin_ids: Vec::new(),
            driver_constants: Vec::new(),
            stage: None,
            version: None,
            extensions: Extensions::default(),
            view_count: None,
            depth_layout: None,
            distance_counts: [0; 2],
            variables: Vec::with_capacity((sources.tokens.len() / 8).min(1024)),
            functions: Vec::with_capacity((sources.tokens.len() / 48).min(256)),
            blocks: Vec::new(),
            builtins: Vec::new(),
            folding_budget: Some(0),
            last_node: usize::MAX,
            provenance: None,
            names,
            sources,
        }
    }

    /// For all that works only on GLSL ES.
    pub(crate) fn stage_and_version(&self) -> Result<(Stage, Version), Box<Diagnostic<Span>>> {
        let message = match (self.language, self.stage.zip(self.version)) {
            (Language::Glsl, Some(both)) => return Ok(both),
            (Language::Glsl, None) => "a tree of GLSL ES needs its stage and version",
            (Language::Hlsl, _) => "a tree read from HLSL is for analysis, and cannot be written",
        };
        Err(Diagnostic::unplaced(Code::InvalidTree, message).into())
    }

    /// Whether the tree has outgrown its limit, counting `pending` nodes that are not in the arena yet.
    pub(crate) fn is_too_large(&self, pending: usize) -> bool {
        self.arena.node_count() + pending > self.last_node
    }

    /// The text of a name.
    #[inline]
    pub fn text(&self, name: Name) -> &'a str {
        self.names.text(name)
    }

    /// The name with this text.
    pub fn intern(&mut self, text: &str) -> Name {
        self.names.find(text).unwrap_or_else(|| self.names.intern(self.arena.text(text)))
    }

    /// The location in the source that a span stands for.
    pub fn locate(&self, span: Span) -> Location {
        self.sources.locate(span)
    }

    /// A type as the author would write it, such as `Light[4]`.
    pub fn type_name(&self, ty: Ty) -> String {
        self.types.name(ty, self.language, &self.names)
    }

    /// A function's name and parameter types, such as `shade(vec3, float)`. A very long list ends in `...`.
    pub fn signature(&self, id: FunctionId) -> String {
        const LONGEST_LIST: usize = 500;
        let mut list = String::new();
        for &parameter in &self[id].parameters {
            list.push_str(if list.is_empty() { "" } else { ", " });
            if list.len() > LONGEST_LIST {
                list.push_str("...");
                break;
            }
            list.push_str(&self.type_name(self[parameter].ty));
        }
        format!("{}({list})", self.text(self[id].name))
    }

    /// Adds a variable to the table. Its declaration is a node of its own.
    #[inline]
    pub fn add_variable(&mut self, variable: Variable<'a>) -> VariableId {
        let id = VariableId(self.variables.len() as u32);
        if let Some(builtin) = variable.builtin {
            self.builtins.push((builtin, id));
        }
        self.variables.push(variable);
        id
    }

    /// Adds a signature to the table. Its definition is a node of its own.
    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    pub(crate) fn add_block(&mut self, block: UniformBlock) -> BlockId {
        self.blocks.push(block);
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// Every variable, in the order of declaration.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (VariableId, &Variable<'a>)> {
        self.variables.iter().enumerate().map(|(index, variable)| (VariableId(index as u32), variable))
    }

    /// Every function that was declared, defined or not.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = (FunctionId, &Function)> {
        self.functions.iter().enumerate().map(|(index, function)| (FunctionId(index as u32), function))
    }

    /// Every uniform block.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = (BlockId, &UniformBlock)> {
        self.blocks.iter().enumerate().map(|(index, block)| (BlockId(index as u32), block))
    }

    /// The name of every variable, function, struct and field, with its declaration.
    pub(crate) fn declared_names(&self) -> impl Iterator<Item = (Name, Span)> {
        let structs = self.types.structs().flat_map(|(_, declared)| {
            declared.fields.iter().map(|field| (field.name, field.span)).chain([(declared.name, declared.span)])
        });
        self.variables
            .iter()
            .map(|it| (it.name, it.span))
            .chain(self.functions.iter().map(|it| (it.name, it.span)))
            .chain(structs)
    }

    /// Each function that the tree defines, with its block.
    pub fn definitions(&self) -> impl DoubleEndedIterator<Item = (FunctionId, &'a Node<'a>)> + use<'a> {
        let items = self.root.children().iter();
        items.filter_map(|item| if let Kind::Function(id, body) = item.kind() { Some((id, body)) } else { None })
    }

    /// The function `main`, if it is defined.
    pub fn main(&self) -> Option<FunctionId> {
        self.definitions().rev().map(|(id, _)| id).find(|&id| self.text(self[id].name) == "main")
    }

    /// The stable id under which the host registered a plugin's built-in.
    pub fn plugin_id(&self, id: PluginId) -> &'a str {
        self.text(self.plugin_ids[id.index()])
    }

    pub(crate) fn add_plugin(&mut self, stable_id: &str) -> PluginId {
        let name = self.intern(stable_id);
        let known = self.plugin_ids.iter().position(|&it| it == name);
        self.plugin_ids.extend(known.is_none().then_some(name));
        PluginId(known.unwrap_or(self.plugin_ids.len() - 1) as u32)
    }

    /// A vertex shader's `gl_Position`, which is added to the table if the shader does not mention it.
    pub fn position(&mut self) -> VariableId {
        self.add_builtin(BuiltinVariable::Position, Ty::VEC4, Storage::Output)
    }

    pub(crate) fn add_builtin(&mut self, builtin: BuiltinVariable, ty: Ty, storage: Storage) -> VariableId {
        self.builtin_variable(builtin).unwrap_or_else(|| {
            let plain = Variable::new(self.intern(builtin.name()), ty, Precision::High);
            self.add_variable(Variable { builtin: Some(builtin), storage, is_global: true, ..plain })
        })
    }

    /// A use of the driver constant called `name`, which is added to the table at its first use.
    pub(crate) fn driver_constant(&mut self, name: &str, ty: Ty) -> Node<'a> {
        let id = self.find_driver_constant(name).unwrap_or_else(|| {
            let plain = Variable::new(self.intern(name), ty, Precision::High);
            let id = self.add_variable(Variable { storage: Storage::Driver, is_global: true, ..plain });
            self.driver_constants.push(id);
            id
        });
        self.variable(id)
    }

    /// The same for one that a host's pass asks for.
    pub(crate) fn host_constant(&mut self, name: &str, ty: Ty, precision: Precision) -> Node<'a> {
        let (name, first_new) = (format!("{HOST_PREFIX}{name}"), self.variables.len());
        self.driver_constant(&name, ty);
        self.variables[first_new..].iter_mut().for_each(|added| added.precision = precision);
        self.driver_constant(&name, ty)
    }

    /// The driver constants that a host's passes have asked for, in that order.
    pub(crate) fn host_constants(&self) -> impl Iterator<Item = VariableId> {
        self.driver_constants.iter().copied().filter(|&id| self.text(self[id].name).starts_with(HOST_PREFIX))
    }

    pub(crate) fn find_driver_constant(&self, name: &str) -> Option<VariableId> {
        self.driver_constants.iter().copied().find(|&id| self.text(self[id].name) == name)
    }

    /// The entry of `distance_counts` for `gl_ClipDistance` or `gl_CullDistance`.
    pub(crate) fn distance_count_mut(&mut self, distances: BuiltinVariable) -> &mut u32 {
        let [clip, cull] = &mut self.distance_counts;
        if distances == BuiltinVariable::ClipDistance { clip } else { cull }
    }

    /// The variable for a built-in, if the shader mentions it.
    pub fn builtin_variable(&self, builtin: BuiltinVariable) -> Option<VariableId> {
        self.builtins.iter().rfind(|&&(known, _)| known == builtin).map(|&(_, id)| id)
    }
}

macro_rules! tables {
    ($($id:ty => $table:ident: $entry:ty,)*) => {$(
        impl<'a> Index<$id> for Module<'a> {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.index()]
            }
        }

        impl<'a> IndexMut<$id> for Module<'a> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.$table[id.index()]
            }
        }
    )*};
}

tables! {
    VariableId => variables: Variable<'a>,
    FunctionId => functions: Function,
    BlockId => blocks: UniformBlock,
}
