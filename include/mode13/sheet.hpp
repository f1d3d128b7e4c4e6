#pragma once

#include <memory>
#include <string>

#include "mode13/output.hpp"

namespace mode13 {

struct SheetRow {
  std::string tag;  ///< Names these frames in the atlas. May be empty if there is one row.
  std::shared_ptr<const Animation> animation;
};

/// Writes every frame into one picture, in cells of one size, and beside it an atlas in the
/// TexturePacker and Aseprite layout: `sheet.json` for `sheet.png`.
Written write_sheet(const std::vector<SheetRow>& rows, const std::filesystem::path& path,
                    const OutputOptions& options = {});

}  // namespace mode13
