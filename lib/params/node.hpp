#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "core/files.hpp"
#include "params/json.hpp"

namespace mode13 {

class TextureLibrary;

/// An animated value that ends elsewhere than it starts, and so may keep a loop from closing.
struct OpenValue {
  Place place;
  Json first;
  Json last;
};

/// What the values of one scene share while they are read.
struct Reading {
  std::filesystem::path file;
  Diagnostics& diagnostics;
  Inputs& inputs;
  TextureLibrary* textures = nullptr;
  int moving_values = 0;  ///< Grows whenever something that changes with the clock is read.
  std::vector<OpenValue> open_values;
  int effects = 0;
  int effect_depth = 0;
};

/// A value being read, with the way to it. It must not outlive its parent.
class Node {
 public:
  Node(const Json& json, Reading& reading) : json_(&json), reading_(&reading) {}

  Node member(const Json::Member& member) const;
  Node item(std::size_t index) const;

  const Json& json() const { return *json_; }
  Reading& reading() const { return *reading_; }
  Place place() const;

  void error(std::string message) const;

  /// Reports `expected <what>, not <this value>`.
  void expected(std::string_view what) const;

 private:
  const Json* json_;
  Reading* reading_;
  const Node* parent_ = nullptr;
  const std::string* key_ = nullptr;
  std::size_t index_ = 0;
};

}  // namespace mode13
