#include "effects/sequence/sequence.hpp"

namespace mode13 {

std::unique_ptr<EffectParams> make_sequence_params() { throw Error("sequence is not built yet"); }

}  // namespace mode13
