#include <fmt/format.h>
#include <re2/re2.h>

#include <sstream>

#include "serve/command.h"

namespace capuchin::serve {
namespace {

[[noreturn]] void miss(const std::string& path) {
  throw Error(path + ": No such file or directory");
}

// Of the files that are named, or else of the input.
std::string content_for(Call& call) {
  if (!call.has_more()) return call.read_all();
  std::string all;
  for (const std::string& path : call.rest()) {
    const std::optional<std::string> content = call.phone.storage().read(path);
    if (!content) miss(path);
    all += *content;
  }
  return all;
}

void cat(Call& call) { call.streams.out(content_for(call)); }

void echo(Call& call) {
  const bool ends_line = !call.flag("-n");
  call.streams.out(fmt::format("{}{}", fmt::join(call.rest(), " "), ends_line ? "\n" : ""));
}

void grep(Call& call) {
  RE2::Options options;
  options.set_case_sensitive(!call.flag("-i"));
  options.set_literal(call.flag("-F"));
  options.set_log_errors(false);
  const bool inverts = call.flag("-v");
  call.flag("-E");
  const RE2 pattern(call.next("the pattern"), options);
  if (!pattern.ok()) throw Error(pattern.error());
  call.status = 1;
  std::istringstream lines(content_for(call));
  for (std::string line; std::getline(lines, line);) {
    if (RE2::PartialMatch(line, pattern) == inverts) continue;
    call.print("{}", line);
    call.status = 0;
  }
}

void ls(Call& call) {
  call.drop_flags();
  for (const std::string& path : call.has_more() ? call.rest() : Words{"/"}) {
    const std::optional<Words> names = call.phone.storage().list(path);
    if (!names && !call.phone.storage().read(path)) miss(path);
    for (const std::string& name : names.value_or(Words{path})) call.print("{}", name);
  }
}

void rm(Call& call) {
  const bool forces = call.flag("-f") || call.flag("-rf");
  call.drop_flags();
  for (const std::string& path : call.rest()) {
    if (!call.phone.storage().remove(path) && !forces) miss(path);
  }
}

}  // namespace

Commands file_commands() {
  return {{"cat", cat},
          {"echo", echo},
          {"grep", grep},
          {"ls", ls},
          {"rm", rm},
          {"true", [](Call& call) { call.status = 0; }},
          {"false", [](Call& call) { call.status = 1; }}};
}

}  // namespace capuchin::serve
