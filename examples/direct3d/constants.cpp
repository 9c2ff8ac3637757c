// Fills a stage's constant buffers: plain uniforms at b0, driver constants at b1, and a register per uniform block.
#include "host.h"

constexpr UINT UNIFORM_REGISTER = 0;
constexpr UINT DRIVER_REGISTER = 1;

// Infinity and NaN arrive as strings.
static double number(const json &value) {
    return value.is_string() ? std::stod(value.get<std::string>()) : value.get<double>();
}

// Lays out `values`, which lists each variable's components element by element and column by column. Whatever has
// no value is zero, which is GL's default for a uniform and for every driver constant.
static std::vector<uint32_t> pack(const json &variables, const json &values) {
    std::vector<uint32_t> words;
    for (const json &variable : variables) {
        const NumericType type = parse_numeric_type(variable.at("type"));
        const json given = values.value(variable.at("name").get<std::string>(), json::array());
        const UINT offset = variable.at("offset"), size = variable.value("size", 1u);
        const UINT array_stride = variable.value("array_stride", 0u);
        const UINT matrix_stride = variable.value("matrix_stride", 0u);

        for (UINT component = 0; component < size * type.columns * type.rows; component++) {
            const UINT row = component % type.rows;
            const UINT column = component / type.rows % type.columns;
            const UINT element = component / type.rows / type.columns;
            const UINT at = (offset + element * array_stride + column * matrix_stride) / 4 + row;
            if (at >= words.size()) words.resize(at + 1);
            if (component < given.size()) words[at] = encode(type.scalar, number(given[component]));
        }
    }
    return words;
}

static json driver_values(const json &stage, const json &scene) {
    const double near_depth = scene.at("depth_range").at(0), far_depth = scene.at("depth_range").at(1);
    json values = sampler_constants(stage, scene);
    values["depth_range"] = {near_depth, far_depth, far_depth - near_depth};
    values["viewport"] = {0, 0, TARGET_SIZE, TARGET_SIZE};
    values["clip_control"] = {int(scene.at("upper_left").get<bool>()), 0};
    values["sample_count"] = json::array({scene.at("samples")});
    return values;
}

static void bind_buffer(const Gpu &gpu, Stage which, UINT slot, std::vector<uint32_t> words) {
    if (words.empty()) return;
    words.resize((words.size() + 3) / 4 * 4);  // A constant buffer holds whole 16-byte registers.
    const auto buffer = make_buffer(gpu, words, D3D11_BIND_CONSTANT_BUFFER);
    switch (which) {
        case Stage::Vertex:
            return gpu.context->VSSetConstantBuffers(slot, 1, buffer.GetAddressOf());
        case Stage::Geometry:
            return gpu.context->GSSetConstantBuffers(slot, 1, buffer.GetAddressOf());
        case Stage::Fragment:
            return gpu.context->PSSetConstantBuffers(slot, 1, buffer.GetAddressOf());
    }
}

void bind_constants(const Gpu &gpu, Stage which, const json &stage, const json &scene) {
    bind_buffer(gpu, which, DRIVER_REGISTER, pack(stage.at("driver"), driver_values(stage, scene)));
    if (which == Stage::Geometry) return;

    bind_buffer(gpu, which, UNIFORM_REGISTER, pack(stage.at("uniforms"), scene.at("uniforms")));
    for (const json &block : stage.at("blocks")) {
        // The std140 bytes of GL's buffer go in unchanged.
        auto words = scene.at("blocks").value(block.at("name").get<std::string>(), std::vector<uint32_t>());
        words.resize(block.at("bytes").get<UINT>() / 4);
        bind_buffer(gpu, which, block.at("register"), words);
    }
}
