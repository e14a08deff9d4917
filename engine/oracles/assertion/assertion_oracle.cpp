#include "oracles/oracle.h"

namespace capuchin {
namespace {

// The guard around each device reports these, since it holds the user's rules.
class AssertionOracle : public Oracle {
 public:
  Words words() const override {
    return {"Broken assertion", "broken assertion", "broken assertions",
            "A screen does not show what the configuration asserts."};
  }

  std::string identity(const Evidence& evidence) const override {
    return "assertion\n" + evidence.cause.message;
  }

  Severity severity(const Violation& /*violation*/, const Sequence& steps) const override {
    return error_unless_malformed(steps);
  }

  bool ends_the_episode() const override { return true; }
};

}  // namespace

const Oracle& assertion_oracle() {
  static const AssertionOracle oracle;
  return oracle;
}

}  // namespace capuchin
