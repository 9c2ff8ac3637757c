// The C API of subtend. Generated from capi/src: `UPDATE_FIXTURES=1 cargo test -p subtend-capi` rewrites it.
//
// Ownership. What `subtend_compiler_new`, `subtend_compile` and `subtend_link` return is yours, until you pass it to
// its `_free` function. Each is independent of the others and of the arguments that made it. Every other pointer that
// you get is borrowed from the object that you asked, and lives as long as that does. Strings end in a NUL.
//
// Threads. Any number of threads may use an object through `const` pointers at once.
//
// Failure. An invalid shader or program is an object whose `_is_valid` is false. A function that is given NULL or an
// unknown constant returns NULL or false. Nothing unwinds into the caller.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A spec.
#define SUBTEND_WEBGL1 0

#define SUBTEND_WEBGL2 1

#define SUBTEND_GLES2 2

#define SUBTEND_GLES3 3

// A target. So is a version of desktop GLSL, from 130 to 450.
#define SUBTEND_VALIDATE_ONLY 0

#define SUBTEND_HLSL 1

#define SUBTEND_ESSL 2

#define SUBTEND_GLSL_COMPATIBILITY 3

#define SUBTEND_DXBC 4

// A stage, with GL's own value. Only a program for Direct3D can have a geometry stage.
#define SUBTEND_VERTEX 35633

#define SUBTEND_FRAGMENT 35632

#define SUBTEND_GEOMETRY 36313

// The settings of one context.
typedef struct SubtendCompiler SubtendCompiler;

// The outcome of a link.
typedef struct SubtendProgram SubtendProgram;

// The outcome of a compile.
typedef struct SubtendShader SubtendShader;

// A piece of source. It need not end in a NUL. Bytes that are not UTF-8 are allowed in comments.
typedef struct SubtendSource {
  const char *text;
  size_t length;
} SubtendSource;

// A call of `bindAttribLocation`.
typedef struct SubtendAttributeLocation {
  const char *name;
  uint32_t location;
} SubtendAttributeLocation;

// What the host has set on a program before linking it. All zero is a valid choice.
typedef struct SubtendLinkOptions {
  const struct SubtendAttributeLocation *locations;
  size_t location_count;
  // The names given to `transformFeedbackVaryings`.
  const char *const *captured;
  size_t captured_count;
  bool is_separate;
} SubtendLinkOptions;

// A declared variable, or a member of a struct or block.
typedef struct SubtendVariable {
  const char *name;
  const char *mapped_name;
  // Such as `GL_FLOAT_VEC3`; 0 for a struct.
  uint32_t gl_type;
  // Such as `GL_HIGH_FLOAT`; 0 unless it is made of floats or integers.
  uint32_t gl_precision;
  // 0 if it is no array.
  uint32_t array_size;
  // From `layout(location = N)`, or -1.
  int64_t location;
  bool is_builtin;
  bool is_statically_used;
  bool is_active;
  bool is_invariant;
  // For a struct.
  const struct SubtendVariable *fields;
  size_t field_count;
} SubtendVariable;

typedef struct SubtendVariables {
  const struct SubtendVariable *items;
  size_t count;
} SubtendVariables;

// An attribute, uniform, sampler, output or driver constant, as the GL API sees it.
typedef struct SubtendBinding {
  // Such as `lights[1].color`. An array is named without `[0]`.
  const char *name;
  const char *mapped_name;
  uint32_t gl_type;
  // 0 if it is no array.
  uint32_t array_size;
  // An attribute's or output's first location, or a sampler's first register.
  uint32_t slot;
  // 1 for the second source of dual-source blending.
  uint32_t blend_index;
  // In bytes, within its block, or for HLSL within its constant buffer.
  uint32_t offset;
  uint32_t array_stride;
  uint32_t matrix_stride;
  bool is_row_major;
} SubtendBinding;

typedef struct SubtendBindings {
  const struct SubtendBinding *items;
  size_t count;
} SubtendBindings;

// A declared uniform block.
typedef struct SubtendBlock {
  const char *name;
  const char *mapped_name;
  // 0 if it is no array.
  uint32_t array_size;
  uint64_t bytes;
  bool is_active;
  // Its members, flattened, with their std140 offsets.
  struct SubtendBindings uniforms;
} SubtendBlock;

// All that a stage declares, used or not.
typedef struct SubtendInterface {
  struct SubtendVariables attributes;
  struct SubtendVariables uniforms;
  struct SubtendVariables varyings;
  struct SubtendVariables outputs;
  const struct SubtendBlock *blocks;
  size_t block_count;
} SubtendInterface;

// A uniform block that needs a buffer, or one element of an array of them.
typedef struct SubtendBlockBinding {
  const char *name;
  const char *mapped_name;
  // For HLSL: its constant buffer.
  uint32_t slot;
  uint64_t bytes;
} SubtendBlockBinding;

// For HLSL: components of the vertex shader's output `TEXCOORD<index>`.
typedef struct SubtendPiece {
  uint32_t index;
  uint32_t component;
  uint32_t count;
} SubtendPiece;

// What transform feedback captures under one name.
typedef struct SubtendCaptured {
  const char *name;
  const char *mapped_name;
  uint32_t gl_type;
  uint32_t size;
  const struct SubtendPiece *pieces;
  size_t piece_count;
} SubtendCaptured;

// Complete code for one stage, and where each active value goes.
typedef struct SubtendTranslation {
  // Text; or for SUBTEND_DXBC the bytecode, which has zeros in it, so go by the length.
  const char *code;
  size_t code_length;
  struct SubtendBindings attributes;
  struct SubtendBindings uniforms;
  struct SubtendBindings samplers;
  struct SubtendBindings outputs;
  struct SubtendBindings driver_constants;
  const struct SubtendBlockBinding *blocks;
  size_t block_count;
  const struct SubtendCaptured *captured;
  size_t captured_count;
} SubtendTranslation;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A compiler with the default limits and no extensions.
struct SubtendCompiler *subtend_compiler_new(uint32_t spec, uint32_t target);

// Sets a limit of docs/limits.md, such as "MaxDrawBuffers". False if there is none, or the value is out of range.
bool subtend_compiler_set_limit(struct SubtendCompiler *compiler, const char *limit, int64_t value);

// Turns on an extension such as "GL_EXT_frag_depth". False if it adds nothing to the shading language.
bool subtend_compiler_enable_extension(struct SubtendCompiler *compiler, const char *extension);

// Writes names in ESSL and GLSL as `webgl_` and their hash. `hash` may be called from any thread that compiles.
bool subtend_compiler_hash_names(struct SubtendCompiler *compiler, uint64_t (*hash)(const char *name, size_t length));

void subtend_compiler_free(struct SubtendCompiler *compiler);

// Compiles one stage from `count` pieces, joined end to end.
struct SubtendShader *subtend_compile(const struct SubtendCompiler *compiler,
                                      uint32_t stage,
                                      const struct SubtendSource *sources,
                                      size_t count);

// Links two stages. `options` may be NULL. If either stage is invalid, so is the program.
struct SubtendProgram *subtend_link(const struct SubtendCompiler *compiler,
                                    const struct SubtendShader *vertex,
                                    const struct SubtendShader *fragment,
                                    const struct SubtendLinkOptions *options);

bool subtend_shader_is_valid(const struct SubtendShader *shader);

// What `getShaderInfoLog` returns.
const char *subtend_shader_log(const struct SubtendShader *shader);

// All that the shader declares; NULL if it is invalid.
const struct SubtendInterface *subtend_shader_interface(const struct SubtendShader *shader);

// The shader's code without a link; NULL if it is invalid, or if no link of it could succeed.
const struct SubtendTranslation *subtend_shader_translation(const struct SubtendShader *shader);

void subtend_shader_free(struct SubtendShader *shader);

bool subtend_program_is_valid(const struct SubtendProgram *program);

// What `getProgramInfoLog` returns.
const char *subtend_program_log(const struct SubtendProgram *program);

// The code of one stage; NULL if the program is invalid or has no such stage.
const struct SubtendTranslation *subtend_program_translation(const struct SubtendProgram *program, uint32_t stage);

void subtend_program_free(struct SubtendProgram *program);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
