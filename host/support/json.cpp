#include "support/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "support/limits.hpp"

namespace bni {
namespace {

/// Finds every fault in one pass that builds nothing.
class JsonChecker : public nlohmann::json_sax<Json> {
public:
    JsonChecker(std::string_view text, const Path& file) : text_(text), file_(file) {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(std::size_t size) override { return start_object(size); }
    bool end_array() override { return end_object(); }

    bool start_object(std::size_t /*size*/) override {
        if (keys_.size() >= limits::nesting) {
            throw InputError(
                file_, fmt::format("it nests deeper than the limit of {} levels", limits::nesting));
        }
        keys_.emplace_back();
        return true;
    }

    bool end_object() override {
        keys_.pop_back();
        return true;
    }

    bool key(string_t& name) override {
        if (keys_.back().insert(name).second) return true;
        throw InputError(file_, fmt::format("the key \"{}\" stands twice in one object", name));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::string_view before = text_.substr(0, position - 1);
        const std::string_view message = error.what();
        const std::size_t cause = message.find(": ");
        throw InputError(
            file_, 1 + std::count(before.begin(), before.end(), '\n'),
            before.size() - before.rfind('\n'),
            std::string(message.substr(cause == std::string::npos ? 0 : cause + 2, 200)));
    }

private:
    std::string_view text_;
    const Path& file_;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(std::string_view text, const Path& file) {
    JsonChecker checker(text, file);
    Json::sax_parse(text, &checker);
    return Json::parse(text);
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace bni
