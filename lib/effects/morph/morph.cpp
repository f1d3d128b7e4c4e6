#include "effects/morph/morph.hpp"

namespace mode13 {

std::unique_ptr<EffectParams> make_morph_params() { throw Error("morph is not built yet"); }

}  // namespace mode13
