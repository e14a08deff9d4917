#include "package/resources/binary_xml.h"

#include <optional>

namespace capuchin {
namespace {

// Code that walks or destroys the tree recurses.
constexpr std::size_t depth_limit = 256;
constexpr std::size_t smallest_attribute = 20;

class Parser {
 public:
  explicit Parser(std::string_view what) : what_(what), budget_(what) {}

  XmlElement parse(ByteReader chunks) {
    std::vector<XmlElement> open;
    while (chunks.remaining() > 0) {
      Chunk chunk = next_chunk(chunks, what_);
      if (chunk.type == ChunkType::string_pool && open.empty()) {
        strings_.emplace(chunk);
      } else if (chunk.type == ChunkType::xml_resource_map && open.empty()) {
        ids_.clear();
        while (chunk.body.remaining() >= 4) ids_.push_back(chunk.body.u32());
      } else if (chunk.type == ChunkType::xml_start_element) {
        if (open.size() == depth_limit) chunks.fail("its elements are nested too deeply");
        open.push_back(read_element(chunk.body));
      } else if (chunk.type == ChunkType::xml_end_element && !open.empty()) {
        XmlElement closed = std::move(open.back());
        open.pop_back();
        if (open.empty()) return closed;
        open.back().children.push_back(std::move(closed));
      }
    }
    chunks.fail("it has no complete element");
  }

 private:
  XmlElement read_element(ByteReader reader) {
    if (!strings_) reader.fail("it has no strings");
    const std::size_t start = reader.position();
    reader.skip(4);  // namespace
    XmlElement element{.name = budget_.charge(strings_->at(reader.u32()))};
    const std::size_t first = start + reader.u16();
    const std::size_t stride = reader.u16();
    const std::size_t count = reader.u16();
    if (count > 0 && stride < smallest_attribute) reader.fail("its attributes overlap");
    for (std::size_t i = 0; i < count; ++i) {
      element.attributes.push_back(read_attribute(reader.at(first + i * stride)));
    }
    return element;
  }

  XmlAttribute read_attribute(ByteReader reader) {
    XmlAttribute attribute;
    reader.skip(4);  // namespace
    const std::uint32_t name = reader.u32();
    if (name < ids_.size()) attribute.id = ids_[name];
    if (attribute.id == 0) attribute.name = budget_.charge(strings_->at(name));
    reader.skip(4);  // the value as it was written in the source
    attribute.value = read_value(reader, *strings_);
    attribute.value.text = budget_.charge(std::move(attribute.value.text));
    return attribute;
  }

  std::string_view what_;
  TextBudget budget_;
  std::optional<StringPool> strings_;
  std::vector<std::uint32_t> ids_;  // by the index of an attribute's name
};

}  // namespace

XmlElement parse_binary_xml(ByteView bytes, std::string_view what) {
  ByteReader file(bytes, what);
  // Android does not look at the type of the outer chunk.
  return Parser(what).parse(next_chunk(file, what).body);
}

}  // namespace capuchin
