#pragma once

#include <unordered_set>

#include "analysis/links.h"
#include "analysis/workbench.h"

namespace capuchin::analysis {

// Makes inputs of the parts of the intent that a component is started with.
class ReceivedIntent : public symbolic::Library {
 public:
  // `usual` has the action and the data to take where a path leaves them open. `readers` are the
  // methods that get to the intent by themselves; it must outlive this.
  ReceivedIntent(Intent usual, std::string package,
                 const std::unordered_set<symbolic::Method>& readers)
      : usual_(std::move(usual)),
        link_(LinkParts::of(usual_.data)),
        package_(std::move(package)),
        readers_(readers) {}

  static symbolic::Value add_to(symbolic::Path& path);

  std::optional<symbolic::Value> result_of(const symbolic::Call& call) override;
  bool is_of_interest(const symbolic::Call& call, symbolic::Method callee) const override;

  // The intent that takes this path.
  IntentCandidate candidate_of(const symbolic::Path& path) const;

  // The path has the component end itself.
  static constexpr auto finishes = "finishes";

 private:
  symbolic::Value of_intent(const symbolic::Call& call) const;
  symbolic::Value of_uri(const symbolic::Call& call) const;
  std::string link_for(const symbolic::Path& path) const;

  Intent usual_;
  LinkParts link_;
  std::string package_;
  const std::unordered_set<symbolic::Method>& readers_;
};

}  // namespace capuchin::analysis
