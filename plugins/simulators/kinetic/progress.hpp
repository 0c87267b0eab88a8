// One measure of progress for a run that has several phases.
#pragma once

#include <bni/call.hpp>

namespace bni::kinetic {

/// The share of a run that solving the ODE takes when the noise follows it, roughly.
inline constexpr double ode_share_under_noise = 0.25;

/// Work that takes the run from one share of being done to another. Any thread may report.
class Phase {
public:
    Phase(const Call& call, Range shares, std::uint64_t work)
        : call_(call), shares_(shares), work_(work) {}

    /// Throws Cancelled if the run should stop.
    void advance(std::uint64_t amount) {
        constexpr std::uint64_t scale = 10'000;
        const double part = static_cast<double>(done_ += amount) / static_cast<double>(work_);
        const double share = shares_.minimum + part * (shares_.maximum - shares_.minimum);
        if (call_.progress(static_cast<std::uint64_t>(share * scale), scale)) throw Cancelled();
    }

private:
    const Call& call_;
    Range shares_;
    std::uint64_t work_;
    std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace bni::kinetic
