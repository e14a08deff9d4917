#pragma once

#include "report/report.h"

namespace capuchin {

// A report with one confirmed crash, whose steps are of every kind.
inline Report sample_report() {
  const Selector save{WindowKind::dialog, "android.widget.Button", "ok", "Save", 0, {1, 2, 30, 40}};
  const Selector list{.class_name = "android.widget.ListView", .id = "notes", .index = 1};
  const std::vector<Event> events{
      {.kind = EventKind::tap, .target = save, .points = {{5, 6}}, .settle_millis = 0},
      {.kind = EventKind::long_press, .points = {{7, 8}}},
      {EventKind::scroll, list, {{0, 9}, {0, 1}}, Direction::left},
      {.kind = EventKind::swipe, .points = {{1, 1}, {2, 2}}},
      {.kind = EventKind::pinch, .points = {{1, 1}, {2, 2}, {3, 3}, {4, 4}}},
      {.kind = EventKind::type, .target = save, .text = "Zoë\n\"\x1b[2J"},
      Event::press(keycode::menu),
      {.kind = EventKind::trackball, .points = {{-5, 4}}, .click = true},
      Event::wait(3000),
      Event::launch(),
      Event::accept(),
      Event::configure({true, false, "ar", 130}),
      Event::kill()};
  const Finding finding{.signature = {"3f9a1c0e",
                                      "java.lang.Boom",
                                      "bad \x1b]0;x\a\xff",
                                      {"org.example.A.b(A.java:4)"}},
                        .verdict = Verdict::confirmed,
                        .triaged = true,
                        .minimized = true,
                        .found_by = "guided",
                        .sequence = {{.width = 480, .locale = "de-DE", .network = true},
                                     {.component = "org.example.Main"},
                                     0xffff'ffff'ffff'ffff,
                                     events},
                        .screens = std::vector<Fingerprint>(events.size(), 0xf00d),
                        .screenshot = "picture"};
  return {.app = {"org.example", "abc"}, .launched = true, .events = 12, .findings = {finding}};
}

}  // namespace capuchin
