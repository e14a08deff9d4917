#include <fmt/format.h>

#include <array>
#include <functional>

#include "base/text.h"
#include "oracles/rare_input.h"
#include "report/html/sections.h"
#include "report/names.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

void add_mark(HtmlPage& page, const Rect& view) {
  page.add(R"(<rect class="mark" x="{}" y="{}" width="{}" height="{}" rx="10"/>)", view.left,
           view.top, view.width(), view.height());
}

void add_marks(HtmlPage& page, const Event& event) {
  if (event.target) add_mark(page, event.target->bounds);
  if (event.kind == EventKind::trackball) return;
  const std::vector<Point>& points = event.points;
  const std::size_t stride = event.kind == EventKind::two_fingers ? 1
                             : event.kind == EventKind::pinch     ? 2
                                                                  : points.size();
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Point to = points[index];
    if (index % stride != 0) {
      page.add(R"(<path class="mark" d="M{} {}L{} {}"/>)", points[index - 1].x, points[index - 1].y,
               to.x, to.y);
    } else if (points.size() > 1 || !event.target || event.target->label.empty()) {
      page.add(R"(<circle class="finger" cx="{}" cy="{}" r="20"/>)", to.x, to.y);
    }
  }
}

void add_still(HtmlPage& page, const Screenshot& shot, const std::function<void()>& mark) {
  if (shot.png.empty()) {
    page.add(R"(<div class="shot blank">{}</div>)",
             shot.activity.empty() ? "The home screen" : shot.activity);
    return;
  }
  page.add(
      R"(<svg class="shot" viewBox="0 0 {0} {1}" role="img" aria-label="{2}"><image width="{0}" height="{1}" href="{3}"/>)",
      shot.width, shot.height, shot.activity, Png{shot.png});
  mark();
  page.add("</svg>");
}

void add_ends(HtmlPage& page, const Finding& finding, const ScreenDiff& diff) {
  page.add(R"(<ol class="strip">)");
  for (std::size_t side = 0; side < finding.ends.size(); ++side) {
    const Rect& view = side == 0 ? diff.expected : diff.actual;
    page.add(R"(<li class="end">)");
    add_still(page, finding.ends[side], [&] {
      if (!view.empty()) add_mark(page, view);
    });
    page.add("<b>{}</b> the inserted steps</li>", side == 0 ? "Expected: without" : "Actual: with");
  }
  page.add("</ol>");
}

void add_step(HtmlPage& page, const Finding& finding, std::size_t step) {
  const Event& event = finding.sequence.events[step];
  const Screenshot shot =
      step < finding.step_screenshots.size() ? finding.step_screenshots[step] : Screenshot();
  page.add(R"(<li class="{}">)", shot.width > shot.height && !shot.png.empty() ? "wide" : "");
  if (step < finding.step_screenshots.size())
    add_still(page, shot, [&] { add_marks(page, event); });
  page.add("<b>{}.</b> {}", step + 1, plain_words(event));
  if (finding.culprit == step) page.add(R"( <span class="warn">No user can do this.</span>)");
  page.add("</li>\n");
}

void add_steps(HtmlPage& page, const Finding& finding) {
  const Sequence& sequence = finding.sequence;
  if (const auto needs = peculiarities_of(sequence.device); !needs.empty())
    page.add("<p>On a phone with {}:</p>", fmt::format("{}", fmt::join(needs, " and ")));
  page.add("<p>{}{}</p>", plain_words(sequence.entry), sequence.events.empty() ? "." : ", then:");
  const std::size_t count = sequence.events.size();
  const std::size_t first = count - std::min(count, max_pictured_steps);
  if (first > 0) {
    page.add("<details><summary>Steps 1 to {}</summary><ol>", first);
    for (std::size_t step = 0; step < first; ++step)
      page.add("<li>{}</li>", plain_words(sequence.events[step]));
    page.add("</ol></details>");
  }
  page.add(R"(<ol class="strip">)");
  for (std::size_t step = first; step < count; ++step) add_step(page, finding, step);
  page.add("</ol>");
  if (finding.verdict == Verdict::confirmed && !finding.minimized && count > 1)
    page.add(R"(<p class="dim">Some of these steps may not be needed.</p>)");
}

void add_answers(HtmlPage& page, const Finding& finding) {
  constexpr std::size_t max_shown = 2000;
  if (const std::string_view words = reliance_words(finding.reliance); !words.empty())
    page.add("<p>{}.</p>", words);
  if (finding.sequence.answers.empty() || finding.reliance == Reliance::independent) return;
  page.add("<details><summary>The servers' answers, before any step changed them</summary>");
  for (const Stub& stub : finding.sequence.answers.stubs()) {
    std::string request;
    for (const RequestMatcher& matcher : stub.request) request += matcher.value + " ";
    page.add("<p><code>{}</code> {}, {}</p>", request, stub.status, stub.origin);
    if (is_utf8(stub.body)) page.add("<pre>{}</pre>", text_prefix(stub.body, max_shown));
  }
  page.add("</details>");
}

void add_tags(HtmlPage& page, const Finding& finding, const Report& report, FailOn level) {
  page.add(R"(<span class="tag {}">{}, {}</span><span class="tag dim">{}</span>)",
           counts(finding, level) ? "bad" : "warn", title_of(finding.signature.violation.kind),
           finding.verdict == Verdict::pruned ? "pruned" : verdict_words(finding),
           finding.signature.id);
  page.add(R"(<span class="tag dim">{}</span>)", name_of(severity_of(finding)));
  const Sequence& steps = finding.sequence;
  if (finding.verdict != Verdict::pruned) {
    page.add(R"(<span class="tag dim">{}{}</span>)",
             steps.reach() == Reach::user        ? "a user can cause it"
             : steps.reach() == Reach::other_app ? "another app can cause it"
                                                 : "only a forced call causes it",
             steps.reach() == Reach::other_app && steps.has_malformed_intent()
                 ? ", by a malformed intent"
                 : "");
  }
  if (finding.verdict <= Verdict::likely && finding.culprit)
    page.add(R"(<span class="tag dim">only by {}</span>)", rare_input_in(steps));
  if (report.baseline && !finding.known) page.add(R"(<span class="tag bad">new</span>)");
  if (const std::string standing = standing_words(finding); !standing.empty())
    page.add(R"(<span class="tag dim">{}</span>)", standing);
}

}  // namespace

void add_finding(HtmlPage& page, const Finding& finding, const Report& report,
                 const Presentation& presentation) {
  const Signature& signature = finding.signature;
  page.add(R"(<article class="card" id="{}">)", signature.id);
  add_tags(page, finding, report, presentation.fail_on);
  page.add("<h3>{}</h3>", headline(signature));
  if (!signature.frames.empty())
    page.add(R"(<p class="dim"><code>at {}</code></p>)",
             signature.app_frame.empty() ? signature.frames.front() : signature.app_frame);
  if (signature.violation.diff) add_ends(page, finding, *signature.violation.diff);
  add_steps(page, finding);
  add_answers(page, finding);
  if (!signature.frames.empty())
    page.add("<details><summary>Stack, on the thread {}</summary><pre>{}</pre></details>",
             signature.violation.thread, stack_text(signature.violation.chain));
  if (!finding.log.empty())
    page.add("<details><summary>The app's log</summary><pre>{}</pre></details>", finding.log);
  if (const std::string line = adb_line(finding.sequence, report.app.package); !line.empty())
    page.add("<pre>{}</pre>", line);
  page.add("<pre>{}</pre></article>\n", presentation.command_to_replay(finding));
}

}  // namespace capuchin
