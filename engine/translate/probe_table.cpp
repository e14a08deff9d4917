#include "translate/probe_table.h"

#include <bit>
#include <map>

#include "base/little_endian.h"

namespace capuchin::translate {
namespace {

constexpr std::string_view magic = "coverage";

// A record's children start at its `first_child`, and end where the next record's start.
enum Column : std::uint8_t {
  first_child = 0,
  name_text = 1,
  source_text = 2,
  source_map_text = 3,
  class_columns = 4,
  descriptor_text = 2,
  owner_class = 3,
  bridge_flag = 4,
  method_columns = 5,
  owner_method = 1,
  probe_flags = 2,
  line_of_branch = 3,
  probe_address = 4,
  probe_columns = 5,
};

constexpr std::uint32_t block_flag = 1;
constexpr std::uint32_t branch_flag = 2;

IndexRange children(const Records& parents, std::uint32_t index, const Records& all_children) {
  return {parents.at(index, first_child),
          index + 1 < parents.size() ? parents.at(index + 1, first_child) : all_children.size()};
}

std::uint32_t record_count(const std::vector<std::uint32_t>& numbers, std::uint32_t columns) {
  return static_cast<std::uint32_t>(numbers.size() / columns);
}

void append_records(std::string& out, const std::vector<std::uint32_t>& numbers,
                    std::uint32_t columns) {
  append_little_endian<4>(out, record_count(numbers, columns));
  static_assert(std::endian::native == std::endian::little);
  out.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(numbers[0]));
}

}  // namespace

ProbeTable::ProbeTable(const std::filesystem::path& path)
    : file_(path), texts_(after_magic(file_.bytes(), magic)) {
  classes_ = Records(texts_, class_columns);
  methods_ = Records(texts_, method_columns);
  probes_ = Records(texts_, probe_columns);
  lines_ = Records(texts_, 1);
}

ProbedClass ProbeTable::class_at(std::uint32_t index) const {
  return {.name = text_at(texts_, classes_.at(index, name_text)),
          .source_file = text_at(texts_, classes_.at(index, source_text)),
          .source_map = text_at(texts_, classes_.at(index, source_map_text)),
          .methods = children(classes_, index, methods_)};
}

ProbedMethod ProbeTable::method_at(std::uint32_t index) const {
  return {.class_index = methods_.at(index, owner_class),
          .name = text_at(texts_, methods_.at(index, name_text)),
          .descriptor = text_at(texts_, methods_.at(index, descriptor_text)),
          .is_bridge = methods_.at(index, bridge_flag) != 0,
          .probes = children(methods_, index, probes_)};
}

Probe ProbeTable::probe_at(std::uint32_t index) const {
  const std::uint32_t flags = probes_.at(index, probe_flags);
  Probe probe{.method_index = probes_.at(index, owner_method),
              .is_block = (flags & block_flag) != 0,
              .is_branch = (flags & branch_flag) != 0,
              .address = probes_.at(index, probe_address),
              .branch_line = probes_.at(index, line_of_branch)};
  const IndexRange lines = children(probes_, index, lines_);
  for (std::uint32_t i = lines.begin; i < lines.end; ++i) probe.lines.push_back(lines_.at(i));
  return probe;
}

void ProbeTable::add_marks(std::uint32_t class_index, ByteView hits, Marks& marks) const {
  const auto was_hit = [&](std::uint32_t probe) { return probe < hits.size() && hits[probe] != 0; };
  std::map<std::uint32_t, bool> lines;
  const IndexRange methods = children(classes_, class_index, methods_);
  for (std::uint32_t method = methods.begin; method < methods.end; ++method) {
    const IndexRange probes = children(methods_, method, probes_);
    marks.methods.push_back(was_hit(probes.begin));
    for (std::uint32_t i = probes.begin; i < probes.end; ++i) {
      const Probe probe = probe_at(i);
      if (probe.is_branch) marks.branches.push_back(was_hit(i));
      for (const std::uint32_t line : probe.lines) lines[line] |= was_hit(i);
    }
  }
  for (const auto& [line, covered] : lines) marks.lines.push_back(covered);
}

std::uint32_t ProbeTableWriter::add_text(std::string_view text) {
  const auto offset = static_cast<std::uint32_t>(texts_.size());
  texts_.append(text).push_back('\0');
  return offset;
}

void ProbeTableWriter::add_class(std::string_view name, std::string_view source_file,
                                 std::string_view source_map) {
  classes_.insert(classes_.end(), {record_count(methods_, method_columns), add_text(name),
                                   add_text(source_file), add_text(source_map)});
}

void ProbeTableWriter::add_method(std::string_view name, std::string_view descriptor,
                                  bool is_bridge, const std::vector<Probe>& probes) {
  const std::uint32_t method = record_count(methods_, method_columns);
  methods_.insert(methods_.end(), {probe_count(), add_text(name), add_text(descriptor),
                                   record_count(classes_, class_columns) - 1, is_bridge ? 1U : 0U});
  for (const Probe& probe : probes) {
    const std::uint32_t flags =
        (probe.is_block ? block_flag : 0) | (probe.is_branch ? branch_flag : 0);
    probes_.insert(probes_.end(),
                   {record_count(lines_, 1), method, flags, probe.branch_line, probe.address});
    lines_.insert(lines_.end(), probe.lines.begin(), probe.lines.end());
  }
}

std::uint32_t ProbeTableWriter::probe_count() const { return record_count(probes_, probe_columns); }

std::string ProbeTableWriter::bytes() const {
  std::string out(magic);
  out.reserve(magic.size() + texts_.size() +
              4 * (4 + classes_.size() + methods_.size() + probes_.size() + lines_.size()));
  append_records(out, classes_, class_columns);
  append_records(out, methods_, method_columns);
  append_records(out, probes_, probe_columns);
  append_records(out, lines_, 1);
  out += texts_;
  return out;
}

}  // namespace capuchin::translate
