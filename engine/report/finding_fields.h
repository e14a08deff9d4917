#pragma once

#include <algorithm>

#include "formats/step_fields.h"
#include "formats/stub_fields.h"
#include "oracles/rare_input.h"
#include "oracles/signature.h"
#include "report/file_names.h"
#include "report/names.h"
#include "report/plain_words.h"

namespace capuchin {

void fields(auto& list, StackFrame& frame) {
  list(1, frame.class_name);
  list(2, frame.method);
  list(3, frame.file);
  list(4, frame.line);
  list(5, frame.in_apk);
}

void fields(auto& list, Thrown& thrown) {
  list(1, "exception", thrown.class_name);
  list(2, "message", thrown.message);
  list(3, thrown.frames);
  list("frames", [&] {
    std::vector<std::string> texts(thrown.frames.size());
    std::ranges::transform(thrown.frames, texts.begin(), frame_text);
    return texts;
  });
}

// Its sides are protobuf's sint32, in which the lowest bit is the sign.
void rect_field(auto& list, int number, Rect& rect) {
  const std::array sides{&rect.left, &rect.top, &rect.right, &rect.bottom};
  std::vector<std::int64_t> stored;
  stored.reserve(sides.size());
  for (const int* side : sides) stored.push_back(*side < 0 ? -2L * *side - 1 : 2L * *side);
  list(number, stored, field::within(0, 2.0 * max_coordinate));
  if (!list.reads) return;
  require_sound(stored.size() == sides.size(), "finding");
  for (std::size_t index = 0; index < sides.size(); ++index)
    *sides.at(index) = static_cast<int>((stored[index] >> 1) ^ -(stored[index] & 1));
}

void fields(auto& list, ScreenDiff& diff) {
  list(1, diff.cause);
  rect_field(list, 2, diff.expected);
  rect_field(list, 3, diff.actual);
}

void fields(auto& list, Signature& signature) {
  list(1, "id", signature.id);
  list(8, "kind", signature.violation.kind);
  list(2, "exception", signature.exception);
  list(3, "message", signature.message);
  list(6, "thread", signature.violation.thread);
  list(10, "former_ids", signature.former_ids, field::sparse);
  list(5, "app_frame", signature.app_frame, field::sparse);
  list(4, "frames", signature.frames);
  list(7, signature.violation.chain);
  list(9, signature.violation.diff);
  if (!list.reads) return;
  // The id becomes the name of a file.
  const std::string& id = signature.id;
  require_sound(id.size() == 8 && id.find_first_not_of("0123456789abcdef") == std::string::npos &&
                    !signature.violation.chain.empty(),
                "finding");
}

void fields(auto& list, Screenshot& shot) {
  list(1, "activity", shot.activity, field::sparse);
  list(2, shot.width, field::within(-max_coordinate, max_coordinate));
  list(3, shot.height, field::within(-max_coordinate, max_coordinate));
  list(4, shot.png);
}

void fields(auto& list, Suppression& suppression) {
  list(1, "reason", suppression.reason);
  list(2, "until", suppression.until);
  list(3, "expired", suppression.expired);
}

// What a finding's JSON adds to each of its steps.
struct StepScreen {
  std::optional<Fingerprint> screen;
  std::string activity;

  void fields(auto& list) {
    list("activity", activity, field::sparse);
    list("screen", screen, field::hash);
  }
};

void fields(auto& list, Finding& finding) {
  const Sequence& steps = finding.sequence;
  list(1, finding.signature);
  if (list.is_json) list.include(finding.signature);
  list("severity", [&] { return severity_of(finding); });
  list(2, "verdict", finding.verdict);
  list(3, "triaged", finding.triaged);
  list(4, "shortened", finding.minimized);
  list("reach", [&] { return steps.reach(); });
  std::optional<Reliance> reliance = finding.reliance;
  list(18, reliance);
  if (list.reads) finding.reliance = reliance.value_or(Reliance::none);
  list("reliance", finding.reliance, field::sparse);
  list(5, "found_by", finding.found_by);
  list(6, "count", finding.count);
  list("needs", [&] { return peculiarities_of(steps.device); });
  list(8, finding.culprit);
  if (finding.culprit && finding.verdict <= Verdict::likely)
    list("rare_input", [&] { return rare_input_in(steps); });
  if (finding.culprit) list("impossible_step", [&] { return *finding.culprit + 1; });
  list(14, "known", finding.known);
  list(15, "suppression", finding.suppression);
  list(7, finding.sequence);
  if constexpr (JsonList<std::remove_reference_t<decltype(list)>>) list.include(steps);
  list(11, "steps", finding.step_screenshots);
  list(9, finding.screens, field::hash);
  list("steps", [&] {
    std::vector<StepScreen> all;
    all.reserve(finding.screens.size());
    for (const Fingerprint screen : finding.screens) all.push_back({screen});
    return all;
  });
  list("file", [&] { return file_names::finding(finding.signature.id); });
  list(10, finding.screenshot);
  if (!finding.screenshot.empty())
    list("screenshot", [&] { return file_names::screenshot(finding.signature.id); });
  list(12, finding.ends);
  list(13, finding.log);
  list(16, finding.unchanged_since);
  answers_field(list, 17, finding.sequence.answers);
  if (!list.reads) return;
  if (finding.suppression) finding.suppression->id = finding.signature.id;
  const std::size_t count = steps.events.size();
  require_sound(finding.screens.size() == count && finding.step_screenshots.size() <= count &&
                    finding.ends.size() <= 2 && (!finding.culprit || *finding.culprit < count),
                "finding");
}

}  // namespace capuchin
