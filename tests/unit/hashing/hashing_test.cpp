#include <gmock/gmock.h>

#include "base/text.h"
#include "hashing/code_parts.h"
#include "hashing/frame_hashes.h"
#include "unit/package/test_apk.h"

namespace capuchin::hashing {
namespace {

using testing::Files;

class NoPlatform : public dex::ClassSource {
 public:
  std::optional<dex::ClassHeader> header(std::string_view /*type*/) const override { return {}; }
  std::optional<std::uint32_t> member_access(const dex::MemberRef& /*member*/) const override {
    return {};
  }
};

// One build of an app with the class org.example.Main.
struct Build {
  explicit Build(const std::string& methods, const Files& values = {}, const Files& files = {})
      : built(testing::manifest_xml("<application/>"), values) {
    built.files["classes.dex"] =
        testing::assembled(".class Lorg/example/Main;\n.super Ljava/lang/Object;\n" + methods);
    built.files.insert(files.begin(), files.end());
    apk = built.read();
  }

  StackFrame frame(const std::string& method, int line, const Mapping* mapping = nullptr) const {
    const Crash crash{.chain = {{.frames = {{"org.example.Main", method, "", line, true}}}}};
    return FrameHashes(apk, mapping).in_source(crash).chain[0].frames[0];
  }

  bool has_as_in(const Build& earlier, const std::string& method) const {
    const std::array run{key_of_method("org.example.Main", method, "()V")};
    return parts_of(apk, NoPlatform(), nullptr)
        .is_unchanged(run, parts_of(earlier.apk, NoPlatform(), nullptr).hashes());
  }

  testing::TestApk built;
  Apk apk;
};

std::string method(const std::string& name, const std::string& code) {
  return ".method static " + name + "()V\n.registers 2\n" + code + "\nreturn-void\n.end method\n";
}

std::string call(int line, const std::string& name) {
  return ".line " + std::to_string(line) + "\ninvoke-static {}, Lother/Work;->" + name + "()V\n";
}

TEST(FrameHashes, ALineKeepsItsHashWhenItMovesAndItsLambdaIsRenumbered) {
  const Build first(method("lambda$open$0", call(5, "share") + call(6, "save") + call(7, "save")));
  const Build second(
      method("lambda$open$0", call(5, "pay")) +
      method("lambda$open$1", call(15, "share") + call(17, "save") + call(19, "save")));
  std::set<Fingerprint> all{0, second.frame("lambda$open$0", 5).line_code};
  for (const auto& [before, after] : {std::pair{5, 15}, {6, 17}, {7, 19}}) {
    const Fingerprint hash = first.frame("lambda$open$0", before).line_code;
    EXPECT_EQ(hash, second.frame("lambda$open$1", after).line_code);
    all.insert(hash);
  }
  EXPECT_EQ(all.size(), 5);
}

TEST(FrameHashes, TheLinesOfALoopShareItsHash) {
  const Build build(method("run", call(4, "prepare") + ":again\n" + call(5, "read") +
                                      call(6, "write") +
                                      "const/4 v0, 0\nif-eqz v0, :again\n.line 7"));
  EXPECT_EQ(build.frame("run", 5).loop_code, build.frame("run", 6).loop_code);
  EXPECT_NE(build.frame("run", 5).loop_code, build.frame("run", 4).loop_code);
}

TEST(FrameHashes, AMappingGivesTheHashThatTheSourceHas) {
  const std::string field = "sget v0, Lorg/example/Main;->NAME:I\n";
  const Build debug(method("save", ".line 40\n" + replaced(field, "NAME", "count")));
  const Build release(method("a", ".line 1\n" + replaced(field, "NAME", "b")));
  const TemporaryFolder folder;
  write_file(folder.path() / "mapping.txt",
             "org.example.Main -> org.example.Main:\n    int count -> b\n    1:1:void save():40:40 "
             "-> a\n");
  const Mapping mapping(folder.path() / "mapping.txt");
  EXPECT_EQ(release.frame("a", 1, &mapping).line_code, debug.frame("save", 40).line_code);
  EXPECT_NE(debug.frame("save", 40).line_code, 0);
}

TEST(Parts, OnlyWhatAMethodUsesChangesIt) {
  const auto code = [](const std::string& title, const std::string& note,
                       const std::string& edited) {
    return method("title", "const v0, " + title) + method("note", "const v0, " + note) +
           method("edited", edited) +
           method("asset", "invoke-static {}, Landroid/content/res/AssetManager;->open()V");
  };
  const std::string strings =
      R"(<string name="note">@string/word</string><string name="title">Hi</string>)";
  const Build first(code("0x7f010001", "0x7f010000", call(1, "save")),
                    {{"values", strings + R"(<string name="word">Old</string>)"}},
                    {{"assets/a", "old"}});
  // A string that sorts first moves every id, and a note in German changes what the note refers to.
  const Build second(
      code("0x7f010002", "0x7f010001", call(1, "load")),
      {{"values", strings + R"(<string name="word">Old</string><string name="about">New</string>)"},
       {"values-de", R"(<string name="word">Alt</string>)"}},
      {{"assets/a", "new"}});
  EXPECT_TRUE(second.has_as_in(first, "title"));
  for (const char* changed : {"note", "edited", "asset", "absent"})
    EXPECT_FALSE(second.has_as_in(first, changed)) << changed;
  for (const char* same : {"note", "edited", "asset"})
    EXPECT_TRUE(first.has_as_in(first, same)) << same;
}

TEST(Parts, AnIndexThatShiftsChangesNothing) {
  const std::string saving = method("save", call(1, "write"));
  EXPECT_TRUE(Build(saving + method("added", call(2, "first"))).has_as_in(Build(saving), "save"));
}

TEST(Parts, ACallerChangesWithAConstantOrWithACalleeThatIsGone) {
  const std::string users = method("read", "sget v0, Lorg/example/Main;->size:I") +
                            method("call", "invoke-static {}, Lorg/example/Main;->help()V");
  const std::string helper = method("help", "");
  const Build first(".field static size:I = 1\n" + users + helper);
  EXPECT_FALSE(Build(".field static size:I = 2\n" + users + helper).has_as_in(first, "read"));
  const Build without_helper(".field static size:I = 1\n" + users);
  EXPECT_FALSE(without_helper.has_as_in(first, "call"));
  EXPECT_TRUE(without_helper.has_as_in(first, "read"));
}

}  // namespace
}  // namespace capuchin::hashing
