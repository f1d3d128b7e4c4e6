#pragma once

#include "params/json.hpp"
#include "support/run.hpp"

namespace mode13::test {

/// Six frames of 16x12, all different.
inline constexpr std::string_view kTinyScene = R"({"size": [16, 12], "frames": 6, "effect":
  {"type": "tunnel", "texture": {"pattern": "plasma", "size": [16, 16]},
   "travel": {"from": 0, "to": 1}}})";

/// A folder with that scene in it as s/a.json, s/a/b.json and s/c.json.
struct SceneTree : TempDir {
  SceneTree() {
    for (const char* name : {"s/a.json", "s/a/b.json", "s/c.json"}) write(name, kTinyScene);
  }

  Outcome operator()(const std::string& command) const { return run(*this, command); }

  /// Every file below `folder`, with its content's checksum, its inode and its time.
  std::string snapshot(const std::string& folder) const {
    return (*this)("find " + folder + " -type f -printf '%p %i %T@ ' -exec cksum {} ';' | sort")
        .out;
  }
};

}  // namespace mode13::test
