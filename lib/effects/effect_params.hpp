#pragma once

#include <memory>

#include "core/effect.hpp"
#include "params/animated.hpp"
#include "texture/texture.hpp"

namespace mode13 {

/// An effect's keys. Each effect's folder defines one, and registry.cpp lists it.
class EffectParams {
 public:
  virtual ~EffectParams() = default;
  virtual void describe(Fields& fields) = 0;

  /// Called once, and only if reading found no fault, so it may move from its members.
  /// It throws an `Error` for a fault, or adds several to `stage.diagnostics`.
  virtual std::unique_ptr<Effect> build(const Stage& stage) = 0;
};

}  // namespace mode13
