#include "runtime/execute.hpp"

#include <Random123/philox.h>
#include <fmt/core.h>
#include <bni/boundary.hpp>
#include <bni/error.hpp>

#include <chrono>
#include <map>
#include <set>

#include "plugins/argument_json.hpp"
#include "plugins/capabilities.hpp"
#include "runtime/library.hpp"
#include "runtime/result_builder.hpp"
#include "support/parallel.hpp"

namespace bni {

/// What a run and all the runs that it invokes have in common.
struct SharedRun {
    const Listener& listener;
    const std::atomic<bool>& stop;
    unsigned threads = 1;
    std::atomic<bool> told_to_stop = false;
    std::atomic<std::chrono::steady_clock::time_point> next_report = {};
    std::mutex mutex = {};
    std::set<std::string> notes = {};
};

struct InvokedResult {
    Result result;
    boundary::Views views;
};

}  // namespace bni

struct bni_call {
    const bni::Configured& plugin;
    std::uint64_t key;
    bni::SharedRun& shared;
    bool outermost;
    std::vector<bni::Argument> arguments =
        plugin.plugin.manifest.empty() ? plugin.arguments : bni::external_arguments(plugin);
    std::map<const bni_output*, std::unique_ptr<bni::InvokedResult>> outputs = {};
};

struct bni_result : bni::ResultBuilder {
    using ResultBuilder::ResultBuilder;
};

namespace bni {
namespace {

/// Per thread, so that failures in a parallel loop do not overwrite each other.
thread_local std::string last_error;

template <class Work>
std::int32_t guarded(Work&& work) {
    return status_of(work, [](const char* message) { last_error = message; });
}

Result run_call(bni_call& call, const Inputs& inputs);

const Argument& find_argument(const bni_call& call, const char* name,
                              std::initializer_list<std::uint32_t> types) {
    for (const Argument& argument : call.arguments) {
        if (argument.name == name && std::ranges::count(types, argument.type) != 0) return argument;
    }
    throw Error(BNI_FAILED,
                fmt::format("it asks for '{}', which it does not declare with that type", name));
}

std::int32_t get_integer(bni_call* call, const char* name, std::int64_t* value) {
    return guarded([&] {
        *value = static_cast<std::int64_t>(
            find_argument(*call, name, {BNI_PARAMETER_INTEGER, BNI_PARAMETER_BOOLEAN}).number);
    });
}

std::int32_t get_real(bni_call* call, const char* name, double* value) {
    return guarded([&] { *value = find_argument(*call, name, {BNI_PARAMETER_REAL}).number; });
}

std::int32_t get_text(bni_call* call, const char* name, const char** value) {
    return guarded([&] {
        *value = find_argument(*call, name,
                               {BNI_PARAMETER_TEXT, BNI_PARAMETER_CHOICE, BNI_PARAMETER_PLUGIN})
                     .text.c_str();
    });
}

void set_error(bni_call* /*call*/, const char* message) {
    guarded([&] { last_error = message == nullptr ? "" : message; });
}

void take_note(bni_call* call, const char* message) {
    guarded([&] {
        SharedRun& shared = call->shared;
        const std::lock_guard lock(shared.mutex);
        if (shared.notes.emplace(message).second && shared.listener.note)
            shared.listener.note(message);
    });
}

std::int32_t take_progress(bni_call* call, std::uint64_t done, std::uint64_t total) {
    SharedRun& shared = call->shared;
    if (total != 0 && call->outermost && shared.listener.progress) {
        const auto now = std::chrono::steady_clock::now();
        if (now >= shared.next_report.load(std::memory_order_relaxed)) {
            shared.next_report = now + std::chrono::milliseconds(100);
            guarded([&] {
                const std::lock_guard lock(shared.mutex);
                shared.listener.progress(static_cast<double>(done) / static_cast<double>(total));
            });
        }
    }
    if (!shared.stop) return 0;
    shared.told_to_stop = true;
    return 1;
}

std::int32_t run_parallel(bni_call* call, std::uint64_t count,
                          std::int32_t (*body)(void*, std::uint64_t), void* user) {
    std::mutex mutex;
    std::atomic<std::uint64_t> first_failure = count;
    std::int32_t status = BNI_OK;
    std::string message;
    const auto run_range = [&](std::uint64_t first, std::uint64_t end) {
        // Indices below a failure still run, since one of them may fail too.
        for (auto index = first; index < end && index < first_failure; ++index) {
            std::int32_t returned = BNI_FAILED;
            guarded([&] { returned = body(user, index); });
            if (returned == BNI_OK) continue;
            const std::lock_guard lock(mutex);
            if (index > first_failure) continue;
            first_failure = index;
            status = returned;
            message = last_error;
        }
    };
    constexpr std::uint64_t chunks_per_thread = 128;
    const unsigned threads = call->shared.threads;
    parallel_ranges(count, threads == 1 ? count : 1 + count / (chunks_per_thread * threads),
                    run_range);
    if (status != BNI_OK) last_error = std::move(message);
    return status;
}

void fill_random(bni_call* call, std::uint64_t stream, std::uint64_t position, Word* words,
                 std::uint64_t count) {
    random_words(call->key, stream, position, {words, count});
}

std::int32_t invoke_slot(bni_call* call, const char* slot, const bni_inputs* in,
                         std::uint64_t stream, const bni_output** output) {
    return guarded([&] {
        const Configured* plugin = call->plugin.slot(slot);
        if (plugin == nullptr) throw Error(BNI_FAILED, fmt::format("it has no slot '{}'", slot));
        // The child's key comes from the far end of the stream, which no caller reaches.
        Word key = 0;
        random_words(call->key, stream,
                     all_ones - static_cast<Word>(plugin - call->plugin.slots.data()), {&key, 1});
        bni_call child{*plugin, key, call->shared, false};
        auto invoked = std::make_unique<InvokedResult>();
        invoked->result = run_call(child, boundary::to_value(*in).borrow());
        if (invoked->result.partial) throw Cancelled();
        *output = invoked->views.of(invoked->result);
        const std::lock_guard lock(call->shared.mutex);
        call->outputs.emplace(*output, std::move(invoked));
    });
}

void release_output(bni_call* call, const bni_output* output) {
    const std::lock_guard lock(call->shared.mutex);
    call->outputs.erase(output);
}

template <auto Method, class... Arguments>
std::int32_t build(bni_result* out, Arguments... arguments) {
    return guarded([&] { (out->*Method)(arguments...); });
}

constexpr bni_host host_services{sizeof(bni_host),
                                 BNI_ABI,
                                 [](const char* /*id*/) -> const void* { return nullptr; },
                                 get_integer,
                                 get_real,
                                 get_text,
                                 set_error,
                                 take_note,
                                 take_progress,
                                 run_parallel,
                                 fill_random,
                                 invoke_slot,
                                 release_output,
                                 build<&ResultBuilder::set_genes>,
                                 build<&ResultBuilder::add_rule>,
                                 build<&ResultBuilder::add_edges>,
                                 build<&ResultBuilder::set_members>,
                                 build<&ResultBuilder::add_split>,
                                 build<&ResultBuilder::set_data>,
                                 build<&ResultBuilder::add_attractor>,
                                 build<&ResultBuilder::add_item>};

Result run_unguarded(bni_call& call, Inputs inputs) {
    const PluginInfo& plugin = call.plugin.plugin;
    if (plugin.kind == BNI_KIND_INFERENCE || plugin.kind == BNI_KIND_BINARISER)
        inputs.reference = nullptr;
    const std::string unmet = plugin.needs == 0 ? "" : unmet_needs(plugin, offered_by(inputs));
    if (!unmet.empty()) throw UnsupportedInput("it needs " + unmet);
    bni_result out(inputs);
    boundary::Views views;
    const std::int32_t status =
        load_plugin(plugin).run(&host_services, &call, views.of(inputs), &out);
    const bool stopped = call.shared.told_to_stop;
    if (status != BNI_OK && !(status == BNI_CANCELLED && stopped)) throw Error(status, "");
    return out.finish(plugin, stopped, call.shared.threads);
}

Result run_call(bni_call& call, const Inputs& inputs) {
    Result result;
    last_error.clear();
    const std::int32_t status = guarded([&] { result = run_unguarded(call, inputs); });
    if (status == BNI_OK) return result;
    const std::string reason = last_error.empty() ? "it gives no reason" : last_error;
    const PluginInfo& plugin = call.plugin.plugin;
    if (status == BNI_UNSUPPORTED_INPUT || status == BNI_BAD_PARAMETER) {
        throw Error(status, fmt::format("'{}' cannot run: {}", plugin.id, reason));
    }
    throw Error(BNI_FAILED, fmt::format("{} failed: {}", plugin.title(), reason));
}

}  // namespace

Result execute(const Job& job, const Listener& listener, const std::atomic<bool>& stop) {
    const std::atomic<bool> at_once = true;
    SharedRun shared{listener, job.stopped ? at_once : stop, job.threads};
    bni_call call{*job.plugin, job.key, shared, true};
    Result result;
    with_threads(job.threads, [&] { result = run_call(call, job.inputs); });
    result.notes.assign(shared.notes.begin(), shared.notes.end());
    return result;
}

void random_words(std::uint64_t key, std::uint64_t stream, std::uint64_t position,
                  std::span<Word> words) {
    constexpr std::size_t block_words = 4;
    for (std::size_t i = 0; i < words.size();) {
        const std::uint64_t at = position + i;
        const philox4x64_ctr_t block =
            philox4x64_R(philox4x64_rounds, {{at / block_words, 0, 0, 0}}, {{key, stream}});
        for (std::size_t k = at % block_words; k < block_words && i < words.size(); ++k)
            words[i++] = block.v[k];
    }
}

}  // namespace bni
