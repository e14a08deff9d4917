#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "base/error.h"
#include "base/file.h"
#include "config/item.h"

namespace capuchin {
namespace {

// Aliases can make a small file stand for an endless one.
constexpr std::size_t max_items = 200'000;

class Converter {
 public:
  explicit Converter(std::string file) : file_(std::move(file)) {}

  Item item_of(const YAML::Node& node, const std::string& key, int line, std::size_t depth) {
    Item item{.place = fmt::format("{}:{}", file_, line + 1), .key = key};
    if (depth > max_item_depth || ++count_ > max_items)
      item.fail("the file is too deep or too large");
    if (node.IsScalar()) item.scalar = node.Scalar();
    if (node.IsSequence()) item.kind = Item::Kind::list;
    if (node.IsMap()) item.kind = Item::Kind::table;
    for (const auto& child : node) {
      item.children.push_back(node.IsMap() ? item_of(child.second, child.first.Scalar(),
                                                     child.first.Mark().line, depth + 1)
                                           : item_of(child, key, child.Mark().line, depth + 1));
    }
    return item;
  }

 private:
  std::string file_;
  std::size_t count_ = 0;
};

}  // namespace

std::vector<Item> parse_yaml(const std::filesystem::path& path) {
  try {
    Converter converter(path.string());
    std::vector<Item> documents;
    for (const YAML::Node& document : YAML::LoadAll(read_text_file(path))) {
      if (!document.IsNull())
        documents.push_back(converter.item_of(document, "", document.Mark().line, 0));
    }
    return documents;
  } catch (const YAML::Exception& error) {
    throw BadInput(fmt::format("{}:{}: {}", path.string(), error.mark.line + 1, error.msg));
  }
}

}  // namespace capuchin
