#include "batch/freshness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace mode13 {
namespace {

std::vector<std::filesystem::path> absolute_paths(const Inputs& inputs) {
  std::vector<std::filesystem::path> paths = inputs.paths();
  for (std::filesystem::path& path : paths) path = absolute(path.empty() ? "." : path);
  return paths;
}

}  // namespace

Hash Freshness::recipe_of(const Job& job) const {
  Hasher hasher;
  hasher.add_field(options_.settings.hex());
  // The same text reads other files when it is in another folder, or is linked to from one.
  hasher.add_field(weakly_canonical(absolute(job.file).parent_path()).native());
  hasher.add_field(job.file.filename().native());
  for (const Override& change : job.overrides) {
    hasher.add_field(change.key);
    hasher.add_field(change.value);
  }
  return hasher.result();
}

std::optional<Record> Freshness::intact_record(const Job& job) const {
  std::optional<Record> record = read_record(plan_, job);
  if (!record || hash_output(plan_, job, record->rendered.frames) != record->output_hash) return {};
  return record;
}

bool Freshness::is_current(const Job& job, const Record& record) {
  if (options_.force || record.recipe != recipe_of(job)) return false;
  const InputHashes::Summary now = hashes_.summarize(record.inputs);
  if (now.hash != record.inputs_hash) return false;
  if (!now.any_missing) return true;
  // What a model names in vain may turn up in another folder or letter case. Only loading tells.
  const auto normal = [](const std::vector<std::filesystem::path>& paths) {
    std::set<std::filesystem::path> set;
    for (const std::filesystem::path& path : paths) set.insert(path.lexically_normal());
    return set;
  };
  return normal(inputs_of(job)) == normal(record.inputs);
}

std::vector<std::filesystem::path> Freshness::inputs_of(const Job& job) const {
  Inputs inputs;
  Diagnostics reported_when_it_runs;
  reported_when_it_runs.attempt({}, [&] { options_.load(job.file, job.overrides, inputs); });
  return absolute_paths(inputs);
}

std::vector<std::filesystem::path> Freshness::recall_inputs(const Job& job) {
  const std::optional<Record> record = read_record(plan_, job);
  if (!record || std::ranges::count(record->inputs, absolute(job.file)) == 0) return inputs_of(job);
  const InputHashes::Summary now = hashes_.summarize(record->inputs);
  return now.hash == record->inputs_hash && !now.any_missing ? record->inputs : inputs_of(job);
}

Freshness::Loaded Freshness::load(const Job& job) {
  // The files are hashed after they are read, so the hashes hold only if none changed meanwhile.
  constexpr int kTries = 2;
  for (int tries = 1;; ++tries) {
    const auto began = InputHashes::Clock::now();
    Inputs inputs;
    std::optional<Scene> scene;
    try {
      scene = options_.load(job.file, job.overrides, inputs);
    } catch (const Error&) {
      refuse_outputs(job, inputs);
      throw;
    }
    refuse_outputs(job, inputs);
    std::vector<std::filesystem::path> paths = absolute_paths(inputs);
    const InputHashes::Summary summary = hashes_.summarize(paths);
    if (summary.last_change < began) {
      return {*scene, Record{recipe_of(job), std::move(paths), summary.hash}};
    }
    if (tries == kTries) return {*scene};
    std::this_thread::sleep_for(InputHashes::kTick);
  }
}

void Freshness::refuse_outputs(const Job& job, const Inputs& inputs) const {
  for (const std::filesystem::path& input : inputs.paths()) {
    const Job* writer = input == job.file ? nullptr : plan_.writer_of(input);
    if (writer == nullptr) continue;
    throw Error(fmt::format("reads {}, where this batch writes {}; write to another folder",
                            input.string(), writer->file.string()));
  }
}

void Freshness::remember(const Job& job, Record record, const Rendered& rendered) const {
  const std::optional<Hash> hash = hash_output(plan_, job, rendered.frames);
  if (!hash) return;
  record.rendered = rendered;
  record.output_hash = *hash;
  write_record(plan_, job, record);
}

}  // namespace mode13
