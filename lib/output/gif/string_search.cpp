#include "output/gif/string_search.hpp"

#include <algorithm>

namespace mode13::gif {
namespace {

constexpr std::size_t kBeamWidth = 12;
constexpr int kCodePrice = 6;  ///< In tolerances.
constexpr int kCarry = 20;  ///< The share of a pixel's error, in 64ths, that the next makes up for.

}  // namespace

StringSearch::StringSearch(const ColorTable& table, Loss loss) : table_(table), loss_(loss) {}

inline void StringSearch::offer(const Step& from, int before, int code, Symbol symbol, int x,
                                std::size_t beam) {
  Step step{code, before, from.cost, {}, symbol};
  const bool planned = symbol == plan_->symbols[x];
  const int budget = plan_->budgets[x];
  if (budget < 0) {
    if (!planned && symbol != plan_->alternatives[x]) return;
  } else {
    const Pixel color = symbol == table_.transparent() ? row_.canvas[x] : table_.colors()[symbol];
    const Color shown = unpack(color);
    const Color target = unpack(plan_->targets[x]);
    const Error error{target.r - shown.r + from.owed[0], target.g - shown.g + from.owed[1],
                      target.b - shown.b + from.owed[2]};
    const int distance = error[0] * error[0] + error[1] * error[1] + error[2] * error[2];
    if ((distance > budget && !planned) || shown.a == 0) return;
    // Only the error beyond the nearest colour's counts, or hard pixels would end every string.
    const int floor = plan_->floors[x];
    step.cost += (distance - floor) * (budget - floor < loss_.tolerance ? loss_.lasting_weight : 1);
    for (int c = 0; c < 3; ++c) step.owed[c] = error[c] * kCarry / 64;
  }
  if (steps_.size() < beam + kBeamWidth) return steps_.push_back(step);
  Step& worst = *std::ranges::max_element(std::span(steps_).subspan(beam), {}, &Step::cost);
  if (step.cost < worst.cost) worst = step;
}

void StringSearch::offer_first_symbols(const Step& from, int x) {
  const auto offer_symbol = [&](Symbol symbol) { offer(from, -1, symbol, symbol, x, 0); };
  const Symbol first = plan_->symbols[x];
  const Symbol second = plan_->alternatives[x];
  offer_symbol(first);
  if (second != first) offer_symbol(second);
  if (plan_->budgets[x] < 0) return;
  for (const Symbol symbol : table_.neighbors(first == table_.transparent() ? second : first)) {
    offer_symbol(symbol);
  }
}

std::pair<int, int> StringSearch::best_string(int x, int length, const LzwEncoder& lzw) {
  const std::int64_t price = std::int64_t{loss_.tolerance} * kCodePrice;
  std::pair<int, int> best;
  std::int64_t best_cost = 1;
  int best_length = 0;
  for (std::size_t begin = 0; begin < steps_.size(); ++x, ++length) {
    const std::size_t end = steps_.size();
    for (std::size_t i = begin; i < end; ++i) {
      const Step step = steps_[i];
      // A string that reaches the end of the pixels stays open, and will probably grow.
      const int worth = x == row_.width ? length + 2 : length;
      if ((price + step.cost) * best_length <= best_cost * worth || best_length == 0) {
        best = {static_cast<int>(i), x};
        best_cost = price + step.cost;
        best_length = worth;
      }
      if (x == row_.width) continue;
      lzw.for_each_extension(step.code, [&](int code, Symbol symbol) {
        offer(step, static_cast<int>(i), code, symbol, x, end);
      });
    }
    begin = end;
  }
  return best;
}

void StringSearch::compress(const RowPixels& row, RowPlan& plan, LzwEncoder& lzw) {
  row_ = row;
  plan_ = &plan;
  Step last{.code = lzw.open_string()};
  bool open = last.code != LzwEncoder::kNoString;
  for (int x = 0; x < row.width; open = false) {
    steps_.clear();
    last.cost = 0;
    if (!open) lzw.make_room();
    open ? steps_.push_back(last) : offer_first_symbols(last, x);
    const auto [chosen, end] = best_string(open ? x : x + 1, 1, lzw);
    last = steps_[chosen];
    for (int at = end - 1, step = chosen; at >= x; --at, step = steps_[step].before) {
      plan.symbols[at] = steps_[step].symbol;
    }
    if (!open) lzw.begin_string(plan.symbols[x]);
    lzw.extend_string(last.code);
    x = end;
  }
}

}  // namespace mode13::gif
