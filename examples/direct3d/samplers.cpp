// GL's sampler state, in both forms that a stage may need: Direct3D's own, and driver constants for the lookups that
// the code does by itself.
#include <algorithm>
#include <stdexcept>

#include "host.h"

static UINT position_in(std::initializer_list<const char *> names, const std::string &name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::runtime_error("not a value for this sampler parameter: " + name);
    return found - names.begin();
}

SamplerState parse_sampler_state(const json &scene, const std::string &sampler_name) {
    const json given = scene.at("samplers").value(sampler_name, json::object());
    const auto wrap = [&](const char *axis) {
        return Wrap(position_in({"REPEAT", "CLAMP_TO_EDGE", "MIRRORED_REPEAT", "MIRROR_CLAMP_TO_EDGE"},
                                given.value(axis, "REPEAT")));
    };
    const std::string filter = given.value("min_filter", "NEAREST_MIPMAP_NEAREST");
    return {
        .wrap = {wrap("wrap_s"), wrap("wrap_t"), wrap("wrap_r")},
        .minifies_linearly = filter.starts_with("LINEAR"),
        .mipmap = filter.ends_with("_LINEAR")    ? Mipmap::Linear
                  : filter.ends_with("_NEAREST") ? Mipmap::Nearest
                                                 : Mipmap::None,
        .min_lod = std::stof(given.value("min_lod", "-1000")),
        .max_lod = std::stof(given.value("max_lod", "1000")),
        .compare = position_in({"NEVER", "LESS", "EQUAL", "LEQUAL", "GREATER", "NOTEQUAL", "GEQUAL", "ALWAYS"},
                               given.value("compare", "LEQUAL")),
    };
}

static D3D11_TEXTURE_ADDRESS_MODE address_mode(Wrap wrap) {
    if (wrap == Wrap::Clamp) return D3D11_TEXTURE_ADDRESS_CLAMP;
    if (wrap == Wrap::Mirror) return D3D11_TEXTURE_ADDRESS_MIRROR;
    return wrap == Wrap::MirrorClamp ? D3D11_TEXTURE_ADDRESS_MIRROR_ONCE : D3D11_TEXTURE_ADDRESS_WRAP;
}

ComPtr<ID3D11SamplerState> make_sampler(const Gpu &gpu, const SamplerState &state, bool shadow) {
    const auto type = [](bool linear) { return linear ? D3D11_FILTER_TYPE_LINEAR : D3D11_FILTER_TYPE_POINT; };
    D3D11_SAMPLER_DESC description{};
    description.Filter = D3D11_ENCODE_BASIC_FILTER(type(state.minifies_linearly), type(false),
                                                   type(state.mipmap == Mipmap::Linear), shadow);
    description.AddressU = address_mode(state.wrap[0]);
    description.AddressV = address_mode(state.wrap[1]);
    description.AddressW = address_mode(state.wrap[2]);
    // GL and Direct3D list the functions in the same order.
    description.ComparisonFunc = D3D11_COMPARISON_FUNC(D3D11_COMPARISON_NEVER + (shadow ? state.compare : 0));
    description.MaxAnisotropy = 1;
    // Direct3D always has mipmapping. A quarter still rounds to level 0, and still counts as minified.
    description.MaxLOD = state.mipmap == Mipmap::None ? std::min(state.max_lod, 0.25f) : state.max_lod;
    description.MinLOD = std::min(state.min_lod, description.MaxLOD);
    ComPtr<ID3D11SamplerState> sampler;
    check(gpu.device->CreateSamplerState(&description, &sampler), "create a sampler state");
    return sampler;
}

json sampler_constants(const json &stage, const json &scene) {
    constexpr UINT LEQUAL = 3;
    constexpr bool HAS_FLOAT_DEPTHS = true;
    json constants = json::object();
    const auto append = [&](const char *name, std::initializer_list<double> values) {
        for (double value : values) constants[name].push_back(value);
    };
    // The samplers are listed by register, without gaps.
    for (const json &sampler : stage.value("samplers", json::array())) {
        const SamplerState state = parse_sampler_state(scene, sampler.at("name"));
        for (UINT element = 0; element < sampler.at("size").get<UINT>(); element++) {
            append("sampler_wrap", {double(state.wrap[0]), double(state.wrap[1]), double(state.wrap[2])});
            append("sampler_filter", {double(state.minifies_linearly), double(state.mipmap)});
            append("sampler_lod", {std::max(state.min_lod, 0.0f), state.max_lod - 1000});
            append("sampler_compare", {double(state.compare ^ LEQUAL), HAS_FLOAT_DEPTHS});
        }
    }
    return constants;
}
