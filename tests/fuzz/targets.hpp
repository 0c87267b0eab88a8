// The readers under test. Each takes a file and may refuse it; anything else is a finding.
#pragma once

#include "support/files.hpp"

namespace bni::fuzz {

/// Writes the parts of a file, which lines of "----" divide, beside it under the given names.
std::vector<Path> split_into(const Path& file, std::initializer_list<const char*> names);

void levels(const Path& file);
void matrix_market(const Path& file);
void sample_sheet(const Path& file);
void gold_standard(const Path& file);
void prior(const Path& file);
void companion_files(const Path& file);
void model(const Path& file);

void study(const Path& file);
void manifest(const Path& file);
void shard(const Path& file);

void kinetic_model(const Path& file);
void kinetic_perturbations(const Path& file);
void external_answers(const Path& file);

}  // namespace bni::fuzz
