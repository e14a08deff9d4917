#include "oracles/oracle.h"

namespace capuchin {
namespace {

// The worker reports these. An app may well mean to end itself, and steps can go on after that.
class ExitOracle : public Oracle {
 public:
  Words words() const override {
    return {"Exit", "exit", "exits", "The app ends its own process."};
  }

  std::string identity(const Evidence& evidence) const override {
    return crash_oracle().identity(evidence);
  }

  Severity severity(const Violation& /*violation*/, const Sequence& /*steps*/) const override {
    return Severity::note;
  }

  bool can_fail_a_run() const override { return false; }
};

}  // namespace

const Oracle& exit_oracle() {
  static const ExitOracle oracle;
  return oracle;
}

}  // namespace capuchin
