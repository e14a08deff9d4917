#include "model/secrets.h"

#include <gtest/gtest.h>

#include <vector>

namespace capuchin {
namespace {

const Secrets secrets({{"A", "Tr0ub4dor&3/x@y"}, {"B", "a b~\"ü?>>>😀"}, {"C", R"(5%25\\")"}});

struct Sample {
  std::string text;
  std::string masked;
};

std::vector<Sample> escaped_samples() {
  std::vector<Sample> samples;
  for (const char* a : {
           "Tr0ub4dor%263%2Fx%40y",  // URLEncoder, Uri.encode
           "Tr0ub4dor%263/x@y",      // a query of OkHttp's
           "Tr0ub4dor%263%2fx%40y",
           "Tr0ub4dor%25263%252Fx%2540y",  // a URL in a URL
           R"(Tr0ub4dor&3\/x@y)",          // org.json
           R"(Tr0ub4dor\u00263/x@y)",      // Gson
           R"(Tr0ub4dor&3\\\/x@y)",        // JSON in JSON
           "Tr0ub4dor%263%5C%2Fx%40y",     // JSON in a URL
           "Tr0ub4dor&amp;3/x@y", "Tr0ub4dor&#38;3&#x2F;x&#064;y",
           R"(Tr0ub4dor\u0026amp;3/x@y)",  // HTML in JSON
       })
    samples.push_back({std::string("p=") + a + "&q", "p=${A:encoded}&q"});
  for (const char* b :
       {"a+b%7E%22%C3%BC%3F%3E%3E%3E%F0%9F%98%80", "a%20b~%22%FC%3F>>>😀",
        R"(a b~\"\u00fc?\u003e\u003e\u003e\ud83d\ude00)", "a b~&quot;&#252;?&gt;&gt;&gt;&#128512;"})
    samples.push_back({std::string(b) + ".", "${B:encoded}."});
  samples.push_back({R"(5%25\\\\\".)", "${C:encoded}."});
  samples.push_back({"5%2525%5C%5C%22.", "${C:encoded}."});
  return samples;
}

// Of "demo:A", "me:A", "bob:A" and B.
std::vector<Sample> base64_samples() {
  return {{"Basic ZGVtbzpUcjB1YjRkb3ImMy94QHk=", "Basic ZGVtbz${A:encoded}="},
          {"Basic bWU6VHIwdWI0ZG9yJjMveEB5.", "Basic bWU6${A:encoded}."},
          {"Basic Ym9iOlRyMHViNGRvciYzL3hAeQ==", "Basic Ym9iO${A:encoded}=="},
          {"bWU6VHIwdWI0ZG9yJTI2MyUyRnglNDB5.", "bWU6${A:encoded}."},  // as OAuth has it
          {"bWU6VHIwdWI0\r\nZG9yJjMveEB5.", "bWU6${A:encoded}."},
          {R"(bWU6VHIwdWI0\nZG9yJjMveEB5.)", "bWU6${A:encoded}."},
          {"bWU6VHIw\nD/OkHttp  : dWI0ZG9yJjMveEB5.", "bWU6${A:encoded}."},
          {"YSBifiLDvD8+Pj7wn5iA.", "${B:encoded}."},
          {"YSBifiLDvD8-Pj7wn5iA.", "${B:encoded}."},
          {"YSBifiLDvD8%2BPj7wn5iA.", "${B:encoded}."},
          {"YSBifiL8Pz4+Pj8=", "${B:encoded}="}};  // Latin-1
}

TEST(Secrets, OnlyThePlainValueComesBack) {
  const std::string text = R"(Tr0ub4dor&3/x@y and 5%25\\")";
  EXPECT_EQ(secrets.masked(text), "${A} and ${C}");
  EXPECT_EQ(secrets.revealed(secrets.masked(text)), text);
  EXPECT_EQ(secrets.revealed("${A:encoded}${A:cut}"), "${A:encoded}${A:cut}");
}

TEST(Secrets, EscapesAndBase64AreMasked) {
  for (const auto& samples : {escaped_samples(), base64_samples()}) {
    for (const auto& [text, masked] : samples) EXPECT_EQ(secrets.masked(text), masked);
  }
}

TEST(Secrets, AStartAtTheEndIsMaskedIfItTells) {
  EXPECT_EQ(secrets.masked("is Tr0ub4dor&"), "is ${A:cut}");
  EXPECT_EQ(secrets.masked("is Tr0ub4dor%263%2"), "is ${A:cut}");
  EXPECT_EQ(secrets.masked("bWU6VHIwdWI0ZG9y"), "bWU6${A:cut}");
  EXPECT_EQ(secrets.masked("is Tr0u"), "is Tr0u");
}

TEST(Secrets, OtherTextStays) {
  for (const char* text :
       {"", "Tr0ub4dor%273/x@y.", "100% a\\b &amp; c+d\nD/Tag: A\n", "bWU6VHIwdWI0ZG9yJjMveEB6."})
    EXPECT_EQ(secrets.masked(text), text);
}

TEST(Secrets, AStreamIsMaskedWhereverItIsSplit) {
  for (const auto& samples : {escaped_samples(), base64_samples()}) {
    for (const auto& [text, masked] : samples) {
      for (std::size_t split = 0; split <= text.size(); ++split) {
        const std::size_t decided = split - secrets.undecided_end(text.substr(0, split));
        EXPECT_EQ(secrets.masked(text.substr(0, decided)) + secrets.masked(text.substr(decided)),
                  masked);
      }
    }
  }
}

}  // namespace
}  // namespace capuchin
