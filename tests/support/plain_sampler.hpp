#pragma once

#include <functional>

#include "core/sampling.hpp"
#include "mode13/image.hpp"

// The manual's formulas in plain double precision, sharing no code with the product.
namespace mode13::test {

/// A mean of pixels whose colours count by their alpha.
class PlainMean {
 public:
  void add(Pixel pixel, double weight);
  Pixel pixel() const { return pixel(weight_); }
  Pixel pixel(double total_weight) const;

 private:
  double red_ = 0, green_ = 0, blue_ = 0, alpha_ = 0, weight_ = 0;
};

/// Every filter but `kMipmap`.
Pixel plain_sample(const Image& picture, Sampling sampling, double u, double v);

/// What `draw` gives, having checked that it gives the same on every target and thread count.
Image same_on_every_machine(const std::function<Image()>& draw);

}  // namespace mode13::test
