#include "campaign/app_words.h"

#include <algorithm>
#include <set>

#include "dex/class_def.h"
#include "dex/code_item.h"
#include "dex/descriptor.h"
#include "dex/instruction.h"

namespace capuchin {
namespace {

bool is_typable(std::string_view text) {
  constexpr std::size_t longest = 40;
  return !text.empty() && text.size() <= longest &&
         std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

void add_words(const dex::DexFile& file, const dex::MethodDef& method,
               std::set<std::string_view>& words) {
  if (method.code_offset == 0) return;
  try {
    for (const auto& each :
         dex::decode(file, dex::read_code_item(file, method.code_offset).units)) {
      const dex::Instruction& instruction = each.instruction;
      if (instruction.op == dex::Op::const_string && is_typable(instruction.text))
        words.insert(instruction.text);
    }
  } catch (const dex::InvalidCode&) {
    return;  // the translator has listed the method under the limits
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
