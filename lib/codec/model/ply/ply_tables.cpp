#include "codec/model/ply/ply_tables.hpp"

#include <fmt/format.h>

#include <limits>

#include "core/text.hpp"

namespace mode13 {

std::optional<int> PlyElement::find(std::initializer_list<std::string_view> names,
                                    bool list) const {
  for (int i = 0; i < std::ssize(properties); ++i) {
    const PlyProperty& property = properties[i];
    if (property.count_type.has_value() == list && std::ranges::count(names, property.name) > 0) {
      return i;
    }
  }
  return std::nullopt;
}

PlyTables::PlyTables(ModelFile& file)
    : file_(file), text_(as_text(file.bytes(), file.path()), file.path().string()) {
  read_header();
  TextCursor end_of_header = text_;
  const ByteSpan body = ByteSpan(file.bytes()).last(end_of_header.after_line().size());
  if (byte_order_) binary_.emplace(file, body);
  std::size_t room = body.size();
  for (PlyElement& element : elements_) {
    if (element.properties.empty()) element.count = 0;
    // A value takes a byte at the very least.
    if (element.count > 0 && element.count > room / element.properties.size()) {
      file.fail(fmt::format("is cut short: it is too small for its {} \"{}\" rows", element.count,
                            excerpt(element.name)));
    }
    room -= element.count * element.properties.size();
  }
}

void PlyTables::read_header() {
  if (!text_.next_line() || to_lower(text_.word()) != "ply") {
    file_.fail("is not a PLY file: it does not begin with \"ply\"");
  }
  while (text_.next_line()) {
    const std::string keyword = to_lower(text_.keyword());
    if (keyword == "end_header") return;
    if (keyword == "property") {
      read_property();
    } else if (keyword == "element") {
      const std::string name = to_lower(text_.word());
      const std::int64_t count = text_.integer();
      if (count < 0) text_.fail("a count cannot be negative");
      if (name == "vertex") check_model_limit(text_.place(), count, kMaxVertices, "vertices");
      if (name == "face") check_model_limit(text_.place(), count, kMaxTriangles, "triangles");
      elements_.push_back({name, static_cast<std::size_t>(count)});
    } else if (keyword == "format") {
      const std::string format = to_lower(text_.word());
      if (format == "binary_little_endian") byte_order_ = std::endian::little;
      if (format == "binary_big_endian") byte_order_ = std::endian::big;
      if (!byte_order_ && format != "ascii") {
        text_.fail("expected ascii, binary_little_endian or binary_big_endian");
      }
    } else if (keyword == "comment" && to_lower(text_.word()) == "texturefile") {
      texture_files_.emplace_back(text_.rest_of_line());
    }
  }
  text_.fail("the file is cut short: there is no end_header");
}

void PlyTables::read_property() {
  if (elements_.empty()) text_.fail("a property must follow an element");
  PlyProperty& property = elements_.back().properties.emplace_back();
  if (to_lower(text_.peek_word()) == "list") {
    text_.word();
    property.count_type = read_type();
  }
  property.type = read_type();
  property.name = to_lower(text_.word());
}

PlyType PlyTables::read_type() {
  static constexpr std::string_view kNames[] = {
      "char", "int8",  "uchar", "uint8",  "short", "int16",   "ushort", "uint16",
      "int",  "int32", "uint",  "uint32", "float", "float32", "double", "float64"};
  const std::string name = to_lower(text_.word());
  const auto* found = std::ranges::find(kNames, name);
  if (found == std::end(kNames)) {
    text_.fail(text_.in_unended_line()
                   ? "the file is cut short"
                   : fmt::format("unknown type \"{}\"; {}", excerpt(name), suggest(name, kNames)));
  }
  return static_cast<PlyType>((found - kNames) / 2);
}

double PlyTables::read_value(PlyType type) {
  if (!binary_ || !byte_order_) return text_.number();
  const std::endian order = *byte_order_;
  double value = 0;
  switch (type) {
    case PlyType::kInt8: return binary_->read<std::int8_t>();
    case PlyType::kUint8: return binary_->read<std::uint8_t>();
    case PlyType::kInt16: return binary_->read<std::int16_t>(order);
    case PlyType::kUint16: return binary_->read<std::uint16_t>(order);
    case PlyType::kInt32: return binary_->read<std::int32_t>(order);
    case PlyType::kUint32: return binary_->read<std::uint32_t>(order);
    case PlyType::kFloat: value = binary_->read<float>(order); break;
    case PlyType::kDouble: value = binary_->read<double>(order); break;
  }
  if (!(std::abs(value) <= std::numeric_limits<float>::max())) fail("a number is not finite");
  return value;
}

const PlyTables::Row& PlyTables::read_row(const PlyElement& element) {
  if (!binary_ && !text_.next_line()) {
    fail(fmt::format("the file is cut short: it counts {} \"{}\" rows", element.count,
                     excerpt(element.name)));
  }
  row_.resize(element.properties.size());
  for (std::size_t i = 0; i < row_.size(); ++i) {
    const PlyProperty& property = element.properties[i];
    const double count = property.count_type ? read_value(*property.count_type) : 1;
    if (count < 0 || count > kMaxVertices) fail(fmt::format("a list cannot be {} long", count));
    row_[i].clear();
    for (int k = 0; k < count; ++k) row_[i].push_back(read_value(property.type));
  }
  if (!binary_ && text_.more() && !warned_of_extra_values_) {
    file_.warn(text_.place(), "this row has more values than the header lists; they are not used");
    warned_of_extra_values_ = true;
  }
  return row_;
}

void PlyTables::expect_end() {
  if (!binary_ && text_.next_line() && is_number(text_.word())) {
    fail("there are more rows than the header counts");
  }
}

void PlyTables::fail(const std::string& message) const {
  if (binary_) binary_->fail(message);
  text_.fail(message);
}

}  // namespace mode13
