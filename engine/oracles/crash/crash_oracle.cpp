#include "oracles/oracle.h"
#include "oracles/stack_identity.h"

namespace capuchin {
namespace {

class CrashOracle : public Oracle {
 public:
  Words words() const override {
    return {"Crash", "crash", "crashes", "An uncaught exception ends the app."};
  }

  std::string identity(const Evidence& evidence) const override {
    const bool is_out_of_memory = evidence.scheme == IdScheme::current &&
                                  evidence.cause.class_name == "java.lang.OutOfMemoryError";
    return "crash\n" + stack_identity(evidence, is_out_of_memory);
  }

  Severity severity(const Violation& /*violation*/, const Sequence& steps) const override {
    return error_unless_malformed(steps);
  }

  std::optional<Violation> observe(const Screen& /*before*/,
                                   const Observation& after) const override {
    const std::optional<Crash>& crash = after.crash;
    if (!crash || crash->is_hang || !crash->limit.empty()) return std::nullopt;
    return Violation{FindingKind::crash, crash->thread, crash->chain};
  }

  bool ends_the_episode() const override { return true; }
};

}  // namespace

const Oracle& crash_oracle() {
  static const CrashOracle oracle;
  return oracle;
}

}  // namespace capuchin
