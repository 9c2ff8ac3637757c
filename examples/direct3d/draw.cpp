// One draw, from a cleared context to the checked pixels.
#include "host.h"

// The vertex shader flips y, and with it the winding, unless the clip origin is UPPER_LEFT. A point's square is
// clockwise, and must face the front whatever GL's state is.
static bool is_front_counter_clockwise(const json &scene) {
    return !scene.at("points").get<bool>() && scene.at("clockwise") != scene.at("upper_left");
}

static void bind_fixed_state(const Gpu &gpu, const json &scene) {
    const json &range = scene.at("depth_range");
    const D3D11_VIEWPORT viewport{0, 0, TARGET_SIZE, TARGET_SIZE, range.at(0), range.at(1)};
    gpu.context->RSSetViewports(1, &viewport);

    D3D11_RASTERIZER_DESC rasterizer{};
    rasterizer.FillMode = D3D11_FILL_SOLID;
    rasterizer.CullMode = D3D11_CULL_NONE;  // Points must never be culled, whatever GL's state is.
    rasterizer.FrontCounterClockwise = is_front_counter_clockwise(scene);
    rasterizer.DepthClipEnable = TRUE;
    ComPtr<ID3D11RasterizerState> rasterizer_state;
    check(gpu.device->CreateRasterizerState(&rasterizer, &rasterizer_state), "create the rasterizer state");
    gpu.context->RSSetState(rasterizer_state.Get());

    D3D11_DEPTH_STENCIL_DESC depth{};
    depth.DepthEnable = TRUE;
    depth.DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL;
    depth.DepthFunc = D3D11_COMPARISON_ALWAYS;
    ComPtr<ID3D11DepthStencilState> depth_state;
    check(gpu.device->CreateDepthStencilState(&depth, &depth_state), "create the depth state");
    gpu.context->OMSetDepthStencilState(depth_state.Get(), 0);
}

// A `flat` varying comes from a triangle's last vertex in GL and from its first in Direct3D. Rotating keeps the
// winding.
static std::vector<uint32_t> with_last_vertex_first(const std::vector<uint32_t> &triangles) {
    std::vector<uint32_t> rotated;
    for (size_t first = 0; first + 2 < triangles.size(); first += 3) {
        rotated.insert(rotated.end(), {triangles[first + 2], triangles[first], triangles[first + 1]});
    }
    return rotated;
}

static void draw_corners(const Gpu &gpu, const std::vector<uint32_t> &corners, bool points, UINT instances) {
    gpu.context->IASetIndexBuffer(make_buffer(gpu, corners, D3D11_BIND_INDEX_BUFFER).Get(), DXGI_FORMAT_R32_UINT, 0);
    gpu.context->IASetPrimitiveTopology(points ? D3D11_PRIMITIVE_TOPOLOGY_POINTLIST
                                               : D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    gpu.context->DrawIndexedInstanced(corners.size(), instances, 0, 0, 0);
}

void draw_and_check(const Gpu &gpu, const Program &program, const json &reply, const json &scene) {
    const json &vertex = reply.at("vertex"), &fragment = reply.at("fragment");
    const bool points = scene.at("points");
    const auto corners = points ? std::vector<uint32_t>{0, 1, 2, 3} : std::vector<uint32_t>{0, 1, 2, 2, 1, 3};

    gpu.context->ClearState();
    bind_vertex_shader(gpu, program);
    bind_attributes(gpu, vertex, program.vertex, scene);
    bind_constants(gpu, Stage::Vertex, vertex, scene);
    bind_textures(gpu, Stage::Vertex, vertex, scene);
    if (vertex.contains("feedback")) {
        const auto buffer = begin_feedback(gpu, program, vertex.at("feedback"), corners.size());
        // GL captures no strips, so a list of points has the same vertices in the same order.
        draw_corners(gpu, corners, true, 1);
        end_feedback(gpu, buffer.Get(), vertex.at("feedback"), corners, scene);
    }

    bind_later_shaders(gpu, program, points);
    if (points && reply.contains("geometry")) bind_constants(gpu, Stage::Geometry, reply.at("geometry"), scene);
    bind_constants(gpu, Stage::Fragment, fragment, scene);
    bind_textures(gpu, Stage::Fragment, fragment, scene);
    bind_fixed_state(gpu, scene);
    const std::vector<Target> targets = bind_targets(gpu, fragment, scene);
    draw_corners(gpu, points ? corners : with_last_vertex_first(corners), points, scene.at("instances"));
    for (const Target &target : targets) check_pixels(gpu, target);
}
