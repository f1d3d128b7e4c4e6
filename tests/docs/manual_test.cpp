#include <set>

#include "core/text.hpp"
#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/run.hpp"

namespace mode13::test {
namespace {

namespace fs = std::filesystem;

struct CodeBlock {
  std::string language;
  std::string text;
};

std::vector<CodeBlock> code_blocks(const std::string& page) {
  std::vector<CodeBlock> blocks;
  bool inside = false;
  for (const std::string_view line : split_lines(page)) {
    if (trim(line).starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({std::string(trim(line).substr(3))});
    } else if (inside) {
      blocks.back().text.append(line).push_back('\n');
    }
  }
  return blocks;
}

std::vector<fs::path> manual_pages() {
  std::set<fs::path> pages{source_path("README.md")};
  for (const auto& entry : fs::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.insert(entry.path());
  }
  return {pages.begin(), pages.end()};
}

/// A scene whose first line is `// name.json` is saved under that name, for the commands after it.
void check_scene_block(const TempDir& folder, const std::string& text) {
  const std::string_view first_line = split_lines(text).front();
  const bool named = first_line.starts_with("// ") && first_line.ends_with(".json");
  const fs::path file = folder.write(named ? first_line.substr(3) : "shown.json", text);
  CHECK(error_of([&] { Scene::load(file).frame(0); }) == "no error");
}

}  // namespace

TEST_CASE("every scene and command that the manual shows works", "[docs]") {
  const fs::path page = GENERATE(from_range(manual_pages()));
  const TempDir folder;
  fs::copy(source_path("scenes"), folder / "scenes", fs::copy_options::recursive);
  for (const CodeBlock& block : code_blocks(read_text(page))) {
    CAPTURE(page, block.text);
    if (block.language == "json" && contains(block.text, "\"effect\"")) {
      check_scene_block(folder, block.text);
    } else if (block.language == "sh") {
      folder.write(".shown.sh", block.text);
      const Outcome outcome = run(folder, "bash -eo pipefail .shown.sh");
      CAPTURE(outcome.err);
      CHECK(outcome.status == 0);
    }
  }
}

TEST_CASE("the manual's links and pictures exist", "[docs]") {
  const fs::path page = GENERATE(from_range(manual_pages()));
  const std::string text = read_text(page);
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
    const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
    CAPTURE(page, target);
    CHECK((contains(target, "://") || fs::exists(page.parent_path() / target)));
  }
}

TEST_CASE("the generated pages are as scripts/regenerate writes them", "[docs]") {
  const auto [command, file] = GENERATE(table<std::string, std::string>({
      {"mode13 schema", "docs/mode13.schema.json"},
      {"mode13 manual reference", "docs/reference.md"},
      {"mode13 manual commands", "docs/commands.md"},
  }));
  CAPTURE(file);
  CHECK((run(TempDir(), command).out == read_text(source_path(file))));
}

}  // namespace mode13::test
