#include "config/config.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

namespace capuchin {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class ConfigTest : public testing::Test {
 protected:
  Config read(const std::string& name, const std::string& text) {
    write_file(folder.path() / name, text);
    Config config;
    const auto environment = [](const std::string& variable) -> std::string {
      return variable == "PIN" ? "12" : variable == "PASSWORD" ? "sesame" : "";
    };
    read_config(folder.path() / name, {manifest, environment, "2030-06-15"}, config);
    return config;
  }

  std::string refusal(const std::string& name, const std::string& text) {
    try {
      read(name, text);
    } catch (const BadInput& error) {
      return error.what();
    }
    return "accepted";
  }

  std::vector<ScriptStep> steps(const std::string& name, const std::string& text) {
    return read(name, text).rules.reactions.at(0).steps;
  }

  TemporaryFolder folder;
  Manifest manifest{
      .package = "org.example",
      .permissions = {"android.permission.CAMERA", "android.permission.RECORD_AUDIO"},
      .components = {
          {.name = "org.example.LoginActivity"},
          {.name = "org.example.LinkActivity",
           .exported = true,
           .filters = {
               {.actions = {"android.intent.action.VIEW"},
                .data = {{.scheme = "https", .host = "*.example.org", .path_prefix = "/note"}}}}}}};
};

TEST_F(ConfigTest, AMistakeIsGivenWithItsLineAndWhatWasMeant) {
  EXPECT_THAT(refusal("a.toml", "\n[keep_out]\nveiws = []"),
              EndsWith(R"(a.toml:3: unknown key "veiws"; did you mean "views"?)"));
  EXPECT_THAT(
      refusal("a.toml", "[require]\nscreens = [\n'LoginActivty']"),
      EndsWith(R"(:3: the app has no activity "LoginActivty"; did you mean "LoginActivity"?)"));
  EXPECT_THAT(refusal("a.toml", "phone.grant = 'CAMRA'"), EndsWith(R"(did you mean "CAMERA"?)"));
  EXPECT_THAT(refusal("a.toml", "\n\n[text"), HasSubstr("a.toml:3: "));
  EXPECT_THAT(
      refusal("a.yaml", "appId: a\n---\n- back\n- tapon: x"),
      EndsWith(R"(a.yaml:4: unknown or unsupported command "tapon"; did you mean "tapOn"?)"));
  EXPECT_THAT(refusal("a.json", "# note\n[{\"eventType\": \"WAIT\",\n\"delaytime\": 5\n}]"),
              EndsWith(R"(a.json:3: unknown key "delaytime"; did you mean "delayTime"?)"));
}

TEST_F(ConfigTest, AByteOrderMarkAndCrLfChangeNothing) {
  const std::string mark = "\xef\xbb\xbf";
  EXPECT_EQ(read("a.toml", mark + "[text]\r\npin = 1234\r\n").rules.inputs.at(0).value, "1234");
  EXPECT_EQ(steps("a.yaml", mark + "- inputText: a\r\n").at(0).event.text, "a");
  EXPECT_EQ(steps("a.json", mark + "// a\r\n[{\"eventType\": \"GO_HOME\"}]\r\n").at(0).event.key,
            keycode::home);
}

TEST_F(ConfigTest, ASecretStaysANameAndMustBeThere) {
  const Config config = read("a.toml", "text.pass = '${PASSWORD}$${HOME}'");
  EXPECT_EQ(config.rules.inputs.at(0).value, "${PASSWORD}${HOME}");
  EXPECT_THAT(config.secrets, ElementsAre(std::pair("PASSWORD", "sesame")));
  EXPECT_THAT(refusal("a.toml", "text.pass = '${OTHER}'"), HasSubstr("no variable OTHER"));
  EXPECT_THAT(refusal("a.toml", "text.pass = '${PIN}'"), HasSubstr("too short"));
  EXPECT_THAT(refusal("a.yaml", "- inputText: ${1 + 1}"), HasSubstr("only a variable's name"));
}

TEST_F(ConfigTest, ASuppressionNeedsAReasonAndLastsThroughItsDay) {
  const std::string start = "[[suppress]]\nid = '0123abcd'\n";
  EXPECT_FALSE(
      read("a.toml", start + "reason = 'r'\nuntil = 2030-06-15").suppressions.at(0).expired);
  EXPECT_TRUE(
      read("a.toml", start + "reason = 'r'\nuntil = 2030-06-14").suppressions.at(0).expired);
  EXPECT_THAT(refusal("a.toml", start + "until = 2030-06-15"), HasSubstr("\"reason\" is missing"));
  EXPECT_THAT(refusal("a.toml", start + "reason = 'r'\nuntil = '2030-02-30'"), HasSubstr("date"));
}

TEST_F(ConfigTest, AFileStaysInTheAppsOrTheSharedFolder) {
  const std::string start = "[[file]]\nfrom = 'a.toml'\nto = ";
  EXPECT_EQ(read("a.toml", start + "'/sdcard/Download/'").files.at(0).target,
            "/storage/emulated/0/Download/a.toml");
  EXPECT_EQ(read("a.toml", start + "'files/b'").files.at(0).target,
            "/data/data/org.example/files/b");
  EXPECT_THAT(refusal("a.toml", start + "'../../../etc/b'"), HasSubstr("own folder"));
}

TEST_F(ConfigTest, FilesThatNeverEndAreRefused) {
  EXPECT_THAT(refusal("a.toml", "include = 'a.toml'"), HasSubstr("include each other"));
  EXPECT_THAT(refusal("a.yaml", "- runFlow: a.yaml"), HasSubstr("include each other"));
  EXPECT_THAT(refusal("a.json", std::string(10'000, '[')), HasSubstr("too deep"));
}

std::string times(int count, const std::string& text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST_F(ConfigTest, FilesThatAreTooDeepAreRefused) {
  for (const std::string& line :
       {times(200'000, "a.") + "a = 1", "[" + times(200'000, "'a' . ") + "a]",
        "[[" + times(200'000, R"("=\"".)") + "a]]", "b = { " + times(200'000, "a.") + "a = 1 }",
        "b = " + times(250, "{" + times(63, "a.") + "a = ") + "1" + times(250, "}")})
    EXPECT_THAT(refusal("a.toml", "# it's\n" + line), HasSubstr("a.toml:2: the file is too deep"));
  EXPECT_THAT(refusal("a.yaml", "\n" + times(100'000, "- ")),
              HasSubstr(":2: the file is too deep"));
  EXPECT_THAT(refusal("a.yaml", "- &a [*a]"), HasSubstr(":1: this alias is inside"));
  EXPECT_THAT(refusal("a.json", R"([{"eventType": "VIEW_CLICKED", "elementDescriptors": [)" +
                                    times(20'000, R"({"className": "a"},)") + "{}]}]"),
              HasSubstr(":1: a view has at most"));
}

TEST_F(ConfigTest, DotsInStringsAndCommentsAreNoDepth) {
  const std::string text = replaced(R"(# DOTS
[text]
a = ['DOTS', "\"DOTS", '''
'DOTS'''', """
"DOTS""", )",
                                    "DOTS", times(100, "a.") + "a = 1");
  EXPECT_EQ(read("a.toml", text + times(100, "1.5, ") + "]").rules.inputs.size(), 104);
}

TEST_F(ConfigTest, SmallFilesThatStandForHugeOnesAreRefused) {
  const std::string word(50'000, 'a');
  for (int level = 0; level < 9; ++level) {
    write_file(folder.path() / (std::to_string(level) + ".toml"),
               "include = [" + times(10, "'" + std::to_string(level + 1) + ".toml',") + "]");
  }
  write_file(folder.path() / "9.toml", "");
  for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string>>{
           {"a.yaml", "- &a " + word + "\n- [" + times(15'000, "*a,") + "]"},
           {"a.yaml", "- &a [" + times(100, "x,") + "]\n- &b [" + times(100, "*a,") + "]\n- [" +
                          times(100, "*b,") + "]"},
           {"a.yaml", "env: {A: " + word + "}\n---\n- inputText: " + times(10'000, "${A}")},
           {"a.yaml",
            "- " + times(9, "{repeat: {times: 100, commands: ") + "hideKeyboard" + times(9, "}}")},
           {"a.json", "[{\"" + word + "\": [" + times(20'000, "1,") + "1]}]"},
           {"a.toml", word + " = [" + times(20'000, "1,") + "]"},
           {"a.toml", "include = '0.toml'"}})
    EXPECT_THAT(refusal(name, text), testing::ContainsRegex(":[0-9]: this is too large"));
  EXPECT_THAT(refusal("a.toml", std::string(3 << 20, '\n')), HasSubstr("limit of 2 MB"));
}

TEST_F(ConfigTest, AnAliasStandsForItsAnchor) {
  const auto flow = steps("a.yaml", "- &in {tapOn: &name Next}\n- *in\n- inputText: *name");
  ASSERT_EQ(flow.size(), 3);
  EXPECT_EQ(flow[1].view.value_or(ViewPattern()).words(), "\"Next\"");
  EXPECT_THAT(flow[1].origin, EndsWith("a.yaml:2"));
  EXPECT_EQ(flow[2].event.text, "Next");
}

TEST_F(ConfigTest, FlowsNameTheLineOfBadSyntaxAndOfAWrongValue) {
  for (const char* text :
       {"- back\n- back\n- tapOn: a: b\n- back", "\n\n, back", "appId: a\n---\ntapOn: a",
        "- swipe:\n    label: a\n    direction: round", "- back\n- back\n- ? [a]\n  : b",
        "appId: a\n\nenv: WHO=me\n---\n- back", "\n- launchApp:\n    permissions: deny"})
    EXPECT_THAT(refusal("a.yaml", text), HasSubstr("a.yaml:3: ")) << text;
  const std::string start = "// a\n[{\"eventType\": \"WAIT\",\n\"delayTime\"";
  for (const char* end : {": 5,}", " 5}", R"(: "soon"})", ": 1e999}", R"(: "5})", ": [5]}"})
    EXPECT_THAT(refusal("a.json", start + end + "\n]"), HasSubstr("a.json:3: ")) << end;
}

TEST_F(ConfigTest, AFlowsErrorNamesWhatAnEditorDoesNotShow) {
  EXPECT_THAT(refusal("a.yaml", "env:\n\tA: b\n---\n- back"),
              HasSubstr("2 is indented with a tab"));
  EXPECT_THAT(refusal("a.yaml", "appId:\u00a0a\nenv:\n  A: b\n---\n- back"),
              HasSubstr("line 1 has a no-break space"));
  EXPECT_THAT(refusal("a.yaml", "# Zo\xeb\n- inputText: Zo\xeb"),
              HasSubstr("a.yaml:2: this text is not in UTF-8"));
}

TEST_F(ConfigTest, AMaestroFlowHasItsVariablesPermissionsConditionsAndLinks) {
  const Config config = read("a.yaml", R"(appId: org.example
env: {WHO: me}
---
- launchApp: {permissions: {all: allow, microphone: deny}}
- eraseText
- inputText: ${WHO}\${X}
- runFlow:
    when: {visible: Tips}
    commands:
      - tapOn: {id: "org.example:id/skip", index: 1}
- openLink: https://www.example.org/note/1?a
)");
  EXPECT_THAT(config.granted, ElementsAre("android.permission.CAMERA"));
  EXPECT_THAT(config.denied, ElementsAre("android.permission.RECORD_AUDIO"));
  const std::vector<ScriptStep>& flow = config.rules.reactions.at(0).steps;
  ASSERT_EQ(flow.size(), 3);
  EXPECT_EQ(flow[0].event.text, "me${X}");
  EXPECT_EQ(flow[1].only_on.value_or(ScreenPattern()).words(), "a screen with \"Tips\"");
  EXPECT_EQ(flow[1].steps.at(0).view.value_or(ViewPattern()).words(), "#skip (number 2)");
  EXPECT_EQ(flow[2].event.intent.component, "org.example.LinkActivity");
  EXPECT_THAT(refusal("a.yaml", "- openLink: https://www.example.org/other"),
              HasSubstr("no activity"));
}

TEST_F(ConfigTest, ARoboScriptGivesReactionsAndBans) {
  const Rules rules = read("a.json", R"("roboscript": {"executionMode": {"strict": true}}
[{"maxNumberOfRuns": 3,
  "contextDescriptor": {"condition": "element_present", "elementDescriptors": [{"text": "Hello"}]},
  "actions": [
    {"eventType": "VIEW_TEXT_CHANGED", "replacementText": "me", "elementDescriptors": [
      {"resourceId": "__%APP_PACKAGE_NAME%__:id/name", "text": "old", "groupViewChildPosition": 4}]},
    {"eventType": "ELEMENT_IGNORED", "elementDescriptors": [{"textRegex": "Log.*"}]}]}])")
                          .rules;
  ASSERT_EQ(rules.reactions.size(), 1);
  EXPECT_EQ(rules.reactions[0].times, 3);
  EXPECT_THAT(rules.reactions[0].name, EndsWith("a.json:2 (steps on a screen with \"Hello\")"));
  EXPECT_EQ(rules.reactions[0].steps.at(0).view.value_or(ViewPattern()).words(), "#name");
  EXPECT_TRUE(rules.kept_views.at(0).view.matches_text("Log out"));
  EXPECT_THAT(refusal("a.json", R"([{"eventType": "ADB_SHELL_COMMAND", "command": "reboot"}])"),
              HasSubstr("no shell"));
}

}  // namespace
}  // namespace capuchin
