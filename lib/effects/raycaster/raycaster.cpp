#include "effects/raycaster/raycaster.hpp"

namespace mode13 {

std::unique_ptr<EffectParams> make_raycaster_params() { throw Error("raycaster is not built yet"); }

}  // namespace mode13
