#include <fmt/format.h>

#include <cmath>

#include "params/animated.hpp"
#include "params/override.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13 {
namespace {

template <class T>
T read_param(std::string_view text, const Rule& rule = {}) {
  Diagnostics diagnostics;
  Inputs inputs;
  Reading reading{"f.json", diagnostics, inputs};
  const Json json = parse_json(text, "f.json");
  T value{};
  Param<T>::read(Node(json, reading), value, rule);
  diagnostics.throw_if_errors();
  return value;
}

template <class T>
std::string param_fault(std::string_view text, const Rule& rule = {}) {
  return test::error_of([&] { read_param<T>(text, rule); });
}

std::vector<double> at_eighths(std::string_view text) {
  const auto value = read_param<Animated<double>>(text);
  std::vector<double> values(9);
  for (int i = 0; i <= 8; ++i) values[i] = value.at({i, 8});
  return values;
}

std::string json_fault(std::string_view text) {
  return test::error_of([&] { parse_json(text, "f.json"); });
}

}  // namespace

TEST_CASE("values know their line and column, past comments, CRLF and accents", "[params]") {
  const Json json = parse_json(
      "\xef\xbb\xbf{ // \"x\": {\r\n /* é\r\n*/\"é\\\"\": [1,-2.5e3 ,true], \"b\":{}}", "");
  const auto place = [](const Json& value) { return std::pair(value.line, value.column); };
  CHECK(place(*json.find("é\"")) == std::pair(3, 3));
  CHECK(place(json.find("é\"")->array()->at(2)) == std::pair(3, 21));
  CHECK(place(*json.find("b")) == std::pair(3, 28));
}

TEST_CASE("bad JSON is explained", "[params]") {
  CHECK(json_fault("{\"a\": [1,\n]}") ==
        "f.json:2:1: error: JSON allows no trailing comma; remove the one before this ]");
  CHECK(json_fault(R"({"a": {"b": 1, "b": 2}})") ==
        "f.json:1:16: error: a.b: repeated key; keep one of the two");
  CHECK(test::contains(json_fault(" "), "empty"));
  CHECK(test::contains(json_fault("[NaN]"), "NaN is not a finite number"));
  CHECK(test::contains(json_fault(R"({"a": [1)"), "cut short"));
  CHECK(test::contains(json_fault(R"({"a": 1 "b": 2})"), "is a comma missing?"));
  CHECK(test::contains(json_fault("{'a': 1}"), "double quotes"));
  CHECK(test::contains(json_fault(R"({"a": 1e999})"), "1:7: error: the number is too large"));
  CHECK(test::contains(json_fault(R"({"a": "art\wall.png"})"), "backslash"));
  CHECK(test::contains(json_fault("{\"a\": \"caf\xe9\"}"), "save the file as UTF-8"));
  CHECK(test::contains(json_fault(std::string(100'000, '[')), "nested too deeply"));
}

TEST_CASE("a whole number may be written 320.0, but nothing is coerced", "[params]") {
  CHECK(read_param<int>("320.0") == 320);
  CHECK(test::contains(param_fault<int>("2.9"), "expected a whole number, not 2.9"));
  CHECK(test::contains(param_fault<int>("true"), "not true"));
  CHECK(test::contains(param_fault<int>("4294967297"), "at most 1000000000"));
  CHECK(test::contains(param_fault<double>("0", {.positive = true}), "more than 0"));
  CHECK(test::contains(param_fault<Vec3>("[1, 2]"), "expected a list of 3, not a list of 2"));
}

TEST_CASE("colours come in every spelling", "[params]") {
  CHECK(read_param<Color>(R"("#F80")") == rgb(0xff8800));
  CHECK(read_param<Color>(R"("#11223344")") == Color{0x11, 0x22, 0x33, 0x44});
  CHECK(read_param<Color>(R"("RebeccaPurple")") == rgb(0x663399));
  CHECK(read_param<Color>(R"("transparent")") == kTransparent);
  CHECK(read_param<Color>("[1, 2, 3]") == Color{1, 2, 3, 255});
  CHECK(test::contains(param_fault<Color>(R"("ornage")"), R"(did you mean "orange"?)"));
  CHECK(test::contains(param_fault<Color>(R"("ff8800")"), R"(did you mean "#ff8800"?)"));
  CHECK(test::contains(param_fault<Color>(R"("#12345")"), "not a colour"));
  CHECK(test::contains(param_fault<Color>("[1, 2, 256]"), "from 0 to 255"));
}

TEST_CASE("eases follow their formulas", "[params]") {
  const auto quarter = [](const char* ease) {
    return at_eighths(fmt::format(R"({{"from": 0, "to": 64, "ease": "{}"}})", ease))[2];
  };
  CHECK(quarter("linear") == 16);
  CHECK(quarter("step") == 0);
  CHECK(quarter("in") == 4);
  CHECK(quarter("out") == 28);
  CHECK(quarter("in_out") == 10);
  CHECK(
      at_eighths(R"({"keys": [[0, 0], [0.25, 16], [0.5, 32], [0.75, 0]], "ease": "spline"})")[3] ==
      (-0 + 9 * 16 + 9 * 32 - 0) / 16.0);
}

TEST_CASE("keys hold at both ends, and a boundary belongs to what starts there", "[params]") {
  CHECK(at_eighths(R"({"keys": [[0.25, 2], [0.75, 6]]})") ==
        std::vector<double>{2, 2, 2, 3, 4, 5, 6, 6, 6});
  const auto stepped =
      read_param<Animated<double>>(R"({"keys": [[0, 0], [0.3, 1], [0.7, 2]], "ease": "step"})");
  CHECK(stepped.at({3, 10}) == 1);
  CHECK(stepped.at({35, 50}) == 2);
  CHECK(
      test::contains(param_fault<Animated<double>>(R"({"keys": [[0.5, 1], [0.2, 2]]})"), "order"));
}

TEST_CASE("waves are in step with the sine", "[params]") {
  const auto wave = [](const char* shape, const char* more = "") {
    return at_eighths(fmt::format(R"({{"wave": "{}", "min": 0, "max": 8{}}})", shape, more));
  };
  CHECK(wave("sine")[2] == 8);
  CHECK(wave("sine", R"(, "cycles": 2, "phase": 0.25)")[2] == 0);
  CHECK(wave("triangle") == std::vector<double>{4, 6, 8, 6, 4, 2, 0, 2, 4});
  CHECK(wave("square") == std::vector<double>{8, 8, 8, 8, 0, 0, 0, 0, 8});
  CHECK(wave("saw") == std::vector<double>{0, 1, 2, 3, 4, 5, 6, 7, 0});
}

TEST_CASE("vectors and colours animate whole or by component", "[params]") {
  CHECK(read_param<Animated<Vec3>>(R"([20, {"from": 0, "to": 360}, 0])").at({1, 4}) ==
        Vec3{20, 90, 0});
  CHECK(
      read_param<Animated<Vec3>>(R"({"from": 1, "to": [3, 5, 7]})", {.uniform = true}).at({1, 2}) ==
      Vec3{2, 3, 4});
  CHECK(read_param<Animated<Color>>(R"([255, {"from": 0, "to": 100}, 0])").at({1, 2}) ==
        Color{255, 50, 0, 255});
}

TEST_CASE("a spline stays within its parameter's range", "[params]") {
  const auto value = read_param<Animated<double>>(
      R"({"keys": [[0, 1], [0.25, 0], [0.75, 0], [1, 1]], "ease": "spline"})",
      {.min = 0, .max = 1});
  CHECK(value.at({1, 2}) == 0);
}

TEST_CASE("an override makes parents, indexes lists, and falls back to a string", "[params]") {
  Json json = parse_json(R"({"size": [1, 2]})", "");
  set_path(json, "size.1", "5");
  set_path(json, "seed", "1");
  set_path(json, "seed", "null");
  set_path(json, "effect.fog.color", "#123");
  set_path(json, "effect.lights.0.direction", "[1, 0, 0]");
  CHECK(to_text(json) ==
        R"({"size":[1,5],"effect":{"fog":{"color":"#123"},"lights":[{"direction":[1,0,0]}]}})");
  CHECK(test::contains(test::error_of([&] { set_path(json, "size.7", "1"); }), "a list of 2"));
  CHECK(test::contains(test::error_of([&] { set_path(json, "size.0.x", "1"); }), "no parts"));
}

}  // namespace mode13
