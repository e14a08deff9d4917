#include "dex/code/code.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/file.h"
#include "dex/access.h"

namespace capuchin::dex {
namespace {

// Has Activity, and a Thread whose one member is run().
class SmallPlatform : public ClassSource {
 public:
  std::optional<ClassHeader> header(std::string_view type) const override {
    if (type == "Landroid/app/Activity;") return ClassHeader{};
    if (type == "Ljava/lang/Thread;") return ClassHeader{.interfaces = {"Ljava/lang/Runnable;"}};
    return std::nullopt;
  }

  std::optional<std::uint32_t> member_access(const MemberRef& member) const override {
    if (member == MemberRef{"Ljava/lang/Thread;", "run", "()V"}) return access::is_public;
    return std::nullopt;
  }
};

class Sample : public testing::Test {
 protected:
  Code code_of(std::string_view name) const {
    const ClassDef& sample = *hierarchy.app_class("Lsample/Sample;");
    const auto method = std::ranges::find_if(
        sample.methods, [&](const MethodDef& each) { return each.ref.name == name; });
    return read_code(*sample.file, *method, hierarchy);
  }

  MappedFile image{INPUTS "/sample.dex"};
  std::vector<DexFile> files = DexFile::read_all(image.bytes());
  SmallPlatform platform;
  Hierarchy hierarchy{files, platform};
};

TEST_F(Sample, ThePlatformHidesTheAppsClass) {
  EXPECT_EQ(hierarchy.app_class("Landroid/app/Activity;"), nullptr);
  EXPECT_EQ(hierarchy.app_classes().size(), 3);
}

TEST_F(Sample, MembersResolveThroughSuperclasses) {
  EXPECT_EQ(hierarchy.resolve({"Lsample/Sample;", "count", "I"})->member.owner, "Lsample/Base;");
  EXPECT_EQ(hierarchy.resolve({"Lsample/Sample;", "run", "()V"})->member.owner,
            "Ljava/lang/Thread;");
  EXPECT_FALSE(hierarchy.resolve({"Lsample/Sample;", "count", "J"}));
  EXPECT_TRUE(hierarchy.is_subtype("Lsample/Sample;", "Ljava/lang/Runnable;"));
  EXPECT_FALSE(hierarchy.is_subtype("Lsample/Base;", "Lsample/Sample;"));
}

TEST_F(Sample, AnIfLeadsFirstToWhereItFallsThrough) {
  const Code code = code_of("absolute");
  ASSERT_EQ(code.layout.size(), 3);
  EXPECT_EQ(code.blocks[code.layout[0]].successors, (Few<BlockId>{code.layout[1], code.layout[2]}));
  EXPECT_EQ(code.blocks[code.layout[1]].instructions.at(0).line, 11);
  EXPECT_TRUE(loop_heads(code).empty());
}

TEST_F(Sample, ALoopHasOneHead) {
  const Code code = code_of("countDown");
  EXPECT_EQ(loop_heads(code), std::vector{code.layout[1]});
}

TEST_F(Sample, AHandlerStartsWithMoveException) {
  const Code code = code_of("retryForever");
  const std::vector<Instruction>& body = code.blocks[code.layout[0]].instructions;
  EXPECT_TRUE(code.handlers_of(body.at(0)).empty());
  ASSERT_EQ(code.handlers_of(body.at(1)).size(), 1);
  const Block& handler = code.blocks[code.handlers_of(body[1])[0].block];
  EXPECT_TRUE(handler.is_handler());
  EXPECT_EQ(handler.successors, Few<BlockId>{code.layout[0]});
}

}  // namespace
}  // namespace capuchin::dex
