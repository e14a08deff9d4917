#include "oracles/oracle.h"
#include "oracles/stack_identity.h"

namespace capuchin {
namespace {

class HangOracle : public Oracle {
 public:
  Words words() const override {
    return {"Hang", "hang", "hangs", "The app's main thread stops answering."};
  }

  std::string identity(const Evidence& evidence) const override {
    return "hang\n" + stack_identity(evidence, true);
  }

  Severity severity(const Violation& /*violation*/, const Sequence& steps) const override {
    return error_unless_malformed(steps);
  }

  std::optional<Violation> observe(const Screen& /*before*/,
                                   const Observation& after) const override {
    const std::optional<Crash>& crash = after.crash;
    if (!crash || !crash->is_hang || !crash->limit.empty()) return std::nullopt;
    return Violation{FindingKind::hang, crash->thread, crash->chain};
  }

  bool ends_the_episode() const override { return true; }
};

}  // namespace

const Oracle& hang_oracle() {
  static const HangOracle oracle;
  return oracle;
}

}  // namespace capuchin
