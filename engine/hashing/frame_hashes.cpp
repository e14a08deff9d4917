#include "hashing/frame_hashes.h"

#include <algorithm>
#include <set>

#include "dex/code/lines.h"
#include "dex/code/scan.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "dex/source_map.h"
#include "model/code/app_code.h"
#include "model/code/generated_code.h"

namespace capuchin::hashing {
namespace {

using SourceLine = FrameHashes::SourceLine;
using Instructions = std::vector<dex::DecodedInstruction>;

SourceLine source_line(const StackFrame& frame) {
  return {frame.class_name, frame.method, frame.line};
}

// The ranges of addresses that a jump leads back over, those that overlap as one.
std::map<std::uint32_t, std::uint32_t> outermost_loops(const Instructions& instructions) {
  std::map<std::uint32_t, std::uint32_t> last_by_first;
  for (const dex::DecodedInstruction& each : instructions) {
    const std::uint32_t address = each.instruction.address;
    for (std::uint32_t first : each.targets) {
      if (first > address) continue;
      while (!last_by_first.empty() && last_by_first.rbegin()->second >= first) {
        first = std::min(first, last_by_first.rbegin()->first);
        last_by_first.erase(last_by_first.rbegin()->first);
      }
      last_by_first[first] = address;
    }
  }
  return last_by_first;
}

class TableBuilder {
 public:
  TableBuilder(const Mapping* mapping, SourceNames& names) : mapping_(mapping), names_(names) {}

  void add_class(const dex::ClassDef& definition) {
    const std::string name = dex::java_name(definition.type);
    if (mapping_ != nullptr) renamed_ = mapping_->methods_of(name);
    for (const dex::MethodDef& method : definition.methods) {
      const Instructions instructions = dex::instructions_of(*definition.file, method);
      if (instructions.empty()) continue;
      add_method({name, dex::to_utf8(method.ref.name)}, instructions,
                 dex::read_code_item(*definition.file, method.code_offset));
    }
  }

  FrameHashes::Table build() const {
    std::vector<const decltype(words_)::value_type*> by_number;
    by_number.reserve(words_.size());
    for (const auto& line : words_) by_number.push_back(&line);
    std::ranges::stable_sort(by_number, {}, [](auto* line) { return std::get<int>(line->first); });

    FrameHashes::Table table;
    std::map<Fingerprint, int> seen;
    for (const auto* each : by_number) {
      const auto& [line, words] = *each;
      Fingerprint hash =
          fingerprint(without_numbering(std::get<0>(line)), without_numbering(std::get<1>(line)));
      for (const std::string& word : words) hash = mixed(hash, word);
      hash = mixed(hash, seen[hash]++);
      table[line] = {hash, hash};
    }
    for (const std::set<SourceLine>& loop : loops_) {
      Fingerprint sum = 0;
      for (const SourceLine& line : loop) sum += table[line].line;
      for (const SourceLine& line : loop) table[line].loop = sum;
    }
    return table;
  }

 private:
  // Registers, numbers and owners differ between builds of one source, and say little.
  std::string word_of(const dex::Instruction& instruction) {
    if (instruction.op == dex::Op::const_string) return std::string(instruction.text);
    if (instruction.op == dex::Op::new_instance || instruction.op == dex::Op::check_cast)
      return without_numbering(names_.type(instruction.text));
    return without_numbering(names_.member(instruction.member));
  }

  void add_method(StackFrame frame, const Instructions& instructions, const dex::CodeItem& code) {
    const auto loops = outermost_loops(instructions);
    std::map<std::uint32_t, std::set<SourceLine>> lines_of_loop;
    std::vector<StackFrame> origins;
    // These lead up to a call, which may have a line of its own.
    std::set<std::string> arguments;
    for (const dex::DecodedInstruction& each : instructions) {
      const dex::Instruction& instruction = each.instruction;
      const int line = dex::line_at(code, instruction.address);
      if (origins.empty() || line != frame.line) {
        frame.line = line;
        origins = mapping_ != nullptr ? mapping_->origins_of(frame, renamed_) : std::vector{frame};
      }
      std::set<std::string>& words = words_[source_line(origins.front())];
      const std::string word = word_of(instruction);
      if (!word.empty()) words.insert(word);
      if (instruction.op == dex::Op::const_string && mapping_ == nullptr) arguments.insert(word);
      if (dex::is_invoke(instruction.op)) words.merge(std::exchange(arguments, {}));
      // A call counts the same whether or not R8 has inlined it.
      for (std::size_t depth = 1; depth < origins.size(); ++depth)
        words_[source_line(origins[depth])].insert(without_numbering(origins[depth - 1].method));

      const auto loop = loops.upper_bound(instruction.address);
      if (loop == loops.begin() || std::prev(loop)->second < instruction.address) continue;
      for (const StackFrame& origin : origins)
        lines_of_loop[std::prev(loop)->first].insert(source_line(origin));
    }
    for (auto& [first, lines] : lines_of_loop) loops_.push_back(std::move(lines));
  }

  const Mapping* mapping_;
  SourceNames& names_;
  Mapping::Methods renamed_;
  std::map<SourceLine, std::set<std::string>> words_;
  std::vector<std::set<SourceLine>> loops_;
};

}  // namespace

void FrameHashes::list_classes() {
  files_ = dex::read_files(dex::images_of(apk_));
  for (const dex::DexFile& file : files_) {
    for (std::uint32_t index = 0; index < file.class_count(); ++index) {
      const std::string family = without_numbering(names_.type(file.class_descriptor(index)));
      families_[family].classes.emplace_back(&file, index);
    }
  }
}

const FrameHashes::Table* FrameHashes::table_for(const std::string& class_name) {
  if (files_.empty()) list_classes();
  const auto found = families_.find(
      without_numbering(mapping_ != nullptr ? mapping_->original_class(class_name) : class_name));
  if (found == families_.end()) return nullptr;
  Family& family = found->second;
  if (!family.table) {
    TableBuilder builder(mapping_, names_);
    for (const auto& [file, index] : family.classes)
      builder.add_class(dex::read_class(*file, index));
    family.table = builder.build();
  }
  return &*family.table;
}

std::string FrameHashes::source_map_of(const std::string& class_name) const {
  const auto family = families_.find(without_numbering(class_name));
  if (family == families_.end()) return {};
  for (const auto& [file, index] : family->second.classes) {
    if (dex::java_name(file->class_descriptor(index)) == class_name)
      return dex::source_map_text(dex::read_class(*file, index));
  }
  return {};
}

// A line that Kotlin has inlined becomes two frames: where it was written, and where it was called.
std::vector<StackFrame> FrameHashes::with_real_lines(std::vector<StackFrame> frames) const {
  std::vector<StackFrame> real;
  std::map<std::string, std::optional<dex::SourceMap>> maps;
  for (StackFrame& frame : frames) {
    std::optional<dex::SourceMap>& map = maps[frame.class_name];
    if (!map) map.emplace(frame.in_apk ? source_map_of(frame.class_name) : "");
    const auto origin = map->origin_of(frame.line);
    if (const auto call = map->call_site_of(frame.line); origin && call) {
      // Kotlin has a made-up file for lines that stand for no source.
      if (origin->file != "fake.kt") {
        real.push_back(
            {origin->class_name, std::string(inlined_method), origin->file, origin->line, true});
      }
      std::tie(frame.file, frame.line) = std::tie(call->file, call->line);
    } else if (origin) {
      std::tie(frame.file, frame.line) = std::tie(origin->file, origin->line);
    }
    real.push_back(std::move(frame));
  }
  return real;
}

Crash FrameHashes::in_source(Crash crash) {
  const std::scoped_lock lock(mutex_);
  std::vector<const Table*> tables;
  for (const Thrown& thrown : crash.chain) {
    for (const StackFrame& frame : thrown.frames) {
      const Table* table = frame.in_apk ? table_for(frame.class_name) : nullptr;
      if (table != nullptr && std::ranges::count(tables, table) == 0) tables.push_back(table);
    }
  }
  if (mapping_ != nullptr) crash = mapping_->retraced(std::move(crash));
  for (Thrown& thrown : crash.chain) {
    for (StackFrame& frame : thrown.frames) {
      const SourceLine line = source_line(frame);
      const auto table =
          std::ranges::find_if(tables, [&](const Table* each) { return each->contains(line); });
      if (table == tables.end()) continue;
      frame.line_code = (*table)->at(line).line;
      frame.loop_code = (*table)->at(line).loop;
    }
    if (mapping_ == nullptr) thrown.frames = with_real_lines(std::move(thrown.frames));
  }
  return crash;
}

}  // namespace capuchin::hashing
