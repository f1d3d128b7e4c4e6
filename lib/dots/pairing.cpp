#include "dots/pairing.hpp"

#include <algorithm>

#include "dots/nearest_pairs.hpp"

namespace mode13 {
namespace {

/// Rec. 601 luma, dimmed by alpha.
int brightness_of(const Dot& dot) {
  const Color color = unpack(dot.color);
  return (299 * color.r + 587 * color.g + 114 * color.b) * color.a;
}

/// Pairs by rank. The extras are spread evenly over the ranks, so no tone is left out.
void pair_by_brightness(Dots& fewer, Dots& more) {
  for (Dots* dots : {&fewer, &more}) {
    std::ranges::stable_sort(
        *dots, [](const Dot& a, const Dot& b) { return brightness_of(a) < brightness_of(b); });
  }
  for (std::size_t i = 0; i < fewer.size(); ++i) {
    std::swap(more[i], more[(2 * i + 1) * more.size() / (2 * fewer.size())]);
  }
}

}  // namespace

void pair_dots(Dots& from, Dots& to, Pairing pairing, Random& random) {
  // This pairs at random, and for the other pairings it breaks ties without a bias.
  random.shuffle(from);
  random.shuffle(to);
  if (pairing == Pairing::kRandom) return;

  Dots& fewer = from.size() <= to.size() ? from : to;
  Dots& more = from.size() <= to.size() ? to : from;
  if (pairing == Pairing::kNearest) {
    pair_by_nearness(fewer, more);
  } else {
    pair_by_brightness(fewer, more);
  }

  std::span partners = std::span(more).first(fewer.size());
  std::span extras = std::span(more).subspan(fewer.size());
  Random(random).shuffle(fewer);  // A copy, so that the partners get the same order.
  random.shuffle(partners);
  random.shuffle(extras);
}

}  // namespace mode13
