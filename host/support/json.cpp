#include "support/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "support/limits.hpp"

namespace bni {
namespace {

/// The library's own builder would take repeated keys and any depth, and for ordered objects it
/// searches all earlier keys for each new one.
class JsonBuilder : public nlohmann::json_sax<Json> {
public:
    JsonBuilder(std::string_view text, const Path& file) : text_(text), file_(file), open_(1) {}

    [[nodiscard]] Json finish() { return std::move(open_.front().values.at(0)); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override {
        return add(value);
    }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_array(std::size_t size) override { return start_object(size); }
    bool end_array() override { return close(std::move(open_.back().values)); }

    bool start_object(std::size_t /*size*/) override {
        if (open_.size() > limits::nesting) {
            throw InputError(
                file_, fmt::format("it nests deeper than the limit of {} levels", limits::nesting));
        }
        open_.emplace_back();
        return true;
    }

    bool end_object() override {
        Container& object = open_.back();
        Json::object_t members;
        members.reserve(object.keys.size());
        for (std::size_t i = 0; i < object.keys.size(); ++i)
            members.emplace_back(std::move(object.keys[i]), std::move(object.values[i]));
        return close(std::move(members));
    }

    bool key(string_t& name) override {
        open_.back().keys.push_back(name);
        if (open_.back().taken.insert(name).second) return true;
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
    struct Container {
        Json::array_t values;
        std::vector<std::string> keys;
        std::set<std::string> taken;
    };

    bool add(Json value) {
        open_.back().values.push_back(std::move(value));
        return true;
    }

    bool close(Json container) {
        open_.pop_back();
        return add(std::move(container));
    }

    std::string_view text_;
    const Path& file_;
    std::vector<Container> open_;  ///< the first holds the document
};

}  // namespace

Json parse_json(std::string_view text, const Path& file) {
    JsonBuilder builder(text, file);
    Json::sax_parse(text, &builder);
    return builder.finish();
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace bni
