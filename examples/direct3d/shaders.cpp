// Compiles each stage's `code` as it is: entry point `main`, no macros, includes or flags.
#include <d3dcompiler.h>

#include <stdexcept>

#include "host.h"

static ComPtr<ID3DBlob> compile(const json &reply, const char *stage, const char *profile) {
    const std::string code = reply.at(stage).at("code");
    ComPtr<ID3DBlob> bytecode, log;
    const HRESULT status =
        D3DCompile(code.data(), code.size(), stage, nullptr, nullptr, "main", profile, 0, 0, &bytecode, &log);
    if (FAILED(status) && log) throw std::runtime_error(static_cast<const char *>(log->GetBufferPointer()));
    check(status, "run FXC");
    return bytecode;
}

Program compile_program(const json &reply) {
    Program program;
    program.vertex = compile(reply, "vertex", "vs_5_0");
    if (reply.contains("geometry")) program.geometry = compile(reply, "geometry", "gs_5_0");
    program.fragment = compile(reply, "fragment", "ps_5_0");
    return program;
}

void bind_program(const Gpu &gpu, const Program &program, bool points) {
    ComPtr<ID3D11VertexShader> vertex;
    check(gpu.device->CreateVertexShader(program.vertex->GetBufferPointer(), program.vertex->GetBufferSize(), nullptr,
                                         &vertex),
          "create the vertex shader");
    gpu.context->VSSetShader(vertex.Get(), nullptr, 0);

    // The geometry shader turns a point into a square of gl_PointSize. Lines and triangles go without it.
    ComPtr<ID3D11GeometryShader> geometry;
    if (points && program.geometry) {
        check(gpu.device->CreateGeometryShader(program.geometry->GetBufferPointer(), program.geometry->GetBufferSize(),
                                               nullptr, &geometry),
              "create the geometry shader");
    }
    gpu.context->GSSetShader(geometry.Get(), nullptr, 0);

    ComPtr<ID3D11PixelShader> pixel;
    check(gpu.device->CreatePixelShader(program.fragment->GetBufferPointer(), program.fragment->GetBufferSize(),
                                        nullptr, &pixel),
          "create the pixel shader");
    gpu.context->PSSetShader(pixel.Get(), nullptr, 0);
}
