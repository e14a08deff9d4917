#include "ownership/ownership.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bitset>

#include "base/random.h"
#include "dex/files.h"
#include "model/crash.h"
#include "ownership/min_cut.h"
#include "ownership/modules.h"
#include "unit/package/test_apk.h"

namespace capuchin::ownership {
namespace {

using ::testing::ElementsAre;

std::string class_of(const std::string& name, const std::string& members = "") {
  return fmt::format("\n.class L{};\n.super Ljava/lang/Object;\n{}", name, members);
}

std::string method(const std::string& name, const std::string& code = "") {
  return fmt::format(".method static {}()V\n.registers 2\n{}\nreturn-void\n.end method\n", name,
                     code);
}

std::string call(const std::string& owner, const std::string& name) {
  return fmt::format("invoke-static {{}}, L{};->{}()V\n", owner, name);
}

std::string make_lambda(int variant) {
  return fmt::format(
      "new-instance v0, La/m;\nconst/4 v1, {}\ninvoke-direct {{v0, v1}}, La/m;-><init>(I)V\n",
      variant);
}

// What R8 makes of two lambdas: the first is a library's, and the second the app's.
constexpr auto merged_lambdas = R"(
.field final synthetic a:I
.method constructor <init>(I)V
.registers 2
iput p1, p0, La/m;->a:I
return-void
.end method
.method run()V
.registers 2
.line 1
iget v0, p0, La/m;->a:I
packed-switch v0, :table
.line 2
invoke-static {}, Lc/a;->save()V
return-void
:first
.line 3
invoke-static {}, La/a;->draw()V
return-void
:table
.packed-switch 0
:first
.end packed-switch
.end method
)";

TEST(Ownership, TellsTheAppsCodeFromLibrariesAfterR8) {
  std::string smali =
      class_of("org/example/Main",
               method("open", make_lambda(1) + call("a/a", "draw") + call("b/a", "fetch"))) +
      class_of("androidx/Widget", method("start", make_lambda(0) + call("a/a", "draw"))) +
      class_of("a/m", merged_lambdas) + class_of("a/a", method("draw")) +
      class_of("b/a", method("fetch", "const-string v0, \"Failed to read the header\"")) +
      class_of(
          "c/a",
          method("save", "const v0, 0x7f010000\nconst v1, 0x7f010000\n" + call("c/a", "tell")) +
              method("tell", "const v0, 0x7f010000\nconst v1, 0x7f010000\n" + call("c/b", "sum"))) +
      class_of("c/b", method("sum")) +
      // Its words are for people, but the app does not reach it.
      class_of("e/a", method("name", "const-string v0, \"Not Found\""));
  for (const char name : std::string("abcdefgh"))
    smali += class_of(fmt::format("d/{}", name), method("run"));
  testing::TestApk built(testing::manifest_xml("<application/>"),
                         {{"values", "<string name='saved'>Saved</string>"}});
  built.files["classes.dex"] = testing::assembled(smali.substr(1));
  const Apk apk = built.read();
  const AppCode code = own_code(apk, dex::class_names(dex::read_files(dex::images_of(apk))));

  for (const char* name : {"org.example.Main", "c.a", "c.b"}) EXPECT_TRUE(code.owns(name)) << name;
  for (const char* name : {"androidx.Widget", "a.a", "b.a", "e.a"})
    EXPECT_FALSE(code.owns(name)) << name;
  EXPECT_TRUE(code.owns_frame({"a.m", "run", "", 2, true}));
  EXPECT_FALSE(code.owns_frame({"a.m", "run", "", 3, true}));
  EXPECT_FALSE(code.all_code);
  EXPECT_TRUE(code.former->all_code);
}

TEST(Modules, ShareTheNameOfTheirOrganisationButNotOfItsHost) {
  const Packages classes{"com.shelf.app.Main",   "com.shelf.core.db.Store",
                         "com.shelfware.Client", "io.github.ada.ui.Card",
                         "io.github.bob.Chart",  "com.google.gson.Gson"};
  EXPECT_THAT(with_organisation({"com.shelf.app"}, classes),
              ElementsAre("com.shelf.app", "com.shelf.core"));
  EXPECT_THAT(with_organisation({"io.github.ada.notes"}, classes),
              ElementsAre("io.github.ada.notes", "io.github.ada.ui"));
  EXPECT_THAT(with_organisation({"com.google.samples"}, classes),
              ElementsAre("com.google.samples"));
}

TEST(Modules, HaveDexFilesOfTheirOwnOrUseTheApp) {
  const std::string libraries = testing::assembled(
      (class_of("androidx/Widget", method("start", call("org/notes/Main", "open"))) +
       class_of("net/charts/Pie") +
       class_of("net/plugin/Hook", method("run", call("org/notes/Main", "open"))) +
       class_of("net/extra/Tool", method("run", call("net/plugin/Hook", "run"))))
          .substr(1));
  const std::string app = testing::assembled(
      (class_of("org/notes/Main") + class_of("domain/rules/Tax") + class_of("net/charts/R"))
          .substr(1));
  const std::array images{as_bytes(libraries), as_bytes(app)};
  const std::vector<dex::DexFile> files = dex::read_files(images);
  EXPECT_THAT(with_module_files({"org.notes"}, files), ElementsAre("domain.rules", "org.notes"));
  EXPECT_THAT(with_module_files({"net.charts"}, files), ElementsAre("net.charts"));
  EXPECT_THAT(with_dependents({"org.notes"}, files),
              ElementsAre("net.extra", "net.plugin", "org.notes"));
}

TEST(MinCut, CostsAsLittleAsTheBestOfAllChoices) {
  constexpr MinCut::Node count = 7;
  Random random(1);
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  for (int round = 0; round < 200; ++round) {
    MinCut cut(count);
    std::vector<int> leanings;
    std::vector<std::array<int, 3>> links;
    for (MinCut::Node node = 0; node < count; ++node) {
      cut.lean(node, leanings.emplace_back(below(21) - 10));
      for (int each = 0; each < 2; ++each) {
        const auto [from, to, cost] =
            links.emplace_back(std::array{below(count), below(count), below(9)});
        cut.link(from, to, cost, 0);
      }
    }
    const auto cost_of = [&](const auto& is_own) {
      int sum = 0;
      for (MinCut::Node node = 0; node < count; ++node) sum -= is_own[node] ? leanings[node] : 0;
      for (const auto& [from, to, cost] : links) sum += is_own[from] && !is_own[to] ? cost : 0;
      return sum;
    };
    int least = 0;
    for (unsigned bits = 0; bits < 1U << count; ++bits)
      least = std::min(least, cost_of(std::bitset<count>(bits)));
    ASSERT_EQ(cost_of(std::move(cut).solve()), least);
  }
}

}  // namespace
}  // namespace capuchin::ownership
