#include <gmock/gmock.h>

#include "internet/invention/values.h"
#include "internet/servers.h"

namespace capuchin {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using Kind = Schema::Kind;

Schema field(const std::string& key, Kind kind, std::vector<Schema> parts = {}) {
  return {.kind = kind, .key = key, .parts = std::move(parts)};
}

Schema object(std::vector<Schema> fields) { return field("", Kind::object, std::move(fields)); }

class InventionTest : public testing::Test {
 protected:
  InventionTest() { install(); }

  void install() { servers.reset({.device = {.provisions = {.invented_answers = true}}}); }

  Json ask(const std::string& target, const std::string& method = "GET",
           const std::string& body = "") {
    return json_in(servers.answer({method, "https://api.test", target, {}, body}).body);
  }

  static std::uint32_t shape_in(const Json& marked) {
    return static_cast<std::uint32_t>(
        std::stoul(text_at(marked, "_capuchin").substr(shape_mark.size())));
  }

  bool bind(const std::string& target, Schema schema) {
    return servers.inventor().learn_from(
        {{ParseHint::Kind::model, shape_in(ask(target)), std::move(schema)}});
  }

  bool complain(const std::string& message, const std::string& exception = "a.b") {
    return servers.inventor().learn_from(
        {{.kind = ParseHint::Kind::exception, .text = exception, .other = message}});
  }

  bool compare(const std::string& value, const std::string& constant) {
    return servers.inventor().learn_from(
        {{.kind = ParseHint::Kind::constant, .text = value, .other = constant}});
  }

  Schema book = object({field("id", Kind::integer), field("title", Kind::text)});
  Schema page = object({field("results", Kind::list, {book}),
                        {.kind = Kind::text, .key = "next", .nullable = true}});
  Servers servers{std::make_shared<AnswerSources>()};
};

TEST_F(InventionTest, AnIdLeadsToTheSameItemAndPagesEnd) {
  EXPECT_TRUE(bind("/books?page=1", page));
  EXPECT_TRUE(bind("/books/7", book));
  const Json second = ask("/books?page=2");
  ASSERT_EQ(second["results"].size(), 3);
  EXPECT_EQ(second["results"][1], ask("/books/5"));
  EXPECT_THAT(second["next"].get<std::string>(), HasSubstr("page=3"));
  EXPECT_TRUE(ask("/books?page=3")["next"].is_null());
  EXPECT_TRUE(ask("/books?page=4")["results"].empty());
}

TEST_F(InventionTest, WhatTheAppChangesHoldsUntilTheNextInstall) {
  bind("/books", page);
  bind("/books/1", book);
  ask("/books", "POST", R"({"title": "Emma"})");
  ask("/books/2", "DELETE");
  ask("/books/3", "PATCH", R"({"title": "Persuasion"})");
  EXPECT_EQ(ask("/books")["results"], json_in(R"([{"id": 101, "title": "Emma"},
      {"id": 1, "title": "Sample title 1"}, {"id": 3, "title": "Persuasion"}])"));
  EXPECT_EQ(ask("/books/101")["title"], "Emma");
  install();
  EXPECT_EQ(ask("/books")["results"][0]["id"], 1);
}

TEST_F(InventionTest, ATypeThatHoldsItselfEnds) {
  Schema comment =
      object({field("replies", Kind::list, {{.kind = Kind::object, .name = "Comment"}})});
  comment.name = "Comment";
  bind("/thread", comment);
  const Json thread = ask("/thread");
  EXPECT_EQ(thread["replies"].size(), 3);
  EXPECT_TRUE(thread["replies"][0]["replies"].empty());
}

TEST_F(InventionTest, AParsersMessageMendsTheKindOnceForEachFailure) {
  ask("/books");
  const std::string wants_a_list = "Expected BEGIN_ARRAY but was BEGIN_OBJECT at path $";
  EXPECT_TRUE(complain(wants_a_list));
  servers.inventor().learn_from({{ParseHint::Kind::name, shape_in(ask("/books")[0]), {}, "shelf"}});
  EXPECT_TRUE(ask("/books")[0]["shelf"].is_string());
  EXPECT_TRUE(complain("Expected a boolean but was STRING at path $[0].shelf"));
  EXPECT_TRUE(ask("/books")[0]["shelf"].is_boolean());
  EXPECT_FALSE(complain("Expected a boolean but was STRING at path $[0].other"));
}

TEST_F(InventionTest, AFaultsBodyTeachesNothing) {
  ask("/books");
  servers.note(Event::server("GET api.test/other", {Fault::Kind::portal}));
  ask("/other");
  EXPECT_FALSE(complain("Expected BEGIN_ARRAY but was STRING at path $"));
}

TEST_F(InventionTest, ADateIsTriedInEachFormatAndThenGivenUp) {
  bind("/event", object({field("starts_at", Kind::text)}));
  std::vector<std::string> refused;
  do {
    refused.push_back(ask("/event")["starts_at"]);
  } while (complain("Unparseable date: \"" + refused.back() + '"') && refused.size() < 50);
  EXPECT_THAT(refused, Contains("2025-06-11"));
  EXPECT_LT(refused.size(), 20);
  const Crash crash{
      .chain = {{"java.text.ParseException", "Unparseable date: \"" + refused.back() + '"'}}};
  EXPECT_EQ(servers.inventor().key_quoted_by(crash), "\"starts_at\"");
  EXPECT_EQ(servers.inventor().key_quoted_by({.chain = {{"a.B", "no such user"}}}), std::nullopt);
}

TEST_F(InventionTest, ConstantsBecomeValuesUnlessTheyTellOfFailure) {
  bind("/login", object({field("status", Kind::text),
                         {.kind = Kind::text, .key = "error", .optional = true}}));
  EXPECT_EQ(ask("/login"), json_in(R"({"status": "ok"})"));
  EXPECT_FALSE(compare("ok", "LOGIN_FAILED"));
  EXPECT_TRUE(compare("ok", "granted"));
  EXPECT_EQ(ask("/login")["status"], "granted");
  EXPECT_THAT(*servers.take_exchanges().back().faults,
              Contains(Fault{Fault::Kind::value, 0, "/status", "\"LOGIN_FAILED\""}));
}

TEST_F(InventionTest, OnlyASearchOrAFeedMayCertainlyBeEmpty) {
  for (const char* target : {"/search?q=a", "/countries"}) bind(target, page);
  servers.take_exchanges();
  for (const char* target : {"/search?q=a", "/countries"}) ask(target);
  const std::vector<Exchange> exchanges = servers.take_exchanges();
  const Fault empty{.kind = Fault::Kind::empty_list, .field = "/results"};
  EXPECT_THAT(*exchanges[0].faults, Contains(empty));
  EXPECT_THAT(*exchanges[1].faults, Not(Contains(empty)));
  EXPECT_THAT(*exchanges[1].faults, Not(Contains(Fault{Fault::Kind::portal}))) << "it has TLS";
}

TEST_F(InventionTest, KeptAnswersHaveNoMarksAndComeAgainInTheirOrder) {
  bind("/books", page);
  install();
  const Json before = ask("/books");
  ask("/books", "POST", R"({"title": "Emma"})");
  const Json after = ask("/books");
  const KeptAnswers kept(servers.stubs_used());
  Servers fresh(std::make_shared<AnswerSources>());
  fresh.reset({.answers = kept});
  const HttpRequest get{"GET", "https://api.test", "/books"};
  for (const Json& expected : {before, after, after})
    EXPECT_EQ(json_in(fresh.answer(get).body), expected);
  EXPECT_EQ(fresh.answer({"POST", "https://api.test", "/books"}).body, "{}");
}

TEST(EndpointTest, IdsAndTypedTextsAreVariables) {
  const auto name_of = [](const std::string& target, const std::string& body = "") {
    return endpoint_of({"GET", "https://api.test", target, {}, body}, {"ada"}).name;
  };
  EXPECT_EQ(name_of("/3/movie/550/credits?key=1"), "GET api.test/3/movie/{}/credits");
  EXPECT_EQ(name_of("/v2/oauth2/users/Ada.json"), "GET api.test/v2/oauth2/users/{}.json");
  EXPECT_EQ(name_of("/t/p/w500/a.JPG"), "GET api.test/*.JPG");
  EXPECT_EQ(name_of("/graphql", R"({"operationName": "Me"})"),
            "GET api.test/graphql?operationName=Me");
}

TEST(ValuesTest, ADateFollowsJavasPatterns) {
  EXPECT_EQ(date_text("EEE, d MMM yy 'at' h:mm a", start_seconds), "Wed, 11 Jun 25 at 10:00 AM");
  EXPECT_TRUE(is_date_pattern("yyyy-MM-dd'T'HH:mm"));
  EXPECT_FALSE(is_date_pattern("many yyyy words"));
}

}  // namespace
}  // namespace capuchin
