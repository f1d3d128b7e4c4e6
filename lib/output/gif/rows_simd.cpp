#include <algorithm>

#include "output/gif/rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "output/gif/rows_simd.cpp"
#include <hwy/foreach_target.h>

#include "color/color-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

bool flatten_pixels(Pixel* pixels, std::ptrdiff_t count, int threshold, Pixel matte) {
  std::ptrdiff_t opaque = 0;
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) {
    const U32 drawn = load(pixels + i, count - i);
    const auto stays = hn::BitCast(kI32, hn::ShiftRight<24>(drawn)) > i32(threshold - 1);
    const U32 solid = over(drawn, u32(matte)) | u32(kAlphaMask);
    store(hn::IfThenElseZero(hn::RebindMask(kU32, stays), solid), pixels + i, count - i);
    opaque += static_cast<std::ptrdiff_t>(hn::CountTrue(kI32, stays));
  }
  return opaque < count;
}

/// Spans are made of blocks that are the same at every vector width.
constexpr int kSpanBlock = 16;

/// Sets `spans` to where `test(x, left)` holds, and counts those pixels. The test must fail for
/// the zeros past the row's end.
template <class Test>
HWY_INLINE gif::RowChange find_spans(int width, const Test& test, std::vector<gif::Extent>& spans) {
  spans.clear();
  I32 count = i32(0);
  for (int block = 0; block < width; block += kSpanBlock) {
    const int end = std::min(width, block + kSpanBlock);
    I32 found = i32(0);
    for (int x = block; x < end; x += kLanes) {
      found -= hn::BitCast(kI32, hn::VecFromMask(kU32, test(x, width - x)));
    }
    if (hn::AllTrue(kI32, found == i32(0))) continue;
    count += found;
    if (spans.empty() || spans.back().end != block) spans.push_back({block, end});
    spans.back().end = end;
  }
  if (spans.empty()) return {};
  // Whole vectors are quicker to paint than exact ends, which only the rectangle needs.
  gif::Extent extent{spans.front().begin, spans.back().end};
  while (hn::AllFalse(kU32, test(extent.begin, width - extent.begin))) extent.begin += kLanes;
  extent.begin +=
      static_cast<int>(hn::FindFirstTrue(kU32, test(extent.begin, width - extent.begin)));
  int last = (extent.end - 1) / kLanes * kLanes;
  while (hn::AllFalse(kU32, test(last, width - last))) last -= kLanes;
  const I32 ends =
      hn::IfThenElseZero(hn::RebindMask(kI32, test(last, width - last)), hn::Iota(kI32, 1));
  extent.end = last + hn::GetLane(hn::MaxOfLanes(kI32, ends));
  return {extent, hn::GetLane(hn::SumOfLanes(kI32, count))};
}

gif::RowChange find_changed_spans(const Pixel* before, gif::Extent cleared, const Pixel* now,
                                  int width, std::vector<gif::Extent>& spans) {
  const auto changed = [&](int x, int left)
                           HWY_ATTR { return load(now + x, left) != load(before + x, left); };
  if (cleared.size() == 0) return find_spans(width, changed, spans);
  const auto changed_or_cleared = [&](int x, int left) HWY_ATTR {
    const I32 columns = hn::Iota(kI32, 0) + i32(x);
    const auto within = hn::AndNot(columns < i32(cleared.begin), columns < i32(cleared.end));
    return load(now + x, left) !=
           hn::IfThenZeroElse(hn::RebindMask(kU32, within), load(before + x, left));
  };
  return find_spans(width, changed_or_cleared, spans);
}

gif::RowChange find_vanishing_spans(const Pixel* now, const Pixel* next, int width,
                                    std::vector<gif::Extent>& spans) {
  const auto vanishes = [&](int x, int left) HWY_ATTR {
    return hn::AndNot(is_transparent(load(now + x, left)), is_transparent(load(next + x, left)));
  };
  return find_spans(width, vanishes, spans);
}

/// The pixels that have no freedom: unchanged in the source, or clear.
HWY_INLINE auto is_held(const gif::RowPixels& row, int x) {
  const U32 source = load(row.source + x, row.width - x);
  return hn::Or(source == load(row.reference + x, row.width - x), source == u32(0));
}

void aim_lanes(gif::RowPixels row, const gif::RowErrors& above, int column, gif::Loss loss,
               gif::RowPlan& plan) {
  const auto owed = [&](const std::int16_t* errors) HWY_ATTR {
    const I16 sum = hn::LoadU(kI16, errors) + hn::ShiftLeft<1>(hn::LoadU(kI16, errors + 2)) +
                    hn::LoadU(kI16, errors + 4);
    const I16 share = hn::Set(kI16, static_cast<std::int16_t>(loss.feedback));
    return hn::ShiftRight<8>(sum * share + hn::Set(kI16, 128));
  };
  const U32 ignored = u32(((1U << loss.coarseness) - 1) * 0x010101);
  const U32 middle = u32(((1U << loss.coarseness) / 2) * 0x010101);
  const std::int16_t* errors_rb = &above.rb[2 * column];
  const std::int16_t* errors_g = &above.g[2 * column];
  Pixel* targets = plan.targets.data();
  Pixel* keys = plan.keys.data();
  for (int x = 0; x < row.width; x += kLanes) {
    const auto held = is_held(row, x);
    const U32 shown = load(row.canvas + x, row.width - x);
    const U32 target = add_clamped(load(row.goal + x, row.width - x), owed(errors_rb + 2 * x),
                                   owed(errors_g + 2 * x));
    hn::StoreU(hn::IfThenElse(held, shown, target), kU32, targets + x);
    hn::StoreU(hn::IfThenElse(held, shown, hn::AndNot(ignored, target) | middle), kU32, keys + x);
  }
}

/// A long stretch that may stay is cheapest left transparent, where a short one would only break
/// up the colours around it. This makes transparency the first choice in the long ones.
void prefer_transparent_runs(int width, gif::Symbol transparent, gif::RowPlan& plan) {
  constexpr int kLong = 8;
  constexpr int kBytes = 4 * kLanes;
  gif::Symbol* symbols = plan.symbols.data();
  gif::Symbol* alternatives = plan.alternatives.data();
  std::uint8_t* starts = plan.marks.data() + kLong;       // Of long stretches.
  std::fill_n(alternatives + width, kLong, transparent);  // What lies beyond a span stays.
  std::fill_n(starts - kLong, kLong, 0);
  for (int x = 0; x + 1 < kLong && alternatives[x] == transparent; ++x)
    starts[x + 1 - kLong] = 0xff;
  for (int x = 0; x < width; x += kBytes) {
    U8 others = hn::Zero(kU8);
    for (int i = 0; i < kLong; ++i)
      others |= hn::LoadU(kU8, alternatives + x + i) ^ hn::Set(kU8, transparent);
    hn::StoreU(hn::VecFromMask(kU8, others == hn::Zero(kU8)), kU8, starts + x);
  }
  for (int x = 0; x < width; x += kBytes) {
    U8 within = hn::Zero(kU8);
    for (int i = 0; i < kLong; ++i) within |= hn::LoadU(kU8, starts + x - i);
    const U8 first = hn::LoadU(kU8, symbols + x);
    const U8 second = hn::LoadU(kU8, alternatives + x);
    const U8 swap = (first ^ second) & within;
    hn::StoreU(first ^ swap, kU8, symbols + x);
    hn::StoreU(second ^ swap, kU8, alternatives + x);
  }
}

/// Plain loads outrun gather instructions here, as in the sampler.
void color_lanes(const Pixel* table, int width, gif::RowPlan& plan) {
  gif::Symbol* symbols = plan.symbols.data();
  Pixel* colors = plan.colors.data();
  std::fill_n(symbols + width, kLanes, 0);
  for (int first = 0; first < width; first += kLanes) {
    HWY_UNROLL(8)
    for (int x = first; x < first + kLanes; ++x) colors[x] = table[symbols[x]];
  }
}

void weigh_lanes(gif::RowPixels row, int transparent, gif::Loss loss, gif::RowPlan& plan) {
  const Pixel* targets = plan.targets.data();
  gif::Symbol* symbols = plan.symbols.data();
  gif::Symbol* alternatives = plan.alternatives.data();
  const I32 lasting_tolerance = i32(loss.tolerance / loss.lasting_weight);
  std::int32_t* floors = plan.floors.data();
  std::int32_t* budgets = plan.budgets.data();
  const Pixel* colors = plan.colors.data();
  const auto has_transparent = i32(transparent) != i32(gif::kNoSymbol);
  for (int x = 0; x < row.width; x += kLanes) {
    const U32 target = hn::LoadU(kU32, targets + x);
    const U32 shown = load(row.canvas + x, row.width - x);
    const I32 nearest = load_indices(symbols + x);
    const I32 error = color_distances(target, hn::LoadU(kU32, colors + x));
    const U32 source = load(row.source + x, row.width - x);
    const U32 next = row.next ? load(row.next + x, row.width - x) : u32(0);
    const I32 budget = error + hn::IfThenElse(hn::RebindMask(kI32, source == next),
                                              lasting_tolerance, i32(loss.tolerance));
    const auto held = hn::RebindMask(kI32, is_held(row, x));
    const auto clear = hn::RebindMask(kI32, source == u32(0));
    const auto on_show = hn::AndNot(hn::RebindMask(kI32, is_transparent(shown)), has_transparent);
    const auto may_stay =
        hn::Or(clear, hn::AndNot(color_distances(target, shown) > budget, on_show));
    const auto must_stay = hn::Or(clear, hn::And(hn::And(held, on_show), error != i32(0)));
    store_indices(hn::IfThenElse(must_stay, i32(transparent), nearest), symbols + x);
    store_indices(hn::IfThenElse(may_stay, i32(transparent), nearest), alternatives + x);
    hn::StoreU(error, kI32, floors + x);
    hn::StoreU(hn::IfThenElse(held, i32(-1), budget), kI32, budgets + x);
  }
  if (transparent != gif::kNoSymbol)
    prefer_transparent_runs(row.width, static_cast<gif::Symbol>(transparent), plan);
}

void settle_lanes(gif::RowPixels row, int transparent, const gif::RowPlan& plan,
                  gif::RowErrors& errors, int column) {
  // The bound keeps a colour that the table cannot reach from tinting what lies below it.
  const auto shortfall = [](U16 target, U16 shown) HWY_ATTR {
    const I16 bound = hn::Set(kI16, 64);
    return hn::Min(hn::Max(hn::BitCast(kI16, target - shown), hn::Neg(bound)), bound);
  };
  const Pixel* targets = plan.targets.data();
  const Pixel* colors = plan.colors.data();
  const gif::Symbol* symbols = plan.symbols.data();
  std::int16_t* errors_rb = &errors.rb[2 * (column + 1)];
  std::int16_t* errors_g = &errors.g[2 * (column + 1)];
  for (int x = 0; x < row.width; x += kLanes) {
    const int left = row.width - x;
    const auto stays = hn::RebindMask(kU32, load_indices(symbols + x) == i32(transparent));
    const U32 shown =
        hn::IfThenElse(stays, load(row.canvas + x, left), hn::LoadU(kU32, colors + x));
    store(shown, row.canvas + x, left);
    const WidePixels target = widen(hn::LoadU(kU32, targets + x) | u32(kAlphaMask));
    const WidePixels reached = widen(shown | u32(kAlphaMask));
    store(shortfall(target.rb, reached.rb), errors_rb + 2 * x, 2 * left);
    store(shortfall(target.ga, reached.ga), errors_g + 2 * x, 2 * left);
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(flatten_pixels);
HWY_EXPORT(find_changed_spans);
HWY_EXPORT(find_vanishing_spans);
HWY_EXPORT(aim_lanes);
HWY_EXPORT(color_lanes);
HWY_EXPORT(weigh_lanes);
HWY_EXPORT(settle_lanes);

constexpr int kRowPadding = 96;

gif::RowErrors::RowErrors(int width) : rb(2 * width + kRowPadding), g(rb) {}

void gif::RowErrors::clear() {
  std::ranges::fill(rb, 0);
  std::ranges::fill(g, 0);
}

gif::RowPlan::RowPlan(int width)
    : targets(width + kRowPadding),
      keys(targets),
      colors(targets),
      symbols(width + kRowPadding),
      alternatives(symbols),
      floors(width + kRowPadding),
      budgets(floors),
      marks(symbols) {}

bool gif::flatten_alpha(std::span<Pixel> pixels, int threshold, std::optional<Color> matte) {
  return HWY_DYNAMIC_DISPATCH(flatten_pixels)(pixels.data(), std::ssize(pixels), threshold,
                                              matte ? pack(*matte) | kAlphaMask : 0);
}

gif::RowChange gif::find_changes(std::span<const Pixel> before, Extent cleared,
                                 std::span<const Pixel> now, std::vector<Extent>& spans) {
  const auto width = static_cast<int>(now.size());
  return HWY_DYNAMIC_DISPATCH(find_changed_spans)(before.data(), cleared, now.data(), width, spans);
}

gif::Extent gif::find_vanishing(std::span<const Pixel> now, std::span<const Pixel> next,
                                std::vector<Extent>& scratch) {
  const auto width = static_cast<int>(now.size());
  return HWY_DYNAMIC_DISPATCH(find_vanishing_spans)(now.data(), next.data(), width, scratch).extent;
}

void gif::aim_row(const RowPixels& row, const RowErrors& above, int column, Loss loss,
                  RowPlan& plan) {
  HWY_DYNAMIC_DISPATCH(aim_lanes)(row, above, column, loss, plan);
}

void gif::color_row(const Pixel* table, int width, RowPlan& plan) {
  HWY_DYNAMIC_DISPATCH(color_lanes)(table, width, plan);
}

void gif::weigh_row(const RowPixels& row, int transparent, Loss loss, RowPlan& plan) {
  HWY_DYNAMIC_DISPATCH(weigh_lanes)(row, transparent, loss, plan);
}

void gif::settle_row(const RowPixels& row, int transparent, const RowPlan& plan, RowErrors& errors,
                     int column) {
  HWY_DYNAMIC_DISPATCH(settle_lanes)(row, transparent, plan, errors, column);
}

}  // namespace mode13
#endif
