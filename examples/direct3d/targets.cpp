// Makes a render target for each output that the scene checks, and reads them back. Row 0 is GL's row 0.
#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include "host.h"

static ComPtr<ID3D11Texture2D> make_surface(const Gpu &gpu, DXGI_FORMAT format, UINT bind_flags, UINT samples) {
    D3D11_TEXTURE2D_DESC description{};
    description.Width = description.Height = TARGET_SIZE;
    description.MipLevels = description.ArraySize = 1;
    description.SampleDesc.Count = samples;
    description.Format = format;
    description.BindFlags = bind_flags;
    ComPtr<ID3D11Texture2D> texture;
    check(gpu.device->CreateTexture2D(&description, nullptr, &texture), "create a target");
    return texture;
}

// The output at `location` is SV_Target<location>, and an integer one needs an integer format.
static Scalar output_scalar(const json &stage, UINT location) {
    for (const json &output : stage.at("outputs")) {
        const UINT first = output.at("location"), size = output.at("size");
        if (location >= first && location < first + size) return parse_numeric_type(output.at("type")).scalar;
    }
    return Scalar::Float;
}

static ComPtr<ID3D11RenderTargetView> cleared_color_view(const Gpu &gpu, ID3D11Texture2D *texture, float value) {
    ComPtr<ID3D11RenderTargetView> view;
    check(gpu.device->CreateRenderTargetView(texture, nullptr, &view), "create a target view");
    const float color[4] = {value, value, value, value};
    gpu.context->ClearRenderTargetView(view.Get(), color);
    return view;
}

static ComPtr<ID3D11DepthStencilView> cleared_depth_view(const Gpu &gpu, ID3D11Texture2D *texture) {
    D3D11_DEPTH_STENCIL_VIEW_DESC description{};
    description.Format = DXGI_FORMAT_D32_FLOAT;
    description.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D;
    ComPtr<ID3D11DepthStencilView> view;
    check(gpu.device->CreateDepthStencilView(texture, &description, &view), "create a depth view");
    gpu.context->ClearDepthStencilView(view.Get(), D3D11_CLEAR_DEPTH, 1, 0);
    return view;
}

std::vector<Target> bind_targets(const Gpu &gpu, const json &stage, const json &scene) {
    std::vector<Target> targets;
    ComPtr<ID3D11RenderTargetView> owned_views[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT];
    ID3D11RenderTargetView *views[std::size(owned_views)] = {};
    for (UINT location = 0; location < std::size(views); location++) {
        const std::string key = std::to_string(location);
        if (!scene.at("outputs").contains(key)) continue;
        const Scalar scalar = output_scalar(stage, location);
        const auto texture =
            make_surface(gpu, four_component_format(scalar), D3D11_BIND_RENDER_TARGET, scene.at("samples"));
        owned_views[location] = cleared_color_view(gpu, texture.Get(), scene.at("clear"));
        views[location] = owned_views[location].Get();
        targets.push_back({"output " + key, texture, scalar, 4, scene.at("outputs").at(key)});
    }

    ComPtr<ID3D11DepthStencilView> depth_view;
    if (!scene.at("depth").empty()) {
        const auto texture = make_surface(gpu, DXGI_FORMAT_R32_TYPELESS, D3D11_BIND_DEPTH_STENCIL, 1);
        depth_view = cleared_depth_view(gpu, texture.Get());
        targets.push_back({"depth", texture, Scalar::Float, 1, scene.at("depth")});
    }
    gpu.context->OMSetRenderTargets(std::size(views), views, depth_view.Get());
    return targets;
}

// The mean of each pixel's samples.
static ComPtr<ID3D11Texture2D> resolve(const Gpu &gpu, ID3D11Texture2D *texture) {
    D3D11_TEXTURE2D_DESC description;
    texture->GetDesc(&description);
    if (description.SampleDesc.Count == 1) return texture;
    const auto resolved = make_surface(gpu, description.Format, D3D11_BIND_RENDER_TARGET, 1);
    gpu.context->ResolveSubresource(resolved.Get(), 0, texture, 0, description.Format);
    return resolved;
}

static std::vector<double> read_back(const Gpu &gpu, const Target &target) {
    const auto texture = resolve(gpu, target.texture.Get());
    D3D11_TEXTURE2D_DESC description;
    texture->GetDesc(&description);
    description.Usage = D3D11_USAGE_STAGING;
    description.BindFlags = 0;
    description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ComPtr<ID3D11Texture2D> copy;
    check(gpu.device->CreateTexture2D(&description, nullptr, &copy), "create a staging texture");
    gpu.context->CopyResource(copy.Get(), texture.Get());

    D3D11_MAPPED_SUBRESOURCE mapped;
    check(gpu.context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "read a target");
    std::vector<double> values;
    for (UINT y = 0; y < TARGET_SIZE; y++) {
        const uint32_t *row = static_cast<const uint32_t *>(mapped.pData) + y * mapped.RowPitch / 4;
        for (UINT at = 0; at < TARGET_SIZE * target.components; at++) values.push_back(decode(target.scalar, row[at]));
    }
    gpu.context->Unmap(copy.Get(), 0);
    return values;
}

static std::string describe(const double *components, size_t count) {
    std::ostringstream text;
    for (size_t at = 0; at < count; at++) text << (at ? ", " : "(") << components[at];
    return text.str() + ")";
}

void check_pixels(const Gpu &gpu, const Target &target) {
    if (target.expected.size() > target.components) throw std::runtime_error("too many values for " + target.name);
    const std::vector<double> values = read_back(gpu, target);
    const auto close = [](double expected, double actual) { return std::abs(expected - actual) <= TOLERANCE; };
    for (UINT pixel = 0; pixel < TARGET_SIZE * TARGET_SIZE; pixel++) {
        const double *actual = &values[pixel * target.components];
        if (std::equal(target.expected.begin(), target.expected.end(), actual, close)) continue;
        std::ostringstream message;
        message << target.name << " at (" << pixel % TARGET_SIZE << ", " << pixel / TARGET_SIZE << ") is "
                << describe(actual, target.expected.size()) << ", not "
                << describe(target.expected.data(), target.expected.size());
        throw std::runtime_error(message.str());
    }
}
