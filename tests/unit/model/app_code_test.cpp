#include "model/app_code.h"

#include <gmock/gmock.h>

namespace capuchin {
namespace {

using testing::ElementsAre;
using Names = std::vector<std::string>;

TEST(AppCode, IsTheManifestsPackage) {
  const Names classes{"org.notes.Main", "org.notes.db.Store", "org.notesync.Client"};
  const AppCode code = find_app_code({"org.notes", {"org.notes.Main"}}, classes);
  EXPECT_TRUE(code.owns("org.notes.db.Store"));
  EXPECT_FALSE(code.owns("org.notesync.Client"));
}

TEST(AppCode, FollowsTheLauncherWhenThePackageWasRenamed) {
  const Names components{"org.old.app.ui.Main", "org.old.app.sync.Service", "org.old.lib.Picker"};
  const AppCode code = find_app_code({"com.new.debug", {components[0]}, components}, components);
  EXPECT_THAT(code.packages, ElementsAre("org.old.app"));
}

TEST(AppCode, LeavesOutALibrarysApplicationClass) {
  const Names classes{"org.notes.Main", "androidx.multidex.MultiDexApplication"};
  EXPECT_THAT(find_app_code({"org.notes", classes}, classes).packages, ElementsAre("org.notes"));
}

TEST(AppCode, IsAllCodeWhenObfuscationHasMixedIt) {
  Names classes{"org.notes.Main", "a.b"};
  EXPECT_FALSE(find_app_code({"org.notes"}, classes).all_code);
  for (int index = 0; index < 20; ++index)
    classes.push_back("x" + std::to_string(index % 9) + ".a");
  EXPECT_TRUE(find_app_code({"org.notes"}, classes).owns("a.b"));
}

TEST(AppCode, KnowsGeneratedClasses) {
  EXPECT_TRUE(is_generated_class("org.notes.R$id"));
  EXPECT_TRUE(is_generated_class("org.notes.BuildConfig"));
  EXPECT_FALSE(is_generated_class("org.notes.Reader"));
  EXPECT_FALSE(is_generated_class("a0.R"));
}

}  // namespace
}  // namespace capuchin
