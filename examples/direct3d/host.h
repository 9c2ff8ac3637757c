// What the parts of the host share. A `stage` is the "vertex", "geometry" or "fragment" object of a
// `subtend batch` reply. A `scene` holds what a WebGL page would set, under the names that GL uses.
#pragma once

#define NOMINMAX 1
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
constexpr double TOLERANCE = 0.001;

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

using Bytecode = std::vector<BYTE>;

struct Program {
    Bytecode vertex;
    Bytecode geometry;  // Empty unless the vertex shader writes gl_PointSize.
    Bytecode fragment;
};

Program load_program(const json &reply);
bool is_fxc_loaded();
void bind_vertex_shader(const Gpu &gpu, const Program &program);
void bind_later_shaders(const Gpu &gpu, const Program &program, bool points);

// attributes.cpp

void bind_attributes(const Gpu &gpu, const json &stage, const Bytecode &vertex_shader, const json &scene);

// constants.cpp

void bind_constants(const Gpu &gpu, Stage which, const json &stage, const json &scene);

// samplers.cpp

// These two are numbered as the driver constants have them.
enum class Wrap { Repeat, Clamp, Mirror, MirrorClamp };
enum class Mipmap { Linear, Nearest, None };

struct SamplerState {
    Wrap wrap[3];
    bool minifies_linearly;
    Mipmap mipmap;
    float min_lod, max_lod;
    UINT compare;  // GL's function, less GL_NEVER.
};

SamplerState parse_sampler_state(const json &scene, const std::string &sampler_name);
ComPtr<ID3D11SamplerState> make_sampler(const Gpu &gpu, const SamplerState &state, bool shadow);
json sampler_constants(const json &stage, const json &scene);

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

// feedback.cpp

ComPtr<ID3D11Buffer> begin_feedback(const Gpu &gpu, const Program &program, const json &captured, UINT vertices);
void end_feedback(const Gpu &gpu, ID3D11Buffer *buffer, const json &captured, const std::vector<uint32_t> &corners,
                  const json &scene);

// draw.cpp

void draw_and_check(const Gpu &gpu, const Program &program, const json &reply, const json &scene);
