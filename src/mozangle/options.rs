//! The options of one compile, under ANGLE's names.

use crate::config::Workarounds;

macro_rules! options {
    ($(#[doc = $doc:literal] $name:ident, $setter:ident = $default:literal;)*) => {
        /// The options that `mozangle` and Servo set. Each is 0 or 1.
        #[derive(Clone, Copy, Debug)]
        pub struct CompileOptions {
            $(pub(super) $name: bool,)*
        }

        impl CompileOptions {
            /// Translates, with every limit and the three emulated functions.
            pub fn mozangle() -> CompileOptions {
                CompileOptions { $($name: $default,)* }
            }

            $(
                #[doc = $doc]
                pub fn $setter(&mut self, value: u64) {
                    self.$name = value & 1 != 0;
                }

                #[doc = concat!("What [`", stringify!($setter), "`](Self::", stringify!($setter), ") set.")]
                pub fn $name(&self) -> u64 {
                    self.$name.into()
                }
            )*
        }
    };
}

options! {
    /// Translates, as well as validating.
    objectCode, set_objectCode = true;
    /// Keeps what `uniform_name_map` and `get_num_unpacked_varying_vectors` report.
    variables, set_variables = true;
    /// Computes `abs` on integers without the built-in function.
    emulateAbsIntFunction, set_emulateAbsIntFunction = true;
    /// Computes `isnan` without the built-in function.
    emulateIsnanFloatFunction, set_emulateIsnanFloatFunction = true;
    /// Computes `atan(y, x)` from `atan(y / x)`.
    emulateAtan2FloatFunction, set_emulateAtan2FloatFunction = true;
    /// Clamps indices. That is done even if this is 0.
    clampIndirectArrayBounds, set_clampIndirectArrayBounds = true;
    /// Zeroes `gl_Position`. That is done even if this is 0.
    initGLPosition, set_initGLPosition = true;
    /// Refuses uniforms that do not pack into the limit.
    enforcePackingRestrictions, set_enforcePackingRestrictions = true;
    /// Applies `MaxExpressionComplexity` and `MaxFunctionParameters`.
    limitExpressionComplexity, set_limitExpressionComplexity = true;
    /// Applies `MaxCallStackDepth`.
    limitCallStackDepth, set_limitCallStackDepth = true;
    /// Zeroes variables. That is done even if this is 0.
    initializeUninitializedLocals, set_initializeUninitializedLocals = false;
    /// Zeroes outputs. That is done even if this is 0.
    initOutputVariables, set_initOutputVariables = false;
    /// Writes `&&` and `||` with `?:`.
    unfoldShortCircuit, set_unfoldShortCircuit = false;
    /// Drops `invariant` and `centroid` from ESSL 3.00.
    removeInvariantAndCentroidForESSL3, set_removeInvariantAndCentroidForESSL3 = false;
    /// Gives each struct a name of its own. That is done even if this is 0.
    regenerateStructNames, set_regenerateStructNames = false;
    /// Writes the condition of a `for` or `while` as `condition && true`.
    addAndTrueToLoopCondition, set_addAndTrueToLoopCondition = false;
    /// Adds the offset of `texelFetchOffset` to its coordinate.
    rewriteTexelFetchOffsetToTexelFetch, set_rewriteTexelFetchOffsetToTexelFetch = false;
    /// Keeps `gl_PointSize` within `MaxPointSize`.
    clampPointSize, set_clampPointSize = false;
    /// Gives `gl_PointSize` a value in every vertex shader.
    initGLPointSize, set_initGLPointSize = false;
    /// Keeps `gl_FragDepth` within 0 and 1.
    clampFragDepth, set_clampFragDepth = false;
    /// Makes no vector of a matrix, and no matrix of vectors.
    scalarizeVecAndMatConstructorArgs, set_scalarizeVecAndMatConstructorArgs = false;
    /// Gives no swizzle a variable index.
    removeDynamicIndexingOfSwizzledVector, set_removeDynamicIndexingOfSwizzledVector = false;
    /// Splits a statement such as `v.x = z = e` in two.
    rewriteRepeatedAssignToSwizzled, set_rewriteRepeatedAssignToSwizzled = false;
    /// Zeroes arrays without loops.
    dontUseLoopsToInitializeVariables, set_dontUseLoopsToInitializeVariables = false;
    /// Mentions each member of an unused uniform block.
    useUnusedStandardSharedBlocks, set_useUnusedStandardSharedBlocks = false;
    /// States the location of a fragment shader's only output.
    explicitFragmentLocations, set_explicitFragmentLocations = false;
    /// Is for Direct3D, which no [`Output`](super::shaders::Output) is.
    skipD3DConstantRegisterZero, set_skipD3DConstantRegisterZero = false;
    /// Is for Direct3D too.
    HLSLGetDimensionsIgnoresBaseLevel, set_HLSLGetDimensionsIgnoresBaseLevel = false;
}

impl CompileOptions {
    pub(super) fn workarounds(&self) -> Workarounds {
        Workarounds {
            short_circuit_as_selection: self.unfoldShortCircuit,
            drop_invariant_and_centroid: self.removeInvariantAndCentroidForESSL3,
            and_true_in_loop_conditions: self.addAndTrueToLoopCondition,
            add_fetch_offsets: self.rewriteTexelFetchOffsetToTexelFetch,
            emulate_integer_abs: self.emulateAbsIntFunction,
            emulate_isnan: self.emulateIsnanFloatFunction,
            emulate_atan2: self.emulateAtan2FloatFunction,
            clamp_point_size: self.clampPointSize,
            init_point_size: self.initGLPointSize,
            clamp_frag_depth: self.clampFragDepth,
            scalarize_constructors: self.scalarizeVecAndMatConstructorArgs,
            unswizzle_dynamic_indices: self.removeDynamicIndexingOfSwizzledVector,
            split_swizzled_assignments: self.rewriteRepeatedAssignToSwizzled,
            zero_without_loops: self.dontUseLoopsToInitializeVariables,
            use_unused_blocks: self.useUnusedStandardSharedBlocks,
            explicit_output_locations: self.explicitFragmentLocations,
            skip_constant_register_zero: self.skipD3DConstantRegisterZero,
            measure_from_base_level: self.HLSLGetDimensionsIgnoresBaseLevel,
            // This interface has no way to ask the host for a uniform.
            trust_clip_distance_state: true,
        }
    }
}
