// Failures that keep their status when they cross the C boundary.
#pragma once

#include <bni/plugin.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace bni {

/// Any other exception is a failed run.
class Error : public std::runtime_error {
public:
    Error(std::int32_t status, const std::string& message)
        : std::runtime_error(message), status_(status) {}

    [[nodiscard]] std::int32_t status() const { return status_; }

private:
    std::int32_t status_;
};

struct UnsupportedInput : Error {
    explicit UnsupportedInput(const std::string& message) : Error(BNI_UNSUPPORTED_INPUT, message) {}
};

struct BadParameter : Error {
    explicit BadParameter(const std::string& message) : Error(BNI_BAD_PARAMETER, message) {}
};

/// Ends a run that was asked to stop.
struct Cancelled : Error {
    Cancelled() : Error(BNI_CANCELLED, "cancelled") {}
};

/// Runs `work` and turns whatever it throws into a status, after `report(message)`.
template <class Work, class Report>
std::int32_t status_of(Work&& work, Report&& report) noexcept {
    try {
        work();
        return BNI_OK;
    } catch (const Error& error) {
        // An error without text passes on a status whose message the host already holds.
        if (*error.what() != '\0') report(error.what());
        return error.status();
    } catch (const std::bad_alloc&) {
        report("out of memory");
    } catch (const std::exception& error) {
        report(error.what());
    } catch (...) {
        report("an exception of unknown type was thrown");
    }
    return BNI_FAILED;
}

}  // namespace bni
