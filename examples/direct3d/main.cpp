// Reads one job a line, {"reply": ..., "scene": ...}, and answers each with {"fxc_seconds": ...,
// "is_fxc_loaded": ..., "error": ...}. The error is empty if the program was accepted and every value is right.
#include <chrono>
#include <iostream>

#include "host.h"

static json run_job(const Gpu &gpu, const std::string &line) {
    json result = {{"fxc_seconds", 0.0}, {"error", ""}};
    try {
        const json job = json::parse(line);
        const auto start = std::chrono::steady_clock::now();
        const Program program = load_program(job.at("reply"));
        result["fxc_seconds"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        draw_and_check(gpu, program, job.at("reply"), job.at("scene"));
    } catch (const std::exception &error) {
        result["error"] = error.what();
    }
    result["is_fxc_loaded"] = is_fxc_loaded();
    return result;
}

int main() {
    try {
        const Gpu gpu = open_gpu();
        for (std::string line; std::getline(std::cin, line);) {
            std::cout << run_job(gpu, line).dump(-1, ' ', true, json::error_handler_t::replace) << std::endl;
        }
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
