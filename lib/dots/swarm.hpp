#pragma once

#include <optional>
#include <vector>

#include "core/effect.hpp"
#include "dots/dot.hpp"
#include "dots/motion.hpp"

namespace mode13 {

/// How dots are drawn in one frame. Lengths are in samples.
struct DotLook {
  Size frame;
  int side = 1;
  int x = 0;  ///< Of a dot's corner from its cell's.
  int y = 0;
  std::optional<Color> color;  ///< In place of their own.
};

/// The first `count` journeys at one moment. Each batch of them is placed, and sorted into strips
/// of rows, on its own; a band then draws its strips of every batch.
class Swarm final : public Drawing {
 public:
  Swarm(const Journeys& journeys, int count, Flight flight, const DotLook& look);

  void draw(Band band) const override;

 private:
  struct Batch {
    Dots dots;                ///< In samples, by the strip that holds their last row.
    std::vector<int> starts;  ///< Of each strip's dots, then of those out of sight.
  };

  Batch sort_into_strips(const PlacedDots& placed) const;

  DotLook look_;
  std::vector<Batch> batches_;
};

}  // namespace mode13
