#include "oracles/stack_identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "model/code/generated_code.h"

namespace capuchin {
namespace {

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

// A class that is missing is one bug, whichever screen needs it. ART goes on with its paths.
std::string_view place_of(const Thrown& cause, std::string_view activity) {
  if (cause.class_name != "java.lang.ClassNotFoundException") return activity;
  return std::string_view(cause.message).substr(0, cause.message.find(" on path:"));
}

// Format 1 knew a frame by its method's name as it stands, and by nothing else.
class StackIdentity {
 public:
  StackIdentity(const Evidence& evidence, bool strikes_anywhere)
      : strikes_anywhere_(strikes_anywhere),
        cause_(evidence.cause),
        code_(evidence.code),
        scheme_(evidence.scheme) {
    for (const StackFrame& frame : cause_.frames) {
      if (is_bridge(frame)) continue;
      all_.push_back(&frame);
      if (code_.owns_frame(frame)) own_.push_back(&frame);
    }
  }

  std::string text(std::string_view activity) const {
    std::vector<std::string> parts = own_parts();
    if (parts.empty()) parts = framework_parts(activity);
    std::string identity = cause_.class_name;
    for (const std::string& part : parts) identity += "\n" + part;
    return identity;
  }

 private:
  using Frames = std::vector<const StackFrame*>;

  bool is_overflow() const { return cause_.class_name == "java.lang.StackOverflowError"; }

  std::string name_of(const StackFrame& frame, Fingerprint code = 0) const {
    std::string method = frame.class_name + "." + frame.method;
    if (scheme_ == IdScheme::format_1) return method;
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
    if (strikes_anywhere_) return {name_of(*own_.back(), own_.back()->loop_code)};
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
    } else if (scheme_ == IdScheme::format_1 || !strikes_anywhere_) {
      for (const StackFrame* frame : all_) parts.push_back(name_of(*frame));
    }
    parts.resize(std::min<std::size_t>(parts.size(), is_null ? 1 : 4));
    if (!is_null) parts.emplace_back(place_of(cause_, activity));
    return parts;
  }

  bool strikes_anywhere_;
  const Thrown& cause_;
  const AppCode& code_;
  IdScheme scheme_;
  Frames all_;
  Frames own_;
};

}  // namespace

std::string stack_identity(const Evidence& evidence, bool strikes_anywhere) {
  return StackIdentity(evidence, strikes_anywhere).text(evidence.activity);
}

}  // namespace capuchin
