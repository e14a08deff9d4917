#include "package/mapping.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <span>

#include "base/error.h"
#include "model/code/app_code.h"

namespace capuchin {
namespace {

using Json = nlohmann::json;
using Stretch = Mapping::Stretch;
using Chain = std::span<const Stretch>;  // an inlined method, then those that it was inlined into

constexpr std::string_view arrow = " -> ";
constexpr auto npos = std::string_view::npos;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// Takes "12" or "12:". Gives -1 if the text starts otherwise.
int take_number(std::string_view& text) {
  int number = -1;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return -1;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (text.starts_with(':')) text.remove_prefix(1);
  return number;
}

std::string text_at(const Json& note, const char* key) {
  return note.contains(key) && note[key].is_string() ? note[key].get<std::string>() : "";
}

Json note_of(std::string_view comment) { return Json::parse(comment.substr(1), nullptr, false); }

void apply_note(const Json& note, Stretch& stretch) {
  const std::string id = text_at(note, "id");
  if (id == "com.android.tools.r8.synthesized") stretch.synthesized = true;
  if (id == "com.android.tools.r8.outline") stretch.is_outline = true;
  if (id == "com.android.tools.r8.outlineCallsite" && note.contains("positions")) {
    for (const auto& position : note["positions"].items()) {
      std::string_view from = position.key();
      if (position.value().is_number_integer())
        stretch.outline_positions[take_number(from)] = position.value().get<int>();
    }
  }
  if (id == "com.android.tools.r8.rewriteFrame") {
    constexpr std::string_view action = "removeInnerFrames(";
    const std::string all = note.dump();
    if (all.find(action) == npos || all.find("NullPointerException") == npos) return;
    std::string_view count = std::string_view(all).substr(all.find(action) + action.size());
    stretch.frames_of_null_check = static_cast<std::size_t>(std::max(take_number(count), 0));
  }
}

// "1:4:void org.example.Edit.save(int):40:43"
Stretch stretch_of(std::string_view text, std::string_view own_class) {
  Stretch stretch;
  stretch.first = take_number(text);
  stretch.last = std::max(take_number(text), stretch.first);
  std::string_view name = text.substr(0, text.find('('));
  name.remove_prefix(name.rfind(' ') + 1);
  stretch.class_name = name.find('.') == npos ? own_class : package_of(name);
  stretch.method = simple_name(name);
  if (const std::size_t end = text.find("):"); end != npos) {
    text.remove_prefix(end + 2);
    stretch.original_first = take_number(text);
    stretch.original_last = take_number(text);
  }
  return stretch;
}

// Those that the line may belong to. Without a line, that is all.
std::vector<Chain> chains_at(const Mapping::Methods& methods, const StackFrame& frame) {
  const auto found = methods.find(frame.method);
  std::vector<Chain> exact;
  std::vector<Chain> unnumbered;
  std::vector<Chain> all;
  for (Chain rest = found == methods.end() ? Chain() : found->second; !rest.empty();) {
    const Stretch& head = rest.front();
    std::size_t length = 1;
    while (head.first >= 0 && length < rest.size() && rest[length].first == head.first &&
           rest[length].last == head.last) {
      ++length;
    }
    all.push_back(rest.first(length));
    if (head.first <= frame.line && frame.line <= head.last) exact.push_back(all.back());
    if (head.first < 0) unnumbered.push_back(all.back());
    rest = rest.subspan(length);
  }
  return !exact.empty() ? exact : !unnumbered.empty() && frame.line > 0 ? unnumbered : all;
}

int original_line(const Stretch& stretch, int line) {
  if (stretch.original_first < 0) return line;
  const bool runs_along = stretch.original_last > stretch.original_first && stretch.first >= 0;
  return stretch.original_first + (runs_along ? line - stretch.first : 0);
}

}  // namespace

Mapping::Mapping(const std::filesystem::path& path) : file_(path) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  constexpr std::string_view id_mark = "# pg_map_id:";
  std::string_view rest = as_text(file_.bytes());
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  Class* current = nullptr;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view raw = take_line(rest);
    const std::string_view line = trimmed(raw);
    const std::size_t middle = line.find(arrow);
    if (line.starts_with(id_mark)) {
      id_ = trimmed(line.substr(id_mark.size()));
    } else if (line.starts_with('#')) {
      if (current != nullptr && line.find("sourceFile") != npos)
        source_files_[current->original] = text_at(note_of(line), "fileName");
    } else if (middle != npos && line.ends_with(':')) {
      const std::string_view name = line.substr(middle + arrow.size());
      current = &classes_[name.substr(0, name.size() - 1)];
      *current = {line.substr(0, middle), rest.substr(0, 0)};
      continue;
    } else if (!line.empty() && (middle == npos || current == nullptr)) {
      throw BadInput(
          fmt::format("{}:{}: this is no line of a mapping file", path.string(), number));
    }
    if (current != nullptr) current->members = {current->members.begin(), raw.end()};
  }
  if (classes_.empty())
    throw BadInput(fmt::format("{}: this mapping names no class", path.string()));
}

std::string_view Mapping::original_class(std::string_view class_name) const {
  const auto found = classes_.find(class_name);
  return found == classes_.end() ? class_name : found->second.original;
}

Mapping::Methods Mapping::methods_of(std::string_view class_name) const {
  Methods methods;
  const auto found = classes_.find(class_name);
  Stretch* last = nullptr;
  for (std::string_view rest = found == classes_.end() ? "" : found->second.members;
       !rest.empty();) {
    const std::string_view line = trimmed(take_line(rest));
    const std::size_t middle = line.find(arrow);
    if (line.starts_with('#')) {
      if (last != nullptr) apply_note(note_of(line), *last);
    } else if (middle != npos && line.find('(') < middle) {
      last = &methods[line.substr(middle + arrow.size())].emplace_back(
          stretch_of(line.substr(0, middle), found->second.original));
    } else {
      last = nullptr;  // a field
    }
  }
  return methods;
}

std::multimap<std::string_view, std::string_view> Mapping::fields_of(
    std::string_view class_name) const {
  std::multimap<std::string_view, std::string_view> fields;
  const auto found = classes_.find(class_name);
  for (std::string_view rest = found == classes_.end() ? "" : found->second.members;
       !rest.empty();) {
    const std::string_view line = trimmed(take_line(rest));
    const std::size_t middle = line.find(arrow);
    if (line.starts_with('#') || middle == npos || line.find('(') < middle) continue;
    const std::string_view typed = line.substr(0, middle);
    fields.emplace(line.substr(middle + arrow.size()), typed.substr(typed.rfind(' ') + 1));
  }
  return fields;
}

StackFrame Mapping::frame_at(std::string_view class_name, std::string_view method, int line) const {
  auto file = source_files_.find(class_name);
  if (file == source_files_.end())
    file = source_files_.find(class_name.substr(0, class_name.find('$')));
  return {std::string(class_name), std::string(method),
          file == source_files_.end() ? usual_source_file(class_name) : file->second, line, true};
}

std::vector<StackFrame> Mapping::origins_of(const StackFrame& frame, const Methods& methods) const {
  if (!knows(frame.class_name)) return {frame};
  const std::vector<Chain> chains = chains_at(methods, frame);
  if (chains.empty()) return {frame_at(original_class(frame.class_name), frame.method, frame.line)};

  const Stretch& outermost = chains.front().back();
  const bool is_exact =
      outermost.first < 0 || (outermost.first <= frame.line && frame.line <= outermost.last);
  if (chains.size() > 1 || !is_exact) {
    // It says "one of these" rather than guess.
    std::vector<std::string_view> names;
    std::string method;
    for (const Chain& chain : chains) {
      if (std::ranges::count(names, chain.back().method) > 0) continue;
      method.append(names.empty() ? "" : "|").append(names.emplace_back(chain.back().method));
    }
    return {frame_at(outermost.class_name, method, outermost.first < 0 ? frame.line : 0)};
  }
  std::vector<StackFrame> origins;
  for (const Stretch& stretch : chains.front()) {
    if (stretch.synthesized && !origins.empty()) continue;
    origins.push_back(
        frame_at(stretch.class_name, stretch.method, original_line(stretch, frame.line)));
  }
  return origins;
}

std::vector<StackFrame> Mapping::retraced_frames(const Thrown& thrown) const {
  std::vector<StackFrame> frames;
  int line_in_outline = -1;
  for (StackFrame frame : thrown.frames) {
    if (!frame.in_apk) {
      frames.push_back(std::move(frame));
      continue;
    }
    const Methods methods = methods_of(frame.class_name);
    std::size_t skipped = 0;
    bool is_outline = false;
    for (const Chain& chain : chains_at(methods, frame)) {
      for (const Stretch& stretch : chain) {
        const auto position = stretch.outline_positions.find(line_in_outline);
        if (position != stretch.outline_positions.end()) frame.line = position->second;
        if (frames.empty() && thrown.class_name == "java.lang.NullPointerException")
          skipped += stretch.frames_of_null_check;
      }
    }
    // R8 marks a whole method as an outline at one of its lines.
    if (const auto found = methods.find(frame.method); found != methods.end())
      is_outline = std::ranges::any_of(found->second, &Stretch::is_outline);
    line_in_outline = is_outline ? frame.line : -1;
    if (is_outline) continue;
    const std::vector<StackFrame> origins = origins_of(frame, methods);
    const auto kept = std::span(origins).subspan(std::min(skipped, origins.size() - 1));
    frames.insert(frames.end(), kept.begin(), kept.end());
  }
  return frames;
}

Crash Mapping::retraced(Crash crash) const {
  for (Thrown& thrown : crash.chain) {
    thrown.frames = retraced_frames(thrown);
    thrown.class_name = std::string(original_class(thrown.class_name));
  }
  return crash;
}

}  // namespace capuchin
