#include "campaign/measure.h"

#include <algorithm>
#include <map>
#include <set>

namespace capuchin {
namespace {

// When something was first hit, as in ProbeHits.
struct FirstHit {
  std::uint32_t moment = 0;

  void add(std::uint32_t hit) {
    if (hit != 0 && (moment == 0 || hit < moment)) moment = hit;
  }
  explicit operator bool() const { return moment != 0; }
};

struct MethodTally {
  FirstHit hit;
  std::set<int> lines;
  std::vector<int> branch_lines;
  std::vector<bool> branches;
};

struct ClassTally {
  std::string file;
  std::map<int, FirstHit> lines;
  std::map<std::pair<std::string, std::string>, MethodTally> methods;  // by name and descriptor
};

class Tallies {
 public:
  Tallies(const translate::ProbeTable& table, const ProbeHits& hits, const Mapping* mapping)
      : table_(table), hits_(hits), mapping_(mapping) {}

  void add_class(std::uint32_t index) {
    const translate::ProbedClass probed = table_.class_at(index);
    if (mapping_ != nullptr) renamed_ = mapping_->methods_of(probed.name);
    for (std::uint32_t method = probed.methods.begin; method < probed.methods.end; ++method)
      add_method(probed, table_.method_at(method));
  }

  const std::map<std::string, ClassTally>& by_name() const { return classes_; }

 private:
  void add_method(const translate::ProbedClass& probed, const translate::ProbedMethod& method) {
    StackFrame place{std::string(probed.name), std::string(method.name),
                     std::string(probed.source_file)};
    // The types in a descriptor are renamed, and an inlined method has none.
    const std::string descriptor(mapping_ != nullptr ? "" : method.descriptor);
    for (std::uint32_t index = method.probes.begin; index < method.probes.end; ++index) {
      const std::uint32_t hit = index < hits_.first.size() ? hits_.first[index] : 0;
      const translate::Probe probe = table_.probe_at(index);
      const auto origins_of = [&](std::uint32_t line) {
        place.line = static_cast<int>(line);
        return mapping_ != nullptr ? mapping_->origins_of(place, renamed_) : std::vector{place};
      };
      if (probe.lines.empty() && index == method.probes.begin)
        add(origins_of(0).back(), descriptor, hit);
      for (const std::uint32_t line : probe.lines) {
        for (const StackFrame& origin : origins_of(line)) add(origin, descriptor, hit);
      }
      if (probe.is_branch) add_branch(origins_of(probe.branch_line).front(), descriptor, hit);
    }
  }

  void add(const StackFrame& origin, const std::string& descriptor, std::uint32_t hit) {
    ClassTally& owner = classes_[origin.class_name];
    if (owner.file.empty()) owner.file = origin.file;
    MethodTally& method = owner.methods[{origin.method, descriptor}];
    method.hit.add(hit);
    if (origin.line <= 0) return;
    method.lines.insert(origin.line);
    owner.lines[origin.line].add(hit);
  }

  void add_branch(const StackFrame& origin, const std::string& descriptor, std::uint32_t hit) {
    add(origin, descriptor, hit);
    MethodTally& method = classes_[origin.class_name].methods[{origin.method, descriptor}];
    method.branch_lines.push_back(std::max(origin.line, 0));
    method.branches.push_back(hit != 0);
  }

  const translate::ProbeTable& table_;
  const ProbeHits& hits_;
  const Mapping* mapping_;
  Mapping::Methods renamed_;
  std::map<std::string, ClassTally> classes_;
};

ClassOutline outline_of(const std::string& name, const ClassTally& tally) {
  // A build may put any word in the place of the file's name.
  const bool names_file =
      tally.file.find('.') != std::string::npos && tally.file.find('/') == std::string::npos;
  ClassOutline outline{name, names_file ? tally.file : usual_source_file(name)};
  for (const auto& [signature, method] : tally.methods) {
    outline.methods.push_back({signature.first,
                               signature.second,
                               {method.lines.begin(), method.lines.end()},
                               method.branch_lines});
  }
  return outline;
}

void add_marks(const ClassTally& tally, Marks& marks) {
  for (const auto& [number, hit] : tally.lines) marks.lines.push_back(bool(hit));
  for (const auto& [signature, method] : tally.methods) {
    marks.methods.push_back(bool(method.hit));
    marks.branches.insert(marks.branches.end(), method.branches.begin(), method.branches.end());
  }
}

std::vector<Progress> history_of(const std::vector<const ClassTally*>& own, const ProbeHits& hits,
                                 bool by_lines) {
  std::vector<std::uint64_t> gained(hits.moments.size() + 1);
  for (const ClassTally* tally : own) {
    for (const auto& [number, hit] : tally->lines) ++gained.at(hit.moment);
    for (const auto& [signature, method] : tally->methods)
      gained.at(method.hit.moment) += by_lines ? 0 : 1;
  }
  std::vector<Progress> history;
  std::uint64_t sum = 0;
  for (std::size_t moment = 1; moment < gained.size(); ++moment) {
    if (gained[moment] > 0) history.push_back({hits.moments[moment - 1], sum += gained[moment]});
  }
  return history;
}

}  // namespace

void measure_code(const translate::ProbeTable& table, const ProbeHits& hits, const AppCode& code,
                  const Mapping* mapping, Coverage& coverage) {
  const Bytes was_hit = ever_hit(hits.first);
  Tallies tallies(table, hits, mapping);
  CodeMarks& marks = coverage.marks = {};
  for (std::uint32_t index = 0; index < table.class_count(); ++index) {
    const std::string_view name = table.class_at(index).name;
    if (mapping != nullptr || code.owns(name)) {
      tallies.add_class(index);
    } else if (!is_generated_class(name)) {
      // Libraries are most of an app, and need no outline.
      table.add_marks(index, was_hit, marks.libraries);
    }
  }
  std::vector<const ClassTally*> own;
  for (const auto& [name, tally] : tallies.by_name()) {
    if (is_generated_class(name)) continue;
    add_marks(tally, code.owns(name) ? marks.own : marks.libraries);
    if (!code.owns(name)) continue;
    own.push_back(&tally);
    marks.outline.push_back(outline_of(name, tally));
  }
  coverage.history = history_of(own, hits, !marks.own.lines.empty());
  coverage.packages = code.packages;
  coverage.all_code = code.all_code;
}

}  // namespace capuchin
