#pragma once

#include <cstddef>
#include <string_view>

namespace mode13 {

inline constexpr std::size_t kStlHeaderBytes = 80;
inline constexpr std::size_t kStlFacetBytes = 50;

/// Begins the files written here. STL does not say which way is up, and most files mean z.
inline constexpr std::string_view kStlYUpHeader = "mode13, y up";

}  // namespace mode13
