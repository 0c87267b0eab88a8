// Collects a run's results, and trusts none of them.
#pragma once

#include <bni/result.hpp>

#include <mutex>

#include "plugins/plugin_info.hpp"

namespace bni {

/// Any thread may add. A faulty result is thrown as bni::Error.
class ResultBuilder {
public:
    explicit ResultBuilder(const Inputs& inputs);

    void set_genes(const char* const* names, std::uint32_t count);
    void add_rule(const bni_rule* view);
    void add_edges(const bni_edge* edges, std::uint64_t count);
    void set_members(const double* weights, std::uint32_t count);
    void add_split(const bni_split* split, const Word* bits, const Word* known);
    void set_data(const bni_data* view);
    void add_attractor(const bni_attractor* view);
    void add_item(const bni_item* view);

    /// Sorts everything, and checks what only the whole can show.
    [[nodiscard]] Result finish(const PluginInfo& plugin, bool partial, unsigned threads);

private:
    const Inputs& inputs_;
    std::mutex mutex_;
    Result result_;
};

}  // namespace bni
