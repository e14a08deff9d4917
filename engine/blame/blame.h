#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "base/bytes.h"
#include "blame/gap.h"

namespace capuchin::translate {
class ProbeTable;
}

namespace capuchin::blame {

class Program;

// Tells whether a crash comes of a value that the runtime made up or withheld. Any thread may ask.
class Blame {
 public:
  // The dex files and the table must outlive it. They are read at the first question.
  Blame(std::vector<ByteView> dex_images, std::filesystem::path platform_index,
        const translate::ProbeTable& probes);
  Blame(const Blame&) = delete;
  Blame& operator=(const Blame&) = delete;
  ~Blame();

  // `gaps` and `hits` are those of the process that crashed: a byte for each probe, which is not
  // zero if it was hit. Nothing if the crash is the app's.
  std::optional<Cause> cause_of(const Thrown& thrown, std::span<const Gap> gaps,
                                ByteView hits) const;
  // As in blame/writers.h.
  std::vector<std::uint32_t> writers_for(const Thrown& thrown, ByteView hits) const;

 private:
  Program& program() const;

  std::vector<ByteView> dex_images_;
  std::filesystem::path platform_index_;
  const translate::ProbeTable& probes_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Program> program_;
};

}  // namespace capuchin::blame
