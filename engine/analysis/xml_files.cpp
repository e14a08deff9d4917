#include "analysis/xml_files.h"

#include "base/file.h"
#include "package/zip.h"

namespace capuchin::analysis {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_file_bytes = 1 << 20;

void visit_all(const XmlElement& element, const std::function<void(const XmlElement&)>& visit) {
  visit(element);
  for (const XmlElement& child : element.children) visit_all(child, visit);
}

}  // namespace

void for_each_element(const Apk& apk, const std::function<bool(std::string_view)>& is_wanted,
                      const std::function<void(const XmlElement&)>& visit) {
  const MappedFile file(apk.files.front());
  const ZipArchive zip(file.bytes());
  for (const auto& [name, entry] : zip.entries()) {
    if (!name.ends_with(".xml") || name.starts_with("assets/") || entry.size > max_file_bytes)
      continue;
    const Bytes bytes = zip.extract(name, max_file_bytes);
    if (as_text(bytes).starts_with("\3\0"sv) && is_wanted(as_text(bytes)))
      visit_all(parse_binary_xml(bytes, name), visit);
  }
}

std::set<std::string, std::less<>> layout_handlers(const Apk& apk) {
  constexpr std::uint32_t on_click = 0x0101026f;
  constexpr auto as_stored = "\x6f\x02\x01\x01"sv;
  std::set<std::string, std::less<>> names;
  for_each_element(
      apk, [&](std::string_view bytes) { return bytes.find(as_stored) != std::string_view::npos; },
      [&](const XmlElement& element) {
        for (const XmlAttribute& attribute : element.attributes) {
          if (attribute.id == on_click) names.insert(attribute.value.text);
        }
      });
  return names;
}

}  // namespace capuchin::analysis
