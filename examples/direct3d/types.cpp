// The GLSL type names of the reflection, and their 32-bit components.
#include <bit>
#include <stdexcept>

#include "host.h"

NumericType parse_numeric_type(const std::string &glsl_name) {
    const auto digit = [](char character) { return UINT(character - '0'); };
    const UINT last = digit(glsl_name.back());
    if (glsl_name == "float") return {Scalar::Float, 1, 1};
    if (glsl_name == "int") return {Scalar::Int, 1, 1};
    if (glsl_name == "uint") return {Scalar::Uint, 1, 1};
    if (glsl_name == "bool") return {Scalar::Bool, 1, 1};
    if (glsl_name.starts_with("vec")) return {Scalar::Float, 1, last};
    if (glsl_name.starts_with("ivec")) return {Scalar::Int, 1, last};
    if (glsl_name.starts_with("uvec")) return {Scalar::Uint, 1, last};
    if (glsl_name.starts_with("bvec")) return {Scalar::Bool, 1, last};
    if (glsl_name.starts_with("mat")) return {Scalar::Float, digit(glsl_name.at(3)), last};
    throw std::runtime_error("not a numeric type: " + glsl_name);
}

uint32_t encode(Scalar scalar, double value) {
    if (scalar == Scalar::Float) return std::bit_cast<uint32_t>(float(value));
    if (scalar == Scalar::Bool) return value != 0;
    return uint32_t(int64_t(value));
}

double decode(Scalar scalar, uint32_t word) {
    if (scalar == Scalar::Float) return std::bit_cast<float>(word);
    if (scalar == Scalar::Int) return int32_t(word);
    return word;
}

DXGI_FORMAT four_component_format(Scalar scalar) {
    if (scalar == Scalar::Float) return DXGI_FORMAT_R32G32B32A32_FLOAT;
    if (scalar == Scalar::Int) return DXGI_FORMAT_R32G32B32A32_SINT;
    return DXGI_FORMAT_R32G32B32A32_UINT;
}
