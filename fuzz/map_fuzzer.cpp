#include <cstddef>
#include <cstdint>

#include "effects/raycaster/map/map_file.hpp"

// The content chooses among the forms, except that only an extension says "this is a table".
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const char* file : {"map.txt", "map.csv"}) {
    try {
      mode13::raycaster::read_map(text, file, {"A", "é"}, {});
    } catch (const mode13::Error&) {
      // Refusing a map is fine; anything else that goes wrong is a finding.
    }
  }
  return 0;
}
