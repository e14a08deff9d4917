#include <algorithm>
#include <nlohmann/json.hpp>

#include "config/answers/answers.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;
using Part = RequestMatcher::Part;
using Test = RequestMatcher::Test;
// Items know their lines but not their types, so JSON that is passed on is taken from this.
using Json = nlohmann::ordered_json;

struct Mapping {
  int priority = 5;
  Stub stub;
};

void read_pattern(const Item& pattern, const Json& json, Part part, Stub& stub) {
  pattern.allow({"equalTo", "contains", "matches", "equalToJson", "absent"});
  const std::string name = part == Part::body ? "" : pattern.key;
  for (const Item& each : pattern.children) {
    RequestMatcher matcher{.part = part, .name = name};
    if (each.key == "equalToJson") {
      const Json& value = json.at(each.key);
      matcher.test = Test::equals_json;
      matcher.value = value.is_string() ? each.text() : value.dump();
    } else if (each.key == "absent") {
      matcher.test = each.flag() ? Test::absent : Test::contains;
    } else {
      matcher.test = each.key == "equalTo"    ? Test::equals
                     : each.key == "contains" ? Test::contains
                                              : Test::matches;
      matcher.value = each.text();
    }
    add_matcher(std::move(matcher), each, stub);
  }
}

void read_request(const Item& request, const Json& json, Stub& stub) {
  request.allow({"method", "url", "urlPath", "urlPattern", "urlPathPattern", "queryParameters",
                 "headers", "bodyPatterns"});
  if (const Item* method = request.find("method"); method != nullptr && method->text() != "ANY")
    stub.request.push_back({Part::method, Test::equals, method->text()});
  for (const auto& [key, part, test] : {std::tuple{"url", Part::target, Test::equals},
                                        {"urlPath", Part::path, Test::equals},
                                        {"urlPattern", Part::target, Test::matches},
                                        {"urlPathPattern", Part::path, Test::matches}}) {
    if (const Item* url = request.find(key)) add_matcher({part, test, url->text()}, *url, stub);
  }
  for (const auto& [key, part] :
       {std::pair{"queryParameters", Part::query}, {"headers", Part::header}}) {
    const Item* table = request.find(key);
    for (const Item& pattern : table != nullptr ? table->entries() : std::span<const Item>())
      read_pattern(pattern, json.at(key).at(pattern.key), part, stub);
  }
  if (const Item* patterns = request.find("bodyPatterns")) {
    if (patterns->kind != Item::Kind::list) patterns->fail("\"bodyPatterns\" must be a list");
    for (std::size_t index = 0; const Item& pattern : patterns->children)
      read_pattern(pattern, json.at("bodyPatterns").at(index++), Part::body, stub);
  }
}

std::string body_file(const Item& name, const fs::path& folder, Allowance& allowance) {
  const fs::path inside = fs::path(name.filled_text()).relative_path().lexically_normal();
  const fs::path path = folder / "__files" / inside;
  if (inside.empty() || *inside.begin() == ".." || !fs::is_regular_file(path))
    name.fail("there is no such file in " + (folder / "__files").string());
  return allowance.read_bytes(path);
}

void read_response(const Item& response, const Json& json, const fs::path& folder,
                   Allowance& allowance, Stub& stub) {
  response.allow({"status", "statusMessage", "headers", "body", "jsonBody", "base64Body",
                  "bodyFileName", "fixedDelayMilliseconds"});
  for (const Item& each : response.children) {
    if (each.key == "status") stub.status = each.integer(least_http_status, most_http_status);
    if (each.key == "body") stub.body = each.text();
    if (each.key == "jsonBody") stub.body = json.at(each.key).dump();
    if (each.key == "base64Body") stub.body = bytes_in_base64(each);
    if (each.key == "bodyFileName") stub.body = body_file(each, folder, allowance);
    if (each.key == "fixedDelayMilliseconds")
      stub.delay_millis = each.integer(0, longest_answer_delay_millis);
    if (each.key == "headers") add_headers(each, stub);
  }
}

Mapping read_mapping(const Item& item, const Json& json, const fs::path& folder,
                     Allowance& allowance) {
  item.allow({"request", "response", "priority", "id", "uuid", "name", "persistent", "metadata",
              "insertionIndex"});
  Mapping mapping{.stub = {.origin = item.place}};
  constexpr int lowest_priority = 1'000'000;
  if (const Item* priority = item.find("priority"))
    mapping.priority = priority->integer(0, lowest_priority);
  const Item& request = item.at("request");
  const Item& response = item.at("response");
  read_request(request, json.at("request"), mapping.stub);
  read_response(response, json.at("response"), folder, allowance, mapping.stub);
  return mapping;
}

void read_mappings(const fs::path& file, const fs::path& folder, Allowance& allowance,
                   std::vector<Mapping>& all) {
  const std::string text = allowance.read(file);
  const Item root = parse_json(text, file, allowance);
  const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  try {
    const Item* several = root.find("mappings");
    if (several == nullptr) return all.push_back(read_mapping(root, json, folder, allowance));
    if (several->kind != Item::Kind::list) several->fail("\"mappings\" must be a list");
    for (std::size_t index = 0; const Item& item : several->children)
      all.push_back(read_mapping(item, json.at("mappings").at(index++), folder, allowance));
  } catch (const Json::exception&) {
    root.fail("a key is given twice");  // only then can the two readings differ
  }
}

}  // namespace

void read_wiremock(const Item& name, const Reading& reading) {
  const fs::path folder = (reading.path.parent_path() / name.filled_text()).lexically_normal();
  const fs::path mappings = folder / "mappings";
  if (!fs::is_directory(mappings)) name.fail("there is no folder " + mappings.string());
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(mappings)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".json" && !file.filename().string().starts_with('.'))
      files.push_back(file);
  }
  std::ranges::sort(files);
  Allowance allowance = Allowance::for_answers();
  std::vector<Mapping> all;
  for (const fs::path& file : files) read_mappings(file, folder, allowance, all);
  if (all.empty()) name.fail("there is no mapping in " + mappings.string());
  // Among equals, WireMock prefers the one that was added last.
  std::ranges::reverse(all);
  std::ranges::stable_sort(all, {}, &Mapping::priority);
  for (Mapping& mapping : all) reading.config.add(std::move(mapping.stub));
}

}  // namespace capuchin
