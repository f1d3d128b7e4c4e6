#pragma once

#include <map>

#include "batch/find_scenes.hpp"
#include "core/diagnostics.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// One output of a batch: a scene, or one variant of it.
struct Job {
  std::filesystem::path file;
  std::string name;  ///< The output's path in the folder, less the extension.
  std::vector<Override> overrides;
};

/// `tag` names the variant, and may be empty. It is made fit for a file's name.
Job make_job(const SceneFile& scene, std::string_view tag, std::vector<Override> overrides);

/// Where every job of a batch goes, whichever shard takes it.
class Plan {
 public:
  /// Throws if two jobs might write to one place. The format is GIF, APNG or PNG.
  Plan(std::vector<Job> jobs, std::filesystem::path folder, Format format);

  const std::vector<Job>& jobs() const { return jobs_; }
  const std::filesystem::path& folder() const { return folder_; }
  const std::string& extension() const { return extension_; }

  /// Relative to the folder: a file, or `name/` for PNG frames.
  std::filesystem::path output(const Job& job, int frames) const;

  /// The files of that output, with the folder in front.
  std::vector<std::filesystem::path> files(const Job& job, int frames) const;

  /// The files that are there now and that the job might replace, however long it turns out.
  std::vector<std::filesystem::path> files_in_the_way(const Job& job) const;

  /// The job that might write `path`, or null.
  const Job* writer_of(const std::filesystem::path& path) const;

 private:
  const Job* named(const std::string& name) const;
  const Job* owner_of_frame(const std::filesystem::path& relative) const;
  const Job* writer_of_relative(const std::filesystem::path& relative) const;
  void check_collisions(Diagnostics& faults) const;

  std::vector<Job> jobs_;
  std::map<std::string, std::size_t> by_name_;
  std::filesystem::path folder_;
  std::filesystem::path real_folder_;
  std::string extension_;
};

}  // namespace mode13
