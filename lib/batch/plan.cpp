#include "batch/plan.hpp"

#include <fmt/format.h>

#include "output/destination.hpp"

namespace mode13 {
namespace {

namespace fs = std::filesystem;

bool is_frame_name(const fs::path& path) {
  const std::string number = path.stem().string();
  return path.extension() == ".png" && number.size() >= 4 &&
         number.find_first_not_of("0123456789") == std::string::npos;
}

fs::path real_path(const fs::path& path) {
  std::error_code code;
  return fs::weakly_canonical(fs::absolute(path, code), code);
}

void report_collision(const Job& job, const Job& other, const fs::path& path, Diagnostics& faults) {
  faults.error({job.file.string()},
               job.file == other.file
                   ? fmt::format("two variants would both write {}; give --sweep distinct values",
                                 path.string())
                   : fmt::format("would write {}, as would {}; rename one of them", path.string(),
                                 other.file.string()));
}

}  // namespace

Job make_job(const SceneFile& scene, std::string_view tag, std::vector<Override> overrides) {
  constexpr std::string_view kUnfit = " /\\:*?\"'<>|#%[]{},";
  std::string name = scene.name;
  std::string_view gap = "_";
  for (const char c : tag) {
    if (static_cast<unsigned char>(c) >= ' ' && kUnfit.find(c) == std::string_view::npos) {
      if (c != '_' || gap != "-") name += gap;
      name += c;
      gap = "";
    } else if (gap.empty() && name.back() != '_') {
      gap = "-";
    }
  }
  return {scene.file, std::move(name), std::move(overrides)};
}

Plan::Plan(std::vector<Job> jobs, fs::path folder, Format format)
    : jobs_(std::move(jobs)),
      folder_(std::move(folder)),
      real_folder_(real_path(folder_)),
      extension_(format == Format::kGif   ? ".gif"
                 : format == Format::kPng ? ".png"
                                          : ".apng") {
  for (std::size_t i = 0; i < jobs_.size(); ++i) by_name_.emplace(jobs_[i].name, i);
  Diagnostics faults;
  check_collisions(faults);
  faults.throw_if_errors();
}

void Plan::check_collisions(Diagnostics& faults) const {
  for (const Job& job : jobs_) {
    const fs::path file = output(job, 1);
    for (const Job* other : {named(job.name), owner_of_frame(file)}) {
      if (other != nullptr && other != &job) report_collision(job, *other, folder_ / file, faults);
    }
    // One job's folder may be another's file.
    fs::path above = output(job, 2).parent_path();
    for (; !above.empty(); above = above.parent_path()) {
      if (const Job* other = writer_of_relative(above)) {
        report_collision(job, *other, folder_ / above, faults);
      }
    }
  }
}

fs::path Plan::output(const Job& job, int frames) const {
  return job.name + (extension_ == ".png" && frames > 1 ? "/" : extension_);
}

std::vector<fs::path> Plan::files(const Job& job, int frames) const {
  const fs::path path = folder_ / output(job, frames);
  if (path.has_filename()) return {path};
  const FramePattern pattern =
      parse_destination(path, {}, frames).numbered.value_or(FramePattern());
  std::vector<fs::path> paths(frames);
  for (int i = 0; i < frames; ++i) paths[i] = pattern.path(i);
  return paths;
}

std::vector<fs::path> Plan::files_in_the_way(const Job& job) const {
  std::error_code code;
  std::vector<fs::path> paths = files(job, 1);
  if (!exists(paths.front(), code)) paths.clear();
  if (extension_ != ".png") return paths;
  for (const auto& entry : fs::directory_iterator(folder_ / job.name, code)) {
    if (is_frame_name(entry.path())) paths.push_back(entry.path());
  }
  return paths;
}

const Job* Plan::writer_of(const fs::path& path) const {
  return writer_of_relative(real_path(path).lexically_relative(real_folder_));
}

const Job* Plan::named(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &jobs_[found->second];
}

const Job* Plan::owner_of_frame(const fs::path& relative) const {
  return is_frame_name(relative) ? named(relative.parent_path().string()) : nullptr;
}

const Job* Plan::writer_of_relative(const fs::path& relative) const {
  if (relative.extension() != extension_) return nullptr;
  const Job* job = named((relative.parent_path() / relative.stem()).string());
  return job != nullptr ? job : owner_of_frame(relative);
}

}  // namespace mode13
