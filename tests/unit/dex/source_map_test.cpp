#include "dex/source_map.h"

#include <gmock/gmock.h>

namespace capuchin::dex {
namespace {

std::string text_of(const std::optional<SourceMap::Place>& place) {
  return place ? place->class_name + " " + place->file + ":" + std::to_string(place->line) : "";
}

TEST(SourceMap, GivesWhereALineWasWrittenAndWhereItWasCalled) {
  const SourceMap map(
      "SMAP\nMain.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Main.kt\norg/Main\n+ 2 My Maps.kt\norg/MapsKt\n"
      "*L\n1#1,50:1\n700#2:51\n720,3:52\n*S KotlinDebug\n*F\n+ 1 Main.kt\norg/Main\n"
      "*L\n12#1:51\n14#1:52,3\n*E\n");
  EXPECT_EQ(text_of(map.origin_of(50)), "org.Main Main.kt:50");
  EXPECT_EQ(text_of(map.call_site_of(50)), "");
  EXPECT_EQ(text_of(map.origin_of(54)), "org.MapsKt My Maps.kt:722");
  EXPECT_EQ(text_of(map.call_site_of(54)), "org.Main Main.kt:14");
  EXPECT_EQ(text_of(map.origin_of(55)), "");
}

TEST(SourceMap, PassesOverWhatIsMalformed) {
  const SourceMap map(
      "*S Kotlin\n*F\n+ 1 A.kt\nA\n+ x\n+ 3\n*L\n1#1:1,0\n#\n5#9:2\n2147483647#1,9:2\n7#1:4\n8#1,");
  for (const int line : {1, 3, 5}) EXPECT_EQ(text_of(map.origin_of(line)), "");
  EXPECT_EQ(text_of(map.origin_of(4)), "A A.kt:7");
}

}  // namespace
}  // namespace capuchin::dex
