#include "app/app_words.h"

#include <algorithm>
#include <set>

#include "dex/class_def.h"
#include "dex/code/scan.h"
#include "dex/descriptor.h"
#include "dex/files.h"
#include "model/code/own_methods.h"

namespace capuchin {
namespace {

bool is_typable(std::string_view text) {
  constexpr std::size_t longest = 40;
  return !text.empty() && text.size() <= longest &&
         std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

// Those of the whole method, unless a part is given.
void add_words(const dex::DexFile& file, const dex::MethodDef& method, const OwnMethod* part,
               std::set<std::string_view>& words) {
  for (const dex::DecodedInstruction& each : dex::instructions_of(file, method)) {
    const dex::Instruction& instruction = each.instruction;
    if (part != nullptr && !part->addresses.contains(instruction.address)) continue;
    if (instruction.op == dex::Op::const_string && is_typable(instruction.text))
      words.insert(instruction.text);
  }
}

}  // namespace

std::vector<std::string> app_words(const Apk& apk, const AppCode& code) {
  std::set<std::string_view> words;
  for (const dex::DexFile& file : dex::read_files(dex::images_of(apk))) {
    for (std::uint32_t index = 0; index < file.class_count(); ++index) {
      const std::string name = dex::java_name(file.class_descriptor(index));
      if (!code.owns(name) || (!code.estimate && is_library_class(name))) continue;
      for (const dex::MethodDef& method : dex::read_class(file, index).methods) {
        const OwnMethod* part = code.estimate
                                    ? code.estimate->find(name, dex::to_utf8(method.ref.name),
                                                          dex::to_utf8(method.ref.descriptor))
                                    : nullptr;
        if (part != nullptr || !code.estimate) add_words(file, method, part, words);
      }
    }
  }
  return {words.begin(), words.end()};
}

}  // namespace capuchin
