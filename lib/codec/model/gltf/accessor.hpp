#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "codec/model/gltf/document.hpp"

namespace mode13::gltf {

/// An array of vectors in a buffer, checked to lie inside it, and read an element at a time.
class Accessor {
 public:
  Accessor(Document& document, Entry entry);

  std::size_t count() const { return count_; }
  int components() const { return components_; }
  const Entry& entry() const { return entry_; }

  /// Up to four components from `first` on, all finite; the rest are as in (0, 0, 0, 1).
  glm::dvec4 at(std::size_t index, int first = 0) const;

 private:
  ByteSpan read_rows(Document& document, const Entry& source, std::size_t count, std::size_t size,
                     std::size_t stride) const;
  void read_sparse(Document& document, const Entry& sparse);

  Entry entry_;
  std::size_t count_;
  std::size_t type_;
  std::size_t component_bytes_;
  int components_;
  bool normalized_;
  std::size_t stride_ = 0;
  ByteSpan data_;                      ///< If empty, all zeros.
  std::vector<std::size_t> replaced_;  ///< Rising.
  ByteSpan replacements_;
};

/// Makes each accessor once.
class Accessors {
 public:
  explicit Accessors(Document& document) : document_(document) {}

  /// The one that `index` gives. It must have from `least` to `most` components.
  const Accessor& get(const Entry& index, int least, int most);

 private:
  Document& document_;
  std::map<std::size_t, Accessor> made_;
};

}  // namespace mode13::gltf
