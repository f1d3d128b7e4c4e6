#include "params/animated.hpp"

#include <cmath>

namespace mode13 {

constexpr auto names_of(Ease /*ease*/) {
  return names("linear", "step", "in", "out", "in_out", "spline");
}
constexpr auto names_of(WaveShape /*shape*/) { return names("sine", "triangle", "square", "saw"); }

namespace {

Vec4 components_of(Color c) { return {1.0 * c.r, 1.0 * c.g, 1.0 * c.b, 1.0 * c.a}; }
std::array<double, 1> components_of(double value) { return {value}; }
template <std::size_t N>
std::array<double, N> components_of(const std::array<double, N>& vector) {
  return vector;
}

/// A constant within an animated value. The owner's type is erased, so the forms below and their
/// schemas exist once.
struct Constant {
  const std::function<Vec4(const Node&)>* read = nullptr;
  Vec4 components{};
};

/// `[time, value]` pairs.
struct KeyList {
  Constant blank;
  std::vector<std::pair<double, Vec4>> keys;
};

}  // namespace

template <>
struct Param<Constant> {
  static void read(const Node& node, Constant& value, const Rule& /*rule*/) {
    value.components = (*value.read)(node);
  }
  static Json schema(Schema& /*schema*/, const Rule& /*rule*/) {
    return Json::Object{{"type", Json::Array{"number", "string", "array"}}};
  }
};

template <>
struct Param<KeyList> {
  static void read(const Node& node, KeyList& list, const Rule& /*rule*/) {
    if (!read_length(node, 1, kAnyLength)) return;
    for (std::size_t i = 0; i < node.json().array()->size(); ++i) {
      const Node pair = node.item(i);
      if (!read_length(pair, 2, 2)) continue;
      double time = list.keys.empty() ? 0 : list.keys.back().first;
      Param<double>::read(pair.item(0), time, {.min = 0, .max = 1});
      if (!list.keys.empty() && time < list.keys.back().first) {
        pair.item(0).error("this time is before the last; put the keys in order");
      }
      list.keys.emplace_back(time, (*list.blank.read)(pair.item(1)));
    }
  }
  static Json schema(Schema& schema, const Rule& rule) {
    return list_schema(list_schema(Param<Constant>::schema(schema, rule), 2, 2), 1, kAnyLength);
  }
};

namespace {

constexpr Rule kNeeded{.required = true};

struct TweenForm {
  static constexpr std::string_view kName = "tween";
  Constant from, to;
  Ease ease = Ease::kLinear;

  void describe(Fields& fields) {
    fields.add("from", from, "The value at t = 0.", kNeeded);
    fields.add("to", to, "The value at t = 1.", kNeeded);
    fields.add("ease", ease, "How it gets there.");
  }
  Curve curve(std::size_t i, Interval allowed) const {
    return {{{0, from.components[i]}, {1, to.components[i]}}, ease, allowed};
  }
};

struct KeysForm {
  static constexpr std::string_view kName = "keys";
  KeyList list;
  Ease ease = Ease::kLinear;

  void describe(Fields& fields) {
    fields.add("keys", list, "[t, value] pairs in order, held before the first and after the last.",
               kNeeded);
    fields.add("ease", ease, "How it gets from each key to the next.");
  }
  Curve curve(std::size_t i, Interval allowed) const {
    std::vector<Curve::Key> keys;
    keys.reserve(list.keys.size());
    for (const auto& [time, components] : list.keys) keys.push_back({time, components[i]});
    return {std::move(keys), ease, allowed};
  }
};

struct WaveForm {
  static constexpr std::string_view kName = "wave";
  Constant min, max;
  WaveShape shape = WaveShape::kSine;
  double cycles = 1;
  double phase = 0;

  void describe(Fields& fields) {
    fields.add("wave", shape, "The shape. All but `saw` are in step with the sine.", kNeeded);
    fields.add("min", min, "The value at the trough.", kNeeded);
    fields.add("max", max, "The value at the crest.", kNeeded);
    fields.add("cycles", cycles, "How many waves pass as t goes from 0 to 1.");
    fields.add("phase", phase, "Where it starts, in cycles.");
  }
  Curve curve(std::size_t i, Interval /*allowed*/) const {
    return Curve({shape, min.components[i], max.components[i], Fraction::nearest(cycles),
                  Fraction::nearest(phase)});
  }
};

/// Reads whichever form the object has the keys of. Leaves `curves` alone if it has a fault.
void read_motion(const Node& node, const std::function<Vec4(const Node&)>& read_constant,
                 Interval allowed, std::span<Curve> curves) {
  const auto read_form = [&]<class Form>(Form form) {
    const int errors = node.reading().diagnostics.error_count();
    Param<Form>::read(node, form, {});
    if (node.reading().diagnostics.error_count() != errors) return;
    for (std::size_t i = 0; i < curves.size(); ++i) curves[i] = form.curve(i, allowed);
  };
  const auto has = [&](std::string_view key) { return node.json().find(key) != nullptr; };
  const Constant blank{&read_constant};
  if (has("keys")) return read_form(KeysForm{{blank}});
  if (has("wave") || has("min") || has("max")) return read_form(WaveForm{blank, blank});
  read_form(TweenForm{blank, blank});
}

template <class T>
Interval allowed_by(const Rule& rule) {
  if (std::is_same_v<T, Color>) return {0, 255};
  return {rule.positive ? std::max(rule.min, 1 / Rule::kLargest) : rule.min, rule.max};
}

bool has_animated_component(const Json& json) {
  return json.array() != nullptr &&
         std::ranges::any_of(*json.array(), [](const Json& item) { return item.object(); });
}

template <class T>
void read_components(const Node& node, Animated<T>& value, const Rule& rule) {
  constexpr std::size_t kCount = Animated<T>::kCount;
  if (!read_length(node, std::is_same_v<T, Color> ? 3 : kCount, kCount)) return;
  const Interval allowed = allowed_by<T>(rule);
  const Rule each{.min = allowed.low, .max = allowed.high, .positive = rule.positive};
  value = T{};
  for (std::size_t i = 0; i < node.json().array()->size(); ++i) {
    Animated<double> component;
    Param<Animated<double>>::read(node.item(i), component, each);
    value.curves[i] = std::move(component.curves[0]);
  }
}

}  // namespace

template <class T>
Animated<T>::Animated(const T& constant) {
  std::ranges::copy(components_of(constant), curves.begin());
}

template <class T>
T Animated<T>::at(Fraction t) const {
  if constexpr (std::is_same_v<T, double>) {
    return curves[0].at(t);
  } else if constexpr (std::is_same_v<T, Color>) {
    const auto byte = [&](int i) {
      return static_cast<std::uint8_t>(std::lround(curves[i].at(t)));
    };
    return {byte(0), byte(1), byte(2), byte(3)};
  } else {
    T vector{};
    for (std::size_t i = 0; i < kCount; ++i) vector[i] = curves[i].at(t);
    return vector;
  }
}

template <class T>
bool Param<Animated<T>>::accepts(const Json& json) {
  return Param<T>::accepts(json) || json.object() != nullptr;
}

template <class T>
void Param<Animated<T>>::read(const Node& node, Animated<T>& value, const Rule& rule) {
  const T fallback = value.at(0);
  const auto read_constant = [&](const Node& constant_node) {
    T constant = fallback;
    Param<T>::read(constant_node, constant, rule);
    return constant;
  };
  if (Animated<T>::kCount > 1 && has_animated_component(node.json())) {
    return read_components(node, value, rule);
  }
  if (node.json().object() == nullptr) {
    value = read_constant(node);
    return;
  }
  const auto read_padded = [&](const Node& constant_node) {
    Vec4 padded{};
    std::ranges::copy(components_of(read_constant(constant_node)), padded.begin());
    return padded;
  };
  read_motion(node, read_padded, allowed_by<T>(rule), value.curves);
  if (value.moves()) ++node.reading().moving_values;
  if (value.at(0) != value.at(1)) {
    node.reading().open_values.push_back(
        {node.place(), Param<T>::to_json(value.at(0)), Param<T>::to_json(value.at(1))});
  }
}

template <class T>
Json Param<Animated<T>>::schema(Schema& schema, const Rule& rule) {
  const Json motion = schema.ref("animated", [&] {
    return any_of({Param<TweenForm>::schema(schema, {}), Param<KeysForm>::schema(schema, {}),
                   Param<WaveForm>::schema(schema, {})});
  });
  using Component = Animated<double>;
  if constexpr (std::is_same_v<T, double>) {
    return any_of({Param<T>::schema(schema, rule), motion});
  } else if constexpr (std::is_same_v<T, Color>) {
    return schema.ref("animated_color", [&] {
      const Json channel = Param<Component>::schema(schema, {.min = 0, .max = 255});
      return any_of({Param<T>::schema(schema, rule), list_schema(channel, 3, 4), motion});
    });
  } else {
    return any_of(
        {Param<std::array<Component, Animated<T>::kCount>>::schema(schema, rule), motion});
  }
}

template class Animated<double>;
template class Animated<Vec2>;
template class Animated<Vec3>;
template class Animated<Vec4>;
template class Animated<Color>;
template struct Param<Animated<double>>;
template struct Param<Animated<Vec2>>;
template struct Param<Animated<Vec3>>;
template struct Param<Animated<Vec4>>;
template struct Param<Animated<Color>>;

}  // namespace mode13
