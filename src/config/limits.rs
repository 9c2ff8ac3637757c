/// Describes one field of [`Limits`], for hosts that set limits by name.
#[derive(Debug)]
pub struct Limit {
    /// The name in messages and in the batch protocol: for a GLSL constant, its name without `gl_`.
    pub name: &'static str,
    /// The name of the field.
    pub field: &'static str,
    /// What it bounds.
    pub description: &'static str,
    get: fn(&Limits) -> i64,
    set: fn(&mut Limits, i64) -> Option<()>,
}

impl Limit {
    /// The limit called `name`, such as `MaxDrawBuffers`.
    pub fn named(name: &str) -> Option<&'static Limit> {
        Limits::ALL.iter().find(|limit| limit.name == name)
    }

    /// Its value in `limits`.
    pub fn get(&self, limits: &Limits) -> i64 {
        (self.get)(limits)
    }

    /// Changes its value in `limits`. Returns false, and changes nothing, if the value does not fit the field.
    #[must_use]
    pub fn set(&self, limits: &mut Limits, value: i64) -> bool {
        (self.set)(limits, value).is_some()
    }
}

macro_rules! limits {
    ($(#[doc = $doc:literal] $field:ident: $ty:ty = $default:expr, $name:literal;)*) => {
        /// The resources of the host's context, and the bounds on what one compile may cost.
        ///
        /// Start from [`Limits::default`] and change the fields that differ.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Limits {
            $(#[doc = $doc] pub $field: $ty,)*
        }

        impl Default for Limits {
            fn default() -> Limits {
                Limits { $($field: $default,)* }
            }
        }

        impl Limits {
            /// Every limit, in the order of the fields.
            pub const ALL: &[Limit] = &[$(Limit {
                name: $name,
                field: stringify!($field),
                description: $doc.trim_ascii(),
                get: |limits| limits.$field.into(),
                set: |limits, value| value.try_into().ok().map(|value| limits.$field = value),
            },)*];
        }
    };
}

limits! {
    /// Attribute locations
    max_vertex_attribs: u32 = 16, "MaxVertexAttribs";
    /// Four-component rows for a vertex shader's uniforms
    max_vertex_uniform_vectors: u32 = 1024, "MaxVertexUniformVectors";
    /// Four-component rows for a fragment shader's uniforms
    max_fragment_uniform_vectors: u32 = 1024, "MaxFragmentUniformVectors";
    /// Four-component rows for varyings in ESSL 1.00
    max_varying_vectors: u32 = 28, "MaxVaryingVectors";
    /// Four-component rows for a vertex shader's outputs in ESSL 3.00
    max_vertex_output_vectors: u32 = 28, "MaxVertexOutputVectors";
    /// Four-component rows for a fragment shader's inputs in ESSL 3.00
    max_fragment_input_vectors: u32 = 28, "MaxFragmentInputVectors";
    /// Samplers in a vertex shader
    max_vertex_texture_image_units: u32 = 16, "MaxVertexTextureImageUnits";
    /// Samplers in a fragment shader
    max_texture_image_units: u32 = 16, "MaxTextureImageUnits";
    /// Samplers in both stages together
    max_combined_texture_image_units: u32 = 32, "MaxCombinedTextureImageUnits";
    /// Colour outputs
    max_draw_buffers: u32 = 8, "MaxDrawBuffers";
    /// Colour outputs with dual-source blending
    max_dual_source_draw_buffers: u32 = 1, "MaxDualSourceDrawBuffersEXT";
    /// The lowest texel offset
    min_program_texel_offset: i32 = -8, "MinProgramTexelOffset";
    /// The highest texel offset
    max_program_texel_offset: i32 = 7, "MaxProgramTexelOffset";
    /// Samples in a pixel
    max_samples: u32 = 4, "MaxSamples";
    /// Pixels across a point, for the workaround `clamp_point_size`
    max_point_size: u32 = 1024, "MaxPointSize";
    /// Views in multiview rendering
    max_views: u32 = 4, "MaxViewsOVR";
    /// Elements of `gl_ClipDistance`
    max_clip_distances: u32 = 8, "MaxClipDistances";
    /// Elements of `gl_CullDistance`
    max_cull_distances: u32 = 8, "MaxCullDistances";
    /// Clip and cull distances together
    max_combined_clip_and_cull_distances: u32 = 8, "MaxCombinedClipAndCullDistances";
    /// Uniform blocks in a vertex shader
    max_vertex_uniform_blocks: u32 = 12, "MaxVertexUniformBlocks";
    /// Uniform blocks in a fragment shader
    max_fragment_uniform_blocks: u32 = 12, "MaxFragmentUniformBlocks";
    /// Uniform blocks in both stages together
    max_combined_uniform_blocks: u32 = 24, "MaxCombinedUniformBlocks";
    /// Bytes in a uniform block
    max_uniform_block_size: u32 = 65_536, "MaxUniformBlockSize";
    /// Components that interleaved transform feedback captures
    max_feedback_interleaved_components: u32 = 120, "MaxTransformFeedbackInterleavedComponents";
    /// Varyings that separate transform feedback captures
    max_feedback_separate_attribs: u32 = 4, "MaxTransformFeedbackSeparateAttribs";
    /// Components in each varying of separate transform feedback
    max_feedback_separate_components: u32 = 4, "MaxTransformFeedbackSeparateComponents";
    /// 1 if ESSL 1.00 fragment shaders have `highp`, else 0
    fragment_precision_high: u32 = 1, "FragmentPrecisionHigh";
    /// Functions in a chain of calls, `main` included
    max_call_depth: u32 = 256, "MaxCallStackDepth";
    /// Depth of the tree, statements included
    max_expression_complexity: u32 = 256, "MaxExpressionComplexity";
    /// Parameters of a function
    max_function_parameters: u32 = 1024, "MaxFunctionParameters";
    /// Levels of struct within struct; WebGL never allows more than 4
    max_struct_nesting: u32 = 16, "MaxStructNesting";
    /// Bytes in a local or global variable, a parameter or a temporary value
    max_private_variable_size: u32 = 1 << 20, "MaxPrivateVariableSize";
    /// Bytes in all local and global variables together
    max_total_private_size: u32 = 16 << 20, "MaxTotalPrivateSize";
    /// Bytes in any variable or type
    max_variable_size: u32 = i32::MAX as u32, "MaxVariableSize";
    /// Characters in a token; WebGL 1 never allows more than 256, nor WebGL 2 more than 1024; HLSL gets twice this
    max_token_length: u32 = 1024, "MaxTokenLength";
    /// Bytes of source, included files too
    max_source_size: u32 = 32 << 20, "MaxSourceSize";
    /// Levels of `#include` within `#include`
    max_include_depth: u32 = 64, "MaxIncludeDepth";
    /// `#include` directives that one shader may carry out
    max_includes: u32 = 4096, "MaxIncludes";
    /// Tokens after macro expansion
    max_tokens: u32 = 7 << 20, "MaxTokens";
    /// Semicolons, braces and colons, which stand for the statements
    max_statements: u32 = 1_100_000, "MaxStatements";
    /// Different identifiers, keywords and macro names included
    max_names: u32 = 300_000, "MaxNames";
    /// Tokens that macro expansion may move
    max_macro_work: u32 = 64 << 20, "MaxMacroWork";
    /// Levels of brackets and `?:` within each other; a statement or block counts as two
    max_nesting: u32 = 520, "MaxNesting";
    /// Components that comparing constant arrays and structs may visit
    max_constant_folding: u32 = 16 << 20, "MaxConstantFolding";
    /// Steps that choosing among HLSL overloads, and finding each entry point's resources, may each take
    max_search_work: u32 = 16 << 20, "MaxSearchWork";
    /// Tokens that instantiating HLSL's templates may read
    max_template_work: u32 = 1 << 21, "MaxTemplateWork";
    /// HLSL's templates being instantiated within each other; a struct around one counts too
    max_template_depth: u32 = 24, "MaxTemplateDepth";
    /// Entries that a stage's uniforms, blocks and varyings flatten to
    max_flattened_variables: u32 = 1 << 16, "MaxFlattenedVariables";
    /// Nodes of the tree, counting those that rewrites make
    max_tree_size: u32 = 6 << 20, "MaxTreeSize";
    /// Nodes of the tree once every call is inlined, for Direct3D
    max_inlined_size: u32 = 2 << 20, "MaxInlinedSize";
    /// Bytes of translated code
    max_output_size: u32 = 64 << 20, "MaxOutputSize";
    /// Errors, and also warnings, reported for one shader
    max_diagnostics: u32 = 100, "MaxDiagnostics";
}
