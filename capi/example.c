// Compiles, links and reflects a program through the C API, and checks each answer. `capi/check` builds and runs it.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "subtend.h"

#define GL_FLOAT_VEC3 0x8B51

static const char VERSION[] = "#version 300 es\n";
static const char VERTEX[] =
    "uniform Camera { float zoom; mat4 view; };\n"
    "in vec3 corner;\n"
    "out vec3 ray;\n"
    "void main() { ray = corner * zoom; gl_Position = view * vec4(corner, 1); }\n";
static const char FRAGMENT[] =
    "precision highp float;\n"
    "struct Light { float power; vec3 tint; };\n"
    "uniform Light sun;\n"
    "in vec3 ray;\n"
    "out vec4 color;\n"
    "void main() { color = vec4(ray * sun.tint, sun.power); }\n";

static SubtendShader *compile(const SubtendCompiler *compiler, uint32_t stage, const char *text) {
    const SubtendSource sources[] = {{VERSION, strlen(VERSION)}, {text, strlen(text)}};
    return subtend_compile(compiler, stage, sources, 2);
}

static uint64_t length_as_hash(const char *name, size_t length) {
    assert(strlen(name) == length);
    return length;
}

static void link_for_direct3d(void) {
    SubtendCompiler *compiler = subtend_compiler_new(SUBTEND_WEBGL2, SUBTEND_HLSL);
    assert(subtend_compiler_set_limit(compiler, "MaxDrawBuffers", 4));
    assert(subtend_compiler_enable_extension(compiler, "WEBGL_multi_draw"));
    SubtendShader *vertex = compile(compiler, SUBTEND_VERTEX, VERTEX);
    SubtendShader *fragment = compile(compiler, SUBTEND_FRAGMENT, FRAGMENT);
    assert(subtend_shader_is_valid(vertex) && subtend_shader_is_valid(fragment));

    const SubtendBindings members = subtend_shader_interface(vertex)->blocks[0].uniforms;
    assert(members.count == 2 && strcmp(members.items[1].name, "view") == 0 && members.items[1].offset == 16);
    const SubtendVariable *sun = &subtend_shader_interface(fragment)->uniforms.items[0];
    assert(sun->is_active && sun->field_count == 2 && sun->fields[1].gl_type == GL_FLOAT_VEC3);

    const SubtendAttributeLocation corner = {"corner", 5};
    const char *captured[] = {"ray"};
    const SubtendLinkOptions options = {&corner, 1, captured, 1, false};
    SubtendProgram *program = subtend_link(compiler, vertex, fragment, &options);

    // The program needs none of them.
    subtend_shader_free(vertex);
    subtend_shader_free(fragment);
    subtend_compiler_free(compiler);

    assert(subtend_program_is_valid(program) && !subtend_program_translation(program, SUBTEND_GEOMETRY));
    const SubtendTranslation *first = subtend_program_translation(program, SUBTEND_VERTEX);
    assert(first->attributes.items[0].slot == 5 && strstr(first->code, "TEXCOORD5") && first->blocks[0].slot == 2);
    assert(first->captured_count == 1 && first->captured[0].pieces[0].count == 3);
    const SubtendBindings uniforms = subtend_program_translation(program, SUBTEND_FRAGMENT)->uniforms;
    for (size_t i = 0; i < uniforms.count; i++) {
        printf("%s is at byte %u of b0\n", uniforms.items[i].name, uniforms.items[i].offset);
    }
    subtend_program_free(program);
}

static void translate_alone_or_refuse(void) {
    SubtendCompiler *compiler = subtend_compiler_new(SUBTEND_WEBGL2, 410);
    assert(subtend_compiler_hash_names(compiler, length_as_hash));
    SubtendShader *valid = compile(compiler, SUBTEND_VERTEX, "in vec4 corner; void main() { gl_Position = corner; }");
    const char *code = subtend_shader_translation(valid)->code;
    assert(strstr(code, "#version 410") == code && strstr(code, "gl_Position = webgl_6;"));

    SubtendShader *invalid = compile(compiler, SUBTEND_FRAGMENT, "void main() { missing; }");
    assert(!subtend_shader_is_valid(invalid) && !subtend_shader_translation(invalid));
    printf("%s", subtend_shader_log(invalid));
    SubtendProgram *program = subtend_link(compiler, valid, invalid, NULL);
    assert(!subtend_program_is_valid(program) && strstr(subtend_program_log(program), "`missing`"));

    assert(!subtend_compiler_new(SUBTEND_WEBGL2, 123) && !subtend_compiler_set_limit(compiler, "MaxNothing", 1));
    assert(!subtend_compile(compiler, SUBTEND_VERTEX, NULL, 1) && !subtend_link(compiler, valid, NULL, NULL));
    subtend_program_free(program);
    subtend_shader_free(valid);
    subtend_shader_free(invalid);
    subtend_shader_free(NULL);
    subtend_compiler_free(compiler);
}

static void query_a_cached_program(void) {
    SubtendCompiler *compiler = subtend_compiler_new(SUBTEND_WEBGL2, SUBTEND_ESSL);
    SubtendShader *compiled = compile(compiler, SUBTEND_VERTEX, VERTEX);
    SubtendBytes *bytes = subtend_shader_to_bytes(compiled);
    SubtendShader *vertex = subtend_shader_from_bytes(compiler, bytes->data, bytes->length);
    assert(subtend_shader_stage(vertex) == SUBTEND_VERTEX && subtend_shader_version(vertex) == 300);
    assert(strcmp(subtend_shader_code(vertex), subtend_shader_code(compiled)) == 0);
    subtend_bytes_free(bytes);

    SubtendShader *fragment = compile(compiler, SUBTEND_FRAGMENT, FRAGMENT);
    SubtendProgram *linked = subtend_link(compiler, vertex, fragment, NULL);
    bytes = subtend_program_to_bytes(linked);
    assert(!subtend_program_from_bytes(bytes->data, bytes->length - 1));
    SubtendProgram *program = subtend_program_from_bytes(bytes->data, bytes->length);
    subtend_bytes_free(bytes);

    const SubtendProgramInterface *active = subtend_program_interface(program);
    assert(active->attribute_count == 1 && active->uniform_count == 4 && active->view_count == -1);
    assert(active->uniforms[subtend_program_uniform_index(program, "view")].offset == 16);
    const SubtendActiveBlock *camera = &active->blocks[subtend_program_block_index(program, "Camera")];
    assert(camera->uniform_count == 2 && camera->vertex_slot >= 0 && camera->fragment_slot == -1);
    assert(subtend_program_attribute_location(program, "corner") == 0);
    assert(subtend_program_output_location(program, "color") == 0);
    assert(subtend_program_output_blend_index(program, "color[0]") == -1);

    SubtendUniformLocation *tint = subtend_program_uniform_location(program, "sun.tint");
    assert(tint->fragment.is_active && !tint->vertex.is_active && !subtend_program_uniform_location(program, "zoom"));
    SubtendBytes *mapped = subtend_shader_mapped_name(fragment, "sun.tint");
    SubtendBytes *source = subtend_shader_source_name(fragment, tint->mapped_name);
    assert(strcmp(mapped->data, tint->mapped_name) == 0 && strcmp(source->data, "sun.tint") == 0);

    subtend_bytes_free(mapped);
    subtend_bytes_free(source);
    subtend_uniform_location_free(tint);
    subtend_program_free(program);
    subtend_program_free(linked);
    subtend_shader_free(compiled);
    subtend_shader_free(vertex);
    subtend_shader_free(fragment);
    subtend_compiler_free(compiler);
}

static void change_settings(void) {
    SubtendCompiler *compiler = subtend_compiler_new(SUBTEND_WEBGL2, SUBTEND_ESSL);
    const SubtendSource source = {VERTEX, strlen(VERTEX)};
    SubtendKey before, after, of_shader, of_program;
    assert(subtend_compiler_key(compiler, &before));
    assert(subtend_compiler_choose_workarounds(compiler, "NVIDIA Corporation", "GeForce"));
    assert(subtend_compiler_key(compiler, &after) && memcmp(&before, &after, sizeof after) != 0);
    assert(subtend_shader_key(compiler, SUBTEND_VERTEX, &source, 1, &of_shader));
    assert(subtend_program_key(compiler, of_shader, of_shader, NULL, &of_program));
    assert(memcmp(&of_shader, &of_program, sizeof of_shader) != 0);

    assert(subtend_compiler_set_workaround(compiler, "init_point_size", true));
    assert(!subtend_compiler_set_workaround(compiler, "nothing", true));
    assert(subtend_compiler_define(compiler, "CORNER", "corner") && subtend_compiler_set_longest_name(compiler, 64));
    assert(subtend_compiler_add_prelude(compiler, "#version 300 es\nin vec4 corner;"));
    SubtendShader *shader = compile(compiler, SUBTEND_VERTEX, "void main() { gl_Position = CORNER; }");
    const SubtendAttributeLocation corner = {"corner", 3};
    const SubtendLinkOptions options = {&corner, 1, NULL, 0, false};
    SubtendProgram *alone = subtend_translate_alone(compiler, shader, &options);
    const SubtendTranslation *translation = subtend_program_translation(alone, SUBTEND_VERTEX);
    assert(translation->attributes.items[0].slot == 3 && strstr(translation->code, "gl_PointSize"));
    assert(subtend_program_diagnostics(alone).count == 0);

    assert(subtend_compiler_set_option(compiler, SUBTEND_REFUSE_DOUBLE_UNDERSCORES, true));
    SubtendShader *refused = compile(compiler, SUBTEND_VERTEX, "int a__b; void main() {}");
    const SubtendDiagnostic *error = subtend_shader_diagnostics(refused).items;
    assert(error->is_error && error->line == 1 && error->column == 5);
    printf("subtend %s: %s\n", subtend_version(), error->code);

    subtend_shader_free(refused);
    subtend_program_free(alone);
    subtend_shader_free(shader);
    subtend_compiler_free(compiler);
}

static void warn_an_author(void) {
    SubtendCompiler *compiler = subtend_compiler_new(SUBTEND_WEBGL2, SUBTEND_VALIDATE_ONLY);
    assert(subtend_compiler_set_option(compiler, SUBTEND_LINT, true));
    SubtendShader *shader = compile(compiler, SUBTEND_VERTEX, "void main() { float x; gl_PointSize = x; }");
    const SubtendDiagnostics found = subtend_shader_diagnostics(shader);
    assert(found.count == 1 && strcmp(found.items[0].code, "unwritten-variable") == 0);
    assert(subtend_shader_is_valid(shader) && strlen(subtend_shader_log(shader)) == 0);
    subtend_shader_free(shader);
    subtend_compiler_free(compiler);
}

int main(void) {
    query_a_cached_program();
    change_settings();
    link_for_direct3d();
    translate_alone_or_refuse();
    warn_an_author();
    return 0;
}
