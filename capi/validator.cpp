// Uses the `sh::` interface as a browser does, and only what ANGLE's own headers have too, so it builds against either.
//
//   validator                       checks its own shaders; `capi/check` runs this
//   validator webgl1|webgl2 FILE…   prints the verdict and reflection of each .vert or .frag file
#include <cassert>
#include <fstream>
#include <iostream>
#include <sstream>

#include "GLSLANG/ShaderLang.h"

namespace {

constexpr sh::GLenum kVertexShader = 0x8B31, kFragmentShader = 0x8B30;

uint64_t HashName(const char *name, size_t length) { return std::hash<std::string>()(std::string(name, length)); }

ShBuiltInResources Resources(ShShaderSpec spec) {
    ShBuiltInResources resources;
    sh::InitBuiltInResources(&resources);
    resources.HashFunction = HashName;
    resources.MaxVertexAttribs = resources.MaxTextureImageUnits = resources.MaxVertexTextureImageUnits = 16;
    resources.MaxCombinedTextureImageUnits = 32;
    resources.MaxVertexUniformVectors = resources.MaxFragmentUniformVectors = 1024;
    resources.MaxVaryingVectors = resources.MaxVertexOutputVectors = resources.MaxFragmentInputVectors = 28;
    resources.MinProgramTexelOffset = -8;
    resources.MaxProgramTexelOffset = 7;
    resources.MaxDrawBuffers = 8;
    resources.FragmentPrecisionHigh = 1;
    resources.MaxPrivateVariableSizeInBytes = std::min<size_t>(resources.MaxVariableSizeInBytes, 128 << 10);
    if (spec == SH_WEBGL2_SPEC) {
        resources.OVR_multiview = resources.OVR_multiview2 = 1;
        resources.MaxViewsOVR = 4;
    } else {
        resources.EXT_draw_buffers = resources.EXT_frag_depth = 1;
        resources.EXT_shader_texture_lod = resources.OES_standard_derivatives = 1;
    }
    return resources;
}

// All that Firefox sets on any driver.
ShCompileOptions Options() {
    ShCompileOptions options = {};
    options.objectCode = options.variables = options.enforcePackingRestrictions = true;
    options.limitCallStackDepth = options.limitExpressionComplexity = options.clampIndirectArrayBounds = true;
    options.initGLPosition = options.initializeUninitializedLocals = options.initOutputVariables = true;
    options.initGLPointSize = options.regenerateStructNames = options.unfoldShortCircuit = true;
    options.addAndTrueToLoopCondition = options.rewriteTexelFetchOffsetToTexelFetch = true;
    options.removeInvariantAndCentroidForESSL3 = options.scalarizeVecAndMatConstructorArgs = true;
    return options;
}

struct Compiled {
    bool isValid = false;
    std::string log, code;
    int version = 0, views = 0;
    std::vector<sh::ShaderVariable> attributes, uniforms, varyings, outputs;
    std::vector<sh::InterfaceBlock> blocks;
    std::map<std::string, std::string> names;
};

Compiled Compile(sh::GLenum type, ShShaderSpec spec, const std::string &source,
                 ShShaderOutput output = SH_GLSL_450_CORE_OUTPUT) {
    const ShBuiltInResources resources = Resources(spec);
    const ShHandle handle = sh::ConstructCompiler(type, spec, output, &resources);
    const char *const strings[] = {source.c_str()};
    Compiled result;
    result.isValid = sh::Compile(handle, strings, 1, Options());
    result.log = sh::GetInfoLog(handle);
    if (result.isValid) {
        result.code = sh::GetObjectCode(handle);
        result.version = sh::GetShaderVersion(handle);
        result.views = sh::GetVertexShaderNumViews(handle);
        result.attributes = *sh::GetAttributes(handle);
        result.uniforms = *sh::GetUniforms(handle);
        result.varyings = *sh::GetVaryings(handle);
        result.outputs = *sh::GetOutputVariables(handle);
        result.blocks = *sh::GetInterfaceBlocks(handle);
        result.names = *sh::GetNameHashingMap(handle);
    }
    sh::ClearResults(handle);
    sh::Destruct(handle);
    return result;
}

template <typename Declaration>
const Declaration *Find(const std::vector<Declaration> &list, const std::string &name) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const Declaration &it) { return it.name == name; });
    return found == list.end() ? nullptr : &*found;
}

bool CanLink(const Compiled &vertex, const Compiled &fragment) {
    bool isSound = vertex.isValid && fragment.isValid && vertex.version == fragment.version;
    for (const auto &uniform : fragment.uniforms) {
        const auto *other = Find(vertex.uniforms, uniform.name);
        isSound &= !other || other->isSameUniformAtLinkTime(uniform);
    }
    for (const auto &block : fragment.blocks) {
        const auto *other = Find(vertex.blocks, block.name);
        isSound &= !other || other->isSameInterfaceBlockAtLinkTime(block);
    }
    std::vector<sh::ShaderVariable> packed;
    for (const auto &input : fragment.varyings) {
        const auto *output = Find(vertex.varyings, input.name);
        isSound &= output ? output->isSameVaryingAtLinkTime(input, vertex.version) : input.isBuiltIn() || !input.staticUse;
        if (input.staticUse && (!output || output->staticUse)) packed.push_back(input);
    }
    return isSound && sh::CheckVariablesWithinPackingLimits(28, packed);
}

// What a search of the code says of an ESSL 1.00 shader's colour outputs.
std::string DrawBuffers(const Compiled &shader) {
    const auto mentions = [&](const std::string &name) {
        return shader.code.find("(gl_" + name) != std::string::npos ||
               shader.code.find("(webgl_" + name) != std::string::npos;
    };
    return mentions("FragData[1]") ? "all" : mentions("FragColor") || mentions("FragData") ? "one" : "none";
}

void Print(const Compiled &shader, const std::string &path, const std::vector<sh::ShaderVariable> &variables) {
    for (const auto &it : variables) {
        const auto mapped = shader.names.find(it.name);
        std::cout << path << it.name << " mapped=" << it.mappedName
                  << " in_map=" << (mapped != shader.names.end() && mapped->second == it.mappedName)
                  << " type=" << it.type << " precision=" << it.precision << " array=" << it.getOutermostArraySize()
                  << " struct=" << it.structOrBlockName << " location=" << it.location
                  << " interpolation=" << it.interpolation << " invariant=" << it.isInvariant
                  << " row_major=" << it.isRowMajorLayout << " used=" << it.staticUse << " active=" << it.active << "\n";
        Print(shader, path + it.name + ".", it.fields);
    }
}

void Print(const std::string &file, const Compiled &shader) {
    std::cout << file << ":shader valid=" << shader.isValid << " version=" << shader.version << " views=" << shader.views
              << " draw_buffers=" << (shader.version == 100 ? DrawBuffers(shader) : "declared") << "\n";
    Print(shader, file + ":attribute:", shader.attributes);
    Print(shader, file + ":uniform:", shader.uniforms);
    Print(shader, file + ":varying:", shader.varyings);
    Print(shader, file + ":output:", shader.outputs);
    for (const auto &it : shader.blocks) {
        std::cout << file << ":block:" << it.name << " mapped=" << it.mappedName << " instance=" << it.instanceName
                  << " array=" << it.arraySize << " used=" << it.staticUse << " active=" << it.active << "\n";
        Print(shader, file + ":block:" + it.name + ".", it.fields);
    }
}

Compiled Modern(sh::GLenum type, const std::string &declarations, const std::string &body = "") {
    const std::string start = "#version 300 es\n#extension GL_OVR_multiview2 : enable\nprecision highp float;\n";
    return Compile(type, SH_WEBGL2_SPEC, start + declarations + " void main() { " + body + " }");
}

void CheckReflection() {
    const Compiled shader = Modern(kVertexShader,
                                   "layout(num_views = 2) in; in vec3 corner; flat out int id;"
                                   "uniform struct Light { vec3 tint[2]; } sun; uniform Camera { mat4 view; } eyes[2];",
                                   "id = gl_VertexID; gl_Position = eyes[1].view * vec4(corner + sun.tint[1], 1);");
    assert(shader.isValid && shader.version == 300 && shader.views == 2);
    assert(Find(shader.attributes, "gl_VertexID")->staticUse && Find(shader.attributes, "corner")->type == 0x8B51);
    assert(Find(shader.varyings, "id")->interpolation == sh::INTERPOLATION_FLAT);
    const sh::ShaderVariable &tint = Find(shader.uniforms, "sun")->fields.at(0);
    assert(tint.getOutermostArraySize() == 2 && shader.names.at("tint") == tint.mappedName);
    assert(shader.code.find(tint.mappedName) != std::string::npos && tint.mappedName.find("webgl_") == 0);
    assert(shader.blocks.at(0).instanceName == "eyes" && shader.blocks.at(0).arraySize == 2);

    const Compiled refused = Compile(kVertexShader, SH_WEBGL_SPEC, "\nvoid main() { gl_PointSize = 1; }");
    assert(!refused.isValid && refused.log.find("ERROR: 0:2: ") == 0);
}

void CheckLinks() {
    const auto links = [](const std::string &vertex, const std::string &fragment, const std::string &use = "") {
        const Compiled stages[] = {Modern(kVertexShader, vertex, use), Modern(kFragmentShader, fragment, use)};
        assert(stages[0].isValid && stages[1].isValid);
        return CanLink(stages[0], stages[1]);
    };
    assert(links("centroid out vec2 v;", "in lowp vec2 v;") && !links("flat out vec2 v;", "in vec2 v;"));
    assert(links("uniform float u;", "uniform float u;") && !links("uniform float u;", "uniform lowp float u;"));
    assert(!links("uniform B { mat2 m; };", "uniform B { layout(row_major) mat2 m; };"));
    assert(links("out vec3 a[28]; out float b[28];", "in vec3 a[28]; in float b[28];", "a[0]; b[0];"));
    assert(!links("out vec3 a[28]; out vec2 b[1];", "in vec3 a[28]; in vec2 b[1];", "a[0]; b[0];"));
}

void CheckColorOutputs() {
    for (const ShShaderOutput output : {SH_ESSL_OUTPUT, SH_GLSL_COMPATIBILITY_OUTPUT, SH_GLSL_330_CORE_OUTPUT}) {
        const auto found = [&](const std::string &start, const std::string &body) {
            return DrawBuffers(Compile(kFragmentShader, SH_WEBGL_SPEC, start + "void main() { " + body + " }", output));
        };
        const std::string several = "#extension GL_EXT_draw_buffers : require\n";
        assert(found("", "") == "none" && found(several, "") == "none");
        assert(found("", "gl_FragColor = vec4(1);") == "one" && found("", "gl_FragData[0].x = 1.0;") == "one");
        assert(found(several, "gl_FragColor = vec4(1);") == "all" && found(several, "gl_FragData[2].x = 1.0;") == "all");
    }
}

}  // namespace

int main(int count, char **arguments) {
    sh::Initialize();
    if (count == 1) {
        CheckReflection();
        CheckLinks();
        CheckColorOutputs();
    }
    for (int i = 2; i < count; i++) {
        const std::string file = arguments[i];
        const ShShaderSpec spec = std::string(arguments[1]) == "webgl2" ? SH_WEBGL2_SPEC : SH_WEBGL_SPEC;
        const bool isVertex = file.size() >= 5 && file.substr(file.size() - 5) == ".vert";
        std::ifstream stream(file);
        if (!stream) {
            std::cerr << "cannot read " << file << "\n";
            return 1;
        }
        std::ostringstream source;
        source << stream.rdbuf();
        Print(file, Compile(isVertex ? kVertexShader : kFragmentShader, spec, source.str()));
    }
    sh::Finalize();
    return 0;
}
