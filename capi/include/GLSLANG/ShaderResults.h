// What a compile leaves for the `sh::Get…` functions, copied out of subtend's C structs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "../subtend.h"
#include "ShaderVars.h"

namespace sh {
namespace detail {

struct Results {
    std::string infoLog;
    std::string objectCode;
    int shaderVersion = 100;
    int numViews = -1;
    std::vector<ShaderVariable> attributes, uniforms, varyings, outputs;
    std::vector<InterfaceBlock> blocks;
    std::map<std::string, std::string> nameMap;
};

// ANGLE's types give each variable a copy of its struct, and a few lines of nested structs can stand for more copies
// than memory holds. So this stops at a limit.
class Copier {
  public:
    static constexpr size_t kMostBytes = size_t{64} << 20;

    // False if the limit was passed.
    bool Copy(const SubtendInterface &from, Results &to) {
        to.attributes = Variables(from.attributes);
        to.uniforms = Variables(from.uniforms);
        to.varyings = Variables(from.varyings);
        to.outputs = Variables(from.outputs);
        for (size_t i = 0; i < from.block_count; i++) {
            to.blocks.push_back(Block(from.blocks[i]));
        }
        return mBytes <= kMostBytes;
    }

  private:
    static InterpolationType Interpolation(const SubtendVariable &from) {
        if (from.interpolation == SUBTEND_FLAT) return INTERPOLATION_FLAT;
        if (from.interpolation == SUBTEND_NOPERSPECTIVE) return INTERPOLATION_NOPERSPECTIVE;
        if (from.sampling == SUBTEND_CENTROID) return INTERPOLATION_CENTROID;
        return from.sampling == SUBTEND_SAMPLE ? INTERPOLATION_SAMPLE : INTERPOLATION_SMOOTH;
    }

    // The fields of a struct are used, and stored, as `owner` is.
    std::vector<ShaderVariable> Variables(SubtendVariables from, const SubtendVariable *owner = nullptr) {
        std::vector<ShaderVariable> to;
        for (size_t i = 0; i < from.count && mBytes <= kMostBytes; i++) {
            to.push_back(Variable(from.items[i], owner ? *owner : from.items[i]));
        }
        return to;
    }

    ShaderVariable Variable(const SubtendVariable &from, const SubtendVariable &owner) {
        ShaderVariable to;
        to.type = from.gl_type;
        to.precision = from.gl_precision;
        to.name = from.name;
        // ANGLE reports a built-in variable under its own name, unless the host sets it as a uniform.
        to.mappedName = from.is_builtin && to.name != "gl_DrawID" ? from.name : from.mapped_name;
        if (from.array_size > 0) to.arraySizes = {from.array_size};
        to.staticUse = owner.is_statically_used;
        to.active = owner.is_active;
        to.structOrBlockName = from.struct_name;
        to.isRowMajorLayout = owner.is_row_major;
        to.location = static_cast<int>(from.location);
        to.index = static_cast<int>(from.blend_index);
        to.interpolation = Interpolation(from);
        to.isInvariant = from.is_invariant;
        mBytes += sizeof to + to.name.size() + to.mappedName.size() + to.structOrBlockName.size();
        to.fields = Variables({from.fields, from.field_count}, &owner);
        return to;
    }

    InterfaceBlock Block(const SubtendBlock &from) {
        InterfaceBlock to;
        to.name = from.name;
        to.mappedName = from.mapped_name;
        to.instanceName = from.instance_name;
        to.arraySize = from.array_size;
        to.staticUse = from.is_statically_used;
        to.active = from.is_active;
        to.fields = Variables(from.members);
        return to;
    }

    size_t mBytes = 0;
};

// Returns whether the shader is valid.
inline bool ReadResults(const SubtendShader *shader, bool wantsVariables, Results &to) {
    to.infoLog = shader ? subtend_shader_log(shader) : "ERROR: 0:0: the shader could not be read\n";
    const SubtendInterface *declared = subtend_shader_interface(shader);
    if (!declared) return false;
    if (wantsVariables && !Copier().Copy(*declared, to)) {
        to = Results();
        to.infoLog = "ERROR: 0:0: the variables have too many parts; the limit on their reflection is " +
                     std::to_string(Copier::kMostBytes) + " bytes\n";
        return false;
    }
    const char *code = subtend_shader_code(shader);
    to.objectCode = code ? code : "";
    to.shaderVersion = static_cast<int>(subtend_shader_version(shader));
    to.numViews = static_cast<int>(declared->view_count);
    for (size_t i = 0; i < declared->name_count; i++) {
        to.nameMap.emplace_hint(to.nameMap.end(), declared->names[i].name, declared->names[i].mapped_name);
    }
    return true;
}

}  // namespace detail
}  // namespace sh
