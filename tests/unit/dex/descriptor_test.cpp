#include "dex/descriptor.h"

#include <gtest/gtest.h>

namespace capuchin::dex {
namespace {

TEST(Descriptor, TellsTypesFromOtherText) {
  for (const char* type : {"V", "I", "[[J", "La/-$B;", "[La;"}) {
    EXPECT_TRUE(is_type_descriptor(type)) << type;
  }
  for (const char* text : {"", "[", "[V", "X", "II", "L;", "La", "La;b;", "La)", "La)b;"}) {
    EXPECT_FALSE(is_type_descriptor(text)) << text;
  }
}

TEST(Descriptor, SplitsAPrototype) {
  const Prototype prototype("(J[[LI;Z)[D");
  EXPECT_EQ(prototype.parameters, (Few<std::string_view>{"J", "[[LI;", "Z"}));
  EXPECT_EQ(prototype.result, "[D");
}

TEST(Descriptor, IsMadeOfAClassName) { EXPECT_EQ(descriptor_of("a.b.C$1"), "La/b/C$1;"); }

TEST(Descriptor, GivesNamesInUtf8) {
  EXPECT_EQ(java_name("La/é€$1;"), "a.é€$1");
  EXPECT_EQ(to_utf8("\xed\xa0\xbd\xed\xb8\x80"), "\U0001f600");
  EXPECT_EQ(to_utf8("\xed\xa0\xbd!\xff\xe2\x82"), "\ufffd!\ufffd\ufffd");
}

}  // namespace
}  // namespace capuchin::dex
