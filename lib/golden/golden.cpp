#include "golden/golden.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "codec/read_picture.hpp"
#include "core/files.hpp"
#include "golden/frame_hashes.hpp"
#include "output/atomic_file.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace {

constexpr std::string_view kGoldenFormat = "mode13 golden";
constexpr std::size_t kNameHashDigits = 12;

class GoldenReader {
 public:
  GoldenReader(const Json& root, std::string file) : root_(root), file_(std::move(file)) {}

  Golden read() const {
    constexpr std::int64_t kLargestTerm = std::int64_t{1} << 53;
    check_version();
    Golden golden;
    const Json::Array& size = list("size", 2);
    golden.size = {static_cast<int>(whole(size[0], 1, kMaxSide)),
                   static_cast<int>(whole(size[1], 1, kMaxSide))};
    const Json::Array& fps = list("fps", 2);
    golden.fps = {whole(fps[0], 1, kLargestTerm), whole(fps[1], 1, kLargestTerm)};
    golden.plays = static_cast<int>(whole(member("plays"), 0, kMaxFrames));
    golden.keep = text(member("keep")) == "all" ? Keep::kAll : Keep::kFew;
    for (const Json& item : list("hashes", whole(member("frames"), 1, kMaxFrames))) {
      const std::optional<Hash> hash = Hash::from_hex(text(item));
      if (!hash) fail(item, "a hash is 32 hexadecimal digits");
      golden.hashes.push_back(*hash);
    }
    for (const Json& item : list("pictures", {})) {
      const int frame = golden_picture_frame(text(item)).value_or(kMaxFrames);
      if (frame >= std::ssize(golden.hashes)) fail(item, "this is not the name of a frame");
      golden.pictures[frame] = text(item);
    }
    return golden;
  }

 private:
  void check_version() const {
    const Json* version = root_.find("version");
    if (version != nullptr && version->number() != nullptr && *version->number() > kGoldenVersion) {
      throw Error({file_, version->line, version->column},
                  fmt::format("this golden is version {}, and this mode13 reads up to version {}; "
                              "upgrade mode13",
                              *version->number(), kGoldenVersion));
    }
    const Json* format = root_.find("format");
    if (format == nullptr || format->string() == nullptr || *format->string() != kGoldenFormat) {
      throw Error({file_}, "is not a golden of mode13; move it away, or choose another --golden");
    }
    whole(member("version"), 1, kGoldenVersion);
  }

  [[noreturn]] void fail(const Json& at, const std::string& fault) const {
    throw DamagedGolden({file_, at.line, at.column}, fault);
  }

  const Json& member(std::string_view key) const {
    const Json* value = root_.find(key);
    if (value == nullptr) fail(root_, fmt::format("\"{}\" is missing", key));
    return *value;
  }

  const Json::Array& list(std::string_view key, std::optional<std::int64_t> length) const {
    const Json& value = member(key);
    if (value.array() == nullptr) fail(value, "expected a list");
    if (length && std::ssize(*value.array()) != *length) {
      fail(value, fmt::format("expected {} values, not {}", *length, value.array()->size()));
    }
    return *value.array();
  }

  std::int64_t whole(const Json& value, std::int64_t min, std::int64_t max) const {
    const double number = value.number() != nullptr ? *value.number() : -1;
    if (number < static_cast<double>(min) || number > static_cast<double>(max) ||
        number != std::floor(number)) {
      fail(value, fmt::format("expected a whole number from {} to {}", min, max));
    }
    return static_cast<std::int64_t>(number);
  }

  const std::string& text(const Json& value) const {
    if (value.string() == nullptr) fail(value, "expected a string");
    return *value.string();
  }

  const Json& root_;
  std::string file_;
};

/// What `read` gives. Its failure is the golden's damage.
template <class Read>
auto or_damaged(const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw DamagedGolden(error.diagnostics().front().place, error.diagnostics().front().message);
  }
}

}  // namespace

DamagedGolden::DamagedGolden(Place place, const std::string& fault)
    : Error(std::move(place),
            fmt::format("damaged golden ({}); restore it, or write it anew with --update", fault)) {
}

std::optional<Golden> read_golden(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / kGoldenFile;
  if (!exists(symlink_status(file))) return {};
  const Bytes bytes = read_file(file, kMaxTextBytes);
  const Json json = or_damaged([&] { return parse_json(as_text(bytes, file), file.string()); });
  return GoldenReader(json, file.string()).read();
}

void write_golden(const std::filesystem::path& folder, const Golden& golden) {
  // A line for each frame, so that a diff shows which of them changed.
  std::string pictures;
  for (const auto& [frame, name] : golden.pictures) pictures += fmt::format(",\n    \"{}\"", name);
  std::string hashes;
  for (const Hash hash : golden.hashes) hashes += fmt::format(",\n    \"{}\"", hash.hex());
  write_file(folder / kGoldenFile,
             fmt::format(R"({{
  "format": "{}",
  "version": {},
  "size": [{}, {}],
  "frames": {},
  "fps": [{}, {}],
  "plays": {},
  "keep": "{}",
  "pictures": [{}
  ],
  "hashes": [{}
  ]
}}
)",
                         kGoldenFormat, kGoldenVersion, golden.size.width, golden.size.height,
                         golden.hashes.size(), golden.fps.numerator(), golden.fps.denominator(),
                         golden.plays, golden.keep == Keep::kAll ? "all" : "few",
                         pictures.erase(0, 1), hashes.erase(0, 1)));
}

std::string golden_picture_name(int frame, Hash file) {
  return fmt::format("{:04}-{}.png", frame, file.hex().substr(0, kNameHashDigits));
}

std::optional<int> golden_picture_frame(std::string_view name) {
  int frame = -1;
  std::from_chars(name.data(), name.data() + name.size(), frame);
  const std::string start = fmt::format("{:04}-", frame);
  if (frame < 0 || !name.starts_with(start)) return {};
  name.remove_prefix(start.size());
  const bool fits = name.find_first_not_of("0123456789abcdef") == kNameHashDigits &&
                    name.substr(kNameHashDigits) == ".png";
  return fits ? std::optional(frame) : std::nullopt;
}

Image read_golden_picture(const std::filesystem::path& folder, const Golden& golden, int frame) {
  const std::string file = (folder / golden.pictures.at(frame)).string();
  Image image = or_damaged([&] { return read_image(read_file(file), file); });
  if (image.size() != golden.size || hash_image(image) != golden.hashes[frame]) {
    throw DamagedGolden({file}, fmt::format("it is not the frame that {} lists", kGoldenFile));
  }
  return image;
}

void verify_golden_pictures(const std::filesystem::path& folder, const Golden& golden) {
  std::vector<int> doubtful;
  for (const auto& [frame, name] : golden.pictures) {
    const std::optional<Hash> hash = hash_file(folder / name);
    if (!hash || golden_picture_name(frame, *hash) != name) doubtful.push_back(frame);
  }
  // An optimiser changes the bytes and keeps the pixels.
  for (const int frame : doubtful) read_golden_picture(folder, golden, frame);
}

}  // namespace mode13
