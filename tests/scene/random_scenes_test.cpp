#include <cstdlib>

#include "core/random.hpp"
#include "mode13/mode13.hpp"
#include "params/json.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"

namespace mode13 {
namespace {

/// Changes scenes by the schema, so that every key of every effect is tried without being listed.
class SceneMutator {
 public:
  explicit SceneMutator(int seed)
      : schema_(parse_json(scene_schema(), "")), random_(seed, "test") {}

  void mutate(Json& scene) {
    if (random_.below(8) > 0) return mutate(scene["effect"], property(schema_, "effect"));
    const char* key =
        pick(std::array{"antialias", "pixel_aspect", "background", "playback", "seed"});
    scene[key] = make(property(schema_, key), 0);
  }

 private:
  template <class List>
  const typename List::value_type& pick(const List& list) {
    return list[random_.below(static_cast<int>(list.size()))];
  }

  static const Json& property(const Json& type, std::string_view key) {
    return *type.find("properties")->find(key);
  }

  const Json& resolved(const Json& type) const {
    const Json* target = type.find("$ref");
    if (target == nullptr) return type;
    return *schema_.find("$defs")->find(target->string()->substr(target->string()->rfind('/') + 1));
  }

  /// The alternative of `type` that the list or object `value` is of, if any.
  const Json* kind_of(const Json& value, const Json& unresolved) const {
    const Json& type = resolved(unresolved);
    if (const Json* choices = type.find("anyOf")) {
      for (const Json& choice : *choices->array()) {
        if (const Json* kind = kind_of(value, choice)) return kind;
      }
    }
    if (value.array() != nullptr) return type.find("items") != nullptr ? &type : nullptr;
    if (value.object() == nullptr || type.find("properties") == nullptr) return nullptr;
    for (const auto& [key, member] : *value.object()) {
      const Json* known = type.find("properties")->find(key);
      const Json* tag = known != nullptr ? known->find("const") : nullptr;
      if (known == nullptr || (tag != nullptr && to_text(*tag) != to_text(member))) return nullptr;
    }
    return &type;
  }

  void mutate(Json& value, const Json& type) {
    const Json* kind = kind_of(value, type);
    if (kind == nullptr || (value.array() != nullptr && value.array()->empty())) {
      value = make(type, 0);
    } else if (Json::Array* items = value.array()) {
      mutate((*items)[random_.below(static_cast<int>(items->size()))], *kind->find("items"));
    } else {
      const bool goes_deeper = !value.object()->empty() && random_.below(2) == 0;
      const std::string key = pick(*(goes_deeper ? value : *kind->find("properties")).object()).key;
      mutate(value[key], property(*kind, key));
    }
  }

  Json make_number(const Json& type) {
    double value = random_.unit() * 3 - 0.5;
    if (random_.below(3) == 0) value = pick(std::array{0.0, 1.0, -1.0, 90.0, 1e-9, 1e9, -1e9});
    if (to_text(*type.find("type")) == R"("integer")") value = random_.below(12);
    if (const Json* min = type.find("minimum")) value = std::max(value, *min->number());
    if (const Json* max = type.find("maximum")) value = std::min(value, *max->number());
    return value;
  }

  Json make(const Json& unresolved, int depth) {
    const Json& type = resolved(unresolved);
    if (const Json* tag = type.find("const")) return *tag;
    if (const Json* words = type.find("enum")) return pick(*words->array());
    if (depth > 8) return 1;
    if (const Json* choices = type.find("anyOf")) return make(pick(*choices->array()), depth + 1);
    if (const Json* item = type.find("items")) {
      const Json* count = type.find("minItems");
      Json::Array items(count != nullptr ? static_cast<int>(*count->number()) : 2);
      for (Json& each : items) each = make(*item, depth + 1);
      return items;
    }
    const std::string name = to_text(*type.find("type"));
    if (name == R"("boolean")") return random_.below(2) == 0;
    if (name == R"("string")") return pick(std::array{"teal", "#ff800080", "transparent", "1"});
    if (name != R"("object")") return make_number(type);
    Json object = Json::Object{};
    if (const Json* required = type.find("required")) {
      for (const Json& key : *required->array()) {
        object[*key.string()] = make(property(type, *key.string()), depth + 1);
      }
    }
    return object;
  }

  Json schema_;
  Random random_;
};

/// MODE13_RANDOM_SEED tries other scenes than the usual ones.
int first_seed() {
  const char* seed = std::getenv("MODE13_RANDOM_SEED");
  return seed != nullptr ? std::stoi(seed) : 0;
}

}  // namespace

TEST_CASE("random valid scenes of every effect draw the same on any machine", "[scene][random]") {
  const std::string effect =
      GENERATE("image", "tunnel", "raycaster", "morph", "mesh", "layers", "sequence");
  SceneMutator mutator(first_seed() + effect[0] + effect[1]);
  Json scene =
      parse_json(test::read_text(test::source_path("cli/starters/" + effect + ".json")), "");
  scene["size"] = Json::Array{37, 29};
  scene["frames"] = 7;
  int valid = 0;
  for (int attempt = 0; attempt < 120; ++attempt) {
    Json changed = scene;
    mutator.mutate(changed);
    const std::string text = to_text(changed);
    CAPTURE(text);
    const auto draw = [&] { return Scene::parse(text).frame(attempt % 7); };
    Image first;
    if (test::error_of([&] { first = draw(); }) != "no error") continue;
    use_simd("emu128");
    with_threads(1, [&] { CHECK((draw() == first)); });
    use_simd("auto");
    ++valid;
    // Every other change is dropped again, so that one extreme value does not blank all the rest.
    if (attempt % 2 == 0) scene = changed;
  }
  CHECK(valid > 30);
}

}  // namespace mode13
