#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "chart.hpp"
#include "core/files.hpp"
#include "measure.hpp"
#include "mode13/scene.hpp"
#include "output/atomic_file.hpp"

namespace mode13::bench {
namespace {

constexpr int kFrames = 60;
constexpr int kRounds = 3;

struct Match {
  std::string name;
  std::string kind;
  std::string texture;
  std::string model;
  Size size{1280, 720};  ///< GIFs are half of it each way.

  std::array<double, 3> targets() const {
    if (kind == "mesh") return {3, 4, 4};
    return kind == "tunnel" ? std::array{4.0, 10.0, 12.0} : std::array{8.0, 10.0, 8.0};
  }

  std::vector<Override> overrides(Size drawn) const {
    std::vector<Override> changes{{"size", fmt::format("[{},{}]", drawn.width, drawn.height)}};
    if (kind == "tunnel") changes.push_back({"effect.texture.file", texture});
    if (kind == "raycaster") changes.push_back({"textures.stone.file", texture});
    if (kind != "mesh") return changes;
    changes.push_back({"effect.objects.0.file", model});
    changes.push_back(texture == "-" ? Override{"effect.objects.0.texture", "null"}
                                     : Override{"effect.objects.0.texture.file", texture});
    return changes;
  }

  std::string product(Size drawn) const {
    std::string command = fmt::format("mode13 render {}.json -q", kind);
    for (const auto& [key, value] : overrides(drawn))
      command += fmt::format(" --set '{}={}'", key, value);
    return command;
  }

  std::string peer(Size drawn, int frames = kFrames) const {
    return fmt::format("glpeer {} {} {} {} {} {} 2>seconds.txt", kind, drawn.width, drawn.height,
                       frames, texture, model);
  }

  std::string peer_into_ffmpeg(Size drawn) const {
    return fmt::format("{} | ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s {}x{} -i -",
                       peer(drawn), drawn.width, drawn.height);
  }
};

/// The share of pixels, in percent, that the two draw within five levels of each other.
double agreement(const Match& match, const Scene& scene) {
  constexpr int kCompared = 6;
  run(match.peer(match.size, kCompared) + " >peer.rgba");
  const Bytes theirs = read_file("peer.rgba");
  double close = 0;
  for (int i = 0; i < kCompared; ++i) {
    const Image ours = scene.frame(i * kFrames / kCompared);
    const std::uint8_t* other = &theirs[4 * match.size.area() * i];
    for (const Pixel pixel : ours.values()) {
      const Color c = unpack(pixel);
      if (std::max({std::abs(c.r - other[0]), std::abs(c.g - other[1]),
                    std::abs(c.b - other[2])}) <= 5) {
        ++close;
      }
      other += 4;
    }
  }
  return 100 * close / static_cast<double>(kCompared * match.size.area());
}

/// The least seconds of the product and of the peer.
using Times = std::pair<double, double>;

Times race_drawing(const Match& match, const Scene& scene) {
  return race(
      kRounds, [&] { return drawing_seconds(scene, kFrames); },
      [&] {
        run(match.peer(match.size) + " >/dev/null");
        return std::stod(Inputs().read_text("seconds.txt"));
      });
}

/// Each command runs after its `clear`. The product's runs are short, so it has more of them.
Times race_commands(const std::string& ours, const std::string& clear_ours,
                    const std::string& theirs, const std::string& clear_theirs) {
  return race(
      kRounds, [&] { return run(ours, 3, clear_ours); },
      [&] { return run(theirs, 1, clear_theirs); });
}

ChartRow print_match(const Match& match) {
  const Scene scene = Scene::load(match.kind + ".json", match.overrides(match.size));
  const Size half{match.size.width / 2, match.size.height / 2};
  const std::array times{
      race_drawing(match, scene),
      race_commands(match.product(match.size) + " -o ours/", "rm -rf ours",
                    match.peer_into_ffmpeg(match.size) +
                        " -pix_fmt rgb24 -pred paeth -compression_level 1 theirs/%04d.png",
                    "rm -rf theirs; mkdir theirs"),
      race_commands(
          match.product(half) + " -o ours.gif", "rm -f ours.gif",
          match.peer_into_ffmpeg(half) +
              " -lavfi 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' theirs.gif",
          "rm -f theirs.gif")};

  ChartRow row{match.name, {}, match.targets()};
  fmt::print("| {} | {:.1f}% |", match.name, agreement(match, scene));
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto [ours, theirs] = times[i];
    row.ratios[i] = theirs / ours;
    fmt::print(" {:.{}f} ms, **{:.1f}x** ({}) |", ours * 1e3, i == 0 ? 2 : 0, row.ratios[i],
               row.targets[i]);
    if (i == 1) fmt::print(" {:.2f} |", bytes_of("ours") / bytes_of("theirs"));
  }
  fmt::print(" {:.2f} |", bytes_of("ours.gif") / bytes_of("theirs.gif"));

  run("rm -rf ours && " + match.product(half) + " -o ours/");
  fmt::print(" **{:.1f}x** (5) |\n", run("gifski -q -o theirs.gif -W 9999 ours/*.png") /
                                         run("mode13 encode -q ours -o ours.gif", 3));
  return row;
}

}  // namespace

void print_peers() {
  const std::vector<Match> matches{
      {"tunnel", "tunnel", "corpus/images/photos/coffee.png"},
      {"raycaster", "raycaster", "corpus/images/textures/stoneCenter.png"},
      {"spot", "mesh", "corpus/models/obj/spot/spot_texture.png",
       "corpus/models/obj/spot/spot.obj"},
      {"koala", "mesh", "-", "corpus/models/obj/koala.obj"},
      {"tunnel, own, 1111x777", "tunnel", "texture.png", "", {1111, 777}},
      {"raycaster, own, 1501x643", "raycaster", "texture.png", "", {1501, 643}},
      {"knot, own, 999x999", "mesh", "texture.png", "model.obj", {999, 999}},
      {"hammer, 1366x768", "mesh", "-", "corpus/models/obj/hammer.obj", {1366, 768}}};

  fmt::print(
      "\n| scene | pixels alike | drawing a frame | to PNG frames | PNG size | to GIF | GIF size | "
      "`encode` |\n|---|---|---|---|---|---|---|---|\n");
  std::vector<ChartRow> rows;
  for (const Match& match : matches) {
    if (std::filesystem::exists(match.model.empty() ? match.texture : match.model)) {
      rows.push_back(print_match(match));
    } else {
      fmt::print("| {} | skipped: needs MODE13_CORPUS |\n", match.name);
    }
  }
  write_file("speed.svg", speed_chart(rows));
}

}  // namespace mode13::bench
