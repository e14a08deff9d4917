#include "oracles/signature.h"

#include <gmock/gmock.h>

#include "model/code/generated_code.h"
#include "model/code/own_methods.h"

namespace capuchin {
namespace {

StackFrame own(const std::string& method, int line = 1) {
  return {"org.example.Edit", method, "Edit.java", line, true};
}

StackFrame framework(const std::string& method) { return {"android.view.View", method}; }

Signature signature(std::vector<Thrown> chain, const std::string& activity = "Main") {
  return signature_of({.chain = std::move(chain)}, {.packages = {"org.example"}}, activity);
}

std::string id(std::vector<StackFrame> frames, const std::string& activity = "Main") {
  return signature({{"Boom", "", std::move(frames)}}, activity).id;
}

TEST(Signature, NamesAnEstimatedFrameAndKeepsTheIdThatAllCodeGave) {
  const Violation crash{
      .chain = {{"Boom", "", {{"a.b", "c", "", 3, true}, {"a.b", "c", "", 20, true}}}}};
  const auto all_code = std::make_shared<const AppCode>(AppCode{.all_code = true});
  const OwnMethods methods{{{"a.b", {{.name = "c", .lines = {{{10, 30}}}}}}}};
  const Signature found = signature_of(
      crash, {.estimate = std::make_shared<const OwnMethods>(methods), .former = all_code}, "Main");
  EXPECT_EQ(found.app_frame, "a.b.c(Unknown Source:20)");
  const Signature before = signature_of(crash, *all_code, "Main");
  EXPECT_NE(found.id, before.id);
  EXPECT_TRUE(found.is_named(before.id));
}

TEST(Signature, PointsPastGeneratedCodeAndIntoInlinedCodeWithTheSameId) {
  const StackFrame generated{"org.example.NoteDao_Impl", "insert", "NoteDao_Impl.java", 9, true};
  EXPECT_EQ(signature({{"Boom", "", {generated, own("save")}}}).app_frame, frame_text(own("save")));
  const StackFrame inlined = own(std::string(inlined_method), 7);
  const Signature found = signature({{"Boom", "", {inlined, own("save"), own("run")}}});
  EXPECT_EQ(found.app_frame, frame_text(inlined));
  EXPECT_EQ(found.id, id({own("save"), own("run")}));
}

TEST(Signature, ReportsTheInnermostCauseWithAFrameInTheApp) {
  const Signature found = signature({{"Wrapper", "", {own("run")}},
                                     {"Middle", "why", {framework("parse"), own("save", 41)}},
                                     {"Inner", "", {{"okio.Buffer", "read", "", 0, true}}}});
  EXPECT_EQ(found.exception, "Middle");
  EXPECT_EQ(found.message, "why");
  EXPECT_EQ(found.app_frame, "org.example.Edit.save(Edit.java:41)");
  EXPECT_THAT(found.frames,
              testing::ElementsAre("android.view.View.parse(Unknown Source)", found.app_frame));
}

TEST(Signature, IdIgnoresLinesTheFrameworkAndTheScreen) {
  EXPECT_EQ(id({own("save", 1), framework("onTouch")}, "A"),
            id({own("save", 2), framework("onKey")}, "B"));
  EXPECT_THAT(id({own("save")}), testing::MatchesRegex("[0-9a-f]{8}"));
}

TEST(Signature, IdDependsOnTheClassAndTheAppsFrames) {
  EXPECT_NE(id({own("save")}), id({own("load")}));
  EXPECT_NE(id({own("save")}), signature({{"Other", "", {own("save")}}}).id);
}

TEST(Signature, OneFaultyPlaceIsOneBugWhoeverCalled) {
  EXPECT_EQ(id({framework("parse"), own("read"), own("save")}),
            id({framework("parse"), own("read"), own("load")}));
}

TEST(Signature, AHelperThatThrowsDoesNotMergeItsCallers) {
  EXPECT_NE(id({own("require"), own("save")}), id({own("require"), own("load")}));
}

TEST(Signature, IdIgnoresWhatTheCompilerNumbers) {
  EXPECT_EQ(id({own("require"), own("access$100"), own("save")}),
            id({own("require"), own("access$200"), own("save")}));
}

StackFrame at_code(StackFrame frame, Fingerprint line, Fingerprint loop = 0) {
  frame.line_code = line;
  frame.loop_code = loop;
  return frame;
}

TEST(Signature, TwoPlacesInOneMethodAreTwoBugsThatFormat1KnewAsOne) {
  const Signature first = signature({{"Boom", "", {at_code(own("save"), 1)}}});
  const Signature second = signature({{"Boom", "", {at_code(own("save"), 2)}}});
  EXPECT_NE(first.id, second.id);
  EXPECT_TRUE(first.is_named(id({own("save")})) && second.is_named(id({own("save")})));
}

TEST(Signature, ARenumberedLambdaOrClassIsTheSameBug) {
  for (const auto& [before, after] : {std::pair{"lambda$open$0", "lambda$open$12"},
                                      {"open$lambda-1$lambda$2", "open$lambda-3$lambda$0"}})
    EXPECT_EQ(id({at_code(own(before), 1)}), id({at_code(own(after), 1)}));
  EXPECT_EQ(id({{"org.example.Edit$1", "run", "", 0, true}}),
            id({{"org.example.Edit$2", "run", "", 0, true}}));
  EXPECT_NE(id({own("step1")}), id({own("step2")}));
}

TEST(Signature, MemoryRunsOutAnywhereBelowTheLoopThatIsToBlame) {
  const auto exhausted = [](const std::string& top, Fingerprint line, Fingerprint loop) {
    return signature({{"java.lang.OutOfMemoryError",
                       "",
                       {own(top), at_code(own("onClick"), line, loop)}}})
        .id;
  };
  EXPECT_EQ(exhausted("add", 1, 7), exhausted("copy", 2, 7));
  EXPECT_NE(exhausted("add", 1, 7), exhausted("add", 3, 8));
}

TEST(Signature, DifferencesWithOneRootCauseAreOneBug) {
  const auto lost = [](const std::string& cause) {
    return signature_of({.kind = FindingKind::data_loss,
                         .chain = {{"DataLost"}},
                         .diff = {{.cause = cause, .root_cause = "dialog"}}},
                        {}, "");
  };
  EXPECT_EQ(lost("OK in Main").id, lost("Gut in Edit").id);
  EXPECT_NE(lost("OK in Main").former_ids, lost("Gut in Edit").former_ids);
}

TEST(Signature, EachMissingClassIsOneBugWhicheverScreenWasInFront) {
  const auto missing = [](const std::string& name, const std::string& activity) {
    const std::string message = "Didn't find class " + name;
    return signature({{"java.lang.ClassNotFoundException", message, {framework("load")}}}, activity)
        .id;
  };
  EXPECT_EQ(missing("Gone", "A"), missing("Gone on path: /data/app/x", "B"));
  EXPECT_NE(missing("Gone", "A"), missing("Lost", "A"));
}

TEST(Signature, AnActivityThatCannotStartIsOneBugWhicheverScreenWasInFront) {
  const auto failed = [](const std::string& started, const std::string& in_front) {
    const std::string message = "Unable to start activity ComponentInfo{app/" + started + "}: Boom";
    return signature({{"Wrapper", message, {}}, {"Boom", "", {framework("onCreate")}}}, in_front)
        .id;
  };
  EXPECT_EQ(failed("Settings", "A"), failed("Settings", "B"));
  EXPECT_NE(failed("Settings", "A"), failed("About", "A"));
}

TEST(Signature, WithNoAppFrameIdDependsOnTheFrameworkAndTheScreen) {
  EXPECT_NE(id({framework("draw")}, "A"), id({framework("draw")}, "B"));
  EXPECT_NE(id({framework("draw")}), id({framework("layout")}));
}

TEST(Signature, TheFrameworksOwnNullIsOneBugWhoeverCalled) {
  const auto null_in = [](const std::string& message, const std::string& caller) {
    return signature(
               {{"java.lang.NullPointerException", message, {framework("use"), framework(caller)}}})
        .id;
  };
  EXPECT_EQ(null_in("Cannot invoke", "onClick"), null_in("Cannot invoke", "onFocus"));
  EXPECT_NE(null_in("key is null", "onClick"), null_in("key is null", "onFocus"));
}

TEST(Signature, AnOverflowIsOneBugWhereverItsCycleStops) {
  const auto overflow = [](std::vector<StackFrame> frames) {
    for (int turn = 0; turn < 9; ++turn) frames.insert(frames.end(), {own("a"), own("b")});
    return signature({{"java.lang.StackOverflowError", "", frames}}).id;
  };
  EXPECT_EQ(overflow({}), overflow({own("helper"), own("b")}));
}

}  // namespace
}  // namespace capuchin
