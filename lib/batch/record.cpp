#include "batch/record.hpp"

#include <fmt/format.h>

#include <charconv>

#include "codec/append.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "output/atomic_file.hpp"

// A record is fields that each end in a zero byte, the one byte that no path holds: a hash of the
// rest, three hashes, four numbers, and the inputs. Nothing is lost with it but time.
namespace mode13 {
namespace {

constexpr std::size_t kFixedFields = 8;

std::filesystem::path record_path(const Plan& plan, const Job& job) {
  return records_folder(plan) / hash_bytes(bytes_of(job.name + plan.extension())).hex();
}

}  // namespace

std::filesystem::path records_folder(const Plan& plan) { return plan.folder() / ".mode13-batch"; }

std::optional<Record> read_record(const Plan& plan, const Job& job) {
  const std::filesystem::path path = record_path(plan, job);
  if (std::error_code code; !exists(path, code)) return {};
  std::string text;
  try {
    text = Inputs().read_text(path);
  } catch (const Error&) {
    return {};
  }
  const std::vector<std::string_view> fields = split(text, '\0');
  if (fields.size() <= kFixedFields ||
      fields[0] != hash_bytes(bytes_of(text).subspan(fields[0].size() + 1)).hex()) {
    return {};
  }
  const auto hash = [&](int i) { return Hash::from_hex(fields[i]).value_or(Hash()); };
  const auto read = [&](int i, auto& number) {
    std::from_chars(fields[i].data(), fields[i].data() + fields[i].size(), number);
  };
  Record record{.recipe = hash(1),
                .inputs = {fields.begin() + kFixedFields, fields.end() - 1},
                .inputs_hash = hash(2),
                .output_hash = hash(3)};
  read(4, record.rendered.frames);
  read(5, record.rendered.size.width);
  read(6, record.rendered.size.height);
  read(7, record.rendered.bytes);
  if (record.rendered.frames < 1 || record.rendered.frames > kMaxFrames) return {};
  return record;
}

void write_record(const Plan& plan, const Job& job, const Record& record) {
  std::string text;
  const auto add = [&](const auto&... fields) {
    ((text += fmt::format("{}", fields) + '\0'), ...);
  };
  const Rendered& rendered = record.rendered;
  add(record.recipe.hex(), record.inputs_hash.hex(), record.output_hash.hex(), rendered.frames,
      rendered.size.width, rendered.size.height, rendered.bytes);
  for (const std::filesystem::path& input : record.inputs) add(input.native());
  write_file(record_path(plan, job), hash_bytes(bytes_of(text)).hex() + '\0' + text);
}

std::optional<Hash> hash_output(const Plan& plan, const Job& job, int frames) {
  const std::vector<std::filesystem::path> files = plan.files(job, frames);
  std::vector<std::optional<Hash>> hashes(files.size());
  parallel_for(static_cast<int>(files.size()), [&](int i) { hashes[i] = hash_file(files[i]); });
  Hasher hasher;
  for (const std::optional<Hash>& hash : hashes) {
    if (!hash) return {};
    hasher.add_field(hash->hex());
  }
  return hasher.result();
}

}  // namespace mode13
