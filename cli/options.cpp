#include "options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "core/diagnostics.hpp"

namespace mode13::cli {

std::optional<int> parse_integer(std::string_view text) {
  int value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return {};
  return value;
}

Fraction parse_frame_rate(const std::string& text) {
  char* end = nullptr;
  double rate = std::strtod(text.c_str(), &end);
  if (*end == '/') rate /= std::strtod(end + 1, &end);
  if (*end == '\0' && rate >= 0.001 && rate <= 10000) return Fraction::nearest(rate);
  throw Error(fmt::format(R"(expected 0.001 to 10000, such as 25 or 30000/1001, not "{}")", text));
}

Option& Options::add(std::string names, std::string value_name, std::string help, Accept accept) {
  all_.push_back({std::move(names), std::move(value_name), std::move(help), std::move(accept)});
  return all_.back();
}

Option& Options::text(std::string names, std::string value_name, std::string help,
                      std::string& value) {
  return add(std::move(names), std::move(value_name), std::move(help),
             [&value](const std::string& text) { value = text; });
}

Option& Options::argument(std::string name, std::string help, std::string& value) {
  Option& option = text(std::move(name), "PATH", std::move(help), value);
  option.required = true;
  return option;
}

Option& Options::arguments(std::string name, std::string help, std::vector<std::string>& values) {
  Option& option = add(std::move(name), "PATH", std::move(help),
                       [&values](const std::string& text) { values.push_back(text); });
  option.required = option.repeats = true;
  return option;
}

Option& Options::flag(std::string names, std::string help, bool& value) {
  return add(std::move(names), "", std::move(help),
             [&value](const std::string& /*text*/) { value = true; });
}

Option& Options::integer(std::string names, std::string help, int min, int max,
                         std::function<void(int)> accept) {
  return add(std::move(names), "N", std::move(help),
             [min, max, accept = std::move(accept)](const std::string& text) {
               const std::optional<int> value = parse_integer(text);
               if (value && *value >= min && *value <= max) return accept(*value);
               throw Error(fmt::format("expected a whole number from {} to {}, not \"{}\"", min,
                                       max, text));
             });
}

Option& Options::choice(std::string names, std::string help, std::vector<std::string> choices,
                        std::function<void(int)> accept) {
  std::string spelling;
  for (const std::string& word : choices) spelling += (spelling.empty() ? "" : "|") + word;
  Option& option =
      add(std::move(names), spelling, std::move(help),
          [choices, accept = std::move(accept)](const std::string& text) {
            const auto found = std::ranges::find(choices, text);
            if (found != choices.end()) return accept(static_cast<int>(found - choices.begin()));
            const std::vector<std::string_view> words(choices.begin(), choices.end());
            throw Error(fmt::format("unknown value \"{}\"; {}", text, suggest(text, words)));
          });
  option.choices = std::move(choices);
  return option;
}

}  // namespace mode13::cli
