#include <fmt/format.h>

#include <map>
#include <vector>

#include "measure.hpp"
#include "mode13/runtime.hpp"

int main(int argc, char** argv) try {
  using namespace mode13::bench;
  const std::map<std::string, void (*)()> parts{
      {"peers", print_peers}, {"features", print_features}, {"jobs", print_jobs}};
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) names = {"peers", "features", "jobs"};

  fmt::print("mode13 {}, {}, ", mode13::version(), mode13::simd_targets().front());
  run("echo $(nproc) cores of $(sed -n 's/^model name.*: //p;T;q' /proc/cpuinfo)");
  // The texture and the model that the scenes name.
  run("mode13 new image | sed s/xor/plasma/ >own.json && "
      "mode13 render own.json -q --select 5 --size 300x200 -o texture.png && "
      "mode13 new mesh | sed s/torus/knot/ >own.json && mode13 export own.json -q -o model.obj");
  for (const std::string& name : names) parts.at(name)();
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 2;
}
