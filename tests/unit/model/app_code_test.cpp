#include "model/code/app_code.h"

#include <gmock/gmock.h>

#include "model/code/generated_code.h"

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

TEST(AppCode, GuessesAFileByItsClass) {
  EXPECT_EQ(usual_source_file("org.notes.Main$1"), "Main.java");
  EXPECT_EQ(usual_source_file("org.notes.HomeKt$Home$1"), "Home.kt");
  EXPECT_EQ(usual_source_file("org.notes.ComposableSingletons$HomeKt"), "Home.kt");
}

TEST(GeneratedCode, IsKnownByItsName) {
  for (const char* name :
       {"R$id", "BuildConfig", "Hilt_Main$1", "DaggerApp_HiltComponents_SingletonC$Builder",
        "DataModule_ProvideDaoFactory", "Store_Factory$InstanceHolder", "NoteDao_Impl$3",
        "databinding.ActivityMainBinding", "Note$$serializer", "Note$Creator", "List$WhenMappings",
        "Main$$ExternalSyntheticLambda0", "LiveLiterals$MainKt"})
    EXPECT_TRUE(is_generated_class(std::string("org.notes.") + name)) << name;
  for (const char* name : {"Reader", "NoteFactory", "StoreImpl", "KeyBinding", "Store$-CC",
                           "ComposableSingletons$MainKt$lambda-1$1", "Store$DefaultImpls"})
    EXPECT_FALSE(is_generated_class(std::string("org.notes.") + name)) << name;
  EXPECT_FALSE(is_generated_class("a0.R"));
}

TEST(GeneratedCode, IsNamedAfterAClassThatExists) {
  const HasClass has_class = [](std::string_view name) {
    return name == "org.notes.Note" || name == "org.notes.ListFragment";
  };
  EXPECT_TRUE(is_generated_class("org.notes.NoteJsonAdapter", has_class));
  EXPECT_TRUE(is_generated_class("org.notes.ListFragmentDirections$Open", has_class));
  EXPECT_FALSE(is_generated_class("org.notes.DateJsonAdapter", has_class));
  EXPECT_FALSE(is_generated_class("org.notes.NoteArgs", has_class));
}

TEST(GeneratedCode, LeavesTheBodiesOfComposableLambdas) {
  const std::string holder = "org.notes.ComposableSingletons$MainKt";
  EXPECT_TRUE(is_generated_method(holder, "<clinit>", "()V"));
  EXPECT_FALSE(is_generated_method(holder, "lambda_1$lambda$0", ""));
  EXPECT_FALSE(is_generated_method("org.notes.Main", "<clinit>", "()V"));
  EXPECT_TRUE(is_generated_method("org.notes.Main", "access$000", "()V"));
}

}  // namespace
}  // namespace capuchin
