#include "batch/find_scenes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codec/model/read_model.hpp"
#include "core/parallel.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace {

namespace fs = std::filesystem;

void list_below(const fs::path& folder, const fs::path& prefix, std::vector<fs::path>& above,
                std::vector<fs::path>& files) {
  throw_if_stopped();
  std::error_code code;
  const fs::path real = fs::canonical(folder, code);
  if (std::ranges::find(above, real) != above.end()) return;
  above.push_back(real);
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code)) {
    const fs::path name = entry->path().filename();
    if (name.native().starts_with('.')) continue;
    if (std::error_code dangling; entry->is_directory(dangling)) {
      list_below(entry->path(), prefix / name, above, files);
    } else {
      files.push_back(prefix / name);
    }
  }
  if (code) throw Error({folder.string()}, "cannot read: " + code.message());
  above.pop_back();
}

bool is_map(const Json& json) {
  if (const Json::Array* rows = json.array()) {
    return !rows->empty() && std::ranges::all_of(*rows, [](const Json& row) {
      return row.array() != nullptr || row.string() != nullptr;
    });
  }
  // Tiled's maps and tile sets.
  return json.find("tilewidth") != nullptr ||
         (json.find("layers") != nullptr && json.find("width") != nullptr);
}

bool is_json_schema(const Json& json) {
  const Json* dialect = json.find("$schema");
  const std::string* address = dialect != nullptr ? dialect->string() : nullptr;
  return json.find("properties") != nullptr ||
         (address != nullptr && address->find("json-schema.org") != std::string::npos);
}

/// Whatever cannot be told for something else is a scene, so that a broken one fails the run.
bool is_scene_file(const fs::path& file) {
  try {
    const Bytes bytes = read_file(file, kMaxTextBytes);
    const std::string_view text = as_text(bytes, file);
    const bool says_effect = text.find("\"effect\"") != std::string_view::npos;
    if (file.filename() == "golden.json" && !says_effect) return false;
    const Json json = parse_json(text, file.string());
    const bool is_atlas = json.find("frames") != nullptr && json.find("meta") != nullptr;
    return json.find("effect") != nullptr || !(is_map(json) || is_atlas || is_json_schema(json));
  } catch (const Error&) {
    return true;
  }
}

std::string scene_name(const fs::path& relative) {
  // A name of dots alone would lead out of the output folder.
  const bool only_dots = relative.stem().native().find_first_not_of('.') == std::string::npos;
  return (only_dots ? relative : relative.parent_path() / relative.stem()).generic_string();
}

void add_scenes_below(const fs::path& folder, bool models, std::vector<SceneFile>& scenes) {
  constexpr int kFilesPerTask = 16;
  const std::vector<fs::path> files = list_tree(folder);
  std::vector<char> wanted(files.size());
  parallel_ranges(static_cast<int>(files.size()), kFilesPerTask, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) {
      wanted[i] = extension_of(files[i]) == ".json" ? is_scene_file(folder / files[i])
                                                    : models && is_model_file(files[i]);
    }
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (wanted[i] != 0) scenes.push_back({folder / files[i], scene_name(files[i])});
  }
}

}  // namespace

std::vector<fs::path> list_tree(const fs::path& folder) {
  std::vector<fs::path> above;
  std::vector<fs::path> files;
  list_below(folder, {}, above, files);
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

std::vector<SceneFile> find_scenes(const std::vector<fs::path>& paths, bool models) {
  Diagnostics faults;
  std::vector<SceneFile> found;
  for (const fs::path& path : paths) {
    std::error_code code;
    if (is_directory(path, code)) {
      add_scenes_below(path, models, found);
    } else if (code) {
      faults.error({path.string()}, "cannot read: " + code.message());
    } else {
      found.push_back({path, scene_name(path.filename())});
    }
  }
  faults.throw_if_errors();
  if (found.empty()) {
    throw Error({paths.size() == 1 ? paths.front().string() : ""},
                models ? "no scenes or models found" : "no scenes found; a scene is a .json file");
  }

  std::ranges::stable_sort(found, {}, &SceneFile::name);
  std::vector<SceneFile> scenes;
  for (SceneFile& scene : found) {
    if (scenes.empty() || scenes.back().name != scene.name) {
      scenes.push_back(std::move(scene));
    } else if (std::error_code code; !equivalent(scenes.back().file, scene.file, code)) {
      faults.error({scene.file.string()},
                   fmt::format("would write to the same place as {}, since both are named \"{}\"; "
                               "rename one, or give a folder above both",
                               scenes.back().file.string(), scene.name));
    }
  }
  faults.throw_if_errors();
  return scenes;
}

}  // namespace mode13
