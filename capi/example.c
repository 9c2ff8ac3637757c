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
    assert(subtend_compiler_enable_extension(compiler, "GL_ANGLE_multi_draw"));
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

int main(void) {
    link_for_direct3d();
    translate_alone_or_refuse();
    return 0;
}
