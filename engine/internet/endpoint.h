#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "internet/message.h"

namespace capuchin {

// What a request shares with all others that expect the same kind of answer.
struct Endpoint {
  std::string name;                    // "GET api.example.com/items/{}"
  std::string key;                     // the name, with the names of the query's parameters
  std::string extension;               // of the path, in lower case
  std::string collection;              // the host and the path, without a variable at its end
  std::vector<std::string> variables;  // the segments that {} stands for
  Parameters parameters;               // of the query, a form, or JSON; a JSON value is as its text
  bool is_picture = false;
};

// A segment of the path is a variable if it looks like an id, or is among the `inputs`, which are
// in lower case.
Endpoint endpoint_of(const HttpRequest& request, const std::set<std::string>& inputs);

}  // namespace capuchin
