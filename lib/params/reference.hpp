#pragma once

#include <string>

#include "params/json.hpp"

namespace mode13 {

/// A Markdown page with a table for the top level of `schema` and a section for each definition.
std::string reference_page(const Json& schema);

}  // namespace mode13
