#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "config/answers/answers.h"

namespace capuchin {
namespace {

using Part = RequestMatcher::Part;
using Test = RequestMatcher::Test;

RequestMatcher with_wildcards(Part part, const std::string& text, const std::string& name = {}) {
  if (text.find('*') == std::string::npos) return {part, Test::equals, text, name};
  return {part, Test::matches, replaced(regex_for(text), "\\*", ".*"), name};
}

void read_url(const Item& url, Stub& stub) {
  static const RE2 form(R"((?i)(https?://[^/?#\s]+)?(/[^?#\s]*)?)");
  std::string address;
  std::string path;
  if (!RE2::FullMatch(url.filled_text(), form, &address, &path)) {
    url.fail(
        R"(a URL looks like "https://api.example.com/items/*" or "/items/*"; parameters go under "query")");
  }
  if (!address.empty()) stub.request.push_back(with_wildcards(Part::address, usual_form(address)));
  stub.request.push_back(with_wildcards(Part::path, path.empty() ? "/" : path));
}

std::string type_by_extension(const std::filesystem::path& file) {
  const std::string extension = absl::AsciiStrToLower(file.extension().string());
  for (const auto& [known, type] : {std::pair{".html", "text/html; charset=utf-8"},
                                    {".txt", "text/plain; charset=utf-8"},
                                    {".xml", "application/xml"},
                                    {".png", "image/png"},
                                    {".jpg", "image/jpeg"},
                                    {".jpeg", "image/jpeg"},
                                    {".webp", "image/webp"}}) {
    if (extension == known) return type;
  }
  return "application/json";
}

void read_body(const Item& table, const Reading& reading, Stub& stub) {
  const Item* file = table.find("file");
  if (const Item* body = table.find("body")) {
    if (file != nullptr) file->fail(R"(an answer has a "body" or a "file", and not both)");
    stub.body = body->text();
  }
  const std::filesystem::path path = file != nullptr ? reading.of(*file).path : "";
  if (file != nullptr) stub.body = Allowance::for_answers().read_bytes(path);
  const bool has_type = std::ranges::any_of(stub.headers, [](const HttpHeader& header) {
    return absl::EqualsIgnoreCase(header.name, "content-type");
  });
  if (!has_type && !stub.body.empty())
    stub.headers.push_back({"Content-Type", type_by_extension(path)});
}

}  // namespace

void read_answer(const Item& table, const Reading& reading) {
  table.allow(
      {"method", "url", "query", "sent", "times", "status", "headers", "body", "file", "delay_ms"});
  Stub stub{.origin = table.place};
  if (const Item* method = table.find("method"))
    stub.request.push_back(
        {Part::method, Test::equals, absl::AsciiStrToUpper(method->filled_text())});
  read_url(table.at("url"), stub);
  if (const Item* query = table.find("query")) {
    for (const Item& each : query->entries())
      stub.request.push_back(with_wildcards(Part::query, each.text(), each.key));
  }
  for (const Item& text : table.items_at("sent"))
    stub.request.push_back({Part::body, Test::contains, text.filled_text()});
  constexpr int most_times = 1'000'000;
  if (const Item* times = table.find("times")) stub.times = times->integer(1, most_times);
  if (const Item* status = table.find("status"))
    stub.status = status->integer(least_http_status, most_http_status);
  if (const Item* delay = table.find("delay_ms"))
    stub.delay_millis = delay->integer(0, longest_answer_delay_millis);
  if (const Item* headers = table.find("headers")) add_headers(*headers, stub);
  read_body(table, reading, stub);
  reading.config.add(std::move(stub));
}

}  // namespace capuchin
