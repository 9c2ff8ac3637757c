//! A context's limits and extensions, under ANGLE's names.

use std::ffi::c_char;

use crate::config::{Extension, Extensions, Limits};

/// Hashes `length` bytes of a name, which a NUL follows.
pub type ShHashFunction64 = Option<extern "C" fn(name: *const c_char, length: usize) -> u64>;

macro_rules! resources {
    ($($field:ident = $default:literal,)*) => {
        /// A context's limits, and for each extension 1 if it is turned on. `docs/embedding.md` lists the fields that
        /// count; the others describe stages and extensions that WebGL does not have.
        #[derive(Clone, Copy, Debug)]
        #[allow(missing_docs)]
        pub struct BuiltInResources {
            $(pub $field: i32,)*
            pub HashFunction: ShHashFunction64,
            pub MaxComputeWorkGroupCount: [i32; 3],
            pub MaxComputeWorkGroupSize: [i32; 3],
            pub MaxPointSize: f32,
            pub MaxVariableSizeInBytes: usize,
            pub MaxPrivateVariableSizeInBytes: usize,
        }

        impl BuiltInResources {
            /// Zero throughout.
            pub fn empty() -> BuiltInResources {
                BuiltInResources {
                    $($field: 0,)*
                    HashFunction: None,
                    MaxComputeWorkGroupCount: [0; 3],
                    MaxComputeWorkGroupSize: [0; 3],
                    MaxPointSize: 0.0,
                    MaxVariableSizeInBytes: 0,
                    MaxPrivateVariableSizeInBytes: 0,
                }
            }
        }

        /// The least that OpenGL ES allows, and no extensions.
        impl Default for BuiltInResources {
            fn default() -> BuiltInResources {
                BuiltInResources {
                    $($field: $default,)*
                    MaxComputeWorkGroupCount: [65_535; 3],
                    MaxComputeWorkGroupSize: [128, 128, 64],
                    MaxVariableSizeInBytes: 2 << 30,
                    MaxPrivateVariableSizeInBytes: 1 << 20,
                    ..BuiltInResources::empty()
                }
            }
        }
    };
}

resources! {
    MaxVertexAttribs = 8, MaxVertexUniformVectors = 128, MaxVaryingVectors = 8, MaxVertexTextureImageUnits = 0,
    MaxCombinedTextureImageUnits = 8, MaxTextureImageUnits = 8, MaxFragmentUniformVectors = 16, MaxDrawBuffers = 1,
    OES_standard_derivatives = 0, OES_EGL_image_external = 0, OES_EGL_image_external_essl3 = 0,
    NV_EGL_stream_consumer_external = 0, ARB_texture_rectangle = 0, EXT_blend_func_extended = 0, EXT_draw_buffers = 0,
    EXT_frag_depth = 0, EXT_shader_texture_lod = 0, EXT_shader_framebuffer_fetch = 0,
    EXT_shader_framebuffer_fetch_non_coherent = 0, NV_shader_framebuffer_fetch = 0,
    NV_shader_noperspective_interpolation = 0, ARM_shader_framebuffer_fetch = 0, OVR_multiview = 0, OVR_multiview2 = 0,
    EXT_multisampled_render_to_texture = 0, EXT_multisampled_render_to_texture2 = 0, EXT_YUV_target = 0,
    EXT_geometry_shader = 0, OES_geometry_shader = 0, OES_shader_io_blocks = 0, EXT_shader_io_blocks = 0,
    EXT_gpu_shader5 = 0, EXT_shader_non_constant_global_initializers = 0, OES_texture_storage_multisample_2d_array = 0,
    OES_texture_3D = 0, ANGLE_shader_pixel_local_storage = 0, ANGLE_texture_multisample = 0, ANGLE_multi_draw = 0,
    ANGLE_base_vertex_base_instance = 0, WEBGL_video_texture = 0, APPLE_clip_distance = 0,
    OES_texture_cube_map_array = 0, EXT_texture_cube_map_array = 0, EXT_shadow_samplers = 0,
    OES_shader_multisample_interpolation = 0, OES_shader_image_atomic = 0, EXT_tessellation_shader = 0,
    OES_texture_buffer = 0, EXT_texture_buffer = 0, OES_sample_variables = 0, EXT_clip_cull_distance = 0,
    EXT_primitive_bounding_box = 0, OES_primitive_bounding_box = 0, ANGLE_base_vertex_base_instance_shader_builtin = 0,
    ANDROID_extension_pack_es31a = 0, KHR_blend_equation_advanced = 0, NV_draw_buffers = 0, FragmentPrecisionHigh = 0,
    MaxVertexOutputVectors = 16, MaxFragmentInputVectors = 15, MinProgramTexelOffset = -8, MaxProgramTexelOffset = 7,
    MaxFragmentUniformBlocks = 12, MaxVertexUniformBlocks = 12, MaxDualSourceDrawBuffers = 0, MaxViewsOVR = 4,
    MaxExpressionComplexity = 256, MaxCallStackDepth = 256, MaxFunctionParameters = 1024,
    MinProgramTextureGatherOffset = -8, MaxProgramTextureGatherOffset = 7, MaxImageUnits = 4, MaxSamples = 4,
    MaxVertexImageUniforms = 0, MaxFragmentImageUniforms = 0, MaxComputeImageUniforms = 4, MaxCombinedImageUniforms = 4,
    MaxUniformLocations = 1024, MaxCombinedShaderOutputResources = 4, MaxComputeUniformComponents = 512,
    MaxComputeTextureImageUnits = 16, MaxComputeAtomicCounters = 8, MaxComputeAtomicCounterBuffers = 1,
    MaxVertexAtomicCounters = 0, MaxFragmentAtomicCounters = 0, MaxCombinedAtomicCounters = 8,
    MaxAtomicCounterBindings = 1, MaxVertexAtomicCounterBuffers = 0, MaxFragmentAtomicCounterBuffers = 0,
    MaxCombinedAtomicCounterBuffers = 1, MaxAtomicCounterBufferSize = 32, MaxUniformBufferBindings = 32,
    MaxShaderStorageBufferBindings = 4, MaxComputeUniformBlocks = 12, MaxGeometryUniformComponents = 1024,
    MaxGeometryUniformBlocks = 12, MaxGeometryInputComponents = 64, MaxGeometryOutputComponents = 64,
    MaxGeometryOutputVertices = 256, MaxGeometryTotalOutputComponents = 1024, MaxGeometryTextureImageUnits = 16,
    MaxGeometryAtomicCounterBuffers = 0, MaxGeometryAtomicCounters = 0, MaxGeometryShaderStorageBlocks = 0,
    MaxGeometryShaderInvocations = 32, MaxGeometryImageUniforms = 0, MaxTessControlInputComponents = 64,
    MaxTessControlOutputComponents = 64, MaxTessControlTextureImageUnits = 16, MaxTessControlUniformComponents = 1024,
    MaxTessControlTotalOutputComponents = 2048, MaxTessControlImageUniforms = 0, MaxTessControlAtomicCounters = 0,
    MaxTessControlAtomicCounterBuffers = 0, MaxTessControlUniformBlocks = 12, MaxTessPatchComponents = 120,
    MaxPatchVertices = 32, MaxTessGenLevel = 64, MaxTessEvaluationInputComponents = 64,
    MaxTessEvaluationOutputComponents = 64, MaxTessEvaluationTextureImageUnits = 16,
    MaxTessEvaluationUniformComponents = 1024, MaxTessEvaluationImageUniforms = 0, MaxTessEvaluationAtomicCounters = 0,
    MaxTessEvaluationAtomicCounterBuffers = 0, MaxTessEvaluationUniformBlocks = 12, SubPixelBits = 8,
    MaxClipDistances = 8, MaxCullDistances = 8, MaxCombinedClipAndCullDistances = 8, MaxPixelLocalStoragePlanes = 0,
    MaxColorAttachmentsWithActivePixelLocalStorage = 0, MaxCombinedDrawBuffersAndPixelLocalStoragePlanes = 0,
}

impl BuiltInResources {
    pub(super) fn limits(&self) -> Limits {
        let count = |value: i32| value.max(0) as u32;
        let bytes = |value: usize| value.min(i32::MAX as usize) as u32;
        Limits {
            max_vertex_attribs: count(self.MaxVertexAttribs),
            max_vertex_uniform_vectors: count(self.MaxVertexUniformVectors),
            max_fragment_uniform_vectors: count(self.MaxFragmentUniformVectors),
            max_varying_vectors: count(self.MaxVaryingVectors),
            max_vertex_output_vectors: count(self.MaxVertexOutputVectors),
            max_fragment_input_vectors: count(self.MaxFragmentInputVectors),
            max_vertex_texture_image_units: count(self.MaxVertexTextureImageUnits),
            max_texture_image_units: count(self.MaxTextureImageUnits),
            max_combined_texture_image_units: count(self.MaxCombinedTextureImageUnits),
            max_draw_buffers: count(self.MaxDrawBuffers),
            max_dual_source_draw_buffers: count(self.MaxDualSourceDrawBuffers),
            min_program_texel_offset: self.MinProgramTexelOffset,
            max_program_texel_offset: self.MaxProgramTexelOffset,
            max_samples: count(self.MaxSamples),
            max_point_size: if self.MaxPointSize < 1.0 {
                Limits::default().max_point_size
            } else {
                self.MaxPointSize as u32
            },
            max_views: count(self.MaxViewsOVR),
            max_clip_distances: count(self.MaxClipDistances),
            max_cull_distances: count(self.MaxCullDistances),
            max_combined_clip_and_cull_distances: count(self.MaxCombinedClipAndCullDistances),
            fragment_precision_high: count(self.FragmentPrecisionHigh),
            max_call_depth: count(self.MaxCallStackDepth),
            max_expression_complexity: count(self.MaxExpressionComplexity),
            max_function_parameters: count(self.MaxFunctionParameters),
            max_variable_size: bytes(self.MaxVariableSizeInBytes),
            max_private_variable_size: bytes(self.MaxPrivateVariableSizeInBytes),
            ..Limits::default()
        }
    }

    pub(super) fn extensions(&self) -> Extensions {
        let flags = [
            (self.OES_standard_derivatives, Extension::StandardDerivatives),
            (self.EXT_frag_depth, Extension::FragDepth),
            (self.EXT_shader_texture_lod, Extension::ShaderTextureLod),
            (self.EXT_draw_buffers, Extension::DrawBuffers),
            (self.ANGLE_multi_draw, Extension::MultiDraw),
            (self.EXT_blend_func_extended, Extension::BlendFuncExtended),
            (self.OVR_multiview2, Extension::Multiview),
            (self.OES_sample_variables, Extension::SampleVariables),
            (self.OES_shader_multisample_interpolation, Extension::MultisampleInterpolation),
            (self.NV_shader_noperspective_interpolation, Extension::NoPerspective),
            (self.EXT_clip_cull_distance, Extension::ClipCullDistance),
        ];
        flags.into_iter().filter(|&(flag, _)| flag != 0).map(|(_, extension)| extension).collect()
    }
}
