use std::fmt;

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// The rule that a diagnostic is about. `docs/diagnostics.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    AttributeAlias = "attribute-alias",
    BadArgument = "bad-argument",
    BadArraySize = "bad-array-size",
    BadCondition = "bad-condition",
    BadConstructor = "bad-constructor",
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
    BadPrecision = "bad-precision",
    BadQualifier = "bad-qualifier",
    BadRedeclaration = "bad-redeclaration",
    BadReturn = "bad-return",
    BadSwitch = "bad-switch",
    BadSwizzle = "bad-swizzle",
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
    IndexForm = "index-form",
    InvalidCharacter = "invalid-character",
    InvalidTree = "invalid-tree",
    Plugin = "plugin",
    Timing = "timing",
    LateExtension = "late-extension",
    LoopForm = "loop-form",
    MacroArguments = "macro-arguments",
    MacroRedefined = "macro-redefined",
    MacroWork = "macro-work",
    MalformedDirective = "malformed-directive",
    MisplacedJump = "misplaced-jump",
    MissingMain = "missing-main",
    MissingPrecision = "missing-precision",
    MissingVarying = "missing-varying",
    NeedsEssl300 = "needs-essl-300",
    NestingTooDeep = "nesting-too-deep",
    NoMatchingOverload = "no-matching-overload",
    NoSuchField = "no-such-field",
    NotAssignable = "not-assignable",
    NotConstant = "not-constant",
    NotInChromium = "not-in-chromium",
    OpaqueMisuse = "opaque-misuse",
    OutputConflict = "output-conflict",
    OutputTooLarge = "output-too-large",
    QualifierOrder = "qualifier-order",
    Recursion = "recursion",
    Redefinition = "redefinition",
    ReservedMacro = "reserved-macro",
    ReservedName = "reserved-name",
    ReservedWord = "reserved-word",
    SourceTooLarge = "source-too-large",
    StagesDiffer = "stages-differ",
    StructTooDeep = "struct-too-deep",
    Syntax = "syntax",
    TokenTooLong = "token-too-long",
    TooComplex = "too-complex",
    TooManyAttributes = "too-many-attributes",
    TooManyBlocks = "too-many-blocks",
    TooManyErrors = "too-many-errors",
    TooManyParameters = "too-many-parameters",
    TooManySamplers = "too-many-samplers",
    TooManyTokens = "too-many-tokens",
    TooManyUniforms = "too-many-uniforms",
    TooManyVariables = "too-many-variables",
    TooManyVaryings = "too-many-varyings",
    TooMuchFolding = "too-much-folding",
    TypeMismatch = "type-mismatch",
    UnbalancedConditional = "unbalanced-conditional",
    UndeclaredName = "undeclared-name",
    UndefinedFunction = "undefined-function",
    UniformMismatch = "uniform-mismatch",
    UnknownDirective = "unknown-directive",
    UnsupportedExtension = "unsupported-extension",
    UnterminatedComment = "unterminated-comment",
    VariableTooLarge = "variable-too-large",
    VaryingMismatch = "varying-mismatch",
    WrongKindOfName = "wrong-kind-of-name",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
