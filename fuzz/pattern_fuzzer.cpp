#include <cstdint>
#include <cstdlib>

#include "output/destination.hpp"
#include "params/override.hpp"

// What users type on the command line: output names with their frame patterns, and `--set` paths.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
    mode13::Json scene = mode13::parse_json(R"({"size": [1, 2], "effect": {"a": [{}]}})", "");
    mode13::set_path(scene, text.substr(0, equals), text.substr(equals + 1));
    return 0;
  }
  constexpr int kFrame = 12345;
  const auto pattern = mode13::parse_destination(text, {}, kFrame + 1).numbered;
  if (pattern && pattern->number_in(pattern->path(kFrame).filename().string()) != kFrame) {
    std::abort();
  }
  return 0;
} catch (const mode13::Error&) {
  return 0;
}
