#include "mode13/runtime.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace mode13 {
namespace {

// Asked once, as Highway's answer narrows to the target in use.
const std::vector<std::int64_t>& available_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::string_view version() { return MODE13_VERSION; }

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : available_targets()) {
    names.push_back(to_lower(hwy::TargetName(target)));
  }
  return names;
}

void use_simd(std::string_view name) {
  const std::vector<std::string> names = simd_targets();
  std::vector<std::string_view> choices(names.begin(), names.end());
  choices.emplace_back("auto");
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i] != to_lower(name)) continue;
    hwy::SetSupportedTargetsForTest(available_targets()[i % names.size()]);
    return;
  }
  throw Error(
      fmt::format("this CPU has no vector target \"{}\"; {}", name, suggest(name, choices)));
}

}  // namespace mode13
