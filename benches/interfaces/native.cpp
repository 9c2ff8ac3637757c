// The rows of the C API and of the C++ headers. Its argument is the folder where main.rs has saved the inputs.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iterator>

#include "GLSLANG/ShaderLang.h"

namespace {

using Clock = std::chrono::steady_clock;
using Work = std::function<void()>;

struct Input {
    std::string vertex, fragment;
};

std::string Read(const std::string &path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

// Prints the microseconds that the work takes at best, for each input. `prepare` is not timed.
void Row(const std::vector<Input> &inputs, const char *wayIn, const char *feature,
         const std::function<Work(const Input &)> &prepare) {
    std::printf("| %s | %s |", wayIn, feature);
    for (const Input &input : inputs) {
        const Work work = prepare(input);
        auto best = Clock::duration::max();
        for (const auto end = Clock::now() + std::chrono::milliseconds(300); Clock::now() < end;) {
            const auto start = Clock::now();
            work();
            best = std::min(best, Clock::now() - start);
        }
        std::printf(" %.1f |", std::chrono::duration<double, std::micro>(best).count());
    }
    std::printf("\n");
}

std::shared_ptr<SubtendShader> Compile(const SubtendCompiler *compiler, uint32_t stage, const std::string &text) {
    const SubtendSource source = {text.data(), text.size()};
    std::shared_ptr<SubtendShader> shader(subtend_compile(compiler, stage, &source, 1), subtend_shader_free);
    assert(subtend_shader_is_valid(shader.get()));
    return shader;
}

void TimeC(const std::vector<Input> &inputs, const char *feature, uint32_t target) {
    SubtendCompiler *compiler = subtend_compiler_new(SUBTEND_WEBGL2, target);
    Row(inputs, "C", feature, [&](const Input &input) {
        return [&] {
            const auto shader = Compile(compiler, SUBTEND_FRAGMENT, input.fragment);
            assert(target == SUBTEND_VALIDATE_ONLY || subtend_shader_translation(shader.get()));
        };
    });
    if (target == SUBTEND_DXBC) {
        Row(inputs, "C", "link dxbc", [&](const Input &input) {
            const auto vertex = Compile(compiler, SUBTEND_VERTEX, input.vertex);
            const auto fragment = Compile(compiler, SUBTEND_FRAGMENT, input.fragment);
            return [=] {
                SubtendProgram *program = subtend_link(compiler, vertex.get(), fragment.get(), nullptr);
                assert(subtend_program_is_valid(program));
                subtend_program_free(program);
            };
        });
    }
    subtend_compiler_free(compiler);
}

void TimeCpp(const std::vector<Input> &inputs) {
    ShBuiltInResources resources;
    sh::InitBuiltInResources(&resources);
    resources.FragmentPrecisionHigh = 1;
    ShCompileOptions options = {};
    options.objectCode = options.variables = true;
    Row(inputs, "C++", "essl", [&](const Input &input) {
        return [&] {
            const ShHandle handle = sh::ConstructCompiler(SUBTEND_FRAGMENT, SH_WEBGL2_SPEC, SH_ESSL_OUTPUT, &resources);
            const char *const text = input.fragment.c_str();
            assert(sh::Compile(handle, &text, 1, options));
            sh::Destruct(handle);
        };
    });
}

}  // namespace

int main(int count, char **arguments) {
    assert(count == 2);
    std::vector<Input> inputs;
    for (const char *name : {"/small", "/ordinary", "/heavy"}) {
        const std::string path = arguments[1] + std::string(name);
        inputs.push_back({Read(path + ".vert"), Read(path + ".frag")});
    }
    TimeC(inputs, "check", SUBTEND_VALIDATE_ONLY);
    TimeC(inputs, "essl", SUBTEND_ESSL);
    TimeC(inputs, "glsl", 330);
    TimeC(inputs, "hlsl", SUBTEND_HLSL);
    TimeC(inputs, "dxbc", SUBTEND_DXBC);
    TimeCpp(inputs);
}
