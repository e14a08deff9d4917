#include "oracle/crash_oracle.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "base/hash.h"

namespace capuchin {
namespace {

bool is_own(const StackFrame& frame, const AppCode& code) {
  return frame.in_apk && code.owns(frame.class_name);
}

// The innermost cause with a frame in the app, else the innermost of all.
const Thrown& telling_cause(const Crash& crash, const AppCode& code) {
  const auto found = std::find_if(crash.chain.rbegin(), crash.chain.rend(), [&](const Thrown& t) {
    return std::ranges::any_of(t.frames, [&](const auto& frame) { return is_own(frame, code); });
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

// Compilers write these, and number them anew in each build.
bool is_bridge(const StackFrame& frame) {
  return frame.class_name.find("$$ExternalSynthetic") != std::string::npos ||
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
// that place, and in code that R8 has mixed, neither may the next frames be.
std::size_t frames_to_root_cause(const Thrown& cause, const AppCode& code) {
  const bool thrown_by_app = is_own(cause.frames.front(), code) && !is_implicit(cause);
  return (code.all_code ? 3 : 1) + (thrown_by_app ? 1 : 0);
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

std::string id_of(FindingKind kind, const Thrown& cause, const AppCode& code,
                  std::string_view activity) {
  if (kind == FindingKind::assertion) return short_hash("assertion\n" + cause.message);
  std::vector<std::string> own;
  std::vector<std::string> all;
  for (const StackFrame& frame : cause.frames) {
    if (is_bridge(frame)) continue;
    all.push_back(frame.class_name + "." + frame.method);
    if (is_own(frame, code)) own.push_back(all.back());
  }
  if (cause.class_name == "java.lang.StackOverflowError") {
    own = recurring(own);
    all = recurring(all);
  } else if (!own.empty() && kind == FindingKind::hang) {
    // A busy thread is caught anywhere below the callback that does not return.
    own = {own.back()};
  } else if (!own.empty()) {
    own.resize(std::min(own.size(), frames_to_root_cause(cause, code)));
  }
  // Further out, the framework's frames tell how the event arrived rather than what failed. A null
  // that the framework itself trips over is one bug by whichever way it came there, on any screen.
  const bool is_null = cause.class_name == "java.lang.NullPointerException" && is_implicit(cause);
  all.resize(std::min<std::size_t>(all.size(), is_null ? 1 : 4));
  if (!is_null) all.emplace_back(place_of(cause, activity));

  std::string identity = (kind == FindingKind::hang ? "hang\n" : "crash\n") + cause.class_name;
  for (const std::string& part : own.empty() ? all : own) identity += "\n" + part;
  return short_hash(identity);
}

}  // namespace

std::string frame_text(const StackFrame& frame) {
  return fmt::format("{}.{}({}{})", frame.class_name, frame.method,
                     frame.file.empty() ? "Unknown Source" : frame.file,
                     frame.line > 0 ? fmt::format(":{}", frame.line) : "");
}

Symptom symptom_of(const Crash& crash, const AppCode& code, std::string_view activity) {
  const Thrown& cause = telling_cause(crash, code);
  activity = failing_activity(crash, activity);
  Symptom symptom{.id = crash.contrast ? short_hash(cause.class_name + "\n" + crash.contrast->cause)
                                       : id_of(crash.kind, cause, code, activity),
                  .exception = cause.class_name,
                  .message = cause.message,
                  .crash = crash};
  for (const StackFrame& frame : cause.frames) {
    symptom.frames.push_back(frame_text(frame));
    if (symptom.app_frame.empty() && is_own(frame, code)) symptom.app_frame = frame_text(frame);
  }
  return symptom;
}

}  // namespace capuchin
