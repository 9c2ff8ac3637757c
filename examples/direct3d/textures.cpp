// Gives every sampler a texture of its kind. Element i of a sampler is at t<register + i> and s<register + i>.
// A texel holds its own address (see README.md), so a shader can tell which one it got.
#include "host.h"

namespace {

constexpr UINT LEVELS = 3;

enum class Shape { Flat, Array, Cube, Volume };

struct TextureKind {
    Shape shape;
    Scalar scalar;
    bool shadow;

    UINT width() const { return shape == Shape::Cube ? 4 : 8; }
    UINT height() const { return 4; }
    UINT depth() const { return shape == Shape::Volume ? 4 : 1; }
    UINT layers() const { return shape == Shape::Cube ? 6 : shape == Shape::Array ? 3 : 1; }
};

TextureKind parse_sampler_type(const std::string &glsl_name) {
    const auto has = [&](const char *part) { return glsl_name.find(part) != std::string::npos; };
    const Shape shape = has("Cube")    ? Shape::Cube
                        : has("3D")    ? Shape::Volume
                        : has("Array") ? Shape::Array
                                       : Shape::Flat;
    const Scalar scalar = has("isampler") ? Scalar::Int : has("usampler") ? Scalar::Uint : Scalar::Float;
    return {shape, scalar, has("Shadow")};
}

// Rows go in GL's order: the translated shaders need no texture flipped.
std::vector<uint32_t> texels(TextureKind kind, UINT layer, UINT level, double tag) {
    std::vector<uint32_t> words;
    const UINT slices = kind.shape == Shape::Volume ? kind.depth() >> level : 1;
    for (UINT z = layer; z < layer + slices; z++) {
        for (UINT y = 0; y < kind.height() >> level; y++) {
            for (UINT x = 0; x < kind.width() >> level; x++) {
                if (kind.shadow) {
                    words.push_back(encode(Scalar::Float, (1 + x + z) / 16.0 + y / 128.0 + level / 4.0));
                    continue;
                }
                for (double value : {double(x), double(y), double(z), level + tag}) {
                    words.push_back(encode(kind.scalar, value));
                }
            }
        }
    }
    return words;
}

ComPtr<ID3D11Resource> make_texture(const Gpu &gpu, TextureKind kind, double tag) {
    std::vector<std::vector<uint32_t>> images;
    std::vector<D3D11_SUBRESOURCE_DATA> contents;
    for (UINT layer = 0; layer < kind.layers(); layer++) {
        for (UINT level = 0; level < LEVELS; level++) {
            const UINT row_bytes = (kind.width() >> level) * (kind.shadow ? 4 : 16);
            images.push_back(texels(kind, layer, level, tag));
            contents.push_back({images.back().data(), row_bytes, row_bytes * (kind.height() >> level)});
        }
    }

    if (kind.shape == Shape::Volume) {
        D3D11_TEXTURE3D_DESC description{};
        description.Width = kind.width();
        description.Height = kind.height();
        description.Depth = kind.depth();
        description.MipLevels = LEVELS;
        description.Format = four_component_format(kind.scalar);
        description.BindFlags = D3D11_BIND_SHADER_RESOURCE;
        ComPtr<ID3D11Texture3D> texture;
        check(gpu.device->CreateTexture3D(&description, contents.data(), &texture), "create a 3D texture");
        return texture;
    }
    D3D11_TEXTURE2D_DESC description{};
    description.Width = kind.width();
    description.Height = kind.height();
    description.MipLevels = LEVELS;
    description.ArraySize = kind.layers();
    description.Format = kind.shadow ? DXGI_FORMAT_R32_TYPELESS : four_component_format(kind.scalar);
    description.SampleDesc.Count = 1;
    description.BindFlags = D3D11_BIND_SHADER_RESOURCE | (kind.shadow ? D3D11_BIND_DEPTH_STENCIL : 0);
    description.MiscFlags = kind.shape == Shape::Cube ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0;
    ComPtr<ID3D11Texture2D> texture;
    check(gpu.device->CreateTexture2D(&description, contents.data(), &texture), "create a texture");
    return texture;
}

ComPtr<ID3D11ShaderResourceView> make_view(const Gpu &gpu, TextureKind kind, ID3D11Resource *texture) {
    D3D11_SHADER_RESOURCE_VIEW_DESC description{};
    description.Format = kind.shadow ? DXGI_FORMAT_R32_FLOAT : four_component_format(kind.scalar);
    if (kind.shape == Shape::Flat) {
        description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D;
        description.Texture2D = {0, LEVELS};
    } else if (kind.shape == Shape::Volume) {
        description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
        description.Texture3D = {0, LEVELS};
    } else if (kind.shape == Shape::Cube && kind.scalar == Scalar::Float) {
        description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE;
        description.TextureCube = {0, LEVELS};
    } else {
        // An integer cube map is six layers: integers cannot be sampled, and a cube cannot be loaded from.
        description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        description.Texture2DArray = {0, LEVELS, 0, kind.layers()};
    }
    ComPtr<ID3D11ShaderResourceView> view;
    check(gpu.device->CreateShaderResourceView(texture, &description, &view), "create a texture view");
    return view;
}

}  // namespace

void bind_textures(const Gpu &gpu, Stage which, const json &stage, const json &scene) {
    for (const json &sampler : stage.at("samplers")) {
        const TextureKind kind = parse_sampler_type(sampler.at("type"));
        auto tags = scene.at("textures").value(sampler.at("name").get<std::string>(), std::vector<double>());
        tags.resize(sampler.at("size"));
        // An integer texture needs none: the shader loads from it.
        const auto state = kind.scalar == Scalar::Float
                               ? make_sampler(gpu, parse_sampler_state(scene, sampler.at("name")), kind.shadow)
                               : nullptr;

        for (UINT element = 0; element < tags.size(); element++) {
            const UINT slot = sampler.at("register").get<UINT>() + element;
            const auto view = make_view(gpu, kind, make_texture(gpu, kind, tags[element]).Get());
            if (which == Stage::Vertex) {
                gpu.context->VSSetShaderResources(slot, 1, view.GetAddressOf());
                if (state) gpu.context->VSSetSamplers(slot, 1, state.GetAddressOf());
            } else {
                gpu.context->PSSetShaderResources(slot, 1, view.GetAddressOf());
                if (state) gpu.context->PSSetSamplers(slot, 1, state.GetAddressOf());
            }
        }
    }
}
