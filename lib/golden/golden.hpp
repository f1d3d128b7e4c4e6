#pragma once

#include <map>
#include <vector>

#include "batch/content_hash.hpp"
#include "mode13/animation.hpp"
#include "mode13/error.hpp"

// A golden as it is stored. docs/golden-tests.md describes the format.
namespace mode13 {

inline constexpr int kGoldenVersion = 1;
inline constexpr std::string_view kGoldenFile = "golden.json";

/// Which frames are stored as pictures: the first, middle and last, or all.
enum class Keep { kFew, kAll };

struct Golden {
  Size size;
  Fraction fps;
  int plays = kForever;
  Keep keep = Keep::kFew;
  std::vector<Hash> hashes;
  std::map<int, std::string> pictures;  ///< File names, by frame.

  friend bool operator==(const Golden&, const Golden&) = default;
};

/// A golden that is of this version, or cannot be told, and is broken: `--update` may replace it.
class DamagedGolden : public Error {
 public:
  DamagedGolden(Place place, const std::string& fault);
};

/// Empty if `folder` has none. A later version, or some other file of that name, is an `Error`.
std::optional<Golden> read_golden(const std::filesystem::path& folder);
void write_golden(const std::filesystem::path& folder, const Golden& golden);

/// `0012-` and some of the hash of the file's bytes, so that a new picture replaces no old one.
std::string golden_picture_name(int frame, Hash file);

/// The frame, if `name` has that form.
std::optional<int> golden_picture_frame(std::string_view name);

/// Throws a `DamagedGolden` unless the picture has the size and hash that `golden` gives.
Image read_golden_picture(const std::filesystem::path& folder, const Golden& golden, int frame);

/// The same check of every picture. It decodes only those whose bytes no longer fit their names.
void verify_golden_pictures(const std::filesystem::path& folder, const Golden& golden);

/// A scene's frames all last the same time.
inline Fraction rate_of(const Animation& scene) { return Fraction(1) / scene.start(1); }

}  // namespace mode13
