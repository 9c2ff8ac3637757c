// The device, its buffers and its errors.
#include <sstream>
#include <stdexcept>

#include "host.h"

void check(HRESULT status, const char *action) {
    if (SUCCEEDED(status)) return;
    std::ostringstream message;
    message << "cannot " << action << ": HRESULT 0x" << std::hex << status;
    throw std::runtime_error(message.str());
}

Gpu open_gpu() {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    Gpu gpu;
    check(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &gpu.device,
                            nullptr, &gpu.context),
          "open a Direct3D 11 device");
    return gpu;
}

ComPtr<ID3D11Buffer> make_buffer(const Gpu &gpu, const std::vector<uint32_t> &words, UINT bind_flags) {
    D3D11_BUFFER_DESC description{};
    description.ByteWidth = words.size() * sizeof(uint32_t);
    description.BindFlags = bind_flags;
    const D3D11_SUBRESOURCE_DATA contents{words.data(), 0, 0};
    ComPtr<ID3D11Buffer> buffer;
    check(gpu.device->CreateBuffer(&description, &contents, &buffer), "create a buffer");
    return buffer;
}
