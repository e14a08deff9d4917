#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/servers/schema.h"
#include "model/servers/stub.h"

namespace capuchin {

class RealServers;

// What all phones of a run are answered from.
struct AnswerSources {
  std::vector<Stub> stubs;  // in the order of their ranks
  ApiDescription api;
  std::shared_ptr<RealServers> real_servers;  // may be null
  // Those among the app's constants. It is called only once the app has refused a date.
  std::function<std::vector<std::string>()> date_patterns;
};

}  // namespace capuchin
