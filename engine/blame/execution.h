#pragma once

#include <map>
#include <span>

#include "blame/gap.h"
#include "blame/program.h"

namespace capuchin::blame {

// The calls that led to a place, as far as they are known. The innermost is the last.
using CallStack = std::vector<Site>;

// What one process has run, by its probes, and where in that it met gaps.
class Execution {
 public:
  // All must outlive it. `crash` is the stack at which the process ended.
  Execution(Program& program, ByteView hits, std::span<const Gap> gaps,
            std::span<const StackFrame> crash);

  Program& program() { return program_; }
  std::span<const Gap> gaps() const { return gaps_; }

  bool entered(Method method);
  bool entered(const Body& body, dex::BlockId block) const {
    return hits_[body.probes[block]] != 0;
  }
  // The methods that a call may have run.
  std::vector<Method> entered_targets(const Site& call);
  bool ran(const Site& site);
  // The call in an entered block that has only ever thrown.
  std::optional<Site> failed_call(const Body& body, dex::BlockId block);
  bool has_instance(const dex::ClassDef& type);

  // The instructions in entered blocks that a frame of the APK may stand for. `callee` is the
  // frame above it, if there is one.
  Sites sites_of(const StackFrame& frame, const StackFrame* callee);

  // The gap that has given a call its result or its exception.
  const Gap* gap_at(const Site& call, const CallStack& callers) const;
  // The gap whose exception a move-exception has taken.
  const Gap* gap_caught_at(const Site& handler) const;

 private:
  struct PlacedGap {
    const Gap* gap;
    std::vector<Sites> calls;  // of each of the APK's frames, innermost first
    std::size_t reach = 0;     // the frame that caught its exception
  };

  void place(const Gap& gap);
  std::optional<Site> catcher_of(const Site& thrower, std::string_view exception) const;
  std::optional<Site> rethrow_of(const Site& handler) const;
  Sites catchers_of(const PlacedGap& placed) const;
  bool has_completed(const Body& body, dex::BlockId block) const;
  bool has_returned(Method method);
  bool never_returned(const Site& call);

  Program& program_;
  ByteView hits_;
  std::span<const Gap> gaps_;
  std::vector<PlacedGap> placed_;
  std::map<Site, bool> thrown_at_;  // by a gap; true where it was caught
  std::unordered_map<Method, bool> returned_;
  int depth_ = 0;  // of has_returned
};

}  // namespace capuchin::blame
