// One draw, from a cleared context to the checked pixels.
#include "host.h"

static void bind_fixed_state(const Gpu &gpu, const json &scene) {
    const json &range = scene.at("depth_range");
    const D3D11_VIEWPORT viewport{0, 0, TARGET_SIZE, TARGET_SIZE, range.at(0), range.at(1)};
    gpu.context->RSSetViewports(1, &viewport);

    D3D11_RASTERIZER_DESC rasterizer{};
    rasterizer.FillMode = D3D11_FILL_SOLID;
    rasterizer.CullMode = D3D11_CULL_NONE;     // Points must never be culled, whatever GL's state is.
    rasterizer.FrontCounterClockwise = FALSE;  // GL's counter-clockwise front, after the vertex shader's flip of y.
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

static void draw_corners(const Gpu &gpu, bool points, UINT instances) {
    if (points) {
        gpu.context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
        gpu.context->DrawInstanced(CORNER_COUNT, instances, 0, 0);
        return;
    }
    const std::vector<uint32_t> indices = with_last_vertex_first({0, 1, 2, 2, 1, 3});
    gpu.context->IASetIndexBuffer(make_buffer(gpu, indices, D3D11_BIND_INDEX_BUFFER).Get(), DXGI_FORMAT_R32_UINT, 0);
    gpu.context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    gpu.context->DrawIndexedInstanced(indices.size(), instances, 0, 0, 0);
}

void draw_and_check(const Gpu &gpu, const Program &program, const json &reply, const json &scene) {
    const json &vertex = reply.at("vertex"), &fragment = reply.at("fragment");
    const bool points = scene.at("points");

    gpu.context->ClearState();
    bind_program(gpu, program, points);
    bind_attributes(gpu, vertex, program.vertex.Get(), scene);
    bind_constants(gpu, Stage::Vertex, vertex, scene);
    if (points && program.geometry) bind_constants(gpu, Stage::Geometry, reply.at("geometry"), scene);
    bind_constants(gpu, Stage::Fragment, fragment, scene);
    bind_textures(gpu, Stage::Vertex, vertex, scene);
    bind_textures(gpu, Stage::Fragment, fragment, scene);
    bind_fixed_state(gpu, scene);
    const std::vector<Target> targets = bind_targets(gpu, fragment, scene);

    draw_corners(gpu, points, scene.at("instances"));
    for (const Target &target : targets) check_pixels(gpu, target);
}
