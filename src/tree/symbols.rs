use super::{BuiltinVariable, Name, Node, Span, Ty};

macro_rules! ids {
    ($(#[doc = $doc:literal] $name:ident;)*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(super) u32);

        impl $name {
            /// Its position in the module's table, for side tables of your own.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// Names a [`Variable`]: `module[id]`.
    VariableId;
    /// Names a [`Function`]: `module[id]`.
    FunctionId;
    /// Names a [`UniformBlock`]: `module[id]`.
    BlockId;
    /// Names a plugin's built-in: see [`Module::plugin_id`](super::Module::plugin_id).
    PluginId;
}

/// The least range and accuracy that a value is computed with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Precision {
    /// A literal, which takes its precision from its use, or a type that has none.
    #[default]
    None,
    /// `lowp`
    Low,
    /// `mediump`
    Medium,
    /// `highp`
    High,
}

impl Precision {
    /// Its keyword; empty for [`Precision::None`].
    pub fn name(self) -> &'static str {
        match self {
            Precision::None => "",
            Precision::Low => "lowp",
            Precision::Medium => "mediump",
            Precision::High => "highp",
        }
    }
}

/// Which way a parameter is copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Into the function.
    In,
    /// Into the function, which may not change it: `const in`.
    ConstIn,
    /// Out of the function.
    Out,
    /// Both ways.
    InOut,
}

/// Where a variable's value comes from and goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// An ordinary local or global variable.
    Private,
    /// A constant; see [`Variable::value`].
    Const,
    /// A function's parameter.
    Parameter(Direction),
    /// An attribute, or a varying in a fragment shader.
    Input,
    /// A varying in a vertex shader, or a fragment shader's output.
    Output,
    /// A uniform outside any block.
    Uniform,
    /// The instance name of a uniform block, whose type is a struct of the members, or an array of it.
    BlockInstance(BlockId),
    /// The member at this position of a uniform block that has no instance name.
    BlockMember(BlockId, u32),
    /// A [driver constant](crate::Translation::driver_constants) that a rewrite reads. Its name says which.
    Driver,
}

impl Storage {
    /// Whether a shader may assign to such a variable.
    pub fn is_writable(self) -> bool {
        matches!(self, Storage::Private | Storage::Output)
            || matches!(self, Storage::Parameter(it) if it != Direction::ConstIn)
    }

    /// Whether the host or the other stage can see such a variable.
    pub fn is_interface(self) -> bool {
        !matches!(self, Storage::Private | Storage::Const | Storage::Parameter(_))
    }

    /// Whether it is an `out` or `inout` parameter.
    pub fn is_copied_out(self) -> bool {
        matches!(self, Storage::Parameter(Direction::Out | Direction::InOut))
    }

    /// The uniform block that it belongs to.
    pub fn block(self) -> Option<BlockId> {
        match self {
            Storage::BlockInstance(block) | Storage::BlockMember(block, _) => Some(block),
            _ => None,
        }
    }
}

/// How a varying changes across a primitive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Interpolation {
    /// With perspective.
    #[default]
    Smooth,
    /// Linearly on the screen.
    NoPerspective,
    /// Not at all.
    Flat,
}

impl Interpolation {
    /// Its keyword.
    pub fn name(self) -> &'static str {
        match self {
            Interpolation::Smooth => "smooth",
            Interpolation::NoPerspective => "noperspective",
            Interpolation::Flat => "flat",
        }
    }
}

/// Where in a pixel a varying is evaluated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Sampling {
    /// At the centre.
    #[default]
    Center,
    /// Within the primitive: `centroid`.
    Centroid,
    /// At each sample: `sample`.
    Sample,
}

/// A variable, parameter or constant.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Variable<'a> {
    /// Its name; [`Name::NONE`] for a temporary or a nameless parameter.
    pub name: Name,
    /// Its type.
    pub ty: Ty,
    /// Its precision, stated or by default.
    pub precision: Precision,
    /// Where its value comes from and goes to.
    pub storage: Storage,
    /// Whether it is declared at file scope.
    pub is_global: bool,
    /// Which built-in variable it is, if any.
    pub builtin: Option<BuiltinVariable>,
    /// For a varying.
    pub interpolation: Interpolation,
    /// For a varying.
    pub sampling: Sampling,
    /// Whether it is declared `invariant`.
    pub is_invariant: bool,
    /// From `layout(location = …)`.
    pub location: Option<u32>,
    /// From `layout(index = …)`: which source of dual-source blending an output is.
    pub blend_index: Option<u32>,
    /// Whether the source mentions it after its declaration, even where that never runs.
    pub is_statically_used: bool,
    /// Whether the source assigns to it, even where that never runs.
    pub is_statically_written: bool,
    /// For a uniform: whether it is the host's own, which the GL API does not list.
    pub is_hidden: bool,
    /// A constant's value.
    pub value: Option<&'a Node<'a>>,
    /// Its name in the declaration; for a built-in, its first use.
    pub span: Span,
}

impl Variable<'_> {
    /// A local variable. Change the fields that differ.
    pub fn new(name: Name, ty: Ty, precision: Precision) -> Self {
        Variable {
            name,
            ty,
            precision,
            storage: Storage::Private,
            is_global: false,
            builtin: None,
            interpolation: Interpolation::Smooth,
            sampling: Sampling::Center,
            is_invariant: false,
            location: None,
            blend_index: None,
            is_statically_used: false,
            is_statically_written: false,
            is_hidden: false,
            value: None,
            span: Span::NONE,
        }
    }
}

/// A function's signature. Its body is a [`Kind::Function`](super::Kind::Function) node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// Its name, which overloads share.
    pub name: Name,
    /// Its parameters, in order.
    pub parameters: Vec<VariableId>,
    /// The type that it returns.
    pub result: Ty,
    /// The precision of what it returns.
    pub precision: Precision,
    /// Its name in the definition, or else in the first prototype.
    pub span: Span,
}

impl Function {
    /// A signature with no location in the source.
    pub fn new(name: Name, parameters: Vec<VariableId>, result: Ty, precision: Precision) -> Function {
        Function { name, parameters, result, precision, span: Span::NONE }
    }
}

/// A uniform block. Its layout is always std140.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UniformBlock {
    /// The block's own name, by which the host knows it.
    pub name: Name,
    /// A struct type whose fields are the members.
    pub members: Ty,
    /// The variable that its instance name declares.
    pub instance: Option<VariableId>,
    /// Its name in the declaration.
    pub span: Span,
}
