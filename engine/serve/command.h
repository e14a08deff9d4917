#pragma once

#include <fmt/core.h>

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "serve/virtual_phone.h"

namespace capuchin::serve {

// What all of a daemon's streams share.
struct Service {
  VirtualPhone& phone;
  std::set<std::string> without;  // commands and features
  std::function<bool()> is_over;
};

// A command's standard streams.
struct Streams {
  std::function<std::string()> read;  // some more; nothing at the end
  std::function<void(std::string_view)> out;
  std::function<void(std::string_view)> err;
  std::function<bool(int millis)> stays;  // waits, and tells whether the caller is still there
};

using Words = std::vector<std::string>;

// One run of a command. It fails by throwing Error.
class Call {
 public:
  Call(VirtualPhone& given_phone, Words words, Streams given_streams)
      : phone(given_phone), streams(std::move(given_streams)), words_(std::move(words)) {}

  // These take what they find off the arguments.
  bool flag(std::string_view name);
  std::optional<std::string> option(std::string_view name);
  std::string next(std::string_view what);
  int next_number(std::string_view what);
  Words rest() { return std::exchange(words_, {}); }

  bool has_more() const { return !words_.empty(); }
  void drop_flags();
  std::string read_all(std::size_t most = Storage::capacity) const;

  template <typename... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) const {
    streams.out(fmt::format(format, std::forward<Values>(values)...) + "\n");
  }

  VirtualPhone& phone;
  Streams streams;
  int status = 0;

 private:
  Words words_;
};

using Commands = std::map<std::string, void (*)(Call&), std::less<>>;

Commands activity_commands();
Commands file_commands();
Commands package_commands();
Commands screen_commands();
Commands status_commands();

}  // namespace capuchin::serve
