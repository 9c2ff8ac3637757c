// Gets each stage's bytecode: decoded from `bytecode`, or compiled from `code` as it is, with the entry point `main`
// and no macros, includes or flags.
#include <d3dcompiler.h>
#include <wincrypt.h>

#include <stdexcept>

#include "host.h"

static const char FXC[] = "d3dcompiler_47.dll";

static Bytecode decode_base64(const std::string &text) {
    Bytecode bytes(text.size());
    DWORD size = bytes.size();
    if (!CryptStringToBinaryA(text.data(), text.size(), CRYPT_STRING_BASE64, bytes.data(), &size, nullptr, nullptr)) {
        throw std::runtime_error("the bytecode is not base64");
    }
    bytes.resize(size);
    return bytes;
}

// FXC is loaded at its first use, so a host that takes only bytecode needs no copy of it.
static Bytecode compile(const std::string &code, const char *name, const char *profile) {
    static const auto entry = reinterpret_cast<void (*)()>(GetProcAddress(LoadLibraryA(FXC), "D3DCompile"));
    if (!entry) throw std::runtime_error(std::string("cannot load ") + FXC);
    ComPtr<ID3DBlob> bytecode, log;
    const HRESULT status = reinterpret_cast<pD3DCompile>(entry)(code.data(), code.size(), name, nullptr, nullptr,
                                                                "main", profile, 0, 0, &bytecode, &log);
    if (FAILED(status) && log) throw std::runtime_error(static_cast<const char *>(log->GetBufferPointer()));
    check(status, "run FXC");
    const BYTE *first = static_cast<const BYTE *>(bytecode->GetBufferPointer());
    return {first, first + bytecode->GetBufferSize()};
}

static Bytecode load_stage(const json &reply, const char *name, const char *profile) {
    if (!reply.contains(name)) return {};
    const json &stage = reply.at(name);
    return stage.contains("bytecode") ? decode_base64(stage.at("bytecode")) : compile(stage.at("code"), name, profile);
}

Program load_program(const json &reply) {
    return {load_stage(reply, "vertex", "vs_5_0"), load_stage(reply, "geometry", "gs_5_0"),
            load_stage(reply, "fragment", "ps_5_0")};
}

bool is_fxc_loaded() { return GetModuleHandleA(FXC) != nullptr; }

void bind_vertex_shader(const Gpu &gpu, const Program &program) {
    ComPtr<ID3D11VertexShader> vertex;
    check(gpu.device->CreateVertexShader(program.vertex.data(), program.vertex.size(), nullptr, &vertex),
          "create the vertex shader");
    gpu.context->VSSetShader(vertex.Get(), nullptr, 0);
}

void bind_later_shaders(const Gpu &gpu, const Program &program, bool points) {
    // The geometry shader turns a point into a square of gl_PointSize. Lines and triangles go without it.
    ComPtr<ID3D11GeometryShader> geometry;
    if (points && !program.geometry.empty()) {
        check(gpu.device->CreateGeometryShader(program.geometry.data(), program.geometry.size(), nullptr, &geometry),
              "create the geometry shader");
    }
    gpu.context->GSSetShader(geometry.Get(), nullptr, 0);

    ComPtr<ID3D11PixelShader> pixel;
    check(gpu.device->CreatePixelShader(program.fragment.data(), program.fragment.size(), nullptr, &pixel),
          "create the pixel shader");
    gpu.context->PSSetShader(pixel.Get(), nullptr, 0);
}
