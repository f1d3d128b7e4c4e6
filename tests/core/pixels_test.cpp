#include "core/pixels.hpp"

#include <atomic>
#include <cmath>

#include "core/parallel.hpp"
#include "mode13/error.hpp"
#include "mode13/runtime.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/plain_sampler.hpp"

namespace mode13 {

TEST_CASE("drawing over follows Porter and Duff", "[core]") {
  const Image top = test::noise_image({37, 9}, 1, false);
  const Image bottom = test::noise_image({37, 9}, 2, false);
  const Image drawn = test::same_on_every_machine([&] {
    Image result = bottom;
    draw_over(top.values(), result.values());
    return result;
  });
  CHECK(test::share_within(drawn, 1, [&](int x, int y) {
          if (unpack(bottom.at(x, y)).a == 0) return top.at(x, y);
          test::PlainMean mean;
          mean.add(top.at(x, y), 1);
          mean.add(bottom.at(x, y), 1 - unpack(top.at(x, y)).a / 255.0);
          return mean.pixel(1);
        }) == 1);
}

TEST_CASE("shrinking weights colours by alpha", "[core]") {
  const int factor = GENERATE(2, 3, 4);
  const bool opaque = GENERATE(true, false);
  const Image fine = test::noise_image({21 * factor, 5 * factor}, factor, opaque);
  const Image coarse = test::same_on_every_machine([&] {
    Image result({21, 5});
    shrink(fine.view(), factor, result.view());
    return result;
  });
  CHECK(test::share_within(coarse, opaque ? 0 : 1, [&](int x, int y) {
          test::PlainMean mean;
          for (int i = 0; i < factor * factor; ++i) {
            mean.add(fine.at(x * factor + i % factor, y * factor + i / factor), 1);
          }
          return unpack(mean.pixel()).a == 0 ? coarse.at(x, y) & ~kAlphaMask : mean.pixel();
        }) == 1);
}

TEST_CASE("enlarging turns each pixel into an exact block", "[core]") {
  const Scale scale = GENERATE(Scale{1, 3}, Scale{2, 2}, Scale{5, 6}, Scale{8, 1}, Scale{19, 2});
  const Image small = test::noise_image({23, 4}, 3, false);
  const Image large = test::same_on_every_machine([&] {
    Image result({23 * scale.x, 4 * scale.y});
    enlarge(small.view(), scale, result.view());
    return result;
  });
  CHECK(test::share_within(large, 0,
                           [&](int x, int y) { return small.at(x / scale.x, y / scale.y); }) == 1);
}

TEST_CASE("one translucent pixel anywhere makes a picture not opaque", "[core]") {
  for (int x = 0; x < 37; ++x) {
    Image image = test::noise_image({37, 2}, 4);
    REQUIRE(is_opaque(image.view()));
    image.at(x, 1) = pack({1, 2, 3, 254});
    CHECK_FALSE(is_opaque(image.view()));
  }
}

TEST_CASE("the pipeline keeps order and gives each item its own slot", "[core]") {
  constexpr int kSlots = 5;
  std::array<int, kSlots> held{};
  std::vector<int> finished;
  with_threads(7, [&] {
    run_pipeline(
        300, kSlots,
        {{PipelineStage::kParallel, [&](int item, int slot) { held[slot] = item; }},
         {PipelineStage::kInOrder, [&](int, int slot) { finished.push_back(held[slot]); }}});
  });
  REQUIRE(finished.size() == 300);
  CHECK(std::ranges::adjacent_find(finished, std::greater_equal()) == finished.end());
}

TEST_CASE("a failure elsewhere never cuts a nested loop short in silence", "[core]") {
  std::atomic<int> cut_short = 0;
  const auto job = [&](int outer) {
    if (outer == 5) throw Error("job five");
    std::atomic<int> done = 0;
    parallel_for(2000, [&](int) { ++done; });
    if (done != 2000) ++cut_short;
  };
  CHECK(test::error_of([&] { with_threads(7, [&] { parallel_for(8, job); }); }) ==
        "error: job five");
  CHECK(cut_short == 0);
}

}  // namespace mode13
