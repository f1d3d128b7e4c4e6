#include "codec/model/gltf/document.hpp"

#include <fmt/format.h>

#include <charconv>

#include "codec/model/byte_cursor.hpp"
#include "codec/model/gltf/base64.hpp"
#include "codec/model/gltf/constants.hpp"
#include "codec/model/text_cursor.hpp"

namespace mode13::gltf {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    std::uint8_t byte = 0;
    const bool escape = text[i] == '%' && i + 2 < text.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escape ? static_cast<char>(byte) : text[i];
    if (escape) i += 2;
  }
  return decoded;
}

/// Whether a model that needs this extension still has its right shape here.
bool can_draw_with(std::string_view extension) {
  static constexpr std::string_view kHarmless[] = {
      "KHR_materials_", "KHR_texture_", "EXT_texture_",         "MSFT_texture_",
      "KHR_lights_",    "EXT_lights_",  "KHR_mesh_quantization"};
  return std::ranges::any_of(kHarmless, [&](auto start) { return extension.starts_with(start); });
}

}  // namespace

Document::Document(ModelFile& file) : file_(file), name_(file.path().string()) {
  const bool binary =
      file.bytes().size() >= 4 && ByteCursor(file).read<std::uint32_t>() == kGlbMagic;
  json_ = parse_json(binary ? split_glb() : as_text(file.bytes(), file.path()), name_);
  check_features();
}

std::string_view Document::split_glb() {
  constexpr std::uint32_t kHeaderBytes = 12;
  ByteCursor header(file_);
  header.take(4);
  if (header.read<std::uint32_t>() != 2) file_.fail("is not version 2 of GLB; convert it to that");
  const std::uint32_t length = std::max(header.read<std::uint32_t>(), kHeaderBytes);
  std::string_view text;
  for (ByteCursor chunks = header.take_part(length - kHeaderBytes); chunks.left() >= 8;) {
    const auto size = chunks.read<std::uint32_t>();
    const auto type = chunks.read<std::uint32_t>();
    const ByteSpan content = chunks.take(size);
    if (type == kJsonChunk) text = {reinterpret_cast<const char*>(content.data()), size};
    if (type == kBinaryChunk) binary_chunk_ = content;
  }
  while (text.ends_with('\0')) text.remove_suffix(1);  // The padding should be spaces.
  return text;
}

void Document::check_features() const {
  if (json_.find("asset") == nullptr) file_.fail("is not glTF: it has no \"asset\"");
  const Entry version = (*this)["asset"]["version"];
  if (!version.text_or("2").starts_with('2'))
    version.fail("only glTF 2 is read; convert it to that");
  for (const Entry& extension : (*this)["extensionsRequired"].items()) {
    if (can_draw_with(extension.text())) continue;
    extension.fail(fmt::format("{} is not read; export the model again without it",
                               excerpt(extension.text())));
  }
}

Entry Document::follow(const Entry& index, const char* list) const {
  const Entry items = (*this)[list];
  return items.at(index.index_into(items));
}

ByteSpan Document::view_bytes(const Entry& index) {
  const Entry view = follow(index, "bufferViews");
  const ByteSpan buffer = buffer_bytes(view["buffer"]);
  const std::size_t offset = view["byteOffset"].whole_or(0);
  const std::size_t length = view["byteLength"].whole();
  if (offset + length > buffer.size()) {
    view.fail(fmt::format("ends at byte {} of a buffer of {}", offset + length, buffer.size()));
  }
  return buffer.subspan(offset, length);
}

ByteSpan Document::buffer_bytes(const Entry& index) {
  const auto [known, is_new] = buffers_.try_emplace(index.whole());
  if (!is_new) return known->second;
  const Entry buffer = follow(index, "buffers");
  const Entry uri = buffer["uri"];
  std::string source = "the buffer";
  std::optional<ByteSpan> bytes = !uri && binary_chunk_ ? binary_chunk_ : embedded_bytes(uri);
  if (!bytes) {
    source = file_name(uri);
    const auto path = file_.find(uri.place(), source);
    if (!path) uri.fail(fmt::format("\"{}\" is missing; put it beside the model", source));
    const auto [content, unread] = files_.try_emplace(path->lexically_normal());
    if (unread) content->second = file_.inputs().read(*path);
    bytes = content->second;
  }
  const std::size_t length = buffer["byteLength"].whole_or(0);
  if (bytes->size() < length) {
    buffer.fail(
        fmt::format("{} is cut short: it has {} of {} bytes", source, bytes->size(), length));
  }
  return known->second = *bytes;
}

std::optional<ByteSpan> Document::embedded_bytes(const Entry& uri) {
  constexpr std::string_view kMark = ";base64,";
  const std::string_view text = uri.text();
  if (!text.starts_with("data:")) return std::nullopt;
  const std::size_t mark = text.find(kMark);
  auto bytes = mark == text.npos ? std::nullopt : from_base64(text.substr(mark + kMark.size()));
  if (!bytes) uri.fail("the data is not in base64");
  return embedded_.emplace_back(std::move(*bytes));
}

std::string Document::file_name(const Entry& uri) {
  const std::string decoded = percent_decoded(uri.text());
  const bool literal = !file_.find(uri.place(), decoded) && file_.find(uri.place(), uri.text());
  return literal ? std::string(uri.text()) : decoded;
}

}  // namespace mode13::gltf
