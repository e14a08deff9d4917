#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "explore/trace.h"
#include "model/finding.h"
#include "model/limits.h"

namespace capuchin {

// A crash that exploring met.
struct Sighting {
  Symptom symptom;
  std::string found_by;
  std::size_t job = 0;  // that met it first
  std::uint64_t count = 0;
  std::vector<Trace> traces;  // the shortest few that end in it, shortest first
};

// What all jobs have found so far. Thread-safe.
class Discoveries {
 public:
  void add_crash(const Symptom& symptom, const Trace& trace, std::string_view found_by,
                 std::size_t job);
  void add_screen(const Screen& screen, const ScreenState& state);
  // The runtime fell short on that screen.
  void add_limit(const Screen& screen, bool ended_app);
  // Returns whether any of the probes is new.
  bool add_probes(ByteView probes);

  std::vector<Sighting> sightings() const;  // in the order found
  std::size_t crash_count() const;
  std::set<std::string> activities() const;
  std::size_t layout_count() const;
  bool saw_widgets() const;
  OutOfReach out_of_reach() const;
  Bytes probes() const;

 private:
  mutable std::mutex mutex_;
  std::vector<Sighting> sightings_;
  std::set<std::string> activities_;
  std::set<Fingerprint> layouts_;
  bool saw_widgets_ = false;
  OutOfReach out_of_reach_;
  Bytes probes_;
};

}  // namespace capuchin
