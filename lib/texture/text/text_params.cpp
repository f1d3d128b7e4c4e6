#include "texture/text/text_params.hpp"

namespace mode13 {

void TextParams::describe(Fields& fields) { fields.add("text", text, "", {.required = true}); }

Levels TextParams::draw(Inputs& /*inputs*/) const { throw Error("text is not built yet"); }

}  // namespace mode13
