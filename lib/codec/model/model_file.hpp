#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "core/byte_sink.hpp"
#include "core/diagnostics.hpp"
#include "core/files.hpp"

namespace mode13 {

inline constexpr std::size_t kMaxVertices = 30'000'000;
inline constexpr std::size_t kMaxFaceCorners = 30'000;
inline constexpr std::size_t kMaxAnimationKeys = 10'000'000;

/// Throws if a model has more than `limit` of `what`.
void check_model_limit(const Place& place, std::size_t count, std::size_t limit, const char* what);

/// A model's main file while it is read, and the way to the files that it names.
class ModelFile {
 public:
  ModelFile(std::filesystem::path path, Bytes bytes, Inputs& inputs, Diagnostics& diagnostics);

  const std::filesystem::path& path() const { return path_; }
  const Bytes& bytes() const { return bytes_; }
  Place place() const { return {path_.string()}; }
  Inputs& inputs() { return inputs_; }

  /// If not, a single white pixel stands for each texture.
  bool decodes_textures = true;

  [[noreturn]] void fail(const std::string& message) const { throw Error(place(), message); }
  void warn(Place place, std::string message);

  /// The file that `name` means. Models travel between systems, so the name
  /// may have quotes, backslashes, another letter case, Latin-1 or the author's own folders.
  std::optional<std::filesystem::path> find(const Place& written_at, std::string_view name);

 private:
  std::optional<std::filesystem::path> find_in_any_case(std::filesystem::path folder,
                                                        const std::filesystem::path& relative);

  std::filesystem::path path_;
  Bytes bytes_;
  Inputs& inputs_;
  Diagnostics& diagnostics_;
  /// For each folder, its entries by their names in lower case.
  std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;
};

}  // namespace mode13
