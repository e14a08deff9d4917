#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/servers/fault.h"

namespace capuchin {

// From the least to the most that is known of an endpoint. Saved runs hold the names.
enum class AnswerSource : std::uint8_t {
  none,
  unread,  // invented, but no parser was seen to read it
  invented,
  built_in,  // as any server of its kind would answer, such as Firebase Auth
  schema,    // invented within the user's OpenAPI file
  given,
  real
};

constexpr bool is_made_up(AnswerSource source) {
  return source == AnswerSource::unread || source == AnswerSource::invented ||
         source == AnswerSource::schema;
}

// One request to the simulated internet.
struct Exchange {
  std::string endpoint;  // "GET api.example.com/items/{}"
  AnswerSource source = AnswerSource::none;
  std::string origin;  // file:line, if the user gave the answer
  bool met_fault = false;
  std::shared_ptr<const std::vector<Fault>> faults;  // worth a try here, the likeliest first
};

struct EndpointUse {
  std::string endpoint;
  AnswerSource source = AnswerSource::none;
  std::string origin;
  std::uint64_t requests = 0;
  std::uint64_t faults = 0;  // the requests that met one
};

// Keeps the list in the order of the names. Those come from the app, so there may be no end to
// them.
inline void add_use(std::vector<EndpointUse>& all, const EndpointUse& use) {
  constexpr std::size_t max_endpoints = 300;
  auto known = std::ranges::lower_bound(all, use.endpoint, {}, &EndpointUse::endpoint);
  if (known == all.end() || known->endpoint != use.endpoint) {
    if (all.size() < max_endpoints) all.insert(known, use);
    return;
  }
  known->requests += use.requests;
  known->faults += use.faults;
  if (use.source <= known->source) return;
  known->source = use.source;
  known->origin = use.origin;
}

// What a finding owes to the servers' answers. Saved runs hold the names.
enum class Reliance : std::uint8_t {
  none,         // no answer on its way was made up
  independent,  // it happens also if nothing is made up
  fault,        // it needs one that the server can have
  way,          // made-up answers lead to it, but their values do not cause it
  odd_answer,   // it needs a speculative fault
  unclear,      // it needs made-up answers, and changing their values does not end it
  values,       // the same, and it is of a kind that wrong values cause
};

}  // namespace capuchin
