#include "dots/swarm.hpp"

#include <numeric>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "dots/stamp.hpp"

namespace mode13 {
namespace {

constexpr int kDotsPerBatch = 8192;
constexpr int kStripRows = 8;

}  // namespace

Swarm::Swarm(const Journeys& journeys, int count, Flight flight, const DotLook& look)
    : look_(look), batches_(look.side > 0 ? ceil_div(count, kDotsPerBatch) : 0) {
  flight.lattice.x += look.x;
  flight.lattice.y += look.y;
  parallel_for(static_cast<int>(batches_.size()), [&](int batch) {
    const int first = batch * kDotsPerBatch;
    PlacedDots placed(std::min(kDotsPerBatch, count - first));
    place_dots(journeys, first, flight, placed);
    if (look.color) std::ranges::fill(placed.color, pack(*look.color));
    batches_[batch] = sort_into_strips(placed);
  });
}

Swarm::Batch Swarm::sort_into_strips(const PlacedDots& placed) const {
  const int reach = look_.side - 1;
  const int out_of_sight = ceil_div(look_.frame.height + reach, kStripRows);
  // Rows above the frame wrap round to large numbers.
  const auto strip_of = [=](int y) {
    return std::min<unsigned>(static_cast<unsigned>(y + reach) / kStripRows, out_of_sight);
  };

  // Counted two places on, so that filling each strip moves its entry up to its start.
  Batch batch{Dots(placed.y.size()), std::vector<int>(out_of_sight + 3)};
  for (const int y : placed.y) ++batch.starts[strip_of(y) + 2];
  std::partial_sum(batch.starts.begin(), batch.starts.end(), batch.starts.begin());
  for (std::size_t i = 0; i < placed.y.size(); ++i) {
    batch.dots[batch.starts[strip_of(placed.y[i]) + 1]++] = {placed.x[i], placed.y[i],
                                                             placed.color[i]};
  }
  return batch;
}

void Swarm::draw(Band band) const {
  const int first = band.top / kStripRows;
  const int end = ceil_div(band.bottom() + look_.side - 1, kStripRows);
  for (const Batch& batch : batches_) {
    const int begin = batch.starts[first];
    stamp_dots(std::span(batch.dots).subspan(begin, batch.starts[end] - begin), look_.side,
               band.pixels, band.top);
  }
}

}  // namespace mode13
