#include "effects/morph/pictures.hpp"

#include <fmt/format.h>

namespace mode13 {
namespace {

constexpr std::size_t kMaxMorphPictures = 10'000;

/// Where a picture is cut from.
struct Cutting {
  const Texture* texture;
  Rect part;
};

std::vector<Cutting> cuttings_of(const MorphPictures& params) {
  std::vector<Cutting> cuttings;
  const auto cut = [&](const Texture& texture, int columns, int rows) {
    const int width = texture.size().width / columns;
    const int height = texture.size().height / rows;
    for (int i = 0; i < columns * rows; ++i) {
      cuttings.push_back({&texture, {i % columns * width, i / columns * height, width, height}});
    }
  };
  if (params.sheet) cut(params.sheet->texture, params.sheet->grid[0], params.sheet->grid[1]);
  if (params.pictures) {
    for (const Texture& texture : *params.pictures) cut(texture, 1, 1);
  }
  return cuttings;
}

}  // namespace

void MorphSheet::describe(Fields& fields) {
  fields.add("texture", texture, "All the pictures, with no gaps between.", {.required = true});
  fields.add("grid", grid, "[columns, rows]. The pictures are taken row by row.",
             {.required = true, .min = 1, .max = kMaxSide});
  const auto [columns, rows] = grid;
  const Size size = texture.size();
  const std::size_t count = Size{columns, rows}.area();
  fields.check(
      count >= 2 && count <= kMaxMorphPictures, "grid",
      fmt::format("a morph takes from 2 to {} pictures, not {}", kMaxMorphPictures, count));
  if (!fields.sound()) return;
  fields.check(
      size.width % columns == 0 && size.height % rows == 0, "grid",
      fmt::format("the {}x{} sheet does not divide into {} columns and {} rows; change the "
                  "grid, or give the texture a \"crop\"",
                  size.width, size.height, columns, rows));
}

void MorphPictures::describe(Fields& fields) {
  fields.add("pictures", pictures, "Each lit pixel is a dot. They are read at t = 0.",
             {.min_items = 2});
  fields.add("sheet", sheet, "In place of `pictures`: one texture to cut them from.");
  fields.at_most_one({"pictures", "sheet"});
  fields.check(pictures || sheet, {}, R"(a morph needs "pictures" or a "sheet")");
  fields.check(!pictures || pictures->size() <= kMaxMorphPictures, "pictures",
               fmt::format("the limit is {} pictures", kMaxMorphPictures));
}

DotPictures MorphPictures::read(Color key) const {
  const std::vector<Cutting> cuttings = cuttings_of(*this);
  DotPictures result;
  Size& cells = result.cells;
  for (const Cutting& cutting : cuttings) {
    cells = {std::max(cells.width, cutting.part.width),
             std::max(cells.height, cutting.part.height)};
  }
  if (cells.area() * cuttings.size() > kMaxDotCells) {
    throw Error(fmt::format("{} pictures of {}x{} pass the limit of {} million cells in all",
                            cuttings.size(), cells.width, cells.height, kMaxDotCells / 1'000'000));
  }
  const Moment start(0);
  for (const Cutting& cutting : cuttings) {
    const SharedTexels texels = cutting.texture->at(start);
    result.dots.push_back(find_dots(texels->level(0).crop(cutting.part), key, cells));
  }
  return result;
}

}  // namespace mode13
