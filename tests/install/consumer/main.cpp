#include <cstdio>
#include <mode13/mode13.hpp>

int main() try {
  const mode13::Scene scene = mode13::Scene::load("t.json", {{"effect.twist", "20"}});
  const mode13::Image frame = scene.frame(0);  // RGBA, in memory
  std::printf("%dx%d\n", frame.width(), frame.height());
  mode13::write(scene, "library.gif");
} catch (const mode13::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
