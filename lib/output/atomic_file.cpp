#include "output/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <utility>

#include "codec/append.hpp"
#include "core/parallel.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

namespace fs = std::filesystem;

/// Where the chain of links from `path` ends, whether or not a file is there yet. It stops at a
/// link that stands for an open file, as /dev/stdout leads to.
fs::path link_target(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code code;
  for (int i = 0; i < kMaxLinks && fs::is_symlink(path, code); ++i) {
    if (fs::canonical(path.parent_path(), code).string().starts_with("/proc/")) break;
    path = path.parent_path() / fs::read_symlink(path, code);
  }
  return path;
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code code;
  return path == "-" || fs::is_other(path, code) || fs::is_symlink(link_target(path), code);
}

AtomicFile::AtomicFile(const fs::path& path)
    : name_(path == "-" ? "standard output" : path.string()) {
  if (!is_stream(path)) {
    target_ = link_target(path);
    open_beside_target();
    return;
  }
  descriptor_ = path == "-" ? ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                            : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor_ < 0) fail(errno);
}

void AtomicFile::open_beside_target() {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (!replaces && errno != ENOENT) fail(errno);
  if (replaces && S_ISDIR(old.st_mode)) fail(EISDIR);
  // Renaming would get round a file's being read-only.
  if (replaces && ::access(target_.c_str(), W_OK) != 0) fail(errno);
  std::error_code code;
  if (!replaces && target_.has_parent_path()) fs::create_directories(target_.parent_path(), code);
  if (code) fail(code.value());

  // Shards on other machines may share the folder, and so the process number.
  static std::atomic<unsigned> counter{0};
  do {
    temporary_ = target_.parent_path() / fmt::format(".mode13-{}-{}.tmp", ::getpid(), counter++);
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail(errno);
  if (replaces) ::fchmod(descriptor_, old.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(ByteSpan bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    throw_if_stopped();
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(written);
    } else if (errno == EAGAIN) {
      // Node and others hand their children pipes that do not block.
      pollfd pipe{descriptor_, POLLOUT, 0};
      ::poll(&pipe, 1, 100);
    } else if (errno != EINTR) {
      fail(errno);
    }
  }
}

void AtomicFile::commit() {
  // Network file systems report a full disk only on closing.
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  if (!temporary_.empty() && ::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void AtomicFile::fail(int error) const {
  throw_if_stopped();  // Ctrl-C also ends the program at the other end of a pipe.
  throw Error({name_}, error == EPIPE ? "the program that was reading it has closed it"
                                      : "cannot write: " + std::generic_category().message(error));
}

void write_file(const fs::path& path, ByteSpan bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& path, std::string_view text) { write_file(path, bytes_of(text)); }

}  // namespace mode13
