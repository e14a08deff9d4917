#include <gmock/gmock.h>

#include "base/error.h"
#include "base/file.h"
#include "config/config.h"
#include "internet/json_text.h"
#include "internet/real/real_servers.h"
#include "internet/servers.h"
#include "internet/stub_table.h"

namespace capuchin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class AnswersTest : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) {
    std::filesystem::create_directories((folder.path() / name).parent_path());
    write_file(folder.path() / name, text);
  }

  void read(const std::string& name, const std::string& text) {
    write(name, text);
    config = {};
    read_config(folder.path() / name, {manifest, [](const std::string&) { return ""; }}, config);
    table.emplace(config.stubs);
  }

  std::string refusal(const std::string& name, const std::string& text) {
    try {
      read(name, text);
    } catch (const BadInput& error) {
      return error.what();
    }
    return "accepted";
  }

  std::string body_for(const std::string& target, const std::string& sent = "") {
    const Stub* stub =
        table->answer({sent.empty() ? "GET" : "POST", "https://api.test", target, {}, sent});
    return stub == nullptr ? "none" : stub->body;
  }

  TemporaryFolder folder;
  Manifest manifest;
  Config config;
  std::optional<StubTable> table;
};

TEST_F(AnswersTest, TheFirstThatMatchesInTomlAnswers) {
  write("icon.png", "\x89PNG\r\n");
  read("a.toml", R"(
    [[answer]]
    url = "HTTPS://API.test:443/items"
    query = { page = 2 }
    body = "[]"
    [[answer]]
    method = "post"
    url = "/login"
    sent = "demo"
    body = "in"
    [[answer]]
    url = "https://*.test/items*"
    body = "[1]"
    [[answer]]
    url = "/*.png"
    file = "icon.png")");
  EXPECT_EQ(body_for("/items?page=2"), "[]");
  EXPECT_EQ(body_for("/items?page=1"), "[1]");
  EXPECT_EQ(body_for("/login", "user=demo"), "in");
  EXPECT_EQ(body_for("/login", "user=other"), "none");
  EXPECT_EQ(body_for("/a/b.png"), "\x89PNG\r\n");
  EXPECT_THAT(config.stubs.back().headers, ElementsAre(HttpHeader{"Content-Type", "image/png"}));
}

TEST_F(AnswersTest, ABadAnswerIsRefusedWithItsLine) {
  EXPECT_THAT(refusal("a.toml", "[[answer]]\nurl = '/a?b=1'"), HasSubstr("a.toml:2: a URL looks"));
  EXPECT_THAT(refusal("a.toml", "[[answer]]\nurl = '/'\nstatus = 99"), HasSubstr("a.toml:3:"));
  EXPECT_THAT(refusal("a.toml", "[[answer]]\nurl = '/'\nheaders.A = \"1\\r\\nB: 2\""),
              HasSubstr("a.toml:3: the header A must be one line"));
  EXPECT_THAT(refusal("a.har", "{\"log\": {\n\"entries\": []}}"),
              HasSubstr("a.har:2: there is no answer"));
  EXPECT_THAT(refusal("a.har", "{\"log\":\n["), HasSubstr("a.har:2:"));
  EXPECT_THAT(refusal("a.toml", "wiremock = 'mocks'"), HasSubstr("a.toml:1: there is no folder"));
  for (const auto& [mapping, words] :
       {std::pair{R"("scenarioName": "a"})", "unknown key"},
        {R"("request": {"urlPattern": "("}, "response": {}})", "missing )"},
        {R"("request": {}, "response": {"bodyFileName": "../mappings/a.json"}})",
         "there is no such file"}}) {
    write("mocks/mappings/a.json", std::string("{\n") + mapping);
    EXPECT_THAT(refusal("a.toml", "wiremock = 'mocks'"),
                HasSubstr(std::string("a.json:2: ") + words));
  }
}

TEST_F(AnswersTest, AHarFileIsPlayedInItsOrderWithoutWhatWasSent) {
  const auto entry = [](const std::string& request, const std::string& response) {
    return R"({"request": {)" + request + R"(}, "response": {)" + response + "}}";
  };
  const std::string feed = R"("method": "GET", "url": "https://api.test/feed?p=1#top")";
  read("a.HAR",
       "\xef\xbb\xbf"
       R"({"log": {"entries": [)" +
           entry(feed, R"("status": 200, "content": {"text": "old"}, "headers": [
             {"name": "Content-Encoding", "value": "gzip"}, {"name": ":status", "value": "200"},
             {"name": "Set-Cookie", "value": "a=1\nb=2"}])") +
           "," +
           entry(feed, R"("status": 200, "content": {"text": "bmV3", "encoding": "base64"})") +
           "," + entry(feed, R"("status": 304, "content": {})") + "," +
           entry(feed, R"("status": 0, "content": {})") + "," +
           entry(feed, R"("status": 200, "content": {"size": 9})") + "," +
           entry(R"("method": "POST", "url": "https://api.test",
                    "postData": {"text": "{\"operationName\":\"Login\",\"password\":\"sesame\"}"})",
                 R"("status": 200, "content": {"text": "in"})") +
           "]}}");
  for (const char* body : {"old", "new", "new"}) EXPECT_EQ(body_for("/feed?p=1"), body);
  EXPECT_EQ(body_for("/feed?p=2"), "none");
  EXPECT_EQ(body_for("/", R"({"operationName":"Login"})"), "in");
  EXPECT_EQ(body_for("/", R"({"operationName":"Other"})"), "none");
  EXPECT_THAT(config.stubs.front().headers,
              ElementsAre(HttpHeader{"Set-Cookie", "a=1"}, HttpHeader{"Set-Cookie", "b=2"}));
}

TEST_F(AnswersTest, WireMocksMappingsGoByPriorityAndKeepTheirJson) {
  write("mocks/__files/a/feed.json", "from a file");
  write("mocks/mappings/1.json", R"({"mappings": [
    {"priority": 9, "request": {"method": "ANY", "urlPattern": ".*"}, "response": {"body": "any"}},
    {"request": {"urlPath": "/feed"}, "response": {"body": "earlier"}},
    {"request": {"url": "/login", "bodyPatterns": [{"equalToJson": {"pin": 1}}]},
     "response": {"jsonBody": {"z": null, "id": 7, "name": "7"}}}]})");
  write("mocks/mappings/more/2.json", R"({"id": "x",
    "request": {"method": "GET", "urlPath": "/feed", "queryParameters": {"p": {"matches": "\\d"}}},
    "response": {"bodyFileName": "a/feed.json"}})");
  read("a.toml", "wiremock = 'mocks'");
  EXPECT_EQ(body_for("/feed?p=1"), "from a file");
  EXPECT_EQ(body_for("/feed?p=x"), "earlier");
  EXPECT_EQ(body_for("/login", R"({ "pin": 1 })"), R"({"z":null,"id":7,"name":"7"})");
  EXPECT_EQ(body_for("/login", R"({"pin": "1"})"), "any");
}

TEST_F(AnswersTest, OpenApiGivesShapesAndTheFaultsThatItAllows) {
  write("api.yaml", R"(openapi: 3.1.0
paths:
  /pets/{id}:
    get:
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
components:
  schemas:
    Named: {required: [name], properties: {name: {type: [string, "null"]}}}
    Pet:
      allOf:
        - $ref: "#/components/schemas/Named"
        - required: [legs, kind]
          properties:
            legs: {type: integer, minimum: 0, maximum: 8}
            kind: {enum: [cat, dog]}
            young: {type: array, items: {$ref: "#/components/schemas/Pet"}}
)");
  read("a.toml", "openapi = 'api.yaml'");
  Servers servers(std::make_shared<AnswerSources>(AnswerSources{.api = config.api}));
  servers.reset({});
  const Json pet = json_in(servers.answer({"GET", "https://api.test", "/v1/pets/2"}).body);
  EXPECT_EQ(pet["name"], "Sample name 2");
  EXPECT_EQ(pet["legs"], 8);
  EXPECT_EQ(pet["kind"], "dog");
  EXPECT_EQ(pet["young"][0]["kind"], "cat");
  std::vector<std::string> allowed;
  const std::vector<Exchange> exchanges = servers.take_exchanges();
  for (const Fault& fault : *exchanges.at(0).faults) {
    if (fault.in_schema) allowed.push_back(fault.field + "=" + fault.value);
  }
  EXPECT_THAT(allowed, testing::UnorderedElementsAre("/name=null", "/legs=0", "/legs=8",
                                                     "/young=", "/young=[]"));
}

TEST_F(AnswersTest, ABadOpenApiFileIsRefusedWithItsLine) {
  const auto refusal_of = [&](const std::string& schema) {
    write("api.yaml",
          "swagger: '2.0'\npaths:\n  /a:\n    get:\n      responses:\n        200:\n          "
          "schema: " +
              schema +
              "\nloop: {$ref: '#/loop'}\nself: {allOf: [{type: object}, {$ref: '#/self'}]}\n");
    return refusal("a.toml", "openapi = 'api.yaml'");
  };
  EXPECT_EQ(refusal_of("{type: string}"), "accepted");
  EXPECT_THAT(refusal_of("{type: strng}"), testing::HasSubstr("api.yaml:7"));
  EXPECT_THAT(refusal_of("{$ref: '#/none'}"), testing::HasSubstr("api.yaml:7: there is no #/none"));
  EXPECT_THAT(refusal_of("{$ref: 'other.yaml#/a'}"), testing::HasSubstr("bundle the files"));
  EXPECT_THAT(refusal_of("{$ref: '#/loop'}"), testing::HasSubstr("in a circle"));
  EXPECT_THAT(refusal_of("{$ref: '#/self'}"), testing::HasSubstr("made of itself"));
}

TEST_F(AnswersTest, ARecordingHasNoSecretsAndStillAnswers) {
  RealServers real({"api.test"},
                   Secrets(std::map<std::string, std::string>{{"PIN", "hunter-two"}}));
  real.note({"POST", "https://api.test", "/login", {}, R"({"password": "open sesame"})"},
            {200,
             {{"Set-Cookie", "id=cookie-value; Path=/"}},
             R"({"accessToken": "token-value", "hello": "hunter-two"})"});
  real.note({"GET",
             "https://api.test",
             "/me?api_key=key-value&full=1",
             {{"Authorization", "Bearer token-value"}}},
            Reply::json(R"({"echo": "token-value", "name": "Ada"})"));
  const std::string har = real.har();
  for (const char* secret : {"sesame", "cookie-value", "token-value", "hunter-two", "key-value"})
    EXPECT_THAT(har, testing::Not(testing::HasSubstr(secret)));
  read("run.har", har);
  EXPECT_EQ(body_for("/me?api_key=other&full=1"), R"({"echo": "REDACTED", "name": "Ada"})");
  EXPECT_FALSE(real.takes({"GET", "https://api.test", "@other.test/"}));
  EXPECT_FALSE(real.takes({"GET", "https://other.test", "/"}));
}

}  // namespace
}  // namespace capuchin
