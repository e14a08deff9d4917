#pragma once

#include <string>
#include <vector>

#include "model/code/intent_map.h"
#include "package/apk.h"

namespace capuchin::analysis {

// One for each action, and for each of a few of its links. Those that need a file are left out.
std::vector<Intent> invited_by(const IntentFilter& filter);

// Whether a browser or a share sheet could hand the intent to a component with this filter.
bool takes(const IntentFilter& filter, const Intent& intent);

// Those of Navigation's graphs, which have the query parameters that the manifest lacks.
void add_navigation_links(const Apk& apk, IntentMap& map);

struct LinkParts {
  std::string scheme;
  std::string host;
  int port = -1;
  std::string path;
  std::string query;
  std::string fragment;

  static LinkParts of(const std::string& link);
  std::string joined() const;
};

}  // namespace capuchin::analysis
