#include "campaign/app_words.h"

#include <algorithm>
#include <set>

#include "dex/class_def.h"
#include "dex/descriptor.h"
#include "dex/scan.h"

namespace capuchin {
namespace {

bool is_typable(std::string_view text) {
  constexpr std::size_t longest = 40;
  return !text.empty() && text.size() <= longest &&
         std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

void add_words(const dex::DexFile& file, const dex::MethodDef& method,
               std::set<std::string_view>& words) {
  for (const dex::DecodedInstruction& each : dex::instructions_of(file, method)) {
    const dex::Instruction& instruction = each.instruction;
    if (instruction.op == dex::Op::const_string && is_typable(instruction.text))
      words.insert(instruction.text);
  }
}

}  // namespace

std::vector<std::string> app_words(const Apk& apk, const AppCode& code) {
  std::set<std::string_view> words;
  for (const DexImage& image : apk.dex) {
    for (const dex::DexFile& file : dex::DexFile::read_all(image.bytes)) {
      for (std::uint32_t index = 0; index < file.class_count(); ++index) {
        const std::string name = dex::java_name(file.class_descriptor(index));
        if (!code.owns(name) || is_library_class(name)) continue;
        for (const dex::MethodDef& method : dex::read_class(file, index).methods)
          add_words(file, method, words);
      }
    }
  }
  return {words.begin(), words.end()};
}

}  // namespace capuchin
