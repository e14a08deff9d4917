#include "device/adb/drivers/dumps.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <pugixml.hpp>

#include "base/error.h"
#include "base/text.h"

namespace capuchin {
namespace {

constexpr std::size_t max_nodes = 3000;
constexpr int max_depth = 100;
constexpr std::size_t max_text = 200;

class NodeReader {
 public:
  void read(const pugi::xml_node& element, int parent, int depth, Window& window) const {
    Node node{.parent = parent,
              .class_name = element.attribute("class").value(),
              .id = element.attribute("resource-id").value(),
              .text = std::string(text_prefix(element.attribute("text").value(), max_text)),
              .description =
                  std::string(text_prefix(element.attribute("content-desc").value(), max_text)),
              .hint = std::string(text_prefix(element.attribute("hint").value(), max_text)),
              .flags = flags_of(element)};
    Rect& bounds = node.bounds;
    if (!RE2::FullMatch(element.attribute("bounds").value(), bounds_, &bounds.left, &bounds.top,
                        &bounds.right, &bounds.bottom) ||
        window.nodes.size() >= max_nodes || depth > max_depth)
      return;
    if (node.class_name.ends_with("EditText") ||
        node.class_name.ends_with("AutoCompleteTextView")) {
      node.flags |= Node::editable;
      // An empty field reads as its hint.
      if (node.text == node.hint) node.text.clear();
    }
    const int index = static_cast<int>(window.nodes.size());
    window.nodes.push_back(std::move(node));
    for (const pugi::xml_node& child : element.children("node"))
      read(child, index, depth + 1, window);
  }

 private:
  static std::uint32_t flags_of(const pugi::xml_node& element) {
    std::uint32_t flags = 0;
    for (const auto& [name, flag] : dumped_flags)
      flags |= element.attribute(name).as_bool() ? flag : 0;
    return flags;
  }

  RE2 bounds_{R"(\[(-?\d{1,5}),(-?\d{1,5})\]\[(-?\d{1,5}),(-?\d{1,5})\])"};
};

}  // namespace

std::string resumed_activity_in(std::string_view dump) {
  // With two apps on the screen, only the first of these tells which is on top.
  for (const char* mark : {"topResumedActivity=", "ResumedActivity: ", "mFocusedActivity: "}) {
    std::string component;
    if (RE2::PartialMatch({dump.data(), dump.size()},
                          RE2(mark + std::string(R"(ActivityRecord\{\S+ u\d+ (\S+/[^\s}]+))")),
                          &component))
      return component;
  }
  return {};
}

bool is_locked_in(std::string_view dump) {
  return dump.find("mKeyguardShowing=true") != std::string_view::npos;
}

std::optional<Point> size_in(std::string_view output) {
  Point size;
  const bool found =
      RE2::PartialMatch({output.data(), output.size()},
                        R"((?s:.*)size: ([1-9]\d{1,4})x([1-9]\d{1,4}))", &size.x, &size.y);
  return found ? std::optional(size) : std::nullopt;
}

std::optional<int> density_in(std::string_view output) {
  int density = 0;
  const bool found = RE2::PartialMatch({output.data(), output.size()},
                                       R"((?s:.*)density: ([1-9]\d{1,3}))", &density);
  return found ? std::optional(density) : std::nullopt;
}

Screen screen_in(std::string_view xml, Point upright, std::string_view package) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(xml.data(), xml.size());
  const pugi::xml_node hierarchy = document.child("hierarchy");
  if (!parsed || !hierarchy)
    throw Error(fmt::format("uiautomator wrote no screen: {}", parsed.description()));
  const bool is_turned = hierarchy.attribute("rotation").as_int() % 2 != 0;
  Screen screen{.width = is_turned ? upright.y : upright.x,
                .height = is_turned ? upright.x : upright.y};
  const NodeReader reader;
  for (const pugi::xml_node& root : hierarchy.children("node")) {
    if (package.empty() || package == root.attribute("package").value())
      reader.read(root, -1, 0, screen.windows.emplace_back(Window{.focused = true}));
  }
  return screen;
}

}  // namespace capuchin
