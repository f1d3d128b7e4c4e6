#include "effects/mesh/mesh.hpp"

namespace mode13 {

std::unique_ptr<EffectParams> make_mesh_params() { throw Error("mesh is not built yet"); }

}  // namespace mode13
