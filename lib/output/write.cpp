#include <fmt/format.h>
#include <unistd.h>

#include "mode13/output.hpp"
#include "output/atomic_file.hpp"
#include "output/gif/write_gif.hpp"
#include "output/input_guard.hpp"
#include "output/write_apng.hpp"
#include "output/write_numbered.hpp"
#include "output/write_stream.hpp"

namespace mode13 {
namespace {

[[noreturn]] void throw_too_many_frames(const std::filesystem::path& path, int count) {
  const std::string stem = (path.parent_path() / path.stem()).string();
  throw Error({path.string()},
              fmt::format("holds one frame, but {0} are selected; write {1}-%04d{2} or {1}/ for a "
                          "file a frame, {1}.gif or {1}.apng for an animation, or add --select 0 "
                          "for one frame or --sheet for a sprite sheet",
                          count, stem, path.extension().string()));
}

}  // namespace

Written write(const Animation& animation, const std::filesystem::path& path,
              const OutputOptions& options) {
  const Destination destination = parse_destination(path, options.format, animation.info().frames);
  const Selection frames(animation, options);
  const int count = frames.info().frames;
  if (count == 0) return {};
  if (destination.numbered) {
    return write_numbered(frames, *destination.numbered, destination, options);
  }

  if (is_still(destination.format) && count > 1 && !is_stream(path)) {
    throw_too_many_frames(path, count);
  }
  if (path == "-" && ::isatty(STDOUT_FILENO) != 0) {
    throw Error("standard output is a terminal; pipe it to a program or redirect it to a file");
  }
  InputGuard(animation.info().inputs).check(path);
  AtomicFile file(path);
  if (destination.format == Format::kGif) {
    write_gif(frames, options.gif, options.listener, file.sink());
  } else if (destination.format == Format::kApng) {
    write_apng(frames, options, file.sink());
  } else {
    write_stream(frames, destination.format, options, file.sink());
  }
  file.commit();
  Written written{count, file.size()};
  if (path != "-") written.files = {path};
  return written;
}

}  // namespace mode13
