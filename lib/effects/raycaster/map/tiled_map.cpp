#include "effects/raycaster/map/tiled_map.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <cmath>
#include <cstring>
#include <memory>

#include "codec/model/gltf/base64.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace mode13::raycaster {
namespace {

std::string_view text_at(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value != nullptr && value->string() != nullptr ? *value->string() : std::string_view();
}

std::span<const Json> list_at(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr || value->array() == nullptr) return {};
  return *value->array();
}

int integer_at(const Json& object, std::string_view key, int least) {
  constexpr double kLargest = 1e8;
  const Json* value = object.find(key);
  const double* number = value != nullptr ? value->number() : nullptr;
  if (number == nullptr || *number != std::floor(*number) || *number < least ||
      *number > kLargest) {
    throw Error(fmt::format(R"(the layer's "{}" is missing or out of range)", key));
  }
  return static_cast<int>(*number);
}

struct TileLayer {
  const Json* json;
  std::string_view name;
  bool visible;
};

void collect_layers(const Json& group, bool group_visible, std::vector<TileLayer>& layers) {
  for (const Json& layer : list_at(group, "layers")) {
    const Json* shown = layer.find("visible");
    const bool hidden = shown != nullptr && shown->boolean() != nullptr && !*shown->boolean();
    if (text_at(layer, "type") == "tilelayer") {
      layers.push_back({&layer, text_at(layer, "name"), group_visible && !hidden});
    }
    collect_layers(layer, group_visible && !hidden, layers);
  }
}

const Json& choose_layer(const std::vector<TileLayer>& layers, const LayerChoice& choice) {
  if (!choice) {
    const auto rank = [](const TileLayer& layer) {
      return to_lower(layer.name) == "walls" ? 0 : layer.visible ? 1 : 2;
    };
    return *std::ranges::min_element(layers, {}, rank)->json;
  }
  if (const int* index = std::get_if<int>(&*choice)) {
    if (*index >= 0 && *index < std::ssize(layers)) return *layers[*index].json;
    throw Error(
        fmt::format("there is no tile layer {}; the last is {}", *index, layers.size() - 1));
  }
  const auto& name = std::get<std::string>(*choice);
  std::vector<std::string_view> names;
  for (const TileLayer& layer : layers) {
    if (layer.name == name) return *layer.json;
    names.push_back(layer.name);
  }
  throw Error(fmt::format(R"(there is no tile layer "{}"; {})", name, suggest(name, names)));
}

Bytes decompress_tiles(Bytes packed, std::string_view method, std::size_t size) {
  if (method.empty()) return packed;
  if (method != "zlib" && method != "gzip") {
    throw Error(
        fmt::format("{} compression is not read; in Tiled's map properties, set the tile "
                    "layer format to CSV, zlib or gzip",
                    method));
  }
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  Bytes bytes(size);
  const auto inflate = method == "zlib" ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
  if (inflate(inflater.get(), packed.data(), packed.size(), bytes.data(), size, nullptr) !=
      LIBDEFLATE_SUCCESS) {
    throw Error("the layer's data is damaged, or not of the layer's size");
  }
  return bytes;
}

/// A rectangle of tiles: a whole layer, or a piece of an infinite one.
struct TileChunk {
  const Json* json;
  Rect area;
};

void read_chunk(const Json& layer, const TileChunk& chunk, MapBuilder& map) {
  const Rect area = chunk.area;
  const std::size_t count = area.size().area();
  const std::span<const Json> numbers = list_at(*chunk.json, "data");
  Bytes bytes;
  if (const std::string_view encoded = text_at(*chunk.json, "data"); !encoded.empty()) {
    std::optional<Bytes> packed = from_base64(trim(encoded));
    if (!packed) throw Error("the layer's data is not valid base64");
    bytes = decompress_tiles(std::move(*packed), text_at(layer, "compression"), 4 * count);
  }
  if (numbers.size() != count && bytes.size() != 4 * count) {
    throw Error(fmt::format("the layer's data has {} tiles, but {}x{} needs {}",
                            numbers.size() + bytes.size() / 4, area.width, area.height, count));
  }
  const auto tile_at = [&](std::size_t i) -> double {
    if (numbers.empty()) {
      std::uint32_t tile = 0;
      std::memcpy(&tile, &bytes[4 * i], sizeof tile);
      return tile;
    }
    if (numbers[i].number() == nullptr) throw Error("the layer's data must be numbers");
    return *numbers[i].number();
  };
  std::size_t next = 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (const double tile = tile_at(next++); tile != 0) map.set_tile({x, y}, tile);
    }
  }
}

GridMap read_layer(const Json& layer) {
  constexpr int kLeast = -100'000'000;
  const auto size_of = [](const Json& part) {
    return Rect{0, 0, integer_at(part, "width", 1), integer_at(part, "height", 1)};
  };
  std::vector<TileChunk> chunks;
  if (layer.find("chunks") == nullptr) chunks.push_back({&layer, size_of(layer)});
  for (const Json& chunk : list_at(layer, "chunks")) {
    Rect& area = chunks.emplace_back(TileChunk{&chunk, size_of(chunk)}).area;
    area.x = integer_at(chunk, "x", kLeast);
    area.y = integer_at(chunk, "y", kLeast);
  }
  // Cells keep Tiled's coordinates, unless some are negative.
  Cell first;
  Cell end;
  for (const auto& [json, area] : chunks) {
    first = {std::min(first.x, area.x), std::min(first.y, area.y)};
    end = {std::max(end.x, area.x + area.width), std::max(end.y, area.y + area.height)};
  }
  const Size size{end.x - first.x, end.y - first.y};
  MapBuilder map(size.width, size.height);
  std::size_t tiles = 0;
  for (TileChunk& chunk : chunks) {
    tiles += chunk.area.size().area();
    if (tiles > size.area()) throw Error("the layer's chunks overlap");
    chunk.area.x -= first.x;
    chunk.area.y -= first.y;
    read_chunk(layer, chunk, map);
  }
  return map.take();
}

}  // namespace

GridMap read_tiled_map(const Json& root, const std::string& file, const LayerChoice& choice) {
  const std::string_view orientation = text_at(root, "orientation");
  if (orientation == "hexagonal" || orientation == "staggered") {
    throw Error({file}, fmt::format("a {} map is no square grid; make it orthogonal", orientation));
  }
  std::vector<TileLayer> layers;
  collect_layers(root, true, layers);
  if (layers.empty()) {
    throw Error({file}, "has no tile layer; a JSON map file is one that Tiled saved or exported");
  }
  const Json& layer = choose_layer(layers, choice);
  try {
    return read_layer(layer);
  } catch (const Error& error) {
    throw Error({file, layer.line, layer.column}, error.diagnostics().front().message);
  }
}

}  // namespace mode13::raycaster
