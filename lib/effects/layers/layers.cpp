#include "effects/layers/layers.hpp"

namespace mode13 {

std::unique_ptr<EffectParams> make_layers_params() { throw Error("layers is not built yet"); }

}  // namespace mode13
