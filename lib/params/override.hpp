#pragma once

#include <string_view>

#include "params/json.hpp"

namespace mode13 {

/// Sets the value at a dotted path, making what parents it lacks. A number in the path indexes a
/// list, or adds to its end. `value` is JSON, or else a string; `null` removes a key.
void set_path(Json& root, std::string_view path, std::string_view value);

}  // namespace mode13
