#include <fmt/format.h>

#include "measure.hpp"
#include "mode13/mode13.hpp"
#include "output/atomic_file.hpp"

namespace mode13::bench {
namespace {

void print_job(const std::string& name, const std::string& command, int runs = 5) {
  const auto [one, all] = race(
      runs, [&] { return run(command + " -q --threads 1", 1, "rm -rf out"); },
      [&] { return run(command + " -q", 1, "rm -rf out"); });
  run("rm -rf out");
  fmt::print("| {} | {:.0f} | {:.2f}x | {:.0f} |\n", name, all * 1e3, one / all,
             peak_megabytes(command + " -q"));
}

/// A rippled sheet of 2 `side`^2 triangles.
void write_sheet_model(const std::string& file, int side) {
  std::string text;
  for (int i = 0; i < (side + 1) * (side + 1); ++i) {
    text += fmt::format("v {} {} {}\n", i % (side + 1), i / (side + 1), i * 7 % 5 * 0.1);
  }
  for (int i = 0; i < side * side; ++i) {
    const int corner = i + i / side + 1;
    text +=
        fmt::format("f {} {} {} {}\n", corner, corner + 1, corner + side + 2, corner + side + 1);
  }
  write_file(file, text);
}

void print_renders() {
  for (const std::string scene : {"tunnel", "raycaster", "mesh"}) {
    const std::string render = fmt::format("mode13 render {}.json ", scene);
    print_job(scene + ": 128x128 GIF, 50 frames",
              render + "--size 128x128 --frames 50 -o out/a.gif", 20);
    print_job(scene + ": 8K PNG still", render + "--size 7680x4320 --frames 1 -o out/a.png");
    print_job(scene + ": 720p, 240 PNG frames", render + "--frames 240 -o out/");
    print_job(scene + ": 720p GIF, 240 frames", render + "--frames 240 -o out/a.gif");
  }
}

void print_models() {
  const auto render = [](const std::string& model) {
    return "mode13 render mesh.json --set effect.objects.0.texture=null --frames 1 -o out/a.png "
           "--set effect.objects.0.file=" +
           model;
  };
  for (const int side : {224, 707}) {
    write_sheet_model("sheet.obj", side);
    print_job(fmt::format("load an OBJ of {} triangles, and one 720p PNG", 2 * side * side),
              render("sheet.obj"));
  }
  run("mode13 new mesh >m.json");
  for (const std::string format : {"glb", "ply", "stl", "3ds"}) {
    run(fmt::format(
        R"(mode13 export m.json -q --set 'effect.objects=[{{"file":"sheet.obj"}}]' -o sheet.{})",
        format));
    print_job("the same from " + format, render("sheet." + format));
  }
}

void print_commands() {
  run("rm -rf frames && mkdir -p few && cp tunnel.json raycaster.json mesh.json texture.png "
      "model.* few && "
      "mode13 render tunnel.json -q -o frames/ && mode13 test few -q --golden goldens --update");
  print_job("`hash`: 60 frames of 720p", "mode13 hash tunnel.json >/dev/null");
  print_job("`test`: three such scenes", "mode13 test few --golden goldens >/dev/null");
  print_job("`diff`: two folders of such frames", "mode13 diff frames frames >/dev/null");
  print_job("`encode`: such a folder to GIF", "mode13 encode frames -o out/a.gif");
  print_job("`--sheet`: 64 frames of 256x256",
            "mode13 render mesh.json --size 256x256 --frames 64 --sheet -o out/a.png");

  constexpr int kScenes = 1000;
  for (int i = 0; i < kScenes; ++i) {
    write_file(fmt::format("many/{}.json", i),
               fmt::format(R"({{"size": [64, 64], "frames": 12, "effect": {{"type": "tunnel",
        "texture": {{"pattern": "plasma", "seed": {}}}, "travel": {{"from": 0, "to": 1}}}}}})",
                           i));
  }
  print_job("`batch`: 1,000 GIFs of 64x64, 12 frames", "mode13 batch many -o out", 2);
  const auto write_each = [] {
    for (int i = 0; i < kScenes; ++i) {
      write(Scene::load(fmt::format("many/{}.json", i)), fmt::format("out/{}.gif", i));
    }
  };
  const auto [batch, parts] = race(
      2, [] { return run("mode13 batch many -q -o out --threads 1", 1, "rm -rf out"); },
      [&] {
        run("rm -rf out");
        return best_seconds(1, [&] { with_threads(1, write_each); });
      });
  fmt::print("\nOn one thread, that batch takes {:.2f} times the sum of its scenes.\n",
             batch / parts);
}

}  // namespace

void print_jobs() {
  fmt::print("\n| whole process | ms | against one thread | peak MB |\n|---|---|---|---|\n");
  print_renders();
  print_models();
  print_commands();
}

}  // namespace mode13::bench
