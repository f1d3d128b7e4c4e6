#include "codec/model/gltf/accessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "codec/model/gltf/constants.hpp"

namespace mode13::gltf {
namespace {

std::size_t size_of_type(const Entry& type) {
  switch (type.whole()) {
    case kInt8:
    case kUint8: return 1;
    case kInt16:
    case kUint16: return 2;
    case kUint32:
    case kFloat: return 4;
    default: type.fail("is not a component type of glTF");
  }
}

int components_of(const Entry& type) {
  static constexpr std::pair<std::string_view, int> kTypes[] = {
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  for (const auto& [name, components] : kTypes) {
    if (type.text() == name) return components;
  }
  type.fail("expected SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

template <class T>
double load_as(const std::uint8_t* bytes, bool normalized) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return normalized ? std::max(-1.0, 1.0 * value / std::numeric_limits<T>::max()) : value;
}

double load_component(const std::uint8_t* bytes, std::size_t type, bool normalized) {
  switch (type) {
    case kInt8: return load_as<std::int8_t>(bytes, normalized);
    case kUint8: return load_as<std::uint8_t>(bytes, normalized);
    case kInt16: return load_as<std::int16_t>(bytes, normalized);
    case kUint16: return load_as<std::uint16_t>(bytes, normalized);
    case kUint32: return load_as<std::uint32_t>(bytes, normalized);
    default: return load_as<float>(bytes, false);
  }
}

}  // namespace

Accessor::Accessor(Document& document, Entry entry)
    : entry_(std::move(entry)),
      count_(entry_["count"].whole()),
      type_(entry_["componentType"].whole()),
      component_bytes_(size_of_type(entry_["componentType"])),
      components_(components_of(entry_["type"])),
      normalized_(entry_["normalized"].flag()) {
  if (const Entry view = entry_["bufferView"]) {
    const std::size_t size = components_ * component_bytes_;
    const Entry stride = document.follow(view, "bufferViews")["byteStride"];
    stride_ = stride.whole_or(0) == 0 ? size : stride.whole();
    if (stride_ < size) stride.fail("is less than the size of an element");
    data_ = read_rows(document, entry_, count_, size, stride_);
  }
  if (const Entry sparse = entry_["sparse"]) read_sparse(document, sparse);
}

ByteSpan Accessor::read_rows(Document& document, const Entry& source, std::size_t count,
                             std::size_t size, std::size_t stride) const {
  const ByteSpan view = document.view_bytes(source["bufferView"]);
  const std::size_t offset = source["byteOffset"].whole_or(0);
  const std::size_t end = offset + (count == 0 ? 0 : (count - 1) * stride + size);
  if (end > view.size()) {
    source.fail(fmt::format("ends at byte {} of a buffer view of {}", end, view.size()));
  }
  return view.subspan(offset);
}

void Accessor::read_sparse(Document& document, const Entry& sparse) {
  const std::size_t count = sparse["count"].whole();
  const Entry indices = sparse["indices"];
  const std::size_t index_type = indices["componentType"].whole();
  const std::size_t index_bytes = size_of_type(indices["componentType"]);
  const ByteSpan listed = read_rows(document, indices, count, index_bytes, index_bytes);
  for (std::size_t i = 0; i < count; ++i) {
    const double index = load_component(&listed[i * index_bytes], index_type, false);
    if (!(index >= (i == 0 ? 0 : replaced_.back() + 1) && index < count_)) {
      indices.fail("must rise, and stay below the accessor's count");
    }
    replaced_.push_back(static_cast<std::size_t>(index));
  }
  const std::size_t size = components_ * component_bytes_;
  replacements_ = read_rows(document, sparse["values"], count, size, size);
}

glm::dvec4 Accessor::at(std::size_t index, int first) const {
  const std::uint8_t* element = data_.empty() ? nullptr : &data_[index * stride_];
  const auto sparse = std::ranges::lower_bound(replaced_, index);
  if (sparse != replaced_.end() && *sparse == index) {
    element = &replacements_[(sparse - replaced_.begin()) * components_ * component_bytes_];
  }
  glm::dvec4 value{0, 0, 0, 1};
  for (int i = 0; i < std::min(4, components_ - first); ++i) {
    const std::size_t offset = (first + i) * component_bytes_;
    value[i] = element == nullptr ? 0 : load_component(element + offset, type_, normalized_);
    if (!std::isfinite(value[i])) entry_.fail(fmt::format("element {} is not finite", index));
  }
  return value;
}

const Accessor& Accessors::get(const Entry& index, int least, int most) {
  const Entry entry = document_.follow(index, "accessors");
  const Accessor& accessor = made_.try_emplace(index.whole(), document_, entry).first->second;
  if (accessor.components() < least || accessor.components() > most) {
    index.fail(
        fmt::format("its accessor has {} components; expected {}", accessor.components(), most));
  }
  return accessor;
}

}  // namespace mode13::gltf
