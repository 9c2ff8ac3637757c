// Reflection under the names and types of ANGLE's `ShaderVars.h`: the part that Firefox uses.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace sh {

using GLenum = unsigned int;

enum InterpolationType {
    INTERPOLATION_SMOOTH,
    INTERPOLATION_CENTROID,
    INTERPOLATION_SAMPLE,
    INTERPOLATION_FLAT,
    INTERPOLATION_NOPERSPECTIVE,
};

// Where a varying is sampled plays no part in a link.
inline bool InterpolationTypesMatch(InterpolationType a, InterpolationType b) {
    const auto plain = [](InterpolationType type) {
        return type == INTERPOLATION_CENTROID || type == INTERPOLATION_SAMPLE ? INTERPOLATION_SMOOTH : type;
    };
    return plain(a) == plain(b);
}

// Every block is written as std140.
enum BlockLayoutType { BLOCKLAYOUT_STANDARD, BLOCKLAYOUT_STD140 = BLOCKLAYOUT_STANDARD };

struct ShaderVariable {
    // Such as GL_FLOAT_VEC3; 0 for a struct.
    GLenum type = 0;
    GLenum precision = 0;
    std::string name;
    std::string mappedName;
    // Empty, or the one length of an array.
    std::vector<unsigned int> arraySizes;
    bool staticUse = false;
    bool active = false;
    std::vector<ShaderVariable> fields;
    std::string structOrBlockName;
    bool isRowMajorLayout = false;
    int location = -1;
    int index = -1;
    InterpolationType interpolation = INTERPOLATION_SMOOTH;
    bool isInvariant = false;

    bool isArray() const { return !arraySizes.empty(); }
    bool isStruct() const { return !fields.empty(); }
    bool isBuiltIn() const { return name.compare(0, 3, "gl_") == 0; }
    unsigned int getOutermostArraySize() const { return isArray() ? arraySizes.back() : 0; }
    unsigned int getArraySizeProduct() const { return isArray() ? arraySizes.back() : 1; }

    bool isSameUniformAtLinkTime(const ShaderVariable &other) const { return isDeclaredLike(other, true); }
    bool isSameInterfaceBlockFieldAtLinkTime(const ShaderVariable &other) const { return isDeclaredLike(other, true); }

    // ESSL 3.00 lets the stages differ in invariance, and both versions in precision.
    bool isSameVaryingAtLinkTime(const ShaderVariable &other, int shaderVersion = 100) const {
        return isDeclaredLike(other, false) && InterpolationTypesMatch(interpolation, other.interpolation) &&
               (shaderVersion >= 300 || isInvariant == other.isInvariant);
    }

  private:
    bool isDeclaredLike(const ShaderVariable &other, bool withPrecision) const {
        const auto areAlike = [&](const ShaderVariable &a, const ShaderVariable &b) {
            return a.isDeclaredLike(b, withPrecision);
        };
        return name == other.name && type == other.type && arraySizes == other.arraySizes &&
               structOrBlockName == other.structOrBlockName && isRowMajorLayout == other.isRowMajorLayout &&
               (!withPrecision || precision == other.precision) &&
               std::equal(fields.begin(), fields.end(), other.fields.begin(), other.fields.end(), areAlike);
    }
};

using Attribute = ShaderVariable;
using InterfaceBlockField = ShaderVariable;
using OutputVariable = ShaderVariable;
using Uniform = ShaderVariable;
using Varying = ShaderVariable;

struct InterfaceBlock {
    std::string name;
    std::string mappedName;
    std::string instanceName;
    // 0 if it is no array.
    unsigned int arraySize = 0;
    BlockLayoutType layout = BLOCKLAYOUT_STD140;
    bool staticUse = false;
    bool active = false;
    std::vector<ShaderVariable> fields;

    bool isArray() const { return arraySize > 0; }
    unsigned int elementCount() const { return isArray() ? arraySize : 1; }

    bool isSameInterfaceBlockAtLinkTime(const InterfaceBlock &other) const {
        const auto areAlike = [](const ShaderVariable &a, const ShaderVariable &b) {
            return a.isSameInterfaceBlockFieldAtLinkTime(b);
        };
        return name == other.name && arraySize == other.arraySize &&
               std::equal(fields.begin(), fields.end(), other.fields.begin(), other.fields.end(), areAlike);
    }
};

}  // namespace sh
