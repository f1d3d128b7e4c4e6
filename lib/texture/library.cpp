#include "texture/library.hpp"

#include <fmt/format.h>

#include "core/color_text.hpp"
#include "texture/sources.hpp"

namespace mode13 {
namespace {

// A name may stand for another name, and each link takes stack.
constexpr int kMaxNameChain = 64;

bool holds_dot(std::string_view word) { return word.find('.') != std::string_view::npos; }

}  // namespace

TextureLibrary::TextureLibrary(const std::optional<Node>& named, int seed,
                               EffectBuilder build_effect)
    : seed_(seed), build_effect_(std::move(build_effect)) {
  if (!named || named->json().object() == nullptr) return;
  for (const Json::Member& member : *named->json().object()) {
    const Node node = named->member(member);
    if (parse_color(member.key) || holds_dot(member.key)) {
      node.error(fmt::format("this name would be taken for a {}; choose another",
                             holds_dot(member.key) ? "file, as it holds a dot" : "colour"));
    }
    named_.emplace(member.key, Entry{node});
  }
}

Texture TextureLibrary::read(const Node& node) {
  const std::string* word = node.json().string();
  Texture texture = word != nullptr ? read_string(node, *word) : read_definition(node);
  if (texture.moves()) ++node.reading().moving_values;
  return texture;
}

void TextureLibrary::read_unused() {
  for (auto& [name, entry] : named_) read_entry(entry, entry.node);
}

Texture TextureLibrary::read_string(const Node& node, const std::string& word) {
  if (const std::optional<Color> color = parse_color(word)) return Texture(*color);
  if (holds_dot(word)) return read_definition(node);
  if (const auto found = named_.find(word); found != named_.end()) {
    return read_entry(found->second, node);
  }
  std::vector<std::string_view> choices;
  for (const auto& [name, entry] : named_) choices.push_back(name);
  std::string mend = suggest(word, choices);
  if (!mend.ends_with('?')) {
    const std::string as_color = explain_bad_color(word);
    mend = as_color.ends_with('?') ? as_color.substr(as_color.rfind("did you"))
                                   : "define it under \"textures\"";
  }
  node.error(fmt::format("\"{}\" is no colour, texture name or file name; {}", word, mend));
  return Texture();
}

Texture TextureLibrary::read_entry(Entry& entry, const Node& user) {
  if (entry.being_read) {
    user.error(fmt::format("{} uses itself", entry.node.place().key));
  } else if (names_open_ >= kMaxNameChain) {
    user.error(fmt::format("textures name each other too deeply; the limit is {}", kMaxNameChain));
  } else if (!entry.texture) {
    entry.being_read = true;
    ++names_open_;
    entry.texture = read(entry.node);
    --names_open_;
    entry.being_read = false;
  }
  return entry.texture.value_or(Texture());
}

Texture TextureLibrary::read_definition(const Node& node) {
  const std::string definition = to_text(node.json());
  if (const auto found = by_definition_.find(definition); found != by_definition_.end()) {
    return found->second;
  }
  const std::optional<Texture> texture = read_texture_source(node, *this);
  if (texture) by_definition_.emplace(definition, *texture);
  return texture.value_or(Texture());
}

std::shared_ptr<const Picture> TextureLibrary::picture(const std::filesystem::path& file,
                                                       Inputs& inputs) {
  std::shared_ptr<const Picture>& picture = pictures_[file];
  if (!picture) {
    picture = std::make_shared<const Picture>(read_picture(inputs.read(file), file.string()));
    reserve(picture->frames.size() * picture->frames.front().size().area());
  }
  return picture;
}

void TextureLibrary::reserve(std::size_t pixels) {
  pixels_ += pixels;
  if (pixels_ <= kMaxLoadedPixels) return;
  throw Error(fmt::format("the scene's textures pass the limit of {} million pixels in all",
                          kMaxLoadedPixels / 1'000'000));
}

bool Param<Texture>::accepts(const Json& json) { return Param<Animated<Color>>::accepts(json); }

void Param<Texture>::read(const Node& node, Texture& texture, const Rule& /*rule*/) {
  texture = node.reading().textures->read(node);
}

Json Param<Texture>::schema(Schema& schema, const Rule& /*rule*/) {
  return schema.ref("texture", [&] { return texture_source_schema(schema); });
}

}  // namespace mode13
