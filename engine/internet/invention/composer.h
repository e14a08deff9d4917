#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "internet/endpoint.h"
#include "internet/invention/answer_model.h"
#include "model/servers/fault.h"

namespace capuchin {

// A key of each object whose fields are still open. With the shape's number it is a probe, which no
// parser knows and each must look up.
constexpr std::string_view shape_mark = "_capuchin";

std::string without_marks(std::string body);

// What the app has changed on the servers since its install.
struct Changes {
  struct Item {
    std::map<std::string, std::string> values;  // by their keys in snake case
    bool is_new = false;
    bool is_deleted = false;
  };

  std::map<std::string, std::map<std::int64_t, Item>> collections;
  std::set<std::string> counting_from_zero;               // endpoints, of their pages
  std::map<std::string, std::set<std::int64_t>> offsets;  // that were asked of each endpoint
};

struct Composition {
  std::string body;
  std::set<ShapeId> shapes;
  std::set<std::pair<std::string, ShapeId>> texts;
  std::set<ShapeId> at_the_top;
  std::vector<Fault> edits;  // the likeliest to occur first
};

// Makes an answer in JSON or XML, and notes what the request changes.
Composition compose(const AnswerModel& model, const EndpointModel& of, const HttpRequest& request,
                    const Endpoint& endpoint, Changes& changes);
Composition compose_xml(const AnswerModel& model, const EndpointModel& of,
                        const Endpoint& endpoint);

}  // namespace capuchin
