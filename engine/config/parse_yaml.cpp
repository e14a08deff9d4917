#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

#include "base/utf8.h"
#include "config/item_builder.h"

namespace capuchin {
namespace {

std::size_t line_of(const YAML::Mark& mark) {
  return static_cast<std::size_t>(std::max(mark.line, 0)) + 1;
}

bool is_utf8(std::string_view text) {
  for (std::optional<Character> first; !text.empty(); text.remove_prefix(first->length)) {
    first = first_character(text);
    if (!first) return false;
  }
  return true;
}

// The parser's own words do not name what cannot be seen in an editor.
std::string hint_for(const std::string& text, const YAML::Mark& mark) {
  std::istringstream lines(text);
  std::string line;
  // A fault may show only on the next line.
  for (std::size_t number = 1; number <= line_of(mark) && std::getline(lines, line); ++number) {
    if (number + 1 < line_of(mark)) continue;
    if (line.find('\t') < line.find_first_not_of(" \t"))
      return fmt::format("; line {} is indented with a tab, which YAML forbids", number);
    if (line.find("\u00a0") != std::string::npos)
      return fmt::format("; line {} has a no-break space", number);
  }
  return {};
}

// Follows the parser rather than load the file, so that a limit holds before the memory is spent.
class Handler : public YAML::EventHandler {
 public:
  explicit Handler(ItemBuilder& items) : items_(items) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp gives empty documents without end.
    if (mark.pos == document_start_) items_.fail(line_of(mark), "a value cannot begin like this");
    document_start_ = mark.pos;
    anchors_.clear();
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!open_.empty()) OnScalar(mark, "", anchor, "");
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (!is_utf8(value)) items_.fail(line_of(mark), "this text is not in UTF-8; save the file so");
    anchors_[anchor] = {parts_.size(), parts_.size() + 1};
    add({Item::Kind::scalar, value}, mark);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor))
      items_.fail(line_of(mark), "this alias is inside its own anchor");
    for (auto [at, end] = anchors_.at(anchor); at < end; ++at) add(parts_[at], mark);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Item::Kind::list, mark, anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Item::Kind::table, mark, anchor);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  // A scalar, the start of a list or a table, or without a kind the end of one.
  struct Part {
    std::optional<Item::Kind> kind;
    std::string text;
  };

  void add(Part part, const YAML::Mark& mark) {
    if (!part.kind) {
      items_.close();
    } else if (part.kind != Item::Kind::scalar) {
      items_.open(*part.kind, line_of(mark));
    } else if (items_.expects_key()) {
      items_.key(part.text, line_of(mark));
    } else {
      items_.scalar(part.text, line_of(mark));
    }
    parts_.push_back(std::move(part));
  }

  void open(Item::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.emplace_back(anchor, parts_.size());
    add({kind}, mark);
  }

  void close() {
    add({}, {});
    anchors_[open_.back().first] = {open_.back().second, parts_.size()};
    open_.pop_back();
  }

  ItemBuilder& items_;
  int document_start_ = -1;
  std::vector<Part> parts_;                                                // all so far
  std::map<YAML::anchor_t, std::pair<std::size_t, std::size_t>> anchors_;  // ranges of those
  std::vector<std::pair<YAML::anchor_t, std::size_t>> open_;               // with their first parts
};

}  // namespace

std::vector<Item> parse_yaml(const std::filesystem::path& path, Allowance& allowance) {
  std::istringstream text(allowance.read(path));
  ItemBuilder items(path, allowance);
  try {
    YAML::Parser parser(text);
    for (Handler handler(items); parser.HandleNextDocument(handler);) {
    }
  } catch (const YAML::Exception& error) {
    items.fail(line_of(error.mark), error.msg + hint_for(text.str(), error.mark));
  }
  return std::move(items).finish();
}

}  // namespace capuchin
