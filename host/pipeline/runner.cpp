#include "pipeline/runner.hpp"

#include <fmt/core.h>
#include <bni/error.hpp>

#include "support/hash.hpp"
#include "support/system.hpp"

namespace bni {

Result Runner::run_or_stop(const Configured& plugin, const Inputs& inputs, std::string_view stage) {
    const Job job{&plugin, inputs, hash64(fmt::format("{}\n{}\n{}", seed, scope, stage)), threads};
    if (on_start) on_start(plugin.plugin);
    if (!in_process) return worker_.run(job, limits, listener);
    try {
        return execute(job, listener, interrupted());
    } catch (const Error& error) {
        using Kind = RunFailure::Kind;
        throw RunFailure(error.status() == BNI_FAILED ? Kind::failed : Kind::unsupported,
                         error.what());
    }
}

Result Runner::run(const Configured& plugin, const Inputs& inputs, std::string_view stage) {
    Result result = run_or_stop(plugin, inputs, stage);
    if (result.partial) throw RunFailure(RunFailure::Kind::interrupted, "interrupted");
    return result;
}

}  // namespace bni
