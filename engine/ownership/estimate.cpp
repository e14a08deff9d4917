#include <algorithm>

#include "dex/code/code_item.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "ownership/compilers.h"
#include "ownership/ownership.h"
#include "ownership/sides.h"

namespace capuchin::ownership {
namespace {

// Android's own classes tell nothing here.
class NoPlatform : public dex::ClassSource {
 public:
  std::optional<dex::ClassHeader> header(std::string_view /*type*/) const override { return {}; }
  std::optional<std::uint32_t> member_access(const dex::MemberRef& /*member*/) const override {
    return {};
  }
};

// As a stack shows them: without debug information, the address stands for the line.
Spans lines_at(const Spans& addresses, const dex::CodeItem& code) {
  if (code.positions.empty()) return addresses;
  std::vector<std::uint32_t> lines;
  for (const auto& [first, last] : addresses.all) {
    auto position =
        std::ranges::upper_bound(code.positions, first, {}, &dex::CodeItem::Position::address);
    if (position != code.positions.begin()) --position;
    for (; position != code.positions.end() && position->address <= last; ++position)
      lines.push_back(position->line);
  }
  std::ranges::sort(lines);
  Spans spans;
  for (const std::uint32_t line : lines) {
    if (spans.all.empty() || line - spans.all.back().last > 1) spans.all.push_back({line, line});
    spans.all.back().last = line;
  }
  return spans;
}

}  // namespace

OwnMethods estimate_own_methods(const Apk& apk, const std::vector<std::string>& packages) {
  const std::vector<dex::DexFile> files = dex::read_files(dex::images_of(apk));
  const NoPlatform platform;
  const dex::Hierarchy hierarchy(files, platform);
  const CodeGraph graph = graph_of(hierarchy, ClueFinder(apk, packages));
  const std::vector<bool> is_own = choose_sides(graph, hierarchy.app_classes(), packages);

  OwnMethods own{.has_source_lines = !is_optimised_by_r8(apk)};
  for (auto piece = graph.pieces.begin(); piece != graph.pieces.end();) {
    const dex::MethodDef& method = *piece->method;
    const dex::ClassDef& owner = hierarchy.app_classes()[piece->owner];
    Spans addresses;
    for (; piece != graph.pieces.end() && piece->method == &method; ++piece) {
      if (is_own[piece->node]) addresses.all.push_back({piece->first_address, piece->last_address});
    }
    if (addresses.all.empty()) continue;
    own.by_class[dex::java_name(owner.type)].push_back(
        {dex::to_utf8(method.ref.name), dex::to_utf8(method.ref.descriptor), addresses,
         lines_at(addresses, dex::read_code_item(*owner.file, method.code_offset))});
  }
  return own;
}

}  // namespace capuchin::ownership
