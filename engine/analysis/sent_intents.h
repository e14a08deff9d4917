#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/workbench.h"

namespace capuchin::analysis {

// Follows the intents that the app's code puts together.
class SentIntents : public symbolic::Library {
 public:
  explicit SentIntents(std::string package) : package_(std::move(package)) {}

  std::optional<symbolic::Value> result_of(const symbolic::Call& call) override;
  bool is_of_interest(const symbolic::Call& call, symbolic::Method callee) const override;

  // All that the path has made. One that names no class has no component.
  static std::vector<IntentCandidate> candidates_of(const symbolic::Path& path);

  // The patterns of paths that were given to any UriMatcher.
  const std::set<std::string>& provider_paths() const { return provider_paths_; }

 private:
  std::string package_;
  std::set<std::string> provider_paths_;
};

}  // namespace capuchin::analysis
