#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "app/app_under_test.h"
#include "report/report.h"
#include "search/episode.h"
#include "search/shared_state.h"

namespace capuchin {

// Lists the actions on the screen, and takes the ones that a person chooses.
class Shell {
 public:
  Shell(Device& device, const AppUnderTest& under_test, AppIdentity app, Sequence start,
        std::ostream& out);

  // Until "quit", or the end of the input.
  void run(std::istream& in);

 private:
  void obey(const std::string& command, const std::string& argument);
  void start_with(const std::vector<Event>& events);
  void take(const std::string& number, const std::string& value);
  void show();
  void say(const std::string& line);

  Device& device_;
  const AppUnderTest& under_test_;
  AppIdentity app_;
  Sequence start_;
  std::ostream& out_;
  Budget budget_{std::nullopt};
  SharedState shared_;
  Random random_{1};
  std::optional<Discoveries> discoveries_;
  std::size_t told_ = 0;  // of their buckets
  std::optional<Episode> episode_;
  std::vector<std::vector<Event>> choices_;
};

}  // namespace capuchin
