#include "blame/blame.h"

#include "blame/criteria.h"
#include "blame/slice.h"
#include "blame/writers.h"

namespace capuchin::blame {

Blame::Blame(std::vector<ByteView> dex_images, std::filesystem::path platform_index,
             const translate::ProbeTable& probes)
    : dex_images_(std::move(dex_images)),
      platform_index_(std::move(platform_index)),
      probes_(probes) {}

Blame::~Blame() = default;

std::optional<Cause> Blame::cause_of(const Thrown& thrown, std::span<const Gap> gaps,
                                     ByteView hits) const {
  if (gaps.empty()) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  Execution execution(program(), hits, gaps, thrown.frames);
  return slice(execution, criteria_of(thrown, execution),
               thrown.class_name == "java.lang.NullPointerException");
}

std::vector<std::uint32_t> Blame::writers_for(const Thrown& thrown, ByteView hits) const {
  const std::scoped_lock lock(mutex_);
  Execution execution(program(), hits, {}, thrown.frames);
  return blame::writers_for(thrown, execution);
}

Program& Blame::program() const {
  if (!program_) program_ = std::make_unique<Program>(dex_images_, platform_index_, probes_);
  return *program_;
}

}  // namespace capuchin::blame
