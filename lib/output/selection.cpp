#include "output/selection.hpp"

#include <fmt/format.h>

namespace mode13 {

Selection::Selection(const Animation& whole, const OutputOptions& options)
    : whole_(whole), info_(whole.info()) {
  info_.plays = options.plays.value_or(info_.plays);
  if (info_.plays < 0) throw Error("the number of plays must be at least 1, or forever");
  if (!options.frames) return;

  starts_.emplace_back();
  for (const int number : *options.frames) {
    if (number < 0 || number >= info_.frames) {
      throw Error(fmt::format("there is no frame {}; they are numbered from 0 to {}", number,
                              info_.frames - 1));
    }
    if (!numbers_.empty() && number <= numbers_.back()) {
      throw Error("the selected frames must be in rising order, each once");
    }
    numbers_.push_back(number);
    starts_.push_back(starts_.back() + duration_of(whole, number));
  }
  info_.frames = static_cast<int>(numbers_.size());
}

Fraction Selection::start(int index) const {
  return is_whole() ? whole_.start(index) : starts_[index];
}

}  // namespace mode13
