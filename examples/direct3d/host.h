// What the parts of the host share. A `stage` is the "vertex", "geometry" or "fragment" object of a
// `subtend batch` reply. A `scene` holds what a WebGL page would set, under the names that GL uses.
#pragma once

#include <d3d11.h>
#include <wrl/client.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

using Microsoft::WRL::ComPtr;
using nlohmann::json;

constexpr UINT TARGET_SIZE = 8;
constexpr UINT CORNER_COUNT = 4;

enum class Stage { Vertex, Geometry, Fragment };

// device.cpp

struct Gpu {
    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
};

void check(HRESULT status, const char *action);
Gpu open_gpu();
ComPtr<ID3D11Buffer> make_buffer(const Gpu &gpu, const std::vector<uint32_t> &words, UINT bind_flags);

// types.cpp

enum class Scalar { Float, Int, Uint, Bool };

struct NumericType {
    Scalar scalar;
    UINT columns;
    UINT rows;
};

NumericType parse_numeric_type(const std::string &glsl_name);
uint32_t encode(Scalar scalar, double value);
double decode(Scalar scalar, uint32_t word);
DXGI_FORMAT four_component_format(Scalar scalar);

// shaders.cpp

struct Program {
    ComPtr<ID3DBlob> vertex;
    ComPtr<ID3DBlob> geometry;  // Null unless the vertex shader writes gl_PointSize.
    ComPtr<ID3DBlob> fragment;
};

Program compile_program(const json &reply);
void bind_program(const Gpu &gpu, const Program &program, bool points);

// attributes.cpp

void bind_attributes(const Gpu &gpu, const json &stage, ID3DBlob *vertex_shader, const json &scene);

// constants.cpp

void bind_constants(const Gpu &gpu, Stage which, const json &stage, const json &scene);

// textures.cpp

void bind_textures(const Gpu &gpu, Stage which, const json &stage, const json &scene);

// targets.cpp

struct Target {
    std::string name;
    ComPtr<ID3D11Texture2D> texture;
    Scalar scalar;
    UINT components;
    std::vector<double> expected;  // What every pixel must hold after the draw.
};

std::vector<Target> bind_targets(const Gpu &gpu, const json &stage, const json &scene);
void check_pixels(const Gpu &gpu, const Target &target);

// draw.cpp

void draw_and_check(const Gpu &gpu, const Program &program, const json &reply, const json &scene);
