#pragma once

#include "geometry/model.hpp"
#include "params/fields.hpp"

namespace mode13 {

/// Declares `vertices` and the keys that go with it. Gives their mesh, if they are there and sound.
std::optional<Mesh> describe_inline_mesh(Fields& fields);

}  // namespace mode13
