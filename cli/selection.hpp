#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "options.hpp"

namespace mode13::cli {

/// `--shard K/N`: the K-th of N even parts.
struct Shard {
  int part = 1;
  int parts = 1;

  void declare(Options& options, const std::string& what);

  template <class T>
  std::vector<T> take(const std::vector<T>& all) const {
    const auto edge = [&](int k) { return all.begin() + std::ssize(all) * k / parts; };
    return {edge(part - 1), edge(part)};
  }
};

/// `--select` and `--shard` over frames.
class FrameSelection {
 public:
  void declare(Options& options);

  /// Rising indices, or nothing if all of the `count` frames are meant.
  std::optional<std::vector<int>> frames(int count) const;

 private:
  std::vector<std::pair<int, int>> ranges_;
  Shard shard_;
};

}  // namespace mode13::cli
