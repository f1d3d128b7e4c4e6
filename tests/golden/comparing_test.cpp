#include <xxhash.h>

#include <atomic>

#include "core/pixels.hpp"
#include "core/random.hpp"
#include "golden/diff.hpp"
#include "golden/frame_hashes.hpp"
#include "golden/report_frame.hpp"
#include "golden/update_golden.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"

namespace mode13::test {
namespace {

/// Flat frames, each a grey level and a duration in hundredths of a second.
class Greys final : public Animation {
 public:
  explicit Greys(std::vector<std::pair<int, int>> frames) : frames_(std::move(frames)) {
    info_.drawn_size = {3, 2};
    info_.frames = static_cast<int>(frames_.size());
  }
  const AnimationInfo& info() const override { return info_; }
  Fraction start(int index) const override {
    int sum = 0;
    for (int i = 0; i < index; ++i) sum += frames_[i].second;
    return {sum, 100};
  }
  void draw(int index, ImageView frame) const override {
    if (on_draw) on_draw();
    fill(frame, pack(rgb(0x010101 * frames_[index].first)));
  }

  std::function<void()> on_draw;

 private:
  std::vector<std::pair<int, int>> frames_;
  AnimationInfo info_;
};

Footage greys(std::vector<std::pair<int, int>> frames, Clockwork clockwork = Clockwork::kExact) {
  return {std::make_shared<Greys>(std::move(frames)), clockwork};
}

bool alike(const Footage& a, const Footage& b) {
  const bool same = Diff(a, b, 0).compare().same();
  CHECK(Diff(b, a, 0).compare().same() == same);
  return same;
}

}  // namespace

TEST_CASE("differences are counted and painted as a plain loop would", "[golden]") {
  const Size size = GENERATE(Size{1, 1}, Size{37, 5}, Size{3, 300});
  const Tolerance tolerance = GENERATE(Tolerance{0, false}, Tolerance{150, true});
  const Image a = noise_image(size, 1, false);
  Image b = noise_image(size, 2, false);
  for (std::size_t i = 1; i < size.area(); i += 3) b.values()[i] = a.values()[i];
  PixelDifference expected;
  std::vector<int> gaps;
  for (std::size_t i = 0; i < size.area(); ++i) {
    const bool invisible = ((a.values()[i] | b.values()[i]) & kAlphaMask) == 0;
    gaps.push_back(
        invisible && tolerance.ignores_invisible ? 0 : distance(a.values()[i], b.values()[i]));
    expected.add({gaps.back() > tolerance.levels ? 1 : 0, gaps.back()});
  }
  on_every_machine([&] {
    const PixelDifference found = measure_difference(a.view(), b.view(), tolerance);
    CHECK(found.pixels == expected.pixels);
    CHECK(found.largest == expected.largest);
    Image painted(size);
    paint_difference(a.view(), b.view(), tolerance, painted.view());
    CHECK(std::ranges::equal(painted.values(), gaps, [&](Pixel pixel, int gap) {
      if (gap == 0) return unpack(pixel).r == unpack(pixel).b;
      return pixel == (gap > tolerance.levels ? kDifferentPixel : kToleratedPixel);
    }));
  });
}

TEST_CASE("a frame's hash is that of its enlarged bytes", "[golden]") {
  const Scale scale = GENERATE(Scale{}, Scale{3, 2}, Scale{1, 5});
  const Image drawn = noise_image({33, 17}, 3, false);
  Image large({33 * scale.x, 17 * scale.y});
  enlarge(drawn.view(), scale, large.view());
  const XXH128_hash_t expected = XXH3_128bits(large.values().data(), large.values().size_bytes());
  const Hash hash = hash_image(drawn, scale);
  CHECK(hash == Hash{expected.high64, expected.low64});
  CHECK(Hash::from_hex(hash.hex()) == hash);
  CHECK(hash_bytes({}).hex() == "99aa06d3014798d86001c324468d497f");  // xxHash's own test vector.
}

TEST_CASE("animations compare by timeline, not by frame count", "[golden]") {
  const Footage whole = greys({{1, 4}, {1, 4}, {2, 4}, {3, 4}});
  CHECK(alike(whole, greys({{1, 8}, {2, 4}, {3, 2}, {3, 2}})));
  CHECK_FALSE(alike(whole, greys({{1, 7}, {2, 5}, {3, 4}})));
  CHECK_FALSE(alike(whole, greys({{1, 8}, {2, 4}, {3, 5}})));
  CHECK_FALSE(alike(whole, greys({{1, 8}, {2, 4}, {3, 3}, {4, 1}})));
  CHECK_FALSE(alike(whole, greys({{1, 8}, {2, 4}, {3, 4}, {9, 0}})));
}

TEST_CASE("frames with no times are spread over the other side's duration", "[golden]") {
  const Footage folder = greys({{1, 1}, {1, 1}, {2, 1}, {3, 1}}, Clockwork::kNone);
  CHECK(alike(folder, greys({{1, 7}, {2, 3}, {3, 3}})));
  CHECK_FALSE(alike(folder, greys({{1, 3}, {2, 7}, {3, 3}})));
  CHECK_FALSE(alike(folder, greys({{9, 1}, {1, 79}, {2, 40}, {3, 39}, {3, 1}})));
  CHECK_FALSE(alike(folder, greys({{1, 1}, {1, 79}, {2, 40}, {3, 39}, {9, 1}})));
  CHECK_FALSE(alike(folder, greys({{1, 1}, {1, 1}, {2, 1}}, Clockwork::kNone)));
}

TEST_CASE("every frame of both sides meets one of the other, in order", "[golden]") {
  Random random(5, "timeline");
  for (int round = 0; round < 200; ++round) {
    std::vector<std::pair<int, int>> timed(1 + random.below(9));
    for (auto& frame : timed) frame.second = 1 + random.below(20);
    const std::vector<std::pair<int, int>> untimed(1 + random.below(9), {0, 4});
    FramePair last{-1, -1};
    for (const FramePair& pair : pair_frames(greys(untimed, Clockwork::kNone), greys(timed))) {
      REQUIRE(((pair.a - last.a) | (pair.b - last.b)) == 1);
      REQUIRE(pair.start >= last.start);
      last = pair;
    }
    REQUIRE(last.a + 1 == std::ssize(untimed));
    REQUIRE(last.b + 1 == std::ssize(timed));
  }
}

TEST_CASE("an update that fails at any point leaves the old golden whole", "[golden]") {
  const TempDir folder;
  REQUIRE(update_golden(Greys({{1, 4}, {2, 4}, {3, 4}, {4, 4}}), folder.path(), Keep::kAll));
  const std::optional<Golden> old = read_golden(folder.path());
  Greys changed({{5, 4}, {6, 4}, {7, 4}, {8, 4}});
  for (int allowed = 0; allowed < 8; ++allowed) {
    std::atomic<int> drawn{0};
    changed.on_draw = [&] {
      if (drawn++ >= allowed) throw Error("cut short");
    };
    CHECK(contains(error_of([&] { update_golden(changed, folder.path(), {}); }), "cut short"));
    REQUIRE(read_golden(folder.path()) == old);
    verify_golden_pictures(folder.path(), *old);
  }
  changed.on_draw = nullptr;
  CHECK(update_golden(changed, folder.path(), {}));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 5);
}

TEST_CASE("the report cuts a large frame down to where it differs", "[golden]") {
  const Image expected({3000, 800}, pack(kBlack));
  Image actual = expected;
  actual.at(2990, 10) = pack(kWhite);
  CHECK(contains(report_frame(expected, actual, 0, "frame 0"), "showing 1280x720 at 1720, 0"));
}

}  // namespace mode13::test
