#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "measure.hpp"
#include "mode13/mode13.hpp"

namespace mode13::bench {
namespace {

struct Feature {
  std::string name;
  std::string scene;
  std::vector<Override> overrides;
  std::string output;  ///< Empty for drawing alone.
  std::string flags;   ///< The command line's form of `options`.
  OutputOptions options;
};

struct Job {
  Size size;
  int frames;
};

constexpr std::array kJobs{Job{{128, 128}, 100}, Job{{1280, 720}, 12}, Job{{3840, 2160}, 4}};

std::vector<Feature> drawing_features() {
  std::vector<Feature> features;
  const auto each = [&](const std::string& scene, const std::string& key, std::string_view values,
                        const std::vector<Override>& more = {}) {
    for (const std::string_view value : split(values, ' ')) {
      features.push_back(
          {fmt::format("{}: {} {}", scene, split(key, '.').back(), value), scene, more});
      features.back().overrides.push_back({key, std::string(value)});
    }
  };
  const auto one = [&](const std::string& scene, const std::string& name, const Override& change) {
    features.push_back({fmt::format("{}: {}", scene, name), scene, {change}});
  };
  constexpr std::string_view kFilters = "nearest average bilinear gaussian mipmap";
  const std::string object = "effect.objects.0.";

  each("image", "effect.fit", "tile contain");
  each("tunnel", "effect.texture.filter", kFilters);
  each("tunnel", "effect.shape", "star");
  each("tunnel", "antialias", "2 3 4");
  each("tunnel", "palette", "gameboy vga");
  each("tunnel", "dither", "bayer blue_noise diffusion", {{"palette", "pico-8"}});
  one("tunnel", "automatic palette", {"palette.auto", "64"});
  one("tunnel", "translucent",
      {"effect.texture", R"({"pattern":"plasma","filter":"bilinear","colors":["#f000","gold"]})"});
  one("tunnel", "effect as texture",
      {"effect.texture", R"({"effect":{"type":"tunnel","roll":{"from":0,"to":45}}})"});
  each("raycaster", "textures.stone.filter", kFilters);
  one("raycaster", "sprites",
      {"effect.sprites",
       R"([{"texture":"stone","position":[12,11]},{"texture":"#f008","position":[13.5,13]}])"});
  each("morph", "effect.motion", "manhattan spiral", {{"effect.cell", "20"}, {"effect.dot", "16"}});
  each("mesh", object + "shading", "none flat gouraud phong toon");
  each("mesh", object + "style", "points wireframe hidden_line");
  each("mesh", object + "texture.filter", "nearest gaussian mipmap");
  each("mesh", object + "alpha", "blend", {{object + "color", "#fff8"}});
  each("mesh", object + "mapping", "affine");
  each("mesh", "effect.visibility", "painter");
  one("mesh", "outline", {"effect.outline", "{}"});
  each("layers", "effect.layers.1.blend", "over add multiply screen",
       {{"effect.layers.1.rect", "null"}, {"effect.layers.1.opacity", "0.7"}});
  for (const std::string type : {"fade", "dissolve", "wipe", "morph"}) {
    const std::string transition = fmt::format(R"({{"type":"{}","length":0.9}})", type);
    features.push_back(
        {"sequence: " + type,
         "sequence",
         {{"effect.shots.0.transition", transition}, {"effect.shots.1.transition", transition}}});
  }
  return features;
}

std::vector<Feature> output_features() {
  std::vector<Feature> features;
  for (const char* output : {"out/%d.png", "out/%d.jpg", "out/%d.bmp", "out/%d.tga", "out/a.gif",
                             "out/a.apng", "out/a.y4m"}) {
    features.push_back(
        {fmt::format("tunnel to {}", split(output, '.').back()), "tunnel", {}, output});
  }
  const auto with = [&](const char* output, const char* flags, const OutputOptions& options) {
    features.push_back({fmt::format("tunnel to {} `{}`", split(output, '.').back(), flags),
                        "tunnel",
                        {},
                        output,
                        flags,
                        options});
  };
  with("out/%d.png", "--compression best", {.compression = Compression::kBest});
  with("out/a.gif", "--quality 50", {.gif = {.quality = 50}});
  with("out/a.gif", "--dither blue_noise", {.gif = {.dither = Dither::kBlueNoise}});
  with("out/a.gif", "--dither diffusion", {.gif = {.dither = Dither::kDiffusion}});
  features.push_back({"tunnel to indexed png", "tunnel", {{"palette", "vga"}}, "out/%d.png"});
  features.push_back({"mesh to png", "mesh", {}, "out/%d.png"});
  features.push_back({"mesh to gif", "mesh", {}, "out/a.gif"});
  return features;
}

/// Nanoseconds a pixel, through the library and through the command line.
std::pair<double, double> costs_of(const Feature& feature, const Job& job) {
  std::vector<Override> overrides = feature.overrides;
  overrides.push_back({"size", fmt::format("[{},{}]", job.size.width, job.size.height)});
  overrides.push_back({"frames", std::to_string(job.frames)});
  std::string command = fmt::format("mode13 render {}.json -q {}", feature.scene, feature.flags);
  for (const auto& [key, value] : overrides) command += fmt::format(" --set '{}={}'", key, value);
  command += feature.output.empty() ? " --format rgba -o - >/dev/null" : " -o " + feature.output;

  const Scene scene = Scene::load(feature.scene + ".json", overrides);
  run("rm -rf out");
  const double library =
      feature.output.empty()
          ? drawing_seconds(scene, job.frames, 1) * job.frames
          : best_seconds(1, [&] { write(scene, feature.output, feature.options); });
  const double nanoseconds_a_pixel = 1e9 / static_cast<double>(job.size.area()) / job.frames;
  return {library * nanoseconds_a_pixel, run(command, 1, "rm -rf out") * nanoseconds_a_pixel};
}

void print_table(const char* title, const std::vector<Feature>& features) {
  std::vector<std::pair<double, std::string>> rows;
  for (const Feature& feature : features) {
    auto& [rank, text] = rows.emplace_back(0, "| " + feature.name + " |");
    for (const Job& job : kJobs) {
      const auto [library, command] = costs_of(feature, job);
      if (job.size.height == 720) rank = library;
      text += fmt::format(" {:.2f} / {:.2f} |", library, command);
    }
  }
  std::ranges::sort(rows, std::greater());
  fmt::print("\n| {}, ns a pixel: library / command | 128x128 | 720p | 4K |\n|---|---|---|---|\n",
             title);
  for (const auto& [rank, text] : rows) fmt::print("{}\n", text);
}

}  // namespace

void print_features() {
  run("for e in image morph layers sequence; do mode13 new $e >$e.json; done");
  print_table("drawing", drawing_features());
  print_table("drawing and writing", output_features());
}

}  // namespace mode13::bench
