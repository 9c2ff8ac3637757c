use std::fmt;

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// The rule that a diagnostic is about. `docs/diagnostics.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            /// Its stable name, such as `type-mismatch`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    AmbiguousCall = "ambiguous-call",
    AttributeAlias = "attribute-alias",
    AttributeConflict = "attribute-conflict",
    BadArgument = "bad-argument",
    BadArraySize = "bad-array-size",
    BadAttribute = "bad-attribute",
    BadCast = "bad-cast",
    BadCondition = "bad-condition",
    BadConstructor = "bad-constructor",
    BadEntryPoint = "bad-entry-point",
    BadFeedback = "bad-feedback",
    BadFunction = "bad-function",
    BadIndex = "bad-index",
    BadInitialiser = "bad-initialiser",
    BadInterfaceType = "bad-interface-type",
    BadInvariant = "bad-invariant",
    BadLayout = "bad-layout",
    BadLocation = "bad-location",
    BadNumber = "bad-number",
    BadOperands = "bad-operands",
    BadPackoffset = "bad-packoffset",
    BadPrecision = "bad-precision",
    BadQualifier = "bad-qualifier",
    BadRedeclaration = "bad-redeclaration",
    BadRegister = "bad-register",
    BadReturn = "bad-return",
    BadSemantic = "bad-semantic",
    BadSwitch = "bad-switch",
    BadSwizzle = "bad-swizzle",
    BadThreadCount = "bad-thread-count",
    BadType = "bad-type",
    BadVersion = "bad-version",
    BeyondTarget = "beyond-target",
    BlockTooLarge = "block-too-large",
    CallsTooDeep = "calls-too-deep",
    DivisionByZero = "division-by-zero",
    DoubleUnderscore = "double-underscore",
    EndlessLoop = "endless-loop",
    ErrorDirective = "error-directive",
    ExtensionNotEnabled = "extension-not-enabled",
    IncludeFailed = "include-failed",
    IndexForm = "index-form",
    InvalidCharacter = "invalid-character",
    InvalidTree = "invalid-tree",
    LateExtension = "late-extension",
    LoopForm = "loop-form",
    MacroArguments = "macro-arguments",
    MacroRedefined = "macro-redefined",
    MacroWork = "macro-work",
    MalformedDirective = "malformed-directive",
    MisplacedJump = "misplaced-jump",
    MissingAttribute = "missing-attribute",
    MissingMain = "missing-main",
    MissingPrecision = "missing-precision",
    MissingReturn = "missing-return",
    MissingSemantic = "missing-semantic",
    MissingVarying = "missing-varying",
    MixedPackoffset = "mixed-packoffset",
    NeedsEssl300 = "needs-essl-300",
    NeedsShaderModel = "needs-shader-model",
    NestingTooDeep = "nesting-too-deep",
    NoMatchingOverload = "no-matching-overload",
    NoSuchField = "no-such-field",
    NotAssignable = "not-assignable",
    NotConstant = "not-constant",
    NotCovered = "not-covered",
    NotInChromium = "not-in-chromium",
    OpaqueMisuse = "opaque-misuse",
    OutputConflict = "output-conflict",
    OutputTooLarge = "output-too-large",
    Plugin = "plugin",
    QualifierOrder = "qualifier-order",
    Recursion = "recursion",
    Redefinition = "redefinition",
    ReservedMacro = "reserved-macro",
    ReservedName = "reserved-name",
    ReservedWord = "reserved-word",
    SemanticOverlap = "semantic-overlap",
    SourceTooLarge = "source-too-large",
    StagesDiffer = "stages-differ",
    StructTooDeep = "struct-too-deep",
    Syntax = "syntax",
    Timing = "timing",
    TokenTooLong = "token-too-long",
    TooComplex = "too-complex",
    TooManyAttributes = "too-many-attributes",
    TooManyBlocks = "too-many-blocks",
    TooManyErrors = "too-many-errors",
    TooManyIncludes = "too-many-includes",
    TooManyParameters = "too-many-parameters",
    TooManySamplers = "too-many-samplers",
    TooManyTokens = "too-many-tokens",
    TooManyUniforms = "too-many-uniforms",
    TooManyVariables = "too-many-variables",
    TooManyVaryings = "too-many-varyings",
    TooMuchFolding = "too-much-folding",
    TooMuchSearching = "too-much-searching",
    Truncation = "truncation",
    TypeMismatch = "type-mismatch",
    UnbalancedConditional = "unbalanced-conditional",
    UndeclaredName = "undeclared-name",
    UndefinedFunction = "undefined-function",
    UndefinedResult = "undefined-result",
    UniformMismatch = "uniform-mismatch",
    UnknownAttribute = "unknown-attribute",
    UnknownDirective = "unknown-directive",
    UnsupportedExtension = "unsupported-extension",
    UnterminatedComment = "unterminated-comment",
    UnwrittenParameter = "unwritten-parameter",
    UnwrittenVariable = "unwritten-variable",
    VariableTooLarge = "variable-too-large",
    VaryingGradient = "varying-gradient",
    VaryingMismatch = "varying-mismatch",
    WarningDirective = "warning-directive",
    WrongKindOfName = "wrong-kind-of-name",
    WrongStage = "wrong-stage",
}

impl Code {
    /// Whether it is a warning for authors, which only [`Compiler::lint`](crate::Compiler::lint) brings.
    pub fn is_lint(self) -> bool {
        use Code::*;
        matches!(self, MissingReturn | UndefinedResult | UnwrittenParameter | UnwrittenVariable | VaryingGradient)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
