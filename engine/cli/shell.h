#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "campaign/subject.h"
#include "explore/episode.h"
#include "explore/knowledge.h"
#include "report/report.h"

namespace capuchin {

// Lists the actions on the screen, and takes the ones that a person chooses.
class Shell {
 public:
  Shell(Device& device, const Subject& subject, AppIdentity app, Sequence start, std::ostream& out);

  // Until "quit", or the end of the input.
  void run(std::istream& in);

 private:
  void obey(const std::string& command, const std::string& argument);
  void start_with(const std::vector<Event>& events);
  void take(const std::string& number, const std::string& value);
  void show();
  void say(const std::string& line);

  Device& device_;
  const Subject& subject_;
  AppIdentity app_;
  Sequence start_;
  std::ostream& out_;
  Budget budget_{std::nullopt};
  Knowledge knowledge_;
  Random random_{1};
  std::optional<Discoveries> discoveries_;
  std::size_t told_ = 0;  // of their sightings
  std::optional<Episode> episode_;
  std::vector<std::vector<Event>> choices_;
};

}  // namespace capuchin
