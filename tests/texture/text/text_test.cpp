#include <set>

#include "core/random.hpp"
#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"
#include "texture/text/text_params.hpp"

namespace mode13 {
namespace {

using test::contains;
using test::error_of;

constexpr const char* kDejaVu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

bool has_dejavu() {
  if (std::filesystem::exists(kDejaVu)) return true;
  WARN("SKIPPED: fonts-dejavu-core is not installed");
  return false;
}

Levels lettered(const std::string& text, TextParams params = {}) {
  params.text.value = text;
  Inputs inputs;
  return params.draw(inputs);
}

std::string sketch(const Levels& levels) {
  std::string rows;
  for (int y = 0; y < levels.height(); ++y) {
    for (const int level : levels.row(y))
      rows += level == 0 ? '.' : level == kLevelStep ? '#' : '?';
    rows += '\n';
  }
  return rows;
}

Scene text_scene(const std::string& keys) {
  return Scene::parse(R"({"size": [40, 12], "background": "transparent",
    "effect": {"type": "image", "texture": {)" +
                      keys + "}}}");
}

TEST_CASE("text is white on transparent, with a texel of paper round it", "[text]") {
  CHECK(sketch(lettered("Hi")) ==
        ".........\n"
        ".#...#.#.\n"
        ".#...#...\n"
        ".#...#.#.\n"
        ".#####.#.\n"
        ".#...#.#.\n"
        ".#...#.#.\n"
        ".#...#.#.\n"
        ".........\n");
  const Image frame = text_scene(R"("text": "HELLO", "size": [40, 12])").frame(0);
  CHECK(std::set(frame.values().begin(), frame.values().end()) ==
        std::set{pack(kTransparent), pack(kWhite)});
}

TEST_CASE("the built-in font has a drawing of its own for each Latin character", "[text]") {
  const std::unique_ptr<Font> font = make_pixel_font();
  std::set<std::pair<int, std::string>> drawings;
  for (char32_t character = '!'; character < 0x180; ++character) {
    if ((character >= 0x7f && character <= 0xa0) || character == 0xad) continue;
    CAPTURE(static_cast<int>(character));
    REQUIRE(font->has(character));
    const Coverage ink = font->draw(character, 0);
    const std::string texels(ink.values().begin(), ink.values().end());
    const bool is_new =
        drawings.emplace(font->box(character, 0).y * 100 + ink.width(), texels).second;
    CHECK(is_new == (character != U'Đ'));  // It is written like Ð.
  }
}

TEST_CASE("text is the same however an editor stored it", "[text]") {
  CHECK(lettered("Cafe\u0301 Z\u030cluty\u0301 i\u0308") == lettered("Café Žlutý ï"));
  CHECK(lettered("\ufeffa\r\nb\u00a0c\r\n") == lettered("a\nb c"));
  CHECK(lettered("a\tb ♥\ufe0f") == lettered("a    b ♥"));
  CHECK(text_scene(R"("text": ["a", "", "b"])").frame(0) ==
        text_scene(R"("text": "a\n\nb")").frame(0));
  CHECK(std::ranges::count(lettered("").values(), 0) == 3 * 9);
}

TEST_CASE("lines are aligned, spaced and enlarged", "[text]") {
  for (const auto& [align, column] :
       {std::pair{Align::kLeft, 0}, {Align::kCenter, 2}, {Align::kRight, 4}}) {
    const Levels levels = lettered("H\n!", {.style = {align}, .padding = 0});
    REQUIRE(levels.size() == Size{5, 17});
    CHECK(levels.at(column, 16) == kLevelStep);
  }
  CHECK(lettered("HH\nH", {.style = {Align::kLeft, 2, 3}, .padding = 0}).size() == Size{13, 20});
  CHECK(lettered("g\nÉ", {.padding = 0}).height() == 9 + 1 + 10);

  for (const char* word : {"H", "Hg", "HÉ"}) {
    const Levels label = lettered(word, {.style = {Align::kLeft}, .size = Located<Size>{{20, 15}}});
    CHECK(label.at(1, 3) + label.at(1, 11) == 0);
    CHECK(label.at(1, 4) + label.at(1, 10) == 2 * kLevelStep);
  }

  const Levels small = lettered("Ag");
  const Levels large = lettered("Ag", {.scale = 3});
  REQUIRE(large.size() == Size{3 * small.width(), 3 * small.height()});
  bool blocks = true;
  for (int y = 0; y < large.height(); ++y) {
    for (int x = 0; x < large.width(); ++x) blocks &= large.at(x, y) == small.at(x / 3, y / 3);
  }
  CHECK(blocks);
}

TEST_CASE("text that cannot be drawn is an error that says why", "[text]") {
  const auto fault = [](const std::string& keys) { return error_of([&] { text_scene(keys); }); };
  CHECK(contains(fault(R"("text": "a日b😀日")"),
                 R"(texture.text: the built-in font has no "日" (U+65E5) or "😀" (U+1F600);)"));
  CHECK(contains(fault(R"("text": "\u0007")"), "control character U+0007"));
  CHECK(contains(fault(R"("text": "HELLO", "size": [9, 9])"), "need 31x9"));
  CHECK(contains(fault(R"("text": "a", "font_size": 9)"), "\"scale\""));
  CHECK(contains(fault(R"("text": "a", "scale": 1000, "padding": 30000)"), "limit"));
  CHECK(contains(error_of([] { lettered(std::string(9000, 'W')); }), "limit"));
  CHECK(contains(error_of([] { lettered(std::string(9000, '\n')); }), "limit"));
  CHECK(contains(error_of([] { lettered("caf\xe9"); }), "not UTF-8"));
}

TEST_CASE("TrueType letters have the font's measures", "[text]") {
  if (!has_dejavu()) return;
  TextParams params{.font = InputFile{kDejaVu}, .font_size = 204.8, .padding = 0};
  // In DejaVu Sans, of 2048 units to the em, I is a bar of 202 x 1493 and advances 604.
  const Levels bar = lettered("I", params);
  CHECK(bar.size() == Size{60, 150});
  double ink = 0;
  for (const int level : bar.values()) ink += 1.0 * level / kLevelStep;
  CHECK(std::abs(ink / (20.2 * 149.3) - 1) < 0.002);

  params.font_size = 40;
  const auto width = [&](const char* text) { return lettered(text, params).width(); };
  CHECK(width("AVAVAV") < width("AAAVVV") - 5);
  CHECK(lettered("e\u0301", params) == lettered("é", params));
  CHECK(contains(sketch(lettered("Ω", params)), "?"));
  params.smooth = false;
  CHECK(!contains(sketch(lettered("Ω", params)), "?"));
  CHECK(contains(error_of([&] { lettered("日", params); }), R"(DejaVuSans.ttf has no "日")"));
}

TEST_CASE("a foreign, cut or damaged font is an error", "[text]") {
  const test::TempDir folder;
  const auto outcome = [&](const std::string& bytes) {
    return error_of([&] { lettered("Agé", {.font = InputFile{folder.write("f.ttf", bytes)}}); });
  };
  CHECK(contains(outcome(""), "not a TrueType"));
  CHECK(contains(outcome("GIF89a and so on"), "f.ttf"));
  CHECK(contains(outcome("wOF2 and so on"), "convert"));
  CHECK(contains(outcome("ttcf........\xff\xff\xff\xff"), "cut short"));
  if (!has_dejavu()) return;

  const std::string whole = test::read_text(kDejaVu);
  for (const std::size_t length : {std::size_t{5}, std::size_t{300}, whole.size() - 9}) {
    CHECK(contains(outcome(whole.substr(0, length)), "cut short"));
  }
  std::string damaged = whole;
  damaged[whole.size() / 2] ^= 1;
  CHECK(contains(outcome(damaged), "checksum"));

  // Damage to the table directory is either noticed or harmless.
  Random random(1, "font damage");
  for (int round = 0; round < 20; ++round) {
    damaged = whole;
    damaged[random.below(332)] = static_cast<char>(round * 13);
    const std::string message = outcome(damaged);
    CHECK((message == "no error" || contains(message, "f.ttf")));
  }
}

}  // namespace
}  // namespace mode13
