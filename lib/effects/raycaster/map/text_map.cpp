#include "effects/raycaster/map/text_map.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace mode13::raycaster {
namespace {

constexpr char kNoSeparator = '\0';

struct MapLine {
  std::string_view text;
  int number = 0;
};

/// `#` is also a wall, so it begins a comment only above the map, and before a word.
bool is_comment(std::string_view line, bool above_map) {
  if (line.starts_with("//") || (above_map && line.starts_with("sep="))) return true;
  if (!above_map || !line.starts_with("# ") || line.size() < 3) return false;
  const char lower = static_cast<char>(line[2] | 0x20);
  return lower >= 'a' && lower <= 'z';
}

/// The lines that are rows: no comments, and no blank lines around the map.
std::vector<MapLine> row_lines(std::string_view text) {
  // Splitting takes memory for each line and each field, so their numbers are bounded first.
  constexpr std::size_t kLongestLine = 32 * kMaxMapSide;
  check_map_size(0, std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) / 4);
  std::vector<MapLine> rows;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (is_comment(trim(line), rows.empty()) || (rows.empty() && trim(line).empty())) continue;
    if (line.size() > kLongestLine) check_map_size(std::ssize(line), 0);
    rows.push_back({line, number});
  }
  while (!rows.empty() && trim(rows.back().text).empty()) rows.pop_back();
  return rows;
}

/// A space as the separator stands for any number of them.
std::vector<std::string_view> cells_of(std::string_view line, char separator) {
  if (separator == kNoSeparator) return split_characters(line);
  std::vector<std::string_view> fields = split(line, separator);
  for (std::string_view& field : fields) {
    field = trim(field);
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) {
      field = trim(field.substr(1, field.size() - 2));
    }
  }
  if (separator == ' ') std::erase(fields, std::string_view());
  return fields;
}

/// Numbers with spaces between them: a map of characters would not use both spaces and zeros.
bool is_spaced_table(const std::vector<MapLine>& rows) {
  const std::size_t width = cells_of(rows.front().text, ' ').size();
  const auto fits = [&](const MapLine& row) {
    return row.text.find_first_not_of("0123456789- ") == std::string_view::npos &&
           cells_of(row.text, ' ').size() == width;
  };
  const auto has_gap = [](const MapLine& row) {
    return row.text.find_first_of("0-") != std::string_view::npos;
  };
  return width > 1 && std::ranges::all_of(rows, fits) && std::ranges::any_of(rows, has_gap);
}

char find_separator(const std::vector<MapLine>& rows, bool table, const ListedKinds& listed) {
  if (rows.empty()) return kNoSeparator;
  for (const char separator : {';', '\t', ','}) {
    const std::string_view first = table ? rows.front().text : trim(rows.front().text);
    if (first.find(separator) == std::string_view::npos) continue;
    if (table || !listed.contains(std::string_view(&separator, 1))) return separator;
  }
  if (is_spaced_table(rows)) return ' ';
  return table ? ',' : kNoSeparator;
}

std::optional<double> number_in(std::string_view field) {
  double number = 0;
  const char* end = field.data() + field.size();
  const auto result = fast_float::from_chars(field.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) return {};
  return number;
}

class TextMapReader {
 public:
  TextMapReader(std::string_view text, bool table, const ListedKinds& listed)
      : listed_(listed), rows_(row_lines(text)), separator_(find_separator(rows_, table, listed)) {
    if (separator_ != kNoSeparator) {
      std::erase_if(rows_, [&](const MapLine& row) {
        return trim(row.text).empty() && row.text.find(separator_) == std::string_view::npos;
      });
    }
    check_map_size(0, std::ssize(rows_));
    for (const MapLine& row : rows_) measure(row);
  }

  GridMap read(const std::string& file) const {
    MapBuilder map(width_, std::ssize(rows_));
    for (int y = 0; y < std::ssize(rows_); ++y) {
      const std::vector<std::string_view> cells = cells_of(rows_[y].text, separator_);
      if (std::ssize(cells) < width_ && !may_be_ragged_) {
        throw Error({file, rows_[y].number, 1},
                    fmt::format("this row has {} cells and the longest has {}; make them equal",
                                cells.size(), width_));
      }
      for (int x = 0; x < std::min(std::ssize(cells), width_); ++x) {
        try {
          set(map, {x, y}, cells[x]);
        } catch (const Error& error) {
          const auto offset = cells[x].data() - rows_[y].text.data();
          const int column = separator_ == kNoSeparator ? x : static_cast<int>(offset);
          throw Error({file, rows_[y].number, column + 1}, error.diagnostics().front().message);
        }
      }
    }
    return map.take();
  }

 private:
  void measure(const MapLine& row) {
    std::vector<std::string_view> cells = cells_of(row.text, separator_);
    while (!cells.empty() && trim(cells.back()).empty()) cells.pop_back();
    width_ = std::max(width_, std::ssize(cells));
    check_map_size(width_, 0);
    // Where spaces are cells, an editor may have trimmed those at the ends of lines.
    may_be_ragged_ = may_be_ragged_ || std::ranges::count(cells, " ") > 0;
    zero_is_tile_ = zero_is_tile_ || std::ranges::count(cells, "-1") > 0;
  }

  void set(MapBuilder& map, Cell cell, std::string_view text) const {
    if (text.empty()) return;
    const std::optional<double> number =
        separator_ == kNoSeparator ? std::nullopt : number_in(text);
    if (number) {
      if (*number != -1 && (*number != 0 || zero_is_tile_)) map.set_tile(cell, *number);
    } else if (text.size() == 1 || split_characters(text).size() == 1) {
      map.set_character(cell, text, listed_);
    } else {
      throw Error(fmt::format(R"(cell ({}, {}) holds "{}"; expected a number or one character, )"
                              "and no row of headings",
                              cell.x, cell.y, text.substr(0, 40)));
    }
  }

  const ListedKinds& listed_;
  std::vector<MapLine> rows_;
  char separator_;
  std::ptrdiff_t width_ = 0;
  bool may_be_ragged_ = false;
  bool zero_is_tile_ = false;  ///< Tiled's CSV writes -1 for empty, and counts tiles from 0.
};

}  // namespace

GridMap read_text_map(std::string_view text, const std::string& file, bool table,
                      const ListedKinds& listed) {
  return TextMapReader(text, table, listed).read(file);
}

}  // namespace mode13::raycaster
