// Feeds the vertex shader. An attribute is read from TEXCOORD<location>, a matrix from one location per column.
#include "host.h"

// Four components per corner. Those that the scene leaves out are GL's (0, 0, 0, 1).
static std::vector<uint32_t> column_words(NumericType type, UINT column, const json &corners) {
    std::vector<uint32_t> words;
    for (UINT corner = 0; corner < CORNER_COUNT; corner++) {
        const json &values = corners.at(corner % corners.size());
        for (UINT row = 0; row < 4; row++) {
            const UINT at = column * type.rows + row;
            const bool given = row < type.rows && at < values.size();
            words.push_back(encode(type.scalar, given ? values[at].get<double>() : row == 3));
        }
    }
    return words;
}

void bind_attributes(const Gpu &gpu, const json &stage, const Bytecode &vertex_shader, const json &scene) {
    const json unset = json::array({json::array()});
    std::vector<D3D11_INPUT_ELEMENT_DESC> elements;
    for (const json &attribute : stage.at("attributes")) {
        const NumericType type = parse_numeric_type(attribute.at("type"));
        const json corners = scene.at("attributes").value(attribute.at("name").get<std::string>(), unset);
        for (UINT column = 0; column < type.columns; column++) {
            const UINT location = attribute.at("location").get<UINT>() + column;
            const auto buffer = make_buffer(gpu, column_words(type, column, corners), D3D11_BIND_VERTEX_BUFFER);
            const UINT stride = 16, offset = 0;
            gpu.context->IASetVertexBuffers(location, 1, buffer.GetAddressOf(), &stride, &offset);
            // Direct3D does not convert: an `int` or `uint` attribute needs an integer format.
            elements.push_back({"TEXCOORD", location, four_component_format(type.scalar), location, 0,
                                D3D11_INPUT_PER_VERTEX_DATA, 0});
        }
    }
    if (elements.empty()) return;

    ComPtr<ID3D11InputLayout> layout;
    check(gpu.device->CreateInputLayout(elements.data(), elements.size(), vertex_shader.data(), vertex_shader.size(),
                                        &layout),
          "create the input layout");
    gpu.context->IASetInputLayout(layout.Get());
}
