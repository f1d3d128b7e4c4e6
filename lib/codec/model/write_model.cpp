#include "codec/model/write_model.hpp"

#include "codec/model/formats.hpp"

namespace mode13 {

std::vector<EncodedFile> encode_model(const Model& model, const std::filesystem::path& path) {
  const ModelFormat& format = model_format(path);
  ModelOutput output(model, path);
  std::string bytes = format.write(output);
  std::vector<EncodedFile> files = output.take_files();
  files.push_back({path, std::move(bytes)});
  return files;
}

}  // namespace mode13
