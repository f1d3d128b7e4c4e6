#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "mode13/buffer.hpp"
#include "mode13/color.hpp"

namespace mode13 {

struct Size {
  int width = 0;
  int height = 0;

  constexpr std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  friend constexpr bool operator==(Size, Size) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr Size size() const { return {width, height}; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  friend constexpr bool operator==(Rect, Rect) = default;
};

/// A window on rows of values that something else owns.
template <class T>
struct View {
  T* data = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< Values from one row to the next.

  Size size() const { return {width, height}; }
  T& at(int x, int y) const { return data[y * stride + x]; }
  std::span<T> row(int y) const { return {data + y * stride, static_cast<std::size_t>(width)}; }
  View crop(Rect part) const {
    return {data + part.y * stride + part.x, part.width, part.height, stride};
  }
  View rows(int top, int count) const { return crop({0, top, width, count}); }
  operator View<const T>() const { return {data, width, height, stride}; }
};

/// Owns rows of values, top to bottom with no gaps.
template <class T>
class Grid {
 public:
  Grid() = default;
  /// The values are unspecified until written.
  explicit Grid(Size size) : size_(size), values_(size.area()) {}
  Grid(Size size, T value) : size_(size), values_(size.area(), value) {}
  explicit Grid(View<const T> source) : Grid(source.size()) {
    for (int y = 0; y < height(); ++y) std::ranges::copy(source.row(y), row(y).begin());
  }

  /// Keeps the memory where it can, but not the values.
  void resize(Size size) {
    size_ = size;
    values_.resize(size.area());
  }

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }

  View<T> view() { return {values_.data(), width(), height(), width()}; }
  View<const T> view() const { return {values_.data(), width(), height(), width()}; }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }
  std::span<T> row(int y) { return view().row(y); }
  std::span<const T> row(int y) const { return view().row(y); }
  T& at(int x, int y) { return view().at(x, y); }
  const T& at(int x, int y) const { return view().at(x, y); }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  Size size_;
  Buffer<T> values_;
};

using Image = Grid<Pixel>;
using ImageView = View<Pixel>;
using ConstImageView = View<const Pixel>;

}  // namespace mode13
