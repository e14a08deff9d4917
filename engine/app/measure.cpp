#include "app/measure.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

#include "app/file_end.h"
#include "dex/source_map.h"
#include "model/code/generated_code.h"
#include "model/code/own_methods.h"

namespace capuchin {
namespace {

// As in CodeMarks.
constexpr std::uint32_t counting_rules = 1;

// When something was first hit, as in ProbeHits.
struct FirstHit {
  std::uint32_t moment = 0;

  void add(std::uint32_t hit) {
    if (hit != 0 && (moment == 0 || hit < moment)) moment = hit;
  }
  explicit operator bool() const { return moment != 0; }
};

struct Branch {
  int line = 0;
  bool is_taken = false;
};

struct MethodTally {
  FirstHit hit;
  std::map<int, FirstHit> lines;
  std::vector<Branch> branches;
  LineOrder order;  // only of the own code, and with a mapping

  void add_line(int line, std::uint32_t moment) {
    hit.add(moment);
    if (line > 0) lines[line].add(moment);
  }
};

struct ClassTally {
  std::string file;
  std::map<std::pair<std::string, std::string>, MethodTally> methods;  // by name and descriptor

  std::map<int, FirstHit> lines() const {
    std::map<int, FirstHit> all;
    for (const auto& [signature, method] : methods) {
      for (const auto& [line, hit] : method.lines) all[line].add(hit.moment);
    }
    return all;
  }
};

using ClassTallies = std::map<std::string, ClassTally>;

MethodTally& tally_of(ClassTallies& classes, const StackFrame& place, std::string_view descriptor) {
  ClassTally& owner = classes[place.class_name];
  if (owner.file.empty()) owner.file = place.file;
  return owner.methods[{place.method, std::string(descriptor)}];
}

// Kotlin copies the classes of an inline function for each of its callers.
bool is_inlined_copy(std::string_view class_name) {
  return class_name.find("$inlined$") != std::string_view::npos;
}

// Gives the lines of an inlined copy to the function that it was made from, and takes them out of
// the copy. The branches of a line are matched by their order.
void credit(MethodTally& original, MethodTally& copy) {
  for (const auto& entry : original.lines) {
    const int line = entry.first;
    const auto copied = copy.lines.extract(line);
    if (!copied) continue;
    original.add_line(line, copied.mapped().moment);
    std::vector<Branch*> on_line;
    for (Branch& branch : original.branches) {
      if (branch.line == line) on_line.push_back(&branch);
    }
    std::size_t next = 0;
    std::erase_if(copy.branches, [&](const Branch& branch) {
      if (branch.line == line && !on_line.empty())
        on_line[next++ % on_line.size()]->is_taken |= branch.is_taken;
      return branch.line == line;
    });
  }
}

// For Android 8 and later R8 leaves the lines out, and its mapping goes by addresses.
void take_addresses_for_lines(std::vector<translate::Probe>& probes,
                              const std::vector<Mapping::Stretch>& stretches) {
  std::map<std::uint32_t, translate::Probe*> blocks;
  for (translate::Probe& probe : probes) {
    if (!probe.is_block) continue;
    blocks.emplace(probe.address, &probe);
    probe.lines = {probe.address};
  }
  for (const Mapping::Stretch& stretch : stretches) {
    const auto address = static_cast<std::uint32_t>(std::max(stretch.first, 0));
    const auto after = blocks.upper_bound(address);
    if (after == blocks.begin()) continue;
    std::vector<std::uint32_t>& lines = std::prev(after)->second->lines;
    if (lines.back() != address) lines.push_back(address);
  }
}

// Counts what each probe stands for where the source has it.
class Tallies {
 public:
  Tallies(const translate::ProbeTable& table, const ProbeHits& hits, const AppCode& code,
          const Mapping* mapping)
      : table_(table), hits_(hits), code_(code), mapping_(mapping) {}

  void add_class(std::uint32_t index) {
    const translate::ProbedClass probed = table_.class_at(index);
    if (mapping_ != nullptr) renamed_ = mapping_->methods_of(probed.name);
    source_map_ = dex::SourceMap(mapping_ != nullptr ? "" : probed.source_map);
    for (std::uint32_t each = probed.methods.begin; each < probed.methods.end; ++each) {
      const translate::ProbedMethod method = table_.method_at(each);
      // R8 may have inlined into a bridge what it called.
      if (!method.is_bridge || mapping_ != nullptr || code_.estimate) add_method(probed, method);
    }
  }

  // The own code and the rest of the classes that were added.
  std::pair<ClassTallies, ClassTallies> finish() && {
    for (auto& [name, copies] : inlined_) {
      ClassTally& home = own_[name];
      if (home.file.empty()) home.file = copies.file;
      for (auto& [signature, copy] : copies.methods) {
        for (auto& [unused, method] : home.methods) credit(method, copy);
        // A lambda that is passed to an inline function has no code but its copies.
        if (!copy.lines.empty()) home.methods.emplace(signature, std::move(copy));
      }
    }
    return {std::move(own_), std::move(libraries_)};
  }

 private:
  struct Host {
    StackFrame place;
    std::string_view descriptor;
    bool is_own = false;  // by the estimate, if there is one
  };

  void add_method(const translate::ProbedClass& probed, const translate::ProbedMethod& method) {
    // The types in a descriptor are renamed, and an inlined method has none.
    Host host{{std::string(probed.name), std::string(method.name), std::string(probed.source_file)},
              mapping_ != nullptr ? "" : method.descriptor};
    const OwnMethod* part = code_.estimate
                                ? code_.estimate->find(probed.name, method.name, method.descriptor)
                                : nullptr;
    std::uint32_t index = method.probes.begin;
    for (const translate::Probe& probe : probes_of(method)) {
      const std::uint32_t hit = index < hits_.first.size() ? hits_.first[index] : 0;
      host.is_own = part != nullptr && part->addresses.contains(probe.address);
      if (probe.lines.empty() && (index == method.probes.begin || code_.estimate)) {
        for (const auto& [tally, line] : origins_of(host, 0)) tally->add_line(line, hit);
      }
      ++index;
      for (const std::uint32_t line : probe.lines) {
        for (const auto& [tally, real_line] : origins_of(host, line))
          tally->add_line(real_line, hit);
      }
      if (!probe.is_branch) continue;
      const Origins origins = origins_of(host, probe.branch_line);
      if (origins.empty()) continue;
      const auto& [tally, real_line] = origins.front();
      tally->add_line(real_line, hit);
      tally->branches.push_back({std::max(real_line, 0), hit != 0});
    }
  }

  // With the lines that are of use: none that R8 has made up, unless a mapping explains them.
  std::vector<translate::Probe> probes_of(const translate::ProbedMethod& method) const {
    std::vector<translate::Probe> probes;
    for (std::uint32_t index = method.probes.begin; index < method.probes.end; ++index)
      probes.push_back(table_.probe_at(index));
    const bool has_lines =
        std::ranges::any_of(probes, [](const auto& probe) { return !probe.lines.empty(); });
    if (has_lines && (!code_.estimate || code_.estimate->has_source_lines)) return probes;
    const auto renamed = renamed_.find(method.name);
    if (renamed != renamed_.end() && renamed->second.front().first >= 0) {
      take_addresses_for_lines(probes, renamed->second);
      return probes;
    }
    for (translate::Probe& probe : probes) {
      probe.lines.clear();
      probe.branch_line = 0;
    }
    return probes;
  }

  // Methods with a line of each, innermost first.
  using Origins = std::vector<std::pair<MethodTally*, int>>;

  Origins origins_of(Host& host, std::uint32_t line) {
    host.place.line = static_cast<int>(line);
    if (mapping_ == nullptr) return unmapped_origins_of(host);
    std::vector<StackFrame> frames = mapping_->origins_of(host.place, renamed_);
    if (line == 0) frames.erase(frames.begin(), frames.end() - 1);
    Origins origins;
    for (const StackFrame& frame : frames) {
      const bool is_own = code_.owns(frame.class_name) && !is_inlined_copy(frame.class_name);
      MethodTally& tally = tally_of(is_own ? own_ : libraries_, frame, "");
      if (is_own && frame.line > 0) tally.order.push_back(frame.line);
      origins.emplace_back(&tally, frame.line);
    }
    return origins;
  }

  // What Kotlin has inlined from a library is not counted.
  Origins unmapped_origins_of(const Host& host) {
    const StackFrame& place = host.place;
    const auto origin = source_map_.origin_of(place.line);
    if (!is_inlined_copy(place.class_name) &&
        (!origin || (origin->line == place.line && origin->file == place.file))) {
      ClassTallies& classes = !code_.estimate || host.is_own ? own_ : libraries_;
      return {{&tally_of(classes, place, host.descriptor), place.line}};
    }
    if (!origin || !code_.owns(origin->class_name)) return {};
    const StackFrame copy{origin->class_name,
                          std::string(simple_name(place.class_name)) + "$" + place.method,
                          origin->file};
    return {{&tally_of(inlined_, copy, host.descriptor), origin->line}};
  }

  const translate::ProbeTable& table_;
  const ProbeHits& hits_;
  const AppCode& code_;
  const Mapping* mapping_;
  Mapping::Methods renamed_;
  dex::SourceMap source_map_{""};
  ClassTallies own_;
  ClassTallies libraries_;
  ClassTallies inlined_;  // copies of the app's own code, under the classes that they come from
};

void leave_out_lines_past_file_ends(ClassTallies& classes) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<MethodTally*>> files;
  for (auto& [name, tally] : classes) {
    if (!tally.file.ends_with(".kt")) continue;
    for (auto& [signature, method] : tally.methods)
      files[{package_of(name), tally.file}].push_back(&method);
  }
  for (const auto& [file, methods] : files) {
    std::vector<LineOrder> orders;
    orders.reserve(methods.size());
    for (MethodTally* method : methods) orders.push_back(std::move(method->order));
    const std::optional<int> past = first_inlined_line(orders);
    if (!past) continue;
    for (MethodTally* method : methods) {
      method->lines.erase(method->lines.lower_bound(*past), method->lines.end());
      std::erase_if(method->branches, [&](Branch each) { return each.line >= *past; });
    }
  }
}

bool has_lines(const ClassTallies& classes) {
  return std::ranges::any_of(classes,
                             [](const auto& each) { return !each.second.lines().empty(); });
}

// In an app with line numbers, what has none was added by a compiler, and lcov cannot list it.
void leave_out_generated(ClassTallies& classes) {
  std::unordered_set<std::string> names;
  for (const auto& [name, tally] : classes) names.insert(name);
  const HasClass has_class = [&](std::string_view name) {
    return names.contains(std::string(name));
  };
  std::erase_if(classes,
                [&](const auto& each) { return is_generated_class(each.first, has_class); });
  const bool needs_lines = has_lines(classes);
  for (auto& entry : classes) {
    std::erase_if(entry.second.methods, [&](const auto& each) {
      const auto& [name, descriptor] = each.first;
      return is_generated_method(entry.first, name, descriptor) ||
             (needs_lines && each.second.lines.empty());
    });
    for (auto& [signature, method] : entry.second.methods)
      std::erase_if(method.branches, [&](Branch each) { return needs_lines && each.line == 0; });
  }
  std::erase_if(classes, [](const auto& each) { return each.second.methods.empty(); });
}

// A build may put any word in the place of the file's name.
std::string file_of(const std::string& name, const ClassTally& tally) {
  const bool names_file =
      tally.file.find('.') != std::string::npos && tally.file.find('/') == std::string::npos;
  return names_file ? tally.file : usual_source_file(name);
}

ClassOutline outline_of(const std::string& name, const ClassTally& tally) {
  ClassOutline outline{name, file_of(name, tally)};
  for (const auto& [signature, method] : tally.methods) {
    ClassOutline::Method& added = outline.methods.emplace_back();
    std::tie(added.name, added.descriptor) = signature;
    for (const auto& [line, hit] : method.lines) added.lines.push_back(line);
    for (const Branch& branch : method.branches) added.branch_lines.push_back(branch.line);
  }
  return outline;
}

void add_marks(const ClassTally& tally, Marks& marks) {
  for (const auto& [number, hit] : tally.lines()) marks.lines.push_back(bool(hit));
  for (const auto& [signature, method] : tally.methods) {
    marks.methods.push_back(bool(method.hit));
    for (const Branch& branch : method.branches) marks.branches.push_back(branch.is_taken);
  }
}

std::vector<Progress> history_of(const ClassTallies& own, const ProbeHits& hits) {
  std::map<std::tuple<std::string_view, std::string, int>, FirstHit> lines;  // each file's once
  for (const auto& [name, tally] : own) {
    const std::string file = file_of(name, tally);
    for (const auto& [number, hit] : tally.lines())
      lines[{package_of(name), file, number}].add(hit.moment);
  }
  std::vector<std::uint64_t> gained(hits.moments.size() + 1);
  for (const auto& [place, hit] : lines) ++gained.at(hit.moment);
  for (const auto& [name, tally] : own) {
    for (const auto& [signature, method] : tally.methods)
      gained.at(method.hit.moment) += lines.empty() ? 1 : 0;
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
  Tallies tallies(table, hits, code, mapping);
  CodeMarks& marks = coverage.marks = {.counting_rules = counting_rules};
  for (std::uint32_t index = 0; index < table.class_count(); ++index) {
    const std::string_view name = table.class_at(index).name;
    if (mapping != nullptr || code.owns(name)) {
      tallies.add_class(index);
    } else if (!is_generated_class(name)) {
      // Libraries are most of an app, and need no outline.
      table.add_marks(index, was_hit, marks.libraries);
    }
  }
  auto [own, libraries] = std::move(tallies).finish();
  if (code.estimate && !code.estimate->has_source_lines) marks.libraries.lines.clear();
  for (const auto& [name, tally] : libraries) {
    if (!is_generated_class(name)) add_marks(tally, marks.libraries);
  }
  if (mapping != nullptr) leave_out_lines_past_file_ends(own);
  leave_out_generated(own);
  for (const auto& [name, tally] : own) {
    add_marks(tally, marks.own);
    marks.outline.push_back(outline_of(name, tally));
  }
  coverage.history = history_of(own, hits);
  coverage.packages = code.packages;
  coverage.all_code = code.all_code;
  coverage.is_estimated = code.estimate != nullptr;
}

}  // namespace capuchin
