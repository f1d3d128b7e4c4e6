#include "mode13/sheet.hpp"

#include "codec/append.hpp"
#include "core/files.hpp"
#include "core/parallel.hpp"
#include "core/pixels.hpp"
#include "output/atomic_file.hpp"
#include "output/destination.hpp"
#include "output/frame_encoder.hpp"
#include "output/input_guard.hpp"
#include "output/listening.hpp"
#include "output/sheet_layout.hpp"

namespace mode13 {
namespace {

/// The sheet as a still, so that it is encoded like any other.
class SheetPicture final : public Animation {
 public:
  SheetPicture(const SheetLayout& layout, const Listener& listener)
      : layout_(layout), listener_(listener) {
    info_.drawn_size = layout.size;
    info_.palette = layout.cells.front().row->frames.info().palette;
  }

  const AnimationInfo& info() const override { return info_; }
  Fraction start(int index) const override { return index; }

  void draw(int /*index*/, ImageView sheet) const override {
    fill(sheet, pack(kTransparent));
    const auto count = static_cast<int>(layout_.cells.size());
    std::vector<Image> frames(FrameEncoder::slots_for(layout_.cells.front().area.size()));
    const auto draw_cell = [&](int i, int slot) {
      const SheetCell& cell = layout_.cells[i];
      const AnimationInfo& own = cell.row->frames.info();
      frames[slot].resize(own.drawn_size);
      cell.row->frames.draw(cell.index, frames[slot].view());
      enlarge(frames[slot].view(), own.scale, sheet.crop(cell.area));
    };
    const auto count_cell = [&](int i, int /*slot*/) { tell_progress(listener_, i + 1, count); };
    run_pipeline(count, static_cast<int>(frames.size()),
                 {{PipelineStage::kParallel, draw_cell}, {PipelineStage::kInOrder, count_cell}});
  }

 private:
  const SheetLayout& layout_;
  const Listener& listener_;
  AnimationInfo info_;
};

/// The user never typed the atlas's name, so it takes the place of nothing but another atlas.
void check_atlas_path(const std::filesystem::path& path) {
  std::error_code code;
  if (!exists(path, code)) return;
  const Bytes old = read_file(path, kMaxTextBytes);
  if (old.empty() || is_atlas(as_text(old, path))) return;
  throw Error({path.string()}, "the sheet's atlas would replace this; give the sheet another name");
}

}  // namespace

Written write_sheet(const std::vector<SheetRow>& rows, const std::filesystem::path& path,
                    const OutputOptions& options) {
  const Destination destination = parse_destination(path, options.format, 1);
  if (destination.numbered || !is_still(destination.format) || is_stream(path)) {
    throw Error({path.string()}, "a sheet is one picture with an atlas beside it; try sheet.png");
  }
  std::vector<TaggedFrames> selected;
  std::vector<std::filesystem::path> inputs;
  for (const SheetRow& row : rows) {
    const Selection frames(*row.animation, options);
    inputs.insert(inputs.end(), frames.info().inputs.begin(), frames.info().inputs.end());
    if (frames.info().frames > 0) selected.push_back({row.tag, frames});
  }
  if (selected.empty()) return {};
  const SheetLayout layout(selected);

  const auto atlas_path = std::filesystem::path(path).replace_extension(".json");
  InputGuard(inputs).check(path);
  check_atlas_path(atlas_path);

  // Both are written before either is named, so a failure leaves the earlier pair as it was.
  AtomicFile picture(path);
  AtomicFile atlas(atlas_path);
  FrameEncoder encoder(destination.format, options);
  encoder.encode(SheetPicture(layout, options.listener), 0);
  picture.write(encoder.bytes());
  atlas.write(bytes_of(layout.atlas(path.filename().string())));
  picture.commit();
  atlas.commit();
  return {static_cast<int>(layout.cells.size()), picture.size() + atlas.size(), {path, atlas_path}};
}

}  // namespace mode13
