// A context's resources and a compile's options under ANGLE's names, and what they mean to subtend.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "../subtend.h"

enum ShShaderSpec { SH_GLES2_SPEC, SH_WEBGL_SPEC, SH_GLES3_SPEC, SH_WEBGL2_SPEC };

// The values are subtend's targets.
enum ShShaderOutput {
    SH_ESSL_OUTPUT = SUBTEND_ESSL,
    SH_GLSL_COMPATIBILITY_OUTPUT = SUBTEND_GLSL_COMPATIBILITY,
    SH_GLSL_130_OUTPUT = 130,
    SH_GLSL_140_OUTPUT = 140,
    SH_GLSL_150_CORE_OUTPUT = 150,
    SH_GLSL_330_CORE_OUTPUT = 330,
    SH_GLSL_400_CORE_OUTPUT = 400,
    SH_GLSL_410_CORE_OUTPUT = 410,
    SH_GLSL_420_CORE_OUTPUT = 420,
    SH_GLSL_430_CORE_OUTPUT = 430,
    SH_GLSL_440_CORE_OUTPUT = 440,
    SH_GLSL_450_CORE_OUTPUT = 450,
};

// Each option that is a workaround, and its name in docs/workarounds.md.
#define SUBTEND_SH_WORKAROUNDS(X)                                         \
    X(addAndTrueToLoopCondition, "and_true_in_loop_conditions")           \
    X(clampFragDepth, "clamp_frag_depth")                                 \
    X(clampPointSize, "clamp_point_size")                                 \
    X(dontUseLoopsToInitializeVariables, "zero_without_loops")            \
    X(emulateAbsIntFunction, "emulate_integer_abs")                       \
    X(emulateAtan2FloatFunction, "emulate_atan2")                         \
    X(emulateIsnanFloatFunction, "emulate_isnan")                         \
    X(explicitFragmentLocations, "explicit_output_locations")             \
    X(initGLPointSize, "init_point_size")                                 \
    X(removeDynamicIndexingOfSwizzledVector, "unswizzle_dynamic_indices") \
    X(removeInvariantAndCentroidForESSL3, "drop_invariant_and_centroid")  \
    X(rewriteRepeatedAssignToSwizzled, "split_swizzled_assignments")      \
    X(rewriteTexelFetchOffsetToTexelFetch, "add_fetch_offsets")           \
    X(scalarizeVecAndMatConstructorArgs, "scalarize_constructors")        \
    X(unfoldShortCircuit, "short_circuit_as_selection")                   \
    X(useUnusedStandardSharedBlocks, "use_unused_blocks")

// Each resource that has its name in docs/limits.md too, and ANGLE's default.
#define SUBTEND_SH_LIMITS(X)              \
    X(FragmentPrecisionHigh, 0)           \
    X(MaxClipDistances, 8)                \
    X(MaxCombinedClipAndCullDistances, 8) \
    X(MaxCombinedTextureImageUnits, 8)    \
    X(MaxCullDistances, 8)                \
    X(MaxDrawBuffers, 1)                  \
    X(MaxFragmentInputVectors, 15)        \
    X(MaxFragmentUniformVectors, 16)      \
    X(MaxProgramTexelOffset, 7)           \
    X(MaxSamples, 4)                      \
    X(MaxTextureImageUnits, 8)            \
    X(MaxVaryingVectors, 8)               \
    X(MaxVertexAttribs, 8)                \
    X(MaxVertexOutputVectors, 16)         \
    X(MaxVertexTextureImageUnits, 0)      \
    X(MaxVertexUniformVectors, 128)       \
    X(MaxViewsOVR, 4)                     \
    X(MinProgramTexelOffset, -8)

// Each extension's flag, and its name in WebGL.
#define SUBTEND_SH_EXTENSIONS(X)                                                    \
    X(ANGLE_multi_draw, "WEBGL_multi_draw")                                         \
    X(EXT_blend_func_extended, "WEBGL_blend_func_extended")                         \
    X(EXT_clip_cull_distance, "WEBGL_clip_cull_distance")                           \
    X(EXT_conservative_depth, "EXT_conservative_depth")                             \
    X(EXT_draw_buffers, "WEBGL_draw_buffers")                                       \
    X(EXT_frag_depth, "EXT_frag_depth")                                             \
    X(EXT_shader_texture_lod, "EXT_shader_texture_lod")                             \
    X(NV_shader_noperspective_interpolation, "NV_shader_noperspective_interpolation") \
    X(OES_sample_variables, "OES_sample_variables")                                 \
    X(OES_shader_multisample_interpolation, "OES_shader_multisample_interpolation") \
    X(OES_standard_derivatives, "OES_standard_derivatives")                         \
    X(OVR_multiview2, "OVR_multiview2")

struct ShCompileOptions {
    bool objectCode = false;
    bool variables = false;
    bool enforcePackingRestrictions = false;
    bool limitCallStackDepth = false;
    bool limitExpressionComplexity = false;

    // What these ask for is always done.
    bool clampIndirectArrayBounds = false;
    bool initGLPosition = false;
    bool initializeUninitializedLocals = false;
    bool initOutputVariables = false;
    bool regenerateStructNames = false;

#define SUBTEND_SH_FIELD(option, workaround) bool option = false;
    SUBTEND_SH_WORKAROUNDS(SUBTEND_SH_FIELD)
#undef SUBTEND_SH_FIELD
};

using ShHashFunction64 = uint64_t (*)(const char *, size_t);

struct ShBuiltInResources {
#define SUBTEND_SH_FIELD(limit, value) int limit = value;
    SUBTEND_SH_LIMITS(SUBTEND_SH_FIELD)
#undef SUBTEND_SH_FIELD
#define SUBTEND_SH_FIELD(flag, extension) int flag = 0;
    SUBTEND_SH_EXTENSIONS(SUBTEND_SH_FIELD)
#undef SUBTEND_SH_FIELD

    // It has no effect: WebGL has only OVR_multiview2.
    int OVR_multiview = 0;
    int MaxDualSourceDrawBuffers = 0;
    int MaxCallStackDepth = 256;
    int MaxExpressionComplexity = 256;
    int MaxFunctionParameters = 1024;
    float MaxPointSize = 0;
    size_t MaxVariableSizeInBytes = size_t{2} << 30;
    size_t MaxPrivateVariableSizeInBytes = size_t{1} << 20;
    ShHashFunction64 HashFunction = nullptr;
};

namespace sh {
namespace detail {

// A value that is out of a limit's range leaves it at subtend's default.
inline void SetLimits(SubtendCompiler *compiler, const ShBuiltInResources &resources, const ShCompileOptions &options) {
    const auto set = [&](const char *limit, int64_t value) { subtend_compiler_set_limit(compiler, limit, value); };
    const auto setIf = [&](bool isLimited, const char *limit, int64_t value) {
        set(limit, isLimited ? value : int64_t{UINT32_MAX});
    };
    const auto bytes = [](size_t count) { return static_cast<int64_t>(std::min<size_t>(count, INT32_MAX)); };
#define SUBTEND_SH_SET(limit, value) set(#limit, resources.limit);
    SUBTEND_SH_LIMITS(SUBTEND_SH_SET)
#undef SUBTEND_SH_SET
    set("MaxDualSourceDrawBuffersEXT", resources.MaxDualSourceDrawBuffers);
    set("MaxVariableSize", bytes(resources.MaxVariableSizeInBytes));
    set("MaxPrivateVariableSize", bytes(resources.MaxPrivateVariableSizeInBytes));
    setIf(options.limitCallStackDepth, "MaxCallStackDepth", resources.MaxCallStackDepth);
    setIf(options.limitExpressionComplexity, "MaxExpressionComplexity", resources.MaxExpressionComplexity);
    setIf(options.limitExpressionComplexity, "MaxFunctionParameters", resources.MaxFunctionParameters);
    if (resources.MaxPointSize >= 1) {
        set("MaxPointSize", static_cast<int64_t>(std::min(resources.MaxPointSize, 1e9f)));
    }
}

inline uint32_t SpecOf(ShShaderSpec spec) {
    switch (spec) {
        case SH_GLES2_SPEC: return SUBTEND_GLES2;
        case SH_WEBGL_SPEC: return SUBTEND_WEBGL1;
        case SH_GLES3_SPEC: return SUBTEND_GLES3;
        case SH_WEBGL2_SPEC: return SUBTEND_WEBGL2;
    }
    return UINT32_MAX;
}

// Null if the spec or the output is unknown.
inline SubtendCompiler *NewCompiler(ShShaderSpec spec, ShShaderOutput output, const ShBuiltInResources &resources,
                                    const ShCompileOptions &options) {
    const uint32_t target = options.objectCode ? static_cast<uint32_t>(output) : SUBTEND_VALIDATE_ONLY;
    SubtendCompiler *compiler = subtend_compiler_new(SpecOf(spec), target);
    SetLimits(compiler, resources, options);
#define SUBTEND_SH_SET(flag, extension) \
    if (resources.flag) subtend_compiler_enable_extension(compiler, extension);
    SUBTEND_SH_EXTENSIONS(SUBTEND_SH_SET)
#undef SUBTEND_SH_SET
#define SUBTEND_SH_SET(option, workaround) subtend_compiler_set_workaround(compiler, workaround, options.option);
    SUBTEND_SH_WORKAROUNDS(SUBTEND_SH_SET)
#undef SUBTEND_SH_SET
    // This interface has no way to ask the host for a uniform.
    subtend_compiler_set_workaround(compiler, "trust_clip_distance_state", true);

    const bool isWebGL = spec == SH_WEBGL_SPEC || spec == SH_WEBGL2_SPEC;
    subtend_compiler_set_option(compiler, SUBTEND_REFUSE_DOUBLE_UNDERSCORES, isWebGL);
    subtend_compiler_set_option(compiler, SUBTEND_CHECK_UNIFORM_PACKING, options.enforcePackingRestrictions);
    subtend_compiler_set_longest_name(compiler, 1024);
    subtend_compiler_hash_names(compiler, resources.HashFunction);
    return compiler;
}

}  // namespace detail
}  // namespace sh
