#include "batch/batch.hpp"

#include <fmt/format.h>

#include <array>

#include "batch/gallery.hpp"
#include "command.hpp"
#include "output/atomic_file.hpp"
#include "output_flags.hpp"
#include "scene_loader.hpp"
#include "selection.hpp"

namespace mode13::cli {
namespace {

constexpr std::array kJobStatuses{"rendered", "skipped", "failed"};

Json job_json(const Plan& plan, const JobResult& result) {
  Json json = Json::Object{{"name", result.job->name},
                           {"file", result.job->file.string()},
                           {"status", kJobStatuses.at(result.status)}};
  if (result.status != JobResult::kFailed) {
    const Rendered& rendered = result.rendered;
    json["output"] = (plan.folder() / plan.output(*result.job, rendered.frames)).string();
    json["frames"] = rendered.frames;
    json["size"] = Json::Array{rendered.size.width, rendered.size.height};
    json["bytes"] = rendered.bytes;
  }
  json["messages"] = to_json(result.messages);
  return json;
}

/// Returns whether every job went well.
bool report_batch(const Plan& plan, const std::vector<JobResult>& results, Console& console) {
  std::array<int, kJobStatuses.size()> counts{};
  std::uint64_t bytes = 0;
  for (const JobResult& result : results) {
    ++counts.at(result.status);
    if (result.status == JobResult::kRendered) bytes += result.rendered.bytes;
  }
  const auto [rendered, skipped, failed] = counts;
  if (console.json()) {
    Json::Array jobs;
    for (const JobResult& result : results) jobs.push_back(job_json(plan, result));
    Json json = Json::Object{
        {"ok", failed == 0}, {"rendered", rendered}, {"skipped", skipped}, {"failed", failed}};
    json["scenes"] = std::move(jobs);
    console.result(json);
  }
  console.summary(fmt::format("{}: {} rendered, {} skipped, {} failed; {} written in {:.2f} s",
                              plan.folder().string(), rendered, skipped, failed,
                              format_bytes(bytes), console.seconds()));
  return failed == 0;
}

class BatchCommand final : public Command {
 public:
  About about() const override {
    return {"batch",
            "Render every scene under some paths, skipping those that are up to date",
            {"mode13 batch scenes -o out --gallery", "mode13 batch assets -o out --models",
             "mode13 batch tunnel.json -o out --sweep effect.twist=0,20,40",
             "mode13 batch scenes -o out --format png --shard 2/8"}};
  }

  void declare(Options& options) override {
    options.arguments("PATH", "Scenes or models, and folders to search for them", paths_);
    options.text("-o,--output", "DIR", "Gets the same tree of names", folder_).required = true;
    options.choice("--format",
                   "gif if left out. png is a folder of frames, or one file for a still",
                   {"gif", "png", "apng"}, [this](int index) {
                     format_ = std::array{Format::kGif, Format::kPng, Format::kApng}.at(index);
                   });
    options.flag("--models", "Also render the model files in folders, as turntables", models_);
    options.flag("--gallery", "Write DIR/index.html, which shows every output", gallery_);
    options.flag("--force", "Render even what is up to date", batch_.force);
    shard_.declare(options, "scenes");
    scene_.declare(options);
    scene_.declare_sweep(options);
    declare_noted_output_flags(options);
  }

  ExitStatus run(Console& console) override {
    if (folder_.empty() || folder_ == "-") throw Error("--output: a batch needs a folder");
    const Plan plan(list_jobs(), folder_, format_);
    batch_.load = loader_for(scene_);
    batch_.output.listener = console.listener();
    batch_.settings = hash_settings();
    const std::vector<Job> jobs = shard_.take(plan.jobs());
    const std::vector<JobResult> results = run_batch(plan, jobs, batch_);
    if (gallery_) write_file(plan.folder() / "index.html", gallery_page(plan, results));
    return report_batch(plan, results, console) ? kDone : kFailed;
  }

 private:
  /// Notes what each flag is given, so that one that is added later counts for skipping too.
  void declare_noted_output_flags(Options& options) {
    Options flags;
    declare_output_flags(flags, batch_.output, &scene_);
    for (const Option& flag : flags.all()) {
      Option& noted = options.add({}, {}, {}, {}) = flag;
      noted.accept = [this, flag](const std::string& value) {
        flag.accept(value);
        output_flags_.emplace(flag.names, value);
      };
    }
  }

  std::vector<Job> list_jobs() const {
    const std::vector<Variant> variants = scene_.variants();
    std::vector<Job> jobs;
    for (const SceneFile& scene : find_scenes({paths_.begin(), paths_.end()}, models_)) {
      for (const Variant& variant : variants) {
        jobs.push_back(make_job(scene, variant.tag, variant.overrides));
      }
    }
    return jobs;
  }

  Hash hash_settings() {
    // Two builds of one version may draw differently, so it is the program's bytes that count.
    const std::optional<Hash> program = hash_file("/proc/self/exe");
    batch_.force = batch_.force || !program;
    Hasher hasher;
    const auto add = [&](std::string_view key, std::string_view value) {
      hasher.add_field(key);
      hasher.add_field(value);
    };
    add(program.value_or(Hash()).hex(), scene_.up());
    for (const auto& [name, value] : output_flags_) add(name, value);
    for (const Override& change : scene_.overrides()) add(change.key, change.value);
    return hasher.result();
  }

  std::vector<std::string> paths_;
  std::string folder_;
  Format format_ = Format::kGif;
  bool models_ = false;
  bool gallery_ = false;
  Shard shard_;
  SceneFlags scene_;
  std::multimap<std::string, std::string> output_flags_;
  BatchOptions batch_;
};

}  // namespace

std::unique_ptr<Command> make_batch_command() { return std::make_unique<BatchCommand>(); }

}  // namespace mode13::cli
