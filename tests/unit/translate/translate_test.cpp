#include "translate/translate.h"

#include <gtest/gtest.h>

#include <future>
#include <random>

#include "base/error.h"
#include "package/zip.h"
#include "translate/pipeline.h"
#include "translate/platform_index.h"

namespace capuchin::translate {
namespace {

class Translate : public testing::Test {
 protected:
  Translate() { write_file(request.redirects, "# None.\n"); }

  TemporaryFolder folder;
  MappedFile sample{INPUTS "/sample.dex"};
  MappedFile programs{INPUTS "/programs.dex"};
  Request request{.dex_images = {sample.bytes()},
                  .platform_index = INPUTS "/platform.index",
                  .redirects = folder.path() / "redirects.txt",
                  .cache_folder = folder.path() / "cache"};
};

TEST_F(Translate, LeavesOutWhatAndroidHides) {
  request.dex_images.push_back(sample.bytes());
  const MappedFile jar(translate_app(request).jar);
  const ZipArchive archive(jar.bytes());
  std::vector<std::string_view> names;
  for (const auto& [name, entry] : archive.entries()) {
    if (name.ends_with(".class")) names.push_back(name);
  }
  EXPECT_EQ(names, (std::vector<std::string_view>{"javax/security/sasl/SaslClient.class",
                                                  "sample/Base.class", "sample/Sample.class"}));
}

TEST_F(Translate, DescribesItsProbes) {
  const ProbeTable table = translate_app(request).probes;
  const ProbedMethod absolute = table.method_at(0);
  EXPECT_EQ(absolute.name, "absolute");
  EXPECT_EQ(absolute.descriptor, "(I)I");
  EXPECT_EQ(absolute.probes.end, 4);
  EXPECT_EQ(table.class_at(absolute.class_index).name, "sample.Sample");
  EXPECT_EQ(table.class_at(absolute.class_index).source_file, "Sample.java");

  const Probe skips = table.probe_at(1);
  EXPECT_TRUE(skips.is_branch && !skips.is_block);
  EXPECT_EQ(skips.branch_line, 10);
  const Probe negates = table.probe_at(2);
  EXPECT_TRUE(negates.is_branch && negates.is_block);
  EXPECT_EQ(negates.lines, std::vector<std::uint32_t>{11});
}

TEST_F(Translate, CountsCoverage) {
  const ProbeTable table = translate_app(request).probes;
  Bytes hits(table.probe_count());
  hits[0] = hits[1] = hits[3] = 1;  // absolute(5)
  Marks marks;
  table.add_marks(table.method_at(0).class_index, hits, marks);
  const auto [lines, methods, branches] = marks.sum();
  EXPECT_EQ(lines, (Ratio{2, 3}));
  EXPECT_EQ(methods, (Ratio{1, 4}));
  EXPECT_EQ(branches, (Ratio{1, 6}));
}

TEST_F(Translate, CachesByEachInput) {
  EXPECT_FALSE(translate_app(request).from_cache);
  EXPECT_TRUE(translate_app(request).from_cache);
  write_file(request.redirects, "a/B.c()V d/E.f\n");
  EXPECT_FALSE(translate_app(request).from_cache);
  request.dex_images.push_back(programs.bytes());
  EXPECT_FALSE(translate_app(request).from_cache);
  write_file(folder.path() / "index", read_file(request.platform_index) + "more");
  request.platform_index = folder.path() / "index";
  EXPECT_FALSE(translate_app(request).from_cache);
}

TEST_F(Translate, FinishesWhatAKilledRunLeft) {
  const std::filesystem::path jar = translate_app(request).jar;
  remove(jar.parent_path() / "probes");
  const Translation again = translate_app(request);
  EXPECT_FALSE(again.from_cache);
  EXPECT_EQ(again.probes.method_count(), 4);
}

TEST_F(Translate, GivesTheSameBytesWhenRunsOverlap) {
  const MappedFile library(INPUTS "/library.dex");
  request.dex_images = {library.bytes()};
  const auto jar = [&] { return read_file(translate_app(request).jar); };
  std::future<std::string> other = std::async(std::launch::async, jar);
  const std::string first = jar();
  EXPECT_TRUE(first == other.get());
  remove_all(request.cache_folder);
  EXPECT_TRUE(first == jar());
}

TEST_F(Translate, RefusesAMalformedRedirect) {
  for (const char* line : {"a/B.c()V", "a/B d/E.f", "a/B.c d/E.f", "a/B.<init>()V d/E.f"}) {
    EXPECT_THROW(Redirects{line}, Error) << line;
  }
}

// Any other exception, or a crash, fails the test.
TEST_F(Translate, TranslatesOrRefusesDamagedFiles) {
  const PlatformIndex platform(request.platform_index);
  const Redirects redirects("");
  std::mt19937 random(1);
  int refused = 0;
  int with_failures = 0;
  for (int round = 0; round < 1500; ++round) {
    Bytes image(programs.bytes().begin(), programs.bytes().end());
    const std::size_t where = random() % image.size();
    image[where] = static_cast<std::uint8_t>(random());
    try {
      const std::vector<dex::DexFile> files = dex::DexFile::read_all(image);
      ZipWriter jar(request.cache_folder / "damaged.jar");
      const TranslatedFiles translated = translate_classes({files, platform}, redirects, true, jar);
      if (!translated.failures.empty()) ++with_failures;
    } catch (const BadInput&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(with_failures, 0);
}

}  // namespace
}  // namespace capuchin::translate
