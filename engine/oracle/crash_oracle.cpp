#include "oracle/crash_oracle.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/hash.h"
#include "model/generated_code.h"

namespace capuchin {
namespace {

// The innermost cause with a frame in the app, else the innermost of all.
const Thrown& telling_cause(const Crash& crash, const AppCode& code) {
  const auto found = std::find_if(crash.chain.rbegin(), crash.chain.rend(), [&](const Thrown& t) {
    return std::ranges::any_of(t.frames, [&](const auto& frame) { return code.owns_frame(frame); });
  });
  return found == crash.chain.rend() ? crash.chain.back() : *found;
}

// A stack overflows at any point of its cycle, so only the cycle's members tell it apart.
std::vector<std::string> recurring(const std::vector<std::string>& methods) {
  std::map<std::string, int> counts;
  for (const std::string& method : methods) ++counts[method];
  std::vector<std::string> cycle;
  for (const auto& [method, count] : counts) {
    if (count > 2) cycle.push_back(method);
  }
  return cycle;
}

// Compilers write these, and number them anew in each build. An inlined function goes by its call.
bool is_bridge(const StackFrame& frame) {
  return frame.method == inlined_method ||
         frame.class_name.find("$$ExternalSynthetic") != std::string::npos ||
         frame.class_name.find("$$Lambda") != std::string::npos ||
         frame.method.starts_with("access$") || frame.method.starts_with("$r8$") ||
         frame.method.starts_with("-$$Nest$");
}

// A JVM's or ART's own complaints about an instruction, as against an exception that code has
// thrown.
bool is_implicit(const Thrown& cause) {
  if (cause.class_name == "java.lang.NullPointerException")
    return cause.message.starts_with("Cannot ") || cause.message.starts_with("Attempt to ");
  return cause.class_name == "java.lang.ArrayIndexOutOfBoundsException" ||
         cause.class_name == "java.lang.ArithmeticException" ||
         cause.class_name == "java.lang.ClassCastException";
}

// One faulty place is one bug, whoever called it. A helper that throws for many callers is not
// that place.
std::size_t frames_to_faulty_place(const Thrown& cause, const AppCode& code) {
  const auto first = std::ranges::find_if(
      cause.frames, [](const StackFrame& frame) { return frame.method != inlined_method; });
  return first != cause.frames.end() && code.owns_frame(*first) && !is_implicit(cause) ? 2 : 1;
}

// Android names the activity whose life cycle failed, which is often not yet the one in front.
std::string_view failing_activity(const Crash& crash, std::string_view in_front) {
  const std::string_view message = crash.chain.front().message;
  const std::size_t slash = message.find('/');
  const std::size_t end = message.find("}: ");
  const bool is_named = message.starts_with("Unable to ") && message.find('{') < slash &&
                        slash < end && end != std::string_view::npos;
  return is_named ? message.substr(slash + 1, end - slash - 1) : in_front;
}

// A class that is missing is one bug, whichever screen needs it. ART goes on with its paths.
std::string_view place_of(const Thrown& cause, std::string_view activity) {
  if (cause.class_name != "java.lang.ClassNotFoundException") return activity;
  return std::string_view(cause.message).substr(0, cause.message.find(" on path:"));
}

std::string short_hash(std::string_view identity) {
  return sha256_hex(as_bytes(identity)).substr(0, 8);
}

// Format 1 knew a frame by its method's name as it stands, and by nothing else.
enum class Scheme : std::uint8_t { format_1, current };

class Signature {
 public:
  Signature(FindingKind kind, const Thrown& cause, const AppCode& code, Scheme scheme)
      : kind_(kind), cause_(cause), code_(code), scheme_(scheme) {
    for (const StackFrame& frame : cause.frames) {
      if (is_bridge(frame)) continue;
      all_.push_back(&frame);
      if (code.owns_frame(frame)) own_.push_back(&frame);
    }
  }

  std::string id(std::string_view activity) const {
    if (kind_ == FindingKind::assertion) return short_hash("assertion\n" + cause_.message);
    std::vector<std::string> parts = own_parts();
    if (parts.empty()) parts = framework_parts(activity);
    std::string identity = kind_ == FindingKind::hang ? "hang\n" : "crash\n";
    identity += cause_.class_name;
    for (const std::string& part : parts) identity += "\n" + part;
    return short_hash(identity);
  }

 private:
  using Frames = std::vector<const StackFrame*>;

  bool is_overflow() const { return cause_.class_name == "java.lang.StackOverflowError"; }

  // A busy thread is caught, and memory runs out, anywhere below the callback that is to blame.
  bool strikes_anywhere() const {
    return kind_ == FindingKind::hang ||
           (scheme_ == Scheme::current && cause_.class_name == "java.lang.OutOfMemoryError");
  }

  std::string name_of(const StackFrame& frame, Fingerprint code = 0) const {
    std::string method = frame.class_name + "." + frame.method;
    if (scheme_ == Scheme::format_1) return method;
    return without_numbering(method) + (code == 0 ? "" : fmt::format(" {:x}", code));
  }

  // Only its code tells one lambda or anonymous class from the next.
  std::vector<std::string> cycle_in(const Frames& frames) const {
    std::vector<std::string> names;
    for (const StackFrame* frame : frames) {
      const bool is_numbered = name_of(*frame) != frame->class_name + "." + frame->method;
      names.push_back(name_of(*frame, is_numbered ? frame->line_code : 0));
    }
    return recurring(names);
  }

  std::vector<std::string> own_parts() const {
    if (own_.empty()) return {};
    if (is_overflow()) return cycle_in(own_);
    if (strikes_anywhere()) return {name_of(*own_.back(), own_.back()->loop_code)};
    const std::size_t located = frames_to_faulty_place(cause_, code_);
    // In code that R8 has mixed, the first frames may be a library's.
    const std::size_t doubtful = code_.all_code ? 2 : code_.estimate ? 1 : 0;
    const std::size_t count = std::min(own_.size(), located + doubtful);
    std::vector<std::string> parts;
    parts.reserve(count);
    for (std::size_t depth = 0; depth < count; ++depth)
      parts.push_back(name_of(*own_[depth], depth < located ? own_[depth]->line_code : 0));
    return parts;
  }

  // Further out, the framework's frames tell how the event arrived rather than what failed. A null
  // that the framework itself trips over is one bug by whichever way it came there, on any screen.
  std::vector<std::string> framework_parts(std::string_view activity) const {
    const bool is_null =
        cause_.class_name == "java.lang.NullPointerException" && is_implicit(cause_);
    std::vector<std::string> parts;
    if (is_overflow()) {
      parts = cycle_in(all_);
    } else if (scheme_ == Scheme::format_1 || !strikes_anywhere()) {
      for (const StackFrame* frame : all_) parts.push_back(name_of(*frame));
    }
    parts.resize(std::min<std::size_t>(parts.size(), is_null ? 1 : 4));
    if (!is_null) parts.emplace_back(place_of(cause_, activity));
    return parts;
  }

  FindingKind kind_;
  const Thrown& cause_;
  const AppCode& code_;
  Scheme scheme_;
  Frames all_;
  Frames own_;
};

std::string id_of(const Crash& crash, const Thrown& cause, const AppCode& code,
                  std::string_view activity, Scheme scheme) {
  if (!crash.contrast) return Signature(crash.kind, cause, code, scheme).id(activity);
  const bool by_root = scheme == Scheme::current && !crash.contrast->root_cause.empty();
  return short_hash(cause.class_name + "\n" +
                    (by_root ? crash.contrast->root_cause : crash.contrast->cause));
}

// Generated code has no source to look at, so it serves only if there is no other.
const StackFrame* app_frame_of(const Thrown& cause, const AppCode& code) {
  const StackFrame* generated = nullptr;
  for (const StackFrame& frame : cause.frames) {
    if (!code.owns_frame(frame)) continue;
    if (!is_generated_class(frame.class_name)) return &frame;
    if (generated == nullptr) generated = &frame;
  }
  return generated;
}

}  // namespace

std::optional<Crash> take_exit(std::optional<Crash>& crash) {
  if (!crash || crash->kind != FindingKind::exit || !crash->limit.empty()) return std::nullopt;
  return std::exchange(crash, std::nullopt);
}

std::string frame_text(const StackFrame& frame) {
  return fmt::format("{}.{}({}{})", frame.class_name, frame.method,
                     frame.file.empty() ? "Unknown Source" : frame.file,
                     frame.line > 0 ? fmt::format(":{}", frame.line) : "");
}

Symptom symptom_of(const Crash& crash, const AppCode& code, std::string_view activity) {
  const Thrown& cause = telling_cause(crash, code);
  activity = failing_activity(crash, activity);
  const AppCode& former = code.former ? *code.former : code;
  Symptom symptom{.id = id_of(crash, cause, code, activity, Scheme::current),
                  .exception = cause.class_name,
                  .message = cause.message,
                  .crash = crash,
                  .former_ids = {id_of(crash, telling_cause(crash, former), former, activity,
                                       Scheme::format_1)}};
  symptom.former_ids.erase(symptom.id);
  for (const StackFrame& frame : cause.frames) symptom.frames.push_back(frame_text(frame));
  if (const StackFrame* frame = app_frame_of(cause, code)) symptom.app_frame = frame_text(*frame);
  return symptom;
}

}  // namespace capuchin
