// The part of ANGLE's `sh::` interface that Firefox's WebGLShaderValidator.cpp calls, on top of subtend's C API.
// It needs C++14, and neither exceptions nor RTTI. docs/embedding.md lists the differences.
#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "../subtend.h"
#include "ShaderOptions.h"
#include "ShaderResults.h"
#include "ShaderVars.h"

using ShHandle = void *;

namespace sh {
namespace detail {

// What an ShHandle points to.
struct Validator {
    GLenum type;
    ShShaderSpec spec;
    ShShaderOutput output;
    ShBuiltInResources resources;
    Results latest;
};

inline Results &Latest(ShHandle handle) { return static_cast<Validator *>(handle)->latest; }

// A struct packs as its fields do, each element of an array of structs by itself.
inline void Flatten(const std::vector<ShaderVariable> &variables, std::vector<SubtendPacked> &flat) {
    for (const ShaderVariable &variable : variables) {
        if (!variable.isStruct()) {
            flat.push_back({variable.type, variable.getArraySizeProduct()});
            continue;
        }
        for (unsigned int element = 0; element < variable.getArraySizeProduct(); element++) {
            Flatten(variable.fields, flat);
        }
    }
}

}  // namespace detail

// There is no global state to set up or to free.
inline bool Initialize() { return true; }
inline bool Finalize() { return true; }

inline void InitBuiltInResources(ShBuiltInResources *resources) { *resources = ShBuiltInResources(); }

// `type` is GL_VERTEX_SHADER or GL_FRAGMENT_SHADER. For any other, this returns null.
inline ShHandle ConstructCompiler(GLenum type, ShShaderSpec spec, ShShaderOutput output,
                                  const ShBuiltInResources *resources) {
    if (!resources || (type != SUBTEND_VERTEX && type != SUBTEND_FRAGMENT)) return nullptr;
    return new detail::Validator{type, spec, output, *resources, {}};
}

inline void Destruct(ShHandle handle) { delete static_cast<detail::Validator *>(handle); }

inline void ClearResults(const ShHandle handle) { detail::Latest(handle) = detail::Results(); }

// Compiles the strings, joined end to end. The results stay until the next call, or `ClearResults`.
inline bool Compile(const ShHandle handle, const char *const shaderStrings[], size_t numStrings,
                    const ShCompileOptions &options) {
    ClearResults(handle);
    auto &validator = *static_cast<detail::Validator *>(handle);
    std::vector<SubtendSource> sources;
    for (size_t i = 0; i < numStrings; i++) {
        sources.push_back({shaderStrings[i], std::strlen(shaderStrings[i])});
    }
    const std::unique_ptr<SubtendCompiler, decltype(&subtend_compiler_free)> compiler(
        detail::NewCompiler(validator.spec, validator.output, validator.resources, options), subtend_compiler_free);
    const std::unique_ptr<SubtendShader, decltype(&subtend_shader_free)> shader(
        subtend_compile(compiler.get(), validator.type, sources.data(), sources.size()), subtend_shader_free);
    return detail::ReadResults(shader.get(), options.variables, validator.latest);
}

inline const std::string &GetInfoLog(const ShHandle handle) { return detail::Latest(handle).infoLog; }
inline const std::string &GetObjectCode(const ShHandle handle) { return detail::Latest(handle).objectCode; }
inline int GetShaderVersion(const ShHandle handle) { return detail::Latest(handle).shaderVersion; }

// -1 if the shader does not say.
inline int GetVertexShaderNumViews(const ShHandle handle) { return detail::Latest(handle).numViews; }

inline const std::vector<ShaderVariable> *GetAttributes(const ShHandle handle) {
    return &detail::Latest(handle).attributes;
}

inline const std::vector<ShaderVariable> *GetUniforms(const ShHandle handle) {
    return &detail::Latest(handle).uniforms;
}

inline const std::vector<ShaderVariable> *GetVaryings(const ShHandle handle) {
    return &detail::Latest(handle).varyings;
}

inline const std::vector<ShaderVariable> *GetOutputVariables(const ShHandle handle) {
    return &detail::Latest(handle).outputs;
}

inline const std::vector<InterfaceBlock> *GetInterfaceBlocks(const ShHandle handle) {
    return &detail::Latest(handle).blocks;
}

// From each name that the GL API can meet to its name in the code.
inline const std::map<std::string, std::string> *GetNameHashingMap(const ShHandle handle) {
    return &detail::Latest(handle).nameMap;
}

// Whether the variables fit in `maxVectors` rows, by ESSL 1.00 Appendix A.7.
inline bool CheckVariablesWithinPackingLimits(int maxVectors, const std::vector<ShaderVariable> &variables) {
    std::vector<SubtendPacked> flat;
    detail::Flatten(variables, flat);
    return maxVectors >= 0 && subtend_fits_in_rows(flat.data(), flat.size(), static_cast<uint32_t>(maxVectors));
}

}  // namespace sh
