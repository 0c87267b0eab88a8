// Every run of a study, once its data has been read and found to fit.
#pragma once

#include "study/crew.hpp"
#include "study/record.hpp"
#include "study/study.hpp"

namespace bni {

struct SurveyedDataset {
    std::size_t genes = 0;
    std::size_t folds = 0;
    bool has_bits = false;  ///< it needs no binariser
    std::string data_hash;
    std::string gold_hash;
    std::vector<InputFile> files;
    std::vector<std::string> warnings;  ///< from reading its files
    /// A generated data set, unless there are so many that it must be generated again.
    std::shared_ptr<const Dataset> kept;
};

/// One inference, by positions in the study's lists.
struct Task {
    std::uint32_t dataset = 0;
    std::uint32_t seed = 0;
    std::uint32_t fold = 0;
    std::uint32_t binariser = 0;
    std::uint32_t method = 0;
    /// Tasks with the same number share their binarised training and test data.
    std::uint32_t preparation = 0;
};

class Plan {
public:
    /// Reads every data set once. Throws InputError if one is faulty or does not fit a method.
    Plan(Study study, const Catalogue& catalogue, const CrewOptions& crew);

    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] std::span<const SurveyedDataset> datasets() const { return datasets_; }
    /// In the order of results.tsv.
    [[nodiscard]] std::span<const Task> tasks() const { return tasks_; }

    /// The data set again. Throws InputError if it is not what it was.
    /// It leaves the runner with another seed and scope, and without limits.
    [[nodiscard]] Dataset load(std::size_t dataset, Runner& runner) const;

    /// The task's names and keys, without an outcome.
    [[nodiscard]] RunRecord blank_record(const Task& task) const;

    /// The study, its plugins with their parameters and citations, and its data, all with hashes.
    [[nodiscard]] Json provenance() const;

private:
    void list_tasks();

    Study study_;
    std::vector<SurveyedDataset> datasets_;
    std::vector<Task> tasks_;
    std::vector<std::string> binariser_hashes_;
    std::vector<std::string> method_hashes_;
    std::string scoring_hash_;
};

/// A name as a file name. Different names stay different.
[[nodiscard]] std::string folder_name(std::string_view name);

}  // namespace bni
