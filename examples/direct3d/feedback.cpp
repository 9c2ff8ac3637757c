// Transform feedback is a draw of its own, which rasterises nothing. Stream output would follow the geometry shader for
// points and the order of rotated indices, so this draw has neither.
#include <cmath>
#include <stdexcept>

#include "host.h"

// What GL captures of each vertex, one name after the other.
static std::vector<D3D11_SO_DECLARATION_ENTRY> stream_entries(const json &captured) {
    std::vector<D3D11_SO_DECLARATION_ENTRY> entries;
    for (const json &varying : captured) {
        for (const json &piece : varying.at("pieces")) {
            entries.push_back({0, "TEXCOORD", piece.at("index"), piece.at("component"), piece.at("count"), 0});
        }
    }
    return entries;
}

ComPtr<ID3D11Buffer> begin_feedback(const Gpu &gpu, const Program &program, const json &captured, UINT vertices) {
    const auto entries = stream_entries(captured);
    UINT stride = 0;
    for (const auto &entry : entries) stride += 4 * entry.ComponentCount;
    ComPtr<ID3D11GeometryShader> capture;
    check(gpu.device->CreateGeometryShaderWithStreamOutput(program.vertex.data(), program.vertex.size(), entries.data(),
                                                           entries.size(), &stride, 1, D3D11_SO_NO_RASTERIZED_STREAM,
                                                           nullptr, &capture),
          "create the stream output");
    gpu.context->GSSetShader(capture.Get(), nullptr, 0);

    const auto buffer = make_buffer(gpu, std::vector<uint32_t>(vertices * stride / 4), D3D11_BIND_STREAM_OUTPUT);
    const UINT offset = 0;
    gpu.context->SOSetTargets(1, buffer.GetAddressOf(), &offset);
    return buffer;
}

static std::vector<uint32_t> read_back(const Gpu &gpu, ID3D11Buffer *buffer) {
    D3D11_BUFFER_DESC description;
    buffer->GetDesc(&description);
    description.Usage = D3D11_USAGE_STAGING;
    description.BindFlags = 0;
    description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ComPtr<ID3D11Buffer> copy;
    check(gpu.device->CreateBuffer(&description, nullptr, &copy), "create a staging buffer");
    gpu.context->CopyResource(copy.Get(), buffer);

    D3D11_MAPPED_SUBRESOURCE mapped;
    check(gpu.context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "read the captured vertices");
    const uint32_t *first = static_cast<const uint32_t *>(mapped.pData);
    const std::vector<uint32_t> words(first, first + description.ByteWidth / 4);
    gpu.context->Unmap(copy.Get(), 0);
    return words;
}

void end_feedback(const Gpu &gpu, ID3D11Buffer *buffer, const json &captured, const std::vector<uint32_t> &corners,
                  const json &scene) {
    gpu.context->SOSetTargets(0, nullptr, nullptr);
    const std::vector<uint32_t> words = read_back(gpu, buffer);
    size_t at = 0;
    for (size_t vertex = 0; vertex < corners.size(); vertex++) {
        for (const json &varying : captured) {
            const std::string name = varying.at("name");
            const json &by_corner = scene.at("feedback").at(name);
            for (double expected : by_corner.at(corners[vertex] % by_corner.size())) {
                const double actual = decode(parse_numeric_type(varying.at("type")).scalar, words.at(at++));
                if (std::abs(actual - expected) <= TOLERANCE) continue;
                throw std::runtime_error("vertex " + std::to_string(vertex) + " of " + name + " has " +
                                         std::to_string(actual) + ", not " + std::to_string(expected));
            }
        }
    }
    if (at != words.size()) throw std::runtime_error("more was captured than the scene expects");
}
