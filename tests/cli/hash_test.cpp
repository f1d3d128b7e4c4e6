#include "batch/content_hash.hpp"
#include "codec/append.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/scene_tree.hpp"

namespace mode13::test {

TEST_CASE("hash prints the XXH3-128 of each finished frame", "[cli][golden]") {
  const SceneTree tree;
  const std::string raw = tree("mode13 render s/a.json --scale 3x2 -o - --format rgba").out;
  constexpr std::size_t kFrameBytes = 48 * 24 * 4;
  REQUIRE(raw.size() == 6 * kFrameBytes);
  const auto line = [&](int i) {
    const Hash hash = hash_bytes(bytes_of(raw).subspan(i * kFrameBytes, kFrameBytes));
    return std::to_string(i) + " " + hash.hex() + "\n";
  };
  const std::string hash = "mode13 hash s/a.json --scale 3x2 ";
  const std::string all = line(0) + line(1) + line(2) + line(3) + line(4) + line(5);
  CHECK(tree(hash).out == all);
  CHECK(tree("LC_ALL=de_DE.UTF-8 " + hash + "--threads 7 --simd emu128").out == all);
  CHECK(tree(hash + "--select 4,1").out == line(1) + line(4));
  CHECK(tree(hash + "--shard 1/9").out.empty());
  CHECK(contains(tree(hash + "--json").out, line(5).substr(2, 32)));
  CHECK(tree(hash + ">/dev/full").status == 2);
}

}  // namespace mode13::test
