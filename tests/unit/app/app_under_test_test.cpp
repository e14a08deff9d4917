#include "app/app_under_test.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace capuchin {
namespace {

using testing::ElementsAre;

Component launcher(const std::string& name) {
  return {.name = name,
          .exported = true,
          .filters = {{{"android.intent.action.MAIN"}, {"android.intent.category.LAUNCHER"}}}};
}

AppUnderTest under_test(std::vector<Component> components) {
  const std::vector<std::string> classes{"org.example.Main"};
  return app_under_test({.package = "org.example", .components = std::move(components)}, classes);
}

TEST(AppUnderTest, StartsAtItsOwnLauncher) {
  const AppUnderTest app = under_test({launcher("leakcanary.Leaks"), launcher("org.example.Main")});
  EXPECT_THAT(app.entries, ElementsAre(Entry{.component = "org.example.Main"}));
  EXPECT_THAT(app.activities, ElementsAre("org.example.Main"));
}

TEST(AppUnderTest, WithoutALauncherStartsAnExportedActivityElseAService) {
  std::vector<Component> components{{.name = "org.example.Private"},
                                    {.name = "org.example.Off", .enabled = false, .exported = true},
                                    {.kind = ComponentKind::service, .name = "org.example.Sync"}};
  EXPECT_THAT(under_test(components).entries,
              ElementsAre(Entry{EntryKind::service, "org.example.Sync", Reach::forced}));
  components.push_back({.name = "org.example.Share", .exported = true});
  EXPECT_THAT(under_test(components).entries,
              ElementsAre(Entry{EntryKind::activity, "org.example.Share", Reach::other_app}));
}

TEST(AppUnderTest, RefusesAToolkitsHostButNotAnAppThatEmbedsIt) {
  Manifest manifest{.package = "org.example",
                    .components = {launcher("org.example.Main"), {.name = "io.flutter.Web"}}};
  EXPECT_NO_THROW(refuse_native_toolkit(manifest, ""));
  EXPECT_THROW(refuse_native_toolkit(manifest, "Flutter"), Error);

  manifest.components.push_back({.name = "org.example.Settings"});
  manifest.components.push_back({.name = "org.example.About"});
  EXPECT_NO_THROW(refuse_native_toolkit(manifest, "Flutter"));
}

TEST(AppUnderTest, RefusesAnAppThatCannotRun) {
  EXPECT_THROW(under_test({{.kind = ComponentKind::provider, .name = "org.example.Data"}}), Error);
  EXPECT_THROW(refuse_newer_android({.min_sdk = 37}, 36), Error);
  EXPECT_NO_THROW(refuse_newer_android({.min_sdk = 36}, 36));
}

}  // namespace
}  // namespace capuchin
