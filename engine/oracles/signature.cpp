#include "oracles/signature.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "model/code/generated_code.h"
#include "oracles/oracle.h"

namespace capuchin {
namespace {

// The innermost cause with a frame in the app, else the innermost of all.
const Thrown& telling_cause(const Violation& violation, const AppCode& code) {
  const auto found =
      std::find_if(violation.chain.rbegin(), violation.chain.rend(), [&](const Thrown& t) {
        return std::ranges::any_of(t.frames,
                                   [&](const auto& frame) { return code.owns_frame(frame); });
      });
  return found == violation.chain.rend() ? violation.chain.back() : *found;
}

// Android names the activity whose life cycle failed, which is often not yet the one in front.
std::string_view failing_activity(const Violation& violation, std::string_view in_front) {
  const std::string_view message = violation.chain.front().message;
  const std::size_t slash = message.find('/');
  const std::size_t end = message.find("}: ");
  const bool is_named = message.starts_with("Unable to ") && message.find('{') < slash &&
                        slash < end && end != std::string_view::npos;
  return is_named ? message.substr(slash + 1, end - slash - 1) : in_front;
}

std::string id_of(const Violation& violation, const AppCode& code, std::string_view activity,
                  IdScheme scheme) {
  const std::string identity =
      oracle_for(violation.kind)
          .identity({violation, telling_cause(violation, code), code, activity, scheme});
  return sha256_hex(as_bytes(identity)).substr(0, 8);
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

std::string frame_text(const StackFrame& frame) {
  return fmt::format("{}.{}({}{})", frame.class_name, frame.method,
                     frame.file.empty() ? "Unknown Source" : frame.file,
                     frame.line > 0 ? fmt::format(":{}", frame.line) : "");
}

Signature signature_of(const Violation& violation, const AppCode& code, std::string_view activity) {
  const Thrown& cause = telling_cause(violation, code);
  activity = failing_activity(violation, activity);
  const AppCode& former = code.former ? *code.former : code;
  Signature signature{.id = id_of(violation, code, activity, IdScheme::current),
                      .exception = cause.class_name,
                      .message = cause.message,
                      .violation = violation,
                      .former_ids = {id_of(violation, former, activity, IdScheme::format_1)}};
  signature.former_ids.erase(signature.id);
  for (const StackFrame& frame : cause.frames) signature.frames.push_back(frame_text(frame));
  if (const StackFrame* frame = app_frame_of(cause, code)) signature.app_frame = frame_text(*frame);
  return signature;
}

}  // namespace capuchin
