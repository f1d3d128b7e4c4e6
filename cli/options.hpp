#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mode13/fraction.hpp"

namespace mode13::cli {

/// An option, a flag or a positional argument. The parser, the manual and completion all read it.
struct Option {
  std::string names;       ///< `-o,--output`, or `SCENE` for a positional argument.
  std::string value_name;  ///< Empty for a flag.
  std::string help;
  /// Called for each value given. An `Error` that it throws is reported with the option's name.
  std::function<void(const std::string&)> accept;
  std::vector<std::string> choices;
  bool required = false;
  bool repeats = false;

  bool positional() const { return !names.starts_with('-'); }
};

/// What a command takes. Each method returns the new entry, to mark it `required` or `repeats`.
class Options {
 public:
  using Accept = std::function<void(const std::string&)>;

  Option& argument(std::string name, std::string help, std::string& value);
  Option& arguments(std::string name, std::string help, std::vector<std::string>& values);
  Option& flag(std::string names, std::string help, bool& value);
  Option& add(std::string names, std::string value_name, std::string help, Accept accept);
  Option& text(std::string names, std::string value_name, std::string help, std::string& value);
  Option& integer(std::string names, std::string help, int min, int max,
                  std::function<void(int)> accept);

  /// `accept` gets the index of the choice.
  Option& choice(std::string names, std::string help, std::vector<std::string> choices,
                 std::function<void(int)> accept);

  const std::vector<Option>& all() const { return all_; }

 private:
  std::vector<Option> all_;
};

/// Empty unless all of `text` is a whole number.
std::optional<int> parse_integer(std::string_view text);

/// `25`, `29.97` or `30000/1001`.
Fraction parse_frame_rate(const std::string& text);

}  // namespace mode13::cli
