#include "dex/source_map.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.h"
#include "dex/descriptor.h"

namespace capuchin::dex {
namespace {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// Takes `mark` and the number after it, if the text starts with them.
bool take_number(std::string_view& text, std::string_view mark, int& number) {
  if (!text.starts_with(mark)) return false;
  const auto [end, error] =
      std::from_chars(text.data() + mark.size(), text.data() + text.size(), number);
  if (error != std::errc()) return false;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return true;
}

}  // namespace

SourceMap::SourceMap(std::string_view text) {
  Stratum* stratum = nullptr;
  std::string_view section;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (line.starts_with("*S")) {
      stratum = line == "*S KotlinDebug" ? &call_sites_ : nullptr;
      if (line == "*S Kotlin") stratum = &origins_;
    }
    if (line.starts_with('*')) section = line;
    if (line.starts_with('*') || stratum == nullptr) continue;
    if (section == "*L") stratum->read_range(line);
    // "+ 2 Maps.kt", and on the next line "kotlin/collections/MapsKt"
    if (int id = 0; section == "*F" && take_number(line, "+ ", id) && !line.empty())
      stratum->files.push_back(
          {id, std::string(line.substr(1)), replaced(take_line(text), "/", ".")});
  }
}

// "INPUT#FILE,REPEATS:OUTPUT,STEP". The file is the last one's unless it is given.
void SourceMap::Stratum::read_range(std::string_view text) {
  Range range{.file = ranges.empty() ? 0 : ranges.back().file};
  if (!take_number(text, "", range.input)) return;
  take_number(text, "#", range.file);
  take_number(text, ",", range.repeats);
  if (!take_number(text, ":", range.output)) return;
  take_number(text, ",", range.step);
  if (range.input >= 0 && range.step > 0) ranges.push_back(range);
}

std::optional<SourceMap::Place> SourceMap::Stratum::find(int line) const {
  for (const Range& range : ranges) {
    const std::int64_t distance = (std::int64_t{line} - range.output) / range.step;
    if (line < range.output || distance >= range.repeats) continue;
    const auto file = std::ranges::find(files, range.file, &File::id);
    if (file == files.end() || !std::in_range<int>(range.input + distance)) continue;
    return Place{file->class_name, file->name, static_cast<int>(range.input + distance)};
  }
  return std::nullopt;
}

// D8 makes an annotation of the attribute, and Kotlin adds one that holds the text in pieces.
std::string source_map_text(const ClassDef& definition) {
  const Annotations annotations = read_annotations(*definition.file, definition.annotations_offset);
  for (const std::string_view type :
       {"Ldalvik/annotation/SourceDebugExtension;", "Lkotlin/jvm/internal/SourceDebugExtension;"}) {
    const Value* annotation = find_annotation(annotations, type);
    const Value* value = annotation == nullptr ? nullptr : annotation->element("value");
    if (value == nullptr) continue;
    std::string text(value->text);
    // A small file can name one long string many times.
    constexpr std::size_t longest = 1 << 20;
    for (const Value& piece : value->elements) {
      if (text.size() < longest) text += piece.text;
    }
    return to_utf8(text);
  }
  return {};
}

}  // namespace capuchin::dex
