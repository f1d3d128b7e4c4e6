#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/byte_sink.hpp"

namespace mode13 {

/// Whether `path` is `-`, for standard output, or a device or pipe.
bool is_stream(const std::filesystem::path& path);

/// A file that appears whole or not at all. The bytes go to a hidden file beside it, which takes
/// its name on `commit` and is otherwise removed. Missing folders are made, a link is written
/// through, and a stream is written to directly. A failure is an `Error` that names the path.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Unbuffered, so give it large pieces.
  void write(ByteSpan bytes);
  ByteSink sink() {
    return [this](ByteSpan bytes) { write(bytes); };
  }
  void commit();

  std::uint64_t size() const { return size_; }

 private:
  void open_beside_target();
  [[noreturn]] void fail(int error) const;

  std::string name_;  ///< For messages.
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

/// Writes a whole `AtomicFile`.
void write_file(const std::filesystem::path& path, ByteSpan bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace mode13
