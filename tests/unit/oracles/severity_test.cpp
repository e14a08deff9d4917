#include "oracles/severity.h"

#include <gtest/gtest.h>

namespace capuchin {
namespace {

Severity severity(const Violation& crash, Intent intent = {},
                  Verdict verdict = Verdict::confirmed) {
  if (intent != Intent()) intent.component = "org.example.Main";
  return severity_of({.signature = {.violation = crash},
                      .verdict = verdict,
                      .sequence = {.events = {{.intent = intent}}}});
}

TEST(Severity, WhatAUserCausesIsAnErrorOnceItIsConfirmed) {
  for (const FindingKind kind : {FindingKind::crash, FindingKind::hang, FindingKind::assertion})
    EXPECT_EQ(severity({.kind = kind}), Severity::error);
  EXPECT_EQ(severity({}, {}, Verdict::likely), Severity::warning);
  EXPECT_EQ(severity({}, {}, Verdict::unlikely), Severity::note);
}

TEST(Severity, OnlyAWellFormedLinkOrShareMakesAnError) {
  const Intent link{.action = view_action, .data = "shop://orders/1", .verbatim = true};
  const Intent share{.action = "android.intent.action.SEND",
                     .type = "text/plain",
                     .extras = {{"android.intent.extra.TEXT", "String", "hello"}},
                     .verbatim = true};
  EXPECT_EQ(severity({}, link), Severity::error);
  EXPECT_EQ(severity({}, share), Severity::error);

  std::vector<Intent> odd{link, link, link, link, share};
  odd[0].data.clear();
  odd[1].extras = {{"count", "int", "-1"}};
  odd[2].malformed = true;
  odd[3].recipient = Recipient::service;
  odd[4].extras.clear();
  for (const Intent& intent : odd) EXPECT_EQ(severity({}, intent), Severity::warning);
  EXPECT_EQ(severity({}, {.verbatim = true, .forced = true}), Severity::note);
}

TEST(Severity, LostInputWarnsAndWhatTheAppMayMeanIsANote) {
  const auto lost = [](const std::string& cause) {
    return severity({.kind = FindingKind::data_loss, .diff = {{cause}}});
  };
  EXPECT_EQ(lost("choice in Main: form"), Severity::warning);
  EXPECT_EQ(lost("dialog in Main: ok"), Severity::note);
  EXPECT_EQ(severity({.kind = FindingKind::logic}, {}, Verdict::likely), Severity::warning);
  EXPECT_EQ(severity({.kind = FindingKind::exit}), Severity::note);
}

}  // namespace
}  // namespace capuchin
