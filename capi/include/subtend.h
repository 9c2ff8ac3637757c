// The C API of subtend. Generated from capi/src: `UPDATE_FIXTURES=1 cargo test -p subtend-capi` rewrites it.
//
// Ownership. A pointer that a function returns without `const` is yours, until you pass it to its type's `_free`
// function. Each is independent of the others and of the arguments that made it. Every other pointer that you get is
// borrowed from the object that you asked, and lives as long as that does. Strings end in a NUL.
//
// Threads. Any number of threads may use an object through `const` pointers at once.
//
// Failure. An invalid shader or program is an object whose `_is_valid` is false. A function that is given NULL or an
// unknown constant returns NULL, false or, for a location or index, -1.
// Nothing unwinds into the caller.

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

// A varying's interpolation.
#define SUBTEND_SMOOTH 0

#define SUBTEND_FLAT 1

#define SUBTEND_NOPERSPECTIVE 2

// Where in a pixel a varying is sampled.
#define SUBTEND_CENTER 0

#define SUBTEND_CENTROID 1

#define SUBTEND_SAMPLE 2

// An option. Puts `#line` in HLSL.
#define SUBTEND_LINE_DIRECTIVES 0

// Refuses shaders whose running time could depend on a texel.
#define SUBTEND_RESTRICT_TIMING 1

// Refuses a name that contains `__`, as ANGLE does.
#define SUBTEND_REFUSE_DOUBLE_UNDERSCORES 2

// Refuses uniforms that do not pack into the limits. It alone is on by default.
#define SUBTEND_CHECK_UNIFORM_PACKING 3

// Adds the warnings for authors to a shader's diagnostics. They stay out of its log.
#define SUBTEND_LINT 4

// The settings of one context.
typedef struct SubtendCompiler SubtendCompiler;

// The outcome of a link.
typedef struct SubtendProgram SubtendProgram;

// The outcome of a compile.
typedef struct SubtendShader SubtendShader;

// Bytes or text. A NUL follows them.
typedef struct SubtendBytes {
  const char *data;
  size_t length;
} SubtendBytes;

// A SHA-256 hash of all that a result depends on.
typedef struct SubtendKey {
  uint8_t bytes[32];
} SubtendKey;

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

// A variable for `subtend_fits_in_rows`. `size` is 1 if it is no array.
typedef struct SubtendPacked {
  uint32_t gl_type;
  uint32_t size;
} SubtendPacked;

// What `getActiveAttrib` reports. Its size is always 1.
typedef struct SubtendActiveAttribute {
  const char *name;
  const char *mapped_name;
  uint32_t gl_type;
  // -1 for `gl_VertexID` and `gl_InstanceID`.
  int64_t location;
} SubtendActiveAttribute;

// Where one stage of a program for Direct3D has a uniform that is in no block.
typedef struct SubtendPlacement {
  // If not, the rest is zero.
  bool is_active;
  // For a sampler: its register.
  uint32_t slot;
  // For any other: in bytes, within `b0`.
  uint32_t offset;
  uint32_t array_stride;
  uint32_t matrix_stride;
} SubtendPlacement;

// What `getActiveUniform` and `getActiveUniforms` report.
typedef struct SubtendActiveUniform {
  // That of an array ends in `[0]`.
  const char *name;
  const char *mapped_name;
  uint32_t gl_type;
  uint32_t gl_precision;
  uint32_t size;
  // These four are -1 if it is in no block.
  int64_t block_index;
  int64_t offset;
  int64_t array_stride;
  int64_t matrix_stride;
  bool is_row_major;
  struct SubtendPlacement vertex;
  struct SubtendPlacement fragment;
} SubtendActiveUniform;

// What `getActiveUniformBlockName` and `getActiveUniformBlockParameter` report.
typedef struct SubtendActiveBlock {
  const char *name;
  const char *mapped_name;
  uint64_t bytes;
  // Its members have the indices from this one on.
  size_t first_uniform;
  size_t uniform_count;
  // -1 if the stage does not reference it; otherwise its constant buffer there, for Direct3D.
  int64_t vertex_slot;
  int64_t fragment_slot;
} SubtendActiveBlock;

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
  uint32_t gl_precision;
} SubtendBinding;

typedef struct SubtendBindings {
  const struct SubtendBinding *items;
  size_t count;
} SubtendBindings;

// A program's active resources, merged over its stages. A position in a list is the index that the GL API takes.
// What transform feedback captures is in the vertex shader's translation.
typedef struct SubtendProgramInterface {
  const struct SubtendActiveAttribute *attributes;
  size_t attribute_count;
  const struct SubtendActiveUniform *uniforms;
  size_t uniform_count;
  const struct SubtendActiveBlock *blocks;
  size_t block_count;
  // The colour outputs that the author declared.
  struct SubtendBindings outputs;
  // `GL_INTERLEAVED_ATTRIBS` or `GL_SEPARATE_ATTRIBS`.
  uint32_t feedback_mode;
  int64_t view_count;
} SubtendProgramInterface;

// What `getUniformLocation` finds: a uniform that is in no block, or one element of it.
typedef struct SubtendUniformLocation {
  size_t index;
  uint32_t element;
  // The elements from this one to the end.
  uint32_t count;
  // The name to give a GL driver.
  const char *mapped_name;
  struct SubtendPlacement vertex;
  struct SubtendPlacement fragment;
} SubtendUniformLocation;

// One error or warning.
typedef struct SubtendDiagnostic {
  bool is_error;
  // Its stable name in docs/diagnostics.md, such as "type-mismatch".
  const char *code;
  const char *message;
  // Where it starts in its piece of source, from 1; 0 if it is about no text.
  size_t line;
  size_t column;
} SubtendDiagnostic;

typedef struct SubtendDiagnostics {
  const struct SubtendDiagnostic *items;
  size_t count;
} SubtendDiagnostics;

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
  // Empty if it is no struct, or one without a name.
  const char *struct_name;
  // Such as SUBTEND_FLAT.
  uint32_t interpolation;
  // Such as SUBTEND_CENTROID.
  uint32_t sampling;
  // From `layout(index = N)`, or -1.
  int64_t blend_index;
  // For a member of a block.
  bool is_row_major;
} SubtendVariable;

typedef struct SubtendVariables {
  const struct SubtendVariable *items;
  size_t count;
} SubtendVariables;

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
  // Its members as they are declared.
  struct SubtendVariables members;
  // Empty if it has none.
  const char *instance_name;
  bool is_statically_used;
} SubtendBlock;

// A name in the source, and that name in ESSL or GLSL.
typedef struct SubtendName {
  const char *name;
  const char *mapped_name;
} SubtendName;

// All that a stage declares, used or not.
typedef struct SubtendInterface {
  struct SubtendVariables attributes;
  struct SubtendVariables uniforms;
  struct SubtendVariables varyings;
  struct SubtendVariables outputs;
  const struct SubtendBlock *blocks;
  size_t block_count;
  // From `layout(num_views = N) in;`, or -1.
  int64_t view_count;
  // Those of all the variables, fields and blocks above that the author declared, sorted.
  const struct SubtendName *names;
  size_t name_count;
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
  // For Direct3D: the bytes of `b0` and of `b1`.
  uint64_t uniform_buffer_size;
  uint64_t driver_buffer_size;
} SubtendTranslation;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library, such as "0.1.0".
const char *subtend_version(void);

void subtend_bytes_free(struct SubtendBytes *bytes);

// The shader for a cache or another process; NULL if it is invalid.
struct SubtendBytes *subtend_shader_to_bytes(const struct SubtendShader *shader);

// NULL if the bytes are damaged or from another version. `compiler` has the limits for `subtend_shader_translation`.
struct SubtendShader *subtend_shader_from_bytes(const struct SubtendCompiler *compiler,
                                                const char *data,
                                                size_t length);

// The program for a cache or another process; NULL if it is invalid.
struct SubtendBytes *subtend_program_to_bytes(const struct SubtendProgram *program);

// NULL if the bytes are damaged or from another version.
struct SubtendProgram *subtend_program_from_bytes(const char *data, size_t length);

// Sets `key` to one that changes with the version and with every setting.
bool subtend_compiler_key(const struct SubtendCompiler *compiler, struct SubtendKey *key);

// Sets `key` to that of what `subtend_compile` gives for these arguments.
bool subtend_shader_key(const struct SubtendCompiler *compiler,
                        uint32_t stage,
                        const struct SubtendSource *sources,
                        size_t count,
                        struct SubtendKey *key);

// Sets `key` to that of what `subtend_link` gives for the shaders that have these keys.
bool subtend_program_key(const struct SubtendCompiler *compiler,
                         struct SubtendKey vertex,
                         struct SubtendKey fragment,
                         const struct SubtendLinkOptions *options,
                         struct SubtendKey *key);

// A compiler with the default limits and no extensions.
struct SubtendCompiler *subtend_compiler_new(uint32_t spec, uint32_t target);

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

// Completes one stage without the other, as `subtend_shader_translation` does but with the attribute locations of
// `options`. The result has that stage's translation and a log, and answers no other query.
struct SubtendProgram *subtend_translate_alone(const struct SubtendCompiler *compiler,
                                               const struct SubtendShader *shader,
                                               const struct SubtendLinkOptions *options);

// Whether the arrays fit in `rows` of four components, by ESSL 1.00 Appendix A.7. Samplers take no room.
bool subtend_fits_in_rows(const struct SubtendPacked *arrays, size_t count, uint32_t rows);

// The program's active resources; NULL if it is invalid.
const struct SubtendProgramInterface *subtend_program_interface(const struct SubtendProgram *program);

// `getAttribLocation`.
int64_t subtend_program_attribute_location(const struct SubtendProgram *program, const char *name);

// `getUniformIndices`, for one name.
int64_t subtend_program_uniform_index(const struct SubtendProgram *program, const char *name);

// `getUniformBlockIndex`.
int64_t subtend_program_block_index(const struct SubtendProgram *program, const char *name);

// `getFragDataLocation`.
int64_t subtend_program_output_location(const struct SubtendProgram *program, const char *name);

// `getFragDataIndexEXT`.
int64_t subtend_program_output_blend_index(const struct SubtendProgram *program, const char *name);

// `getUniformLocation`, for a name such as "lights[2].color"; NULL if there is none.
struct SubtendUniformLocation *subtend_program_uniform_location(const struct SubtendProgram *program, const char *name);

void subtend_uniform_location_free(struct SubtendUniformLocation *location);

bool subtend_shader_is_valid(const struct SubtendShader *shader);

// What `getShaderInfoLog` returns.
const char *subtend_shader_log(const struct SubtendShader *shader);

// The entries of that log.
struct SubtendDiagnostics subtend_shader_diagnostics(const struct SubtendShader *shader);

// SUBTEND_VERTEX or SUBTEND_FRAGMENT; 0 if the shader is invalid.
uint32_t subtend_shader_stage(const struct SubtendShader *shader);

// The version of ESSL that the shader is written in, 100 or 300; 0 if it is invalid.
uint32_t subtend_shader_version(const struct SubtendShader *shader);

// Its ESSL or GLSL, which is complete without a link; NULL if it is invalid or for another target.
const char *subtend_shader_code(const struct SubtendShader *shader);

// A name of the GL API, such as "lights[1].color", as it is in the code; NULL if the shader has none such.
struct SubtendBytes *subtend_shader_mapped_name(const struct SubtendShader *shader, const char *name);

// A name that the driver reports, as the author wrote it; NULL if the shader has none such.
struct SubtendBytes *subtend_shader_source_name(const struct SubtendShader *shader, const char *name);

// All that the shader declares; NULL if it is invalid.
const struct SubtendInterface *subtend_shader_interface(const struct SubtendShader *shader);

// The shader's code without a link; NULL if it is invalid, or if no link of it could succeed.
const struct SubtendTranslation *subtend_shader_translation(const struct SubtendShader *shader);

void subtend_shader_free(struct SubtendShader *shader);

bool subtend_program_is_valid(const struct SubtendProgram *program);

// What `getProgramInfoLog` returns.
const char *subtend_program_log(const struct SubtendProgram *program);

// The entries of that log.
struct SubtendDiagnostics subtend_program_diagnostics(const struct SubtendProgram *program);

// The code of one stage; NULL if the program is invalid or has no such stage.
const struct SubtendTranslation *subtend_program_translation(const struct SubtendProgram *program, uint32_t stage);

void subtend_program_free(struct SubtendProgram *program);

// Sets a limit of docs/limits.md, such as "MaxDrawBuffers". False if there is none, or the value is out of range.
bool subtend_compiler_set_limit(struct SubtendCompiler *compiler, const char *limit, int64_t value);

// Turns on an extension such as "WEBGL_draw_buffers" or "GL_EXT_draw_buffers". False if it adds nothing to the
// shading language.
bool subtend_compiler_enable_extension(struct SubtendCompiler *compiler, const char *extension);

// Turns a workaround of docs/workarounds.md, such as "clamp_point_size", on or off. False if there is none.
bool subtend_compiler_set_workaround(struct SubtendCompiler *compiler, const char *workaround, bool is_on);

// Replaces the workarounds by those for a driver: give `GL_VENDOR` and `GL_RENDERER`, or for Direct3D the adapter's
// description as either. False if the compiler only validates.
bool subtend_compiler_choose_workarounds(struct SubtendCompiler *compiler, const char *vendor, const char *renderer);

// Turns an option such as SUBTEND_LINE_DIRECTIVES on or off.
bool subtend_compiler_set_option(struct SubtendCompiler *compiler, uint32_t option, bool is_on);

// Defines a macro before each shader, as `#define` would.
bool subtend_compiler_define(struct SubtendCompiler *compiler, const char *macro_name, const char *body);

// Reads `text` before each shader, and after any prelude that was added earlier.
bool subtend_compiler_add_prelude(struct SubtendCompiler *compiler, const char *text);

// Shortens names in ESSL and GLSL to this length.
bool subtend_compiler_set_longest_name(struct SubtendCompiler *compiler, uint32_t characters);

// Writes names in ESSL and GLSL as `webgl_` and their hash. `hash` may be called from any thread that compiles.
bool subtend_compiler_hash_names(struct SubtendCompiler *compiler, uint64_t (*hash)(const char *name, size_t length));

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
