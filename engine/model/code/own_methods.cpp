#include "model/code/own_methods.h"

#include <algorithm>

#include "base/byte_reader.h"
#include "base/little_endian.h"

namespace capuchin {
namespace {

void write_text(std::string& out, std::string_view text) {
  append_little_endian<4>(out, text.size());
  out += text;
}

void write_spans(std::string& out, const Spans& spans) {
  append_little_endian<4>(out, spans.all.size());
  for (const auto& [first, last] : spans.all) {
    append_little_endian<4>(out, first);
    append_little_endian<4>(out, last);
  }
}

std::string read_text(ByteReader& in) { return std::string(as_text(in.take(in.u32()))); }

Spans read_spans(ByteReader& in) {
  Spans spans;
  for (std::uint32_t left = in.u32(); left > 0; --left) spans.all.push_back({in.u32(), in.u32()});
  return spans;
}

}  // namespace

bool Spans::contains(std::uint32_t number) const {
  return std::ranges::any_of(
      all, [number](const Span& span) { return span.first <= number && number <= span.last; });
}

const OwnMethod* OwnMethods::find(std::string_view class_name, std::string_view name,
                                  std::string_view descriptor) const {
  const auto found = by_class.find(class_name);
  if (found == by_class.end()) return nullptr;
  for (const OwnMethod& method : found->second) {
    if (method.name == name && method.descriptor == descriptor) return &method;
  }
  return nullptr;
}

bool OwnMethods::has_frame(std::string_view class_name, std::string_view name, int line) const {
  const auto found = by_class.find(class_name);
  return found != by_class.end() && std::ranges::any_of(found->second, [&](const OwnMethod& each) {
           return each.name == name &&
                  (line <= 0 || each.lines.contains(static_cast<std::uint32_t>(line)));
         });
}

std::string encode(const OwnMethods& methods) {
  std::string out(1, methods.has_source_lines ? '\1' : '\0');
  for (const auto& [class_name, of_class] : methods.by_class) {
    for (const OwnMethod& method : of_class) {
      for (const std::string& text : {class_name, method.name, method.descriptor})
        write_text(out, text);
      write_spans(out, method.addresses);
      write_spans(out, method.lines);
    }
  }
  return out;
}

OwnMethods decode_own_methods(std::string_view bytes) {
  ByteReader in(as_bytes(bytes), "the cached list of the app's own methods");
  OwnMethods methods{.has_source_lines = in.u8() != 0};
  while (in.remaining() > 0) {
    std::vector<OwnMethod>& of_class = methods.by_class[read_text(in)];
    of_class.push_back({read_text(in), read_text(in), read_spans(in), read_spans(in)});
  }
  return methods;
}

}  // namespace capuchin
