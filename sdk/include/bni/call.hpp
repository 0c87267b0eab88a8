// One run of a plugin: its inputs and parameters, the host's services, and its results.
#pragma once

#include <atomic>
#include <bni/boundary.hpp>
#include <bni/error.hpp>
#include <bni/parameters.hpp>
#include <bni/random.hpp>

namespace bni {

/// Any thread of the run may call any member. Failures are thrown.
class Call {
public:
    Call(const bni_host& host, bni_call* call, const bni_inputs& in, bni_result* out)
        : host_(host),
          call_(call),
          out_(out),
          owned_(boundary::to_value(in)),
          inputs_(owned_.borrow()) {}
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    // Inputs

    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    [[nodiscard]] const Data& data() const { return required(inputs_.data, "data"); }
    [[nodiscard]] const Model& model() const { return required(inputs_.model, "a model"); }

    template <class Value>
    [[nodiscard]] Value get(const Parameter<Value>& parameter) const {
        if constexpr (std::is_same_v<Value, std::string_view>) {
            return read(host_.get_text, parameter);
        } else if constexpr (std::is_same_v<Value, double>) {
            return read(host_.get_real, parameter);
        } else {
            return static_cast<Value>(read(host_.get_integer, parameter));
        }
    }

    // Services

    /// Number streams by work item, such as the target gene, and never by thread.
    [[nodiscard]] Random random(std::uint64_t stream) const {
        return {host_.random, call_, stream};
    }

    void note(const std::string& message) const { host_.note(call_, message.c_str()); }

    /// Reports progress, and returns true if the run should stop.
    [[nodiscard]] bool progress(std::uint64_t done, std::uint64_t total) const {
        return host_.progress(call_, done, total) != 0;
    }
    [[nodiscard]] bool should_stop() const { return progress(0, 0); }
    void throw_if_stopped() const {
        if (should_stop()) throw Cancelled();
    }

    /// Calls body(index) for each index below `count` on the host's threads. It nests.
    template <class Index, class Body>
    void parallel_for(Index count, Body&& body) const {
        auto guarded = [&](std::uint64_t index) {
            return status_of([&] { body(static_cast<Index>(index)); },
                             [&](const char* message) { host_.set_error(call_, message); });
        };
        const auto enter = [](void* user, std::uint64_t index) {
            return (*static_cast<decltype(guarded)*>(user))(index);
        };
        check(host_.parallel_for(call_, static_cast<std::uint64_t>(count), enter, &guarded));
    }

    /// A run's main loop: parallel_for() that reports progress, and throws Cancelled on a stop.
    template <class Index, class Body>
    void for_each(Index count, Body&& body) const {
        std::atomic<std::uint64_t> done = 0;
        parallel_for(count, [&](Index index) {
            throw_if_stopped();
            body(index);
            host_.progress(call_, ++done, static_cast<std::uint64_t>(count));
        });
    }

    /// Runs the plugin in a slot. Each `stream` gives it other random numbers.
    [[nodiscard]] Result invoke(const Slot& slot, const Inputs& inputs,
                                std::uint64_t stream = 0) const {
        boundary::Views views;
        const bni_output* output = nullptr;
        check(host_.invoke(call_, slot.name, views.of(inputs), stream, &output));
        Result result = boundary::to_value(*output);
        host_.release(call_, output);
        return result;
    }

    // Results

    /// For a result whose genes are not those of the inputs. Call it first.
    void set_genes(std::span<const std::string> names) {
        boundary::Views views;
        check(host_.set_genes(out_, views.of(names), boundary::count_of(names)));
    }
    void add_rule(const Rule& rule) {
        const bni_rule view = boundary::to_view(rule);
        check(host_.add_rule(out_, &view));
    }
    void add_edges(std::span<const Edge> edges) {
        check(host_.add_edges(out_, edges.data(), edges.size()));
    }
    void set_members(std::span<const double> weights) {
        check(host_.set_members(out_, weights.data(), boundary::count_of(weights)));
    }
    /// An empty `known` means that every sample with a value has a label.
    void add_split(const Split& split, BitColumn bits, BitColumn known = {}) {
        check(host_.add_split(out_, &split, bits.data(), boundary::first_or_null(known)));
    }
    void set_data(const Data& data) {
        boundary::Views views;
        check(host_.set_data(out_, views.of(&data)));
    }
    void add_attractor(const Attractor& attractor) {
        const bni_attractor view = boundary::to_view(attractor, inputs_.genes().size());
        check(host_.add_attractor(out_, &view));
    }
    /// NaN says that the number does not apply.
    void add_number(const std::string& name, double value) {
        add_item({name.c_str(), BNI_ITEM_NUMBER, 0, 1, &value});
    }
    void add_array(const std::string& name, std::span<const double> values) {
        add_item({name.c_str(), BNI_ITEM_ARRAY, 0, values.size(), values.data()});
    }
    void add_label(const std::string& name, std::string_view text) {
        add_item({name.c_str(), BNI_ITEM_LABEL, 0, text.size(), text.data()});
    }
    void add_document(const std::string& name, std::string_view bytes) {
        add_item({name.c_str(), BNI_ITEM_DOCUMENT, 0, bytes.size(), bytes.data()});
    }

private:
    static void check(std::int32_t status) {
        if (status != BNI_OK) throw Error(status, "");
    }

    template <class Part>
    static const Part& required(const Part* part, const char* name) {
        if (part == nullptr) throw UnsupportedInput(std::string("it needs ") + name);
        return *part;
    }

    template <class Value>
    Value read(std::int32_t (*getter)(bni_call*, const char*, Value*),
               const bni_parameter& parameter) const {
        Value value{};
        check(getter(call_, parameter.name, &value));
        return value;
    }

    void add_item(const bni_item& item) { check(host_.add_item(out_, &item)); }

    const bni_host& host_;
    bni_call* call_;
    bni_result* out_;
    boundary::OwnedInputs owned_;
    Inputs inputs_;
};

}  // namespace bni
