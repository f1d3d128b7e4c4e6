#pragma once

#include "batch/content_hash.hpp"
#include "batch/plan.hpp"

namespace mode13 {

/// What a job wrote.
struct Rendered {
  int frames = 0;
  Size size;
  std::uint64_t bytes = 0;
};

/// What an output was made from, by which a later run knows to skip it. Each has a file of its own
/// in a hidden folder, so shards need no lock and a killed run keeps all that it finished.
struct Record {
  Hash recipe;  ///< The program, the options and which scene it is.
  std::vector<std::filesystem::path> inputs;
  Hash inputs_hash;
  Rendered rendered;
  Hash output_hash;
};

std::filesystem::path records_folder(const Plan& plan);

/// Empty if there is none, or if it is damaged.
std::optional<Record> read_record(const Plan& plan, const Job& job);
void write_record(const Plan& plan, const Job& job, const Record& record);

/// Of the output's files as they are now. Empty if one cannot be read.
std::optional<Hash> hash_output(const Plan& plan, const Job& job, int frames);

}  // namespace mode13
