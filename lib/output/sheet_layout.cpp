#include "output/sheet_layout.hpp"

#include <cmath>

#include "core/limits.hpp"
#include "core/math.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace {

Json atlas_size(Size size) { return Json::Object{{"w", size.width}, {"h", size.height}}; }

Json atlas_rect(Rect r) {
  return Json::Object{{"x", r.x}, {"y", r.y}, {"w", r.width}, {"h", r.height}};
}

Json atlas_frame(const SheetCell& cell) {
  // Whole milliseconds, rounded so that they add up.
  const auto start = [&](int index) { return (cell.row->frames.start(index) * 1000).round(); };
  return Json::Object{{"frame", atlas_rect(cell.area)},
                      {"rotated", false},
                      {"trimmed", false},
                      {"spriteSourceSize", atlas_rect({0, 0, cell.area.width, cell.area.height})},
                      {"sourceSize", atlas_size(cell.area.size())},
                      {"pivot", Json::Object{{"x", 0.5}, {"y", 0.5}}},
                      {"duration", start(cell.index + 1) - start(cell.index)}};
}

Json atlas_tag(const TaggedFrames& row, const std::string& name, int first) {
  const AnimationInfo& info = row.frames.info();
  Json tag = Json::Object{
      {"name", name}, {"from", first}, {"to", first + info.frames - 1}, {"direction", "forward"}};
  if (info.plays != kForever) tag["repeat"] = std::to_string(info.plays);
  return tag;
}

}  // namespace

SheetLayout::SheetLayout(const std::vector<TaggedFrames>& rows) {
  Size cell;
  int columns = 1;
  for (const TaggedFrames& row : rows) {
    const AnimationInfo& info = row.frames.info();
    cell = {std::max(cell.width, info.size().width), std::max(cell.height, info.size().height)};
    columns = std::max(columns, info.frames);
  }
  if (rows.size() == 1) columns = static_cast<int>(std::ceil(std::sqrt(columns)));
  columns = std::clamp(kMaxSide / cell.width, 1, columns);

  std::int64_t lines = 0;
  for (const TaggedFrames& row : rows) lines += ceil_div(row.frames.info().frames, columns);
  check_picture_size("the sheet", std::int64_t{columns} * cell.width, lines * cell.height);

  size.width = columns * cell.width;
  for (const TaggedFrames& row : rows) {
    const AnimationInfo& info = row.frames.info();
    const Size own = info.size();
    for (int i = 0; i < info.frames; ++i) {
      cells.push_back({&row,
                       i,
                       {i % columns * cell.width + (cell.width - own.width) / 2,
                        size.height + i / columns * cell.height + (cell.height - own.height) / 2,
                        own.width, own.height}});
    }
    size.height += ceil_div(info.frames, columns) * cell.height;
  }
}

std::string SheetLayout::atlas(const std::string& image_name) const {
  Json::Object frames;
  Json::Object animations;
  Json::Array tags;
  for (const SheetCell& cell : cells) {
    const auto number = static_cast<int>(frames.size());
    if (cell.index == 0) {
      const std::string name = cell.row->tag.empty() ? "default" : cell.row->tag;
      tags.push_back(atlas_tag(*cell.row, name, number));
      animations.push_back({name, Json::Array()});
    }
    animations.back().value.array()->emplace_back(std::to_string(number));
    frames.push_back({std::to_string(number), atlas_frame(cell)});
  }
  Json atlas;
  atlas["frames"] = std::move(frames);
  atlas["animations"] = std::move(animations);
  atlas["meta"] = Json::Object{{"app", "mode13"},      {"image", image_name},
                               {"format", "RGBA8888"}, {"size", atlas_size(size)},
                               {"scale", "1"},         {"frameTags", std::move(tags)}};
  return to_text(atlas, 2) + "\n";
}

bool is_atlas(std::string_view text) {
  try {
    const Json json = parse_json(text, "");
    return json.find("frames") != nullptr && json.find("meta") != nullptr;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace mode13
