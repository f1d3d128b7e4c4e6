#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "codec/model/byte_cursor.hpp"
#include "codec/model/text_cursor.hpp"

namespace mode13 {

enum class PlyType { kInt8, kUint8, kInt16, kUint16, kInt32, kUint32, kFloat, kDouble };

struct PlyProperty {
  std::string name;
  PlyType type = PlyType::kFloat;
  std::optional<PlyType> count_type;  ///< If it is a list.
};

struct PlyElement {
  std::string name;
  std::size_t count = 0;
  std::vector<PlyProperty> properties;

  /// The first property with one of these names that is, or is not, a list.
  std::optional<int> find(std::initializer_list<std::string_view> names, bool list = false) const;
};

/// A PLY file as what it is whatever it holds: tables of numbers, in text or binary.
class PlyTables {
 public:
  /// A value for each property; for a list, any number of them.
  using Row = std::vector<std::vector<double>>;

  /// Reads the header, and checks that the file is long enough for the rows that it counts.
  explicit PlyTables(ModelFile& file);

  const std::vector<PlyElement>& elements() const { return elements_; }
  const std::vector<std::string>& texture_files() const { return texture_files_; }

  /// The next row, which is of `element`. It lasts until the next call.
  const Row& read_row(const PlyElement& element);

  /// Throws if there are more rows of text, as then a count is too small.
  void expect_end();

  [[noreturn]] void fail(const std::string& message) const;

 private:
  void read_header();
  void read_property();
  PlyType read_type();
  double read_value(PlyType type);

  ModelFile& file_;
  TextCursor text_;
  std::optional<ByteCursor> binary_;
  std::optional<std::endian> byte_order_;
  std::vector<PlyElement> elements_;
  std::vector<std::string> texture_files_;
  Row row_;
  bool warned_of_extra_values_ = false;
};

}  // namespace mode13
